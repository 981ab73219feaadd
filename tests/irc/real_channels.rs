//! What a real network does to a bot: modes, kicks, bans, restarts and netsplits.

use crate::support::client::Client;
use crate::support::process::{Home, Process};
use crate::support::servers::{Inspircd, Ngircd};
use crate::support::{assert_has, assert_none_has};

/// The bot, once it is in the channel.
fn enter(port: u16, settings: &[&str]) -> (Process, Home) {
    let home = Home::new(port, settings);
    let bot = home.run();
    bot.expect_log("joined #quest");
    (bot, home)
}

#[test]
#[ignore = "needs inspircd and openssl"]
fn replayed_history_runs_no_commands() {
    let server = Inspircd::start();
    let mut op = Client::join(server.port, "op");
    op.mode("#quest +H 20:1h");
    op.say("!q setname Ghost");
    op.sync();
    // The server withholds history from flagged bots unless it is told otherwise, so this shows that it does not.
    let mut robot = Client::dial(server.port, "robot", "robot").registered();
    robot.mode("robot +B");
    robot.send("JOIN #quest");
    robot.expect("!q setname Ghost");

    let _bot = enter(server.port, &[]);
    assert_none_has(&op.drain(), "Ghost");
    op.ask("!q profile", ":op: \"attacks\"");
}

#[test]
#[ignore = "needs inspircd and openssl"]
fn colour_is_used_only_while_the_channel_allows_it() {
    let server = Inspircd::start();
    let mut admin = Client::join(server.port, "admin");
    admin.mode("#quest +c");
    // With less chatter, the end of a training would be a notice, to which the channel's modes do not apply.
    let _bot = enter(server.port, &["irc.colour = true", "irc.chatter = 'full'"]);
    for (mode, is_coloured) in [
        (None, false),
        (Some("#quest -c"), true),
        (Some("#quest +c"), false),
    ] {
        mode.into_iter().for_each(|mode| admin.mode(mode));
        admin.ask("!admin set admin level 1", "level is now 1");
        assert_eq!(
            admin
                .ask("!q train crit", "finishes training")
                .contains('\x03'),
            is_coloured
        );
    }
}

#[test]
#[ignore = "needs inspircd and openssl"]
fn a_private_answer_that_bounces_is_neither_resent_nor_made_public() {
    let server = Inspircd::start();
    let _bot = enter(server.port, &[]);
    let mut shy = Client::join(server.port, "shy");
    let mut bob = Client::join(server.port, "bob");
    shy.mode("shy +g");
    // Writing to someone lets them answer, so that is taken back in the same breath.
    shy.send_bytes(b"PRIVMSG QuestBot :setname Grim\r\nACCEPT -QuestBot\r\n");
    shy.expect(" 718 ");
    shy.send("ACCEPT QuestBot");
    assert_none_has(&shy.drain(), "Grim");
    assert_none_has(&bob.drain(), "Grim");
    shy.ask("!q profile", "Grim (shy)");
}

#[test]
#[ignore = "needs ngircd"]
fn a_kick_is_logged_and_the_bot_comes_back() {
    let server = Ngircd::start();
    let mut op = Client::join(server.port, "op");
    let (bot, _home) = enter(server.port, &[]);
    op.ask("!q setname Grim", "known as Grim");
    op.send("KICK #quest QuestBot :too loud");
    assert_has(&bot.expect_log("kicked by op"), "too loud");
    assert!(op.expect(" JOIN ").starts_with(":QuestBot!"));
    op.ask("!q profile", "Grim (op)");
}

#[test]
#[ignore = "needs inspircd and openssl"]
fn a_ban_is_retried_with_growing_delays_until_it_is_lifted() {
    let server = Inspircd::start();
    let mut op = Client::join(server.port, "op");
    let (bot, _home) = enter(server.port, &[]);
    op.mode("#quest +b QuestBot!*@*");
    op.send("KICK #quest QuestBot :out");
    assert_has(&bot.expect_log("kicked by op"), "trying again in 2s");
    assert_has(&bot.expect_log("banned"), "trying again in 4s");
    op.mode("#quest -b QuestBot!*@*");
    assert!(op.expect(" JOIN ").starts_with(":QuestBot!"));
    op.ask("!q stats", "juice:25");
}

#[test]
#[ignore = "needs inspircd, atheme-services and openssl"]
fn the_bot_outlives_a_server_restart_and_logs_in_again() {
    let mut server = Inspircd::with_services();
    server.make_bot_account();
    let home = server.tls_home(&["irc.sasl = { account = 'QuestBot', password = 'secret123' }"]);
    let bot = home.run();
    bot.expect_log("joined #quest");
    Client::join(server.port, "alice").ask("!q setname Grim", "known as Grim");

    server.crash();
    bot.expect_log("refused");
    server.boot();
    bot.expect_log_times("joined #quest", 2);
    let mut alice = Client::join(server.port, "alice");
    alice.ask("!q profile", "Grim (alice)");
    alice.send("WHOIS QuestBot");
    assert_has(
        &alice.until(" 318 ").concat(),
        " 330 alice QuestBot QuestBot ",
    );
}

#[test]
#[ignore = "needs inspircd and openssl"]
fn a_netsplit_brings_no_farewells_or_greetings_and_forfeits_nothing() {
    let hub = Inspircd::start();
    let leaf = hub.leaf();
    let mut oper = hub.operator();
    oper.link();
    let _bot = enter(hub.port, &[]);
    let mut admin = Client::join(hub.port, "admin");
    let mut far = Client::join(leaf.port, "far");
    far.expect("Welcome, far!");
    admin.ask("!admin farewell default", "farewell is now");
    far.ask("!q setname Grim", "known as Grim");
    far.rename("farther");
    admin.expect(" NICK ");

    oper.split();
    admin.expect("QUIT :hub.test leaf.test");
    admin.ask("!q attack far", "isn't here");
    oper.link();
    let mut heard = admin.until(" JOIN ");
    heard.extend(admin.drain());
    heard.extend(far.drain());
    assert_none_has(&heard, "Safe travels");
    assert_none_has(&heard, "Welcome");
    far.ask("!q whoami", "You play far,");

    far.send("QUIT :hub.test leaf.test");
    admin.expect("Safe travels, farther.");
}
