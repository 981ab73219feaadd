//! The game over a scripted server, and who gets to play whom there.

use crate::support::process::{Home, NO_COOLDOWN};
use crate::support::scripted::Server;
use crate::support::{assert_has, assert_none_has, number_after};

#[test]
fn two_people_fight_to_a_death_and_the_loser_rises() {
    let server = Server::start();
    let home = Home::new(server.port(), &[NO_COOLDOWN, "game.strike_back = false"]);
    let _bot = home.run();
    let mut wire = server.host(&["alice"]);
    wire.act("bob", "JOIN #quest");
    wire.expect("NOTICE bob :Welcome, bob!");

    // A blow does at least 1 damage, and bob has 24 health.
    let mut blows = (0..24).map(|_| wire.ask("alice", "!q attack bob", "damage"));
    assert_has(
        &blows.find(|blow| blow.contains("bob dies!")).unwrap(),
        "alice wins 1 juice",
    );
    assert_eq!(
        number_after(&wire.ask("alice", "!q stats", "alice: "), "juice:"),
        26
    );
    wire.ask("bob", "QuestBot: attack alice", "bob: You are dead");
    wire.whisper("bob", "rez");
    assert_has(&wire.expect("PRIVMSG bob :"), "bob rises again");
    assert_has(&wire.ask("bob", "!q stats", "bob: "), "health:24/24");
}

#[test]
fn a_training_ends_with_nobody_typing() {
    let server = Server::start();
    let home = Home::new(server.port(), &[]);
    let _bot = home.run();
    let mut wire = server.host(&["alice"]);
    wire.ask("alice", "!q train crit", "It will take 1 second");
    assert_eq!(
        wire.line(),
        "NOTICE alice :alice finishes training: crit is now 2, and level 2!"
    );
}

#[test]
fn without_account_tags_a_whois_is_sent_only_when_the_answer_matters() {
    let server = Server::start();
    let home = Home::new(server.port(), &["irc.admins = ['account:ann']"]);
    let _bot = home.run();
    let mut wire = server.host(&["ann", "bob"]);
    wire.say("bob", "!q stats");
    wire.say("bob", "!q attack ann");
    assert_none_has(&wire.drain(), "WHOIS");

    wire.say("ann", "!admin set bob juice 70");
    wire.say("ann", "!admin set bob juice 80");
    assert_eq!(wire.drain(), ["WHOIS ann"]);
    wire.send(":irc.test 330 QuestBot ann ann :is logged in as");
    wire.send(":irc.test 318 QuestBot ann :End of WHOIS");
    assert_has(&wire.line(), "juice is now 70");
    assert_has(&wire.line(), "juice is now 80 (it was 70)");
    assert_has(
        &wire.ask("ann", "!q whoami", "You play"),
        "protected by the services account ann",
    );
}

#[test]
fn what_a_whois_told_dies_with_its_nick() {
    let server = Server::start();
    let home = Home::new(server.port(), &["irc.admins = ['account:ann']"]);
    let _bot = home.run();
    let mut wire = server.host(&["ann"]);
    wire.ask("ann", "!q whoami", "WHOIS ann");
    wire.send(":irc.test 330 QuestBot ann ann :is logged in as");
    wire.send(":irc.test 318 QuestBot ann :End of WHOIS");
    wire.expect("protected by the services account ann");

    wire.act("ann", "QUIT :Quit: bye");
    wire.act("ann", "JOIN #quest");
    wire.say("ann", "!q train attack");
    wire.ask("ann", "!admin die", "WHOIS ann");
    wire.send(":irc.test 318 QuestBot ann :End of WHOIS");
    // That WHOIS may be the one for the JOIN, and then the commands' own comes first.
    let mut first = wire.line();
    if first == "WHOIS ann" {
        first = wire.line();
    }
    assert_has(
        &first,
        "The character ann is protected by a services account",
    );
    assert_has(&wire.line(), "That is for admins only");
}

#[test]
fn a_whois_that_finds_another_address_grants_nothing_to_someone_outside_the_channel() {
    let server = Server::start();
    let home = Home::new(server.port(), &["irc.admins = ['account:ann']"]);
    let _bot = home.run();
    let mut wire = server.host(&[]);
    for (sender, answer) in [
        ("ann!stranger@elsewhere.test", "admins only"),
        ("ann", "No admin has done"),
    ] {
        wire.whisper(sender, "!admin log");
        wire.expect("WHOIS ann");
        wire.send(":irc.test 311 QuestBot ann ann ann.test * :Ann");
        wire.send(":irc.test 330 QuestBot ann ann :is logged in as");
        wire.send(":irc.test 318 QuestBot ann :End of WHOIS");
        assert_has(&wire.line(), answer);
    }
}

#[test]
fn a_flooder_is_warned_once_whatever_their_nick() {
    let server = Server::start();
    let home = Home::new(
        server.port(),
        &["limits.commands_per_minute = 1", "limits.burst = 3"],
    );
    let _bot = home.run();
    let mut wire = server.host(&["bob"]);
    (0..6).for_each(|_| wire.say("bob", "!q version"));
    wire.act("bob", "NICK rob");
    wire.say("rob!bob@bob.test", "!q version");
    let answers = wire.drain();
    assert_eq!(answers.len(), 4, "{answers:#?}");
    assert_has(&answers[3], "Slow down");
}
