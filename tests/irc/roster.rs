//! Knowing who is there, and who they are, on servers that say so in their own ways.

use crate::support::process::{Home, Process};
use crate::support::scripted::{BOT_PREFIX, Server, Wire};
use crate::support::{assert_has, assert_none_has};

fn hosted(members: &[&str]) -> (Server, Home, Process, Wire) {
    let server = Server::start();
    let home = Home::new(server.port(), &[]);
    let bot = home.run();
    let wire = server.host(members);
    (server, home, bot, wire)
}

#[test]
fn a_second_join_or_fresh_names_rebuild_the_roster() {
    let (_server, _home, _bot, mut wire) = hosted(&["ann", "bob", "cat"]);
    wire.drain();
    wire.send(":irc.test 353 QuestBot = #quest :QuestBot ann bob");
    wire.send(":irc.test 366 QuestBot #quest :End");
    assert_has(&wire.ask("ann", "!q attack cat", "cat"), "isn't");
    wire.send(&format!("{BOT_PREFIX}JOIN #quest"));
    wire.expect("WHO #quest");
    wire.send(":irc.test 352 QuestBot #quest ann ann.test irc.test ann H :0 ann");
    wire.send(":irc.test 315 QuestBot #quest :End");
    assert_has(&wire.ask("ann", "!q attack bob", "bob"), "isn't");
}

#[test]
fn a_renamed_player_keeps_their_character_through_a_reconnection_and_a_restart() {
    const AWAY: &str = "ann_away!ann@ann.test";
    let (server, home, bot, mut wire) = hosted(&["ann"]);
    wire.ask("ann", "!q optout", "ann");
    wire.act("ann", "NICK ann_away");
    wire.drain();
    drop(wire);
    assert_has(&server.host(&[AWAY]).whoami(AWAY), "You play ann,");
    bot.kill();
    let server = Server::start();
    home.configure(server.port(), &[]);
    let bot = home.run();
    server
        .host(&[AWAY])
        .ask(AWAY, "!q train attack", "!q optin");
    bot.kill();

    let server = Server::start();
    home.configure(server.port(), &[]);
    let _bot = home.run();
    let stranger = "ann_away!x@elsewhere";
    assert_has(
        &server.host(&[stranger]).whoami(stranger),
        "You play ann_away,",
    );
}

#[test]
fn whoever_speaks_is_there_unless_outsiders_can_speak_too() {
    let (_server, _home, _bot, mut wire) = hosted(&["ann"]);
    assert_has(&wire.ask("bob", "!q stats", "bob"), "attack:1");
    wire.send(":irc.test 324 QuestBot #quest +t");
    assert_has(&wire.ask("cat", "!q stats", "cat"), "Join");
}

#[test]
fn an_idler_whose_character_has_an_account_is_looked_up_without_speaking() {
    let (server, _home, _bot, mut wire) = hosted(&["ann", "bob"]);
    wire.act("ann", "ACCOUNT ann");
    wire.drain();
    drop(wire);
    let mut wire = server.host(&["ann", "bob"]);
    wire.expect("WHOIS ann");
    wire.send(":irc.test 330 QuestBot ann ann :is logged in as");
    wire.send(":irc.test 318 QuestBot ann :End");
    assert_has(&wire.ask("bob", "!q attack ann", "ann"), "damage");
}

#[test]
fn the_home_follows_a_cloak_and_hiding_ones_host_is_no_wimpout() {
    let (_server, _home, _bot, mut wire) = hosted(&["ann", "bob"]);
    wire.ask("ann", "!q clobber bob", "challenges");
    wire.ask("bob", "!q clobber", "A brawl begins");
    wire.act("ann", "CHGHOST ann cloak");
    wire.act("bob", "QUIT :Registered");
    wire.act("bob!bob@hidden", "JOIN #quest");
    let said = wire.drain();
    assert_none_has(&said, "#quest");
    assert_none_has(&said, "NOTICE");
    for who in ["ann!ann@cloak", "bob!bob@hidden"] {
        wire.whisper(who, "password hunter22");
        assert_has(&wire.line(), "is now protected");
    }
}

#[test]
fn names_are_folded_anew_only_on_the_servers_word() {
    const BOTH: [&str; 2] = ["[a]!one@h", "{a}!two@h"];
    let server = Server::start();
    let home = Home::new(server.port(), &[]);
    let _bot = home.run();
    let welcome = |features: &[&str]| {
        let mut wire = server.accept();
        wire.send(":irc.test 001 QuestBot :Welcome");
        features.iter().for_each(|tokens| {
            wire.send(&format!(":irc.test 005 QuestBot {tokens} :are supported"))
        });
        wire.send(":irc.test 422 QuestBot :None");
        wire.admit(&BOTH);
        wire
    };
    for features in [&["CASEMAPPING=ascii"][..], &[]] {
        assert_has(&welcome(features).whoami(BOTH[1]), "You play {a},");
    }

    let mut wire = welcome(&[]);
    wire.ask(BOTH[0], "!q setname One", "known as");
    let mut change = |tokens: &str, present: &str, asked: &str| {
        wire.send(&format!(":irc.test 005 QuestBot {tokens} :are supported"));
        wire.expect("WHO #quest");
        wire.send(&format!(":irc.test 353 QuestBot = #quest :{present}"));
        wire.send(":irc.test 315 QuestBot #quest :End");
        wire.ask(present, &format!("!q stats {asked}"), "PRIVMSG #quest")
    };
    assert_has(&change("-CASEMAPPING", "[a]", "{A}2"), "attack:1");
    change("CASEMAPPING=ascii UTF8MAPPING=rfc8265", "Éva", "");
    assert_has(&wire.ask("Éva", "!q stats éva", "va"), "attack:1");
}

#[test]
fn a_forward_is_logged_and_left_and_the_channel_is_tried_again() {
    let server = Server::start();
    let home = Home::new(server.port(), &[]);
    let bot = home.run();
    let mut wire = server.accept();
    wire.welcome("QuestBot");
    wire.expect("JOIN #quest");
    wire.send(":irc.test 470 QuestBot #quest #overflow :Forwarding to another channel");
    wire.send(&format!("{BOT_PREFIX}JOIN #overflow"));
    wire.act("ann", "PRIVMSG #overflow :!q stats");
    assert_eq!(
        [wire.line(), wire.line()],
        ["PART #overflow", "JOIN #quest"]
    );
    bot.expect_log("not in #quest (it forwards to \"#overflow\"");
}

#[test]
fn a_key_that_is_changed_is_used_after_a_kick_and_a_reconnection() {
    let (server, _home, bot, mut wire) = hosted(&["op"]);
    wire.send(":irc.test 005 QuestBot CHANMODES=b,k,fl,nt :are supported");
    wire.act("op", "MODE #quest +fok-l 5:10 op :sesame");
    wire.act("op", "KICK #quest QuestBot");
    assert_eq!(wire.expect("JOIN "), "JOIN #quest sesame");
    drop(wire);
    let mut wire = server.accept();
    wire.welcome("QuestBot");
    assert_eq!(wire.expect("JOIN "), "JOIN #quest sesame");
    assert!(!bot.stop().log.contains("sesame"));
}
