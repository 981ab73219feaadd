//! TLS, SASL and services accounts on InspIRCd with Atheme.

use crate::support::client::Client;
use crate::support::process::{Home, Process, program};
use crate::support::servers::Inspircd;
use crate::support::{assert_has, assert_none_has};

/// What a WHOIS shows of the bot, once it is in the channel.
fn whois_bot(server: &Inspircd, bot: &Process) -> String {
    bot.expect_log("joined #quest");
    let mut alice = Client::join(server.port, "alice");
    alice.ask("!q stats", "juice:25");
    alice.send("WHOIS QuestBot");
    alice.until(" 318 ").join("\n")
}

#[test]
#[ignore = "needs inspircd, atheme-services and openssl"]
fn sasl_plain_logs_in_with_a_password_from_the_environment() {
    let server = Inspircd::with_services();
    server.make_bot_account();
    let home = server.tls_home(&["irc.sasl = { account = 'QuestBot' }"]);
    let bot = Process::spawn(
        home.command(program())
            .arg("run")
            .env("IDLEQUEST_SASL_PASSWORD", "secret123"),
    );
    let whois = whois_bot(&server, &bot);
    assert_has(&whois, " 330 alice QuestBot QuestBot ");
    assert_has(&whois, "is using a secure connection");
    assert_has(&whois, "is a bot");
}

#[test]
#[ignore = "needs inspircd, atheme-services and openssl"]
fn sasl_external_logs_in_with_a_certificate() {
    let server = Inspircd::with_services();
    server.make_bot_account();
    let cert = server.file("client.pem");
    let key = server.file("client.key");
    let home = server.tls_home(&[&format!(
        "irc.sasl = {{ cert_file = '{cert}', key_file = '{key}' }}"
    )]);
    assert_has(
        &whois_bot(&server, &home.run()),
        " 330 alice QuestBot QuestBot ",
    );
}

#[test]
#[ignore = "needs inspircd, atheme-services and openssl"]
fn nickserv_lets_the_bot_into_a_channel_for_registered_users() {
    let server = Inspircd::with_services();
    server.make_bot_account();
    let mut op = Client::join(server.port, "op");
    op.mode("#quest +R");
    let home = server.tls_home(&["irc.nickserv.password = 'secret123'"]);
    let bot = home.run();
    bot.expect_log("joined #quest");
    op.ask("!q stats", "juice:25");
}

#[test]
#[ignore = "needs inspircd, atheme-services and openssl"]
fn a_wrong_sasl_password_stops_the_start_and_is_not_shown() {
    let server = Inspircd::with_services();
    server.make_bot_account();
    let mut watcher = Client::join(server.port, "watcher");
    let ended = server
        .tls_home(&["irc.sasl = { account = 'QuestBot', password = 'hunter2' }"])
        .run()
        .wait();
    assert_eq!(ended.status.code(), Some(1));
    assert_has(&ended.log, "error: SASL PLAIN authentication failed");
    assert!(!ended.log.contains("hunter2"));
    assert_none_has(&watcher.sync(), "QuestBot");
}

#[test]
#[ignore = "needs inspircd and openssl"]
fn an_untrusted_certificate_or_one_for_another_name_is_never_accepted() {
    let server = Inspircd::start();
    let by_name = format!("irc.server = 'localhost:{}'", server.tls_port);
    for (home, cause) in [
        (
            Home::new(server.tls_port, &["irc.tls = true"]),
            "UnknownIssuer",
        ),
        (server.tls_home(&[&by_name]), "not valid for name"),
    ] {
        let bot = home.run();
        assert_has(&bot.expect_log_times("TLS failed", 2), cause);
        assert!(!bot.stop().log.contains("connected to"));
    }
}

#[test]
#[ignore = "needs inspircd, atheme-services and openssl"]
fn a_character_follows_logging_in_and_out() {
    let server = Inspircd::with_services();
    let home = server.tls_home(&[]);
    let bot = home.run();
    bot.expect_log("joined #quest");
    let mut alice = Client::join(server.port, "alice");
    alice.ask("!q setname Grim", "known as Grim");
    alice.ask("!q whoami", "You play alice, which is unprotected");
    alice.make_account();
    alice.ask(
        "!q whoami",
        "You play alice, protected by the services account alice",
    );

    alice.send("PRIVMSG NickServ :LOGOUT");
    alice.expect(" 901 ");
    alice.ask(
        "!q setname Thief",
        "The character alice is protected by a services account",
    );
    alice.rename("wanderer");
    alice.ask("!q whoami", "You play wanderer, which is unprotected");
    alice.log_in("alice");
    alice.ask("!q profile", "Grim (wanderer)");
}

#[test]
#[ignore = "needs inspircd, atheme-services and openssl"]
fn a_stranger_on_an_admins_protected_nick_gets_neither_character_nor_power() {
    let server = Inspircd::with_services();
    let home = server.tls_home(&["irc.admins = ['account:ann']"]);
    let bot = home.run();
    bot.expect_log("joined #quest");
    let mut ann = Client::join(server.port, "ann");
    ann.make_account();
    ann.ask("!admin set ann juice 500", "juice is now 500");
    ann.quit();

    // Even the user@host is the same.
    let mut stranger = Client::join(server.port, "ann");
    stranger.ask(
        "!q train attack",
        "The character ann is protected by a services account",
    );
    stranger.ask("!admin set ann juice 0", "That is for admins only");
    stranger.ask_privately("!admin die", "That is for admins only");

    let mut ann = Client::join(server.port, "ann_away");
    ann.log_in("ann");
    ann.ask(
        "!admin set ann_away juice 600",
        "ann's juice is now 600 (it was 500)",
    );
}

#[test]
#[ignore = "needs inspircd, atheme-services and openssl"]
fn require_account_admits_those_who_were_logged_in_before_the_bot_came() {
    let server = Inspircd::with_services();
    let mut alice = Client::join(server.port, "alice");
    let mut bob = Client::join(server.port, "bob");
    alice.make_account();
    let home = server.tls_home(&["irc.require_account = true"]);
    let bot = home.run();
    bot.expect_log("joined #quest");
    bob.ask("!q stats alice", "alice: attack:1");
    bob.ask("!q attack alice", "This game is for registered accounts");
    bob.make_account();
    bob.ask("!q attack alice", "damage");
}
