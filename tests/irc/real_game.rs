//! The whole fighting game on real servers, through a crash.

use crate::support::client::Client;
use crate::support::process::{Home, NO_COOLDOWN};
use crate::support::servers::{Inspircd, Ngircd};
use crate::support::{assert_has, assert_none_has, number_after};

/// Two people fight, rez and train; the bot is killed; and nothing is lost or paid twice.
fn play_through_a_crash(home: &Home, port: u16) {
    let bot = home.run();
    bot.expect_log("joined #quest");
    let mut alice = Client::join(port, "alice");
    alice.expect("Welcome, alice!");
    let mut bob = Client::join(port, "bob");
    let mut admin = Client::join(port, "admin");
    alice.ask("!q setattack hurls a teapot at", "That now reads");
    alice.ask("!q setcrit drops a piano on", "That now reads");
    bob.ask("!q setattack pokes", "That now reads");
    admin.ask("!admin set bob health 3", "health is now 3");
    admin.ask("!admin set alice defense 100", "defense is now 100");

    let last = (0..3)
        .map(|_| alice.ask("!q attack bob", "damage"))
        .find(|blow| blow.contains("bob dies!"))
        .unwrap();
    assert!(
        last.contains("alice hurls a teapot at bob") || last.contains("alice drops a piano on bob"),
        "{last}"
    );
    assert_has(&last, "alice wins 1 juice");
    bob.ask("!q rez", "bob rises again. This rez was free.");
    bob.ask(
        "!q train defense",
        "bob finishes training: defense is now 2",
    );
    bob.ask("!q train attack", "for 2 juice. It will take 7 seconds.");
    bot.kill();
    assert_none_has(&bob.until(" QUIT "), "finishes training");

    let bot = home.run();
    bob.expect("bob finishes training: attack is now 2, and level 3!");
    bot.kill();
    bob.expect(" QUIT ");

    let bot = home.run();
    bot.expect_log("joined #quest");
    bob.say("!q stats");
    let mut heard = bob.until("bob: attack:");
    assert_has(
        heard.last().unwrap(),
        "attack:2 | defense:2 | crit:1 | level:3 | health:30/30 | juice:27 | shielded",
    );
    heard.extend(bob.drain());
    assert_none_has(&heard, "finishes training");
    assert_none_has(&heard, "a character now");
    assert_eq!(
        number_after(&alice.ask("!q stats", "alice: attack:"), "juice:"),
        31
    );
    alice.ask("!q profile", "\"hurls a teapot at\"");
    bob.ask("!q profile", "\"pokes\"");
}

#[test]
#[ignore = "needs ngircd"]
fn a_game_on_ngircd_survives_kill_9() {
    let server = Ngircd::start();
    play_through_a_crash(
        &Home::new(server.port, &[NO_COOLDOWN, "irc.flood.interval = '1s'"]),
        server.port,
    );
}

#[test]
#[ignore = "needs inspircd, atheme-services and openssl"]
fn a_game_on_inspircd_over_tls_with_sasl_survives_kill_9() {
    let server = Inspircd::with_services();
    server.make_bot_account();
    let sasl = "irc.sasl = { account = 'QuestBot', password = 'secret123' }";
    play_through_a_crash(
        &server.tls_home(&[NO_COOLDOWN, sasl, "irc.flood.interval = '1s'"]),
        server.port,
    );
}

#[test]
#[ignore = "needs ngircd"]
fn a_password_protects_a_character_where_there_are_no_services() {
    let server = Ngircd::start();
    let home = Home::new(server.port, &[]);
    let bot = home.run();
    bot.expect_log("joined #quest");
    let mut alice = Client::join(server.port, "alice");
    alice.ask("!q setname Grim", "known as Grim");
    alice.ask(
        "!q password in public",
        "I don't take passwords in a channel",
    );
    alice.ask_privately("password open sesame", "alice is now protected");
    alice.quit();

    let mut away = Client::dial(server.port, "alice", "elsewhere")
        .registered()
        .joined();
    away.ask(
        "!q setname Thief",
        "The character alice is protected by a password",
    );
    away.ask_privately("login alice in public", "don't match");
    away.ask_privately("login alice open sesame", "You are playing alice");
    away.ask("!q profile", "Grim (alice)");

    bot.kill();
    away.expect(" QUIT ");
    let bot = home.run();
    bot.expect_log("joined #quest");
    away.ask("!q whoami", "You play alice, protected by a password");
    Client::join(server.port, "admin").ask("!admin set alice password off", "password is now off");
    away.ask("!q whoami", "You play alice, which is unprotected");
}

#[test]
#[ignore = "needs ngircd"]
fn a_game_that_the_released_version_wrote_goes_on_with_real_clients() {
    let server = Ngircd::start();
    let home = Home::new(server.port, &[]);
    home.write("idlequest.db", include_bytes!("../fixtures/format-3.db"));
    let mut ann = Client::join(server.port, "ann");
    let mut bob = Client::join(server.port, "bob");
    let mut admin = Client::join(server.port, "admin");
    let bot = home.run();
    bot.expect_log("upgrading the database");
    ann.expect("We were in the middle of \"The Heist\"");
    ann.ask("QuestBot: a teapot", "Give me ");
    ann.ask("!q profile", "Lady Teapot (ann)");
    ann.ask("!q scoreboard 2026-10", "K/D*");
    bob.ask("!q takefrom ann 1", "bob takes 1 card");
    bob.ask("!q roll", "bob rolls");
    Client::join(server.port, "guest").ask_privately("login gus hunter22", "You are playing gus");

    // The fixture's timers have run out by themselves, unless the clock is older than the fixture.
    admin.ask("!admin set ann quest 0s", "admin: ");
    admin.ask("!admin set bob training 0s", "admin: ");
    ann.ask("!q journal", "62 biscuits");
    bob.ask("!q stats", "attack:9 | defense:8 | crit:9 | level:24");
    // A brawl is ranked only if both are at home, and the fixture's homes are not on this server.
    for nick in ["ann", "bob"] {
        admin.ask(
            &format!("!admin set {nick} home ~{nick}@127.0.0.1"),
            "home is now",
        );
    }
    ann.ask("!q clobber bob", "challenges");
    bob.ask("!q clobber", "A brawl begins");
    bob.ask("!q flee", "bob wimps out");
    ann.ask("!q attack bob", "damage");
    bot.stop();
}

#[test]
#[ignore = "needs ngircd"]
fn two_clients_quest_together_and_beat_a_boss() {
    let server = Ngircd::start();
    let home = Home::new(
        server.port,
        &[
            "boss.stands_for = '0s'",
            "boss.strike_every = '0s'",
            "boss.health_per_player = 20",
        ],
    );
    let bot = home.run();
    bot.expect_log("joined #quest");
    let mut alice = Client::join(server.port, "alice");
    let mut bob = Client::join(server.port, "bob");
    let mut admin = Client::join(server.port, "admin");
    // An invitation is made only if someone has just been playing.
    bob.ask("!q stats", "defense");
    alice.ask("!q quest 1 green", "to join: !q quest with alice");
    bob.ask("!q quest with alice", "Goose Green");
    // On a Friday evening one may have come by itself.
    admin.ask("!admin boss start", "boss");

    let mut strikers = [&mut alice, &mut bob];
    let is_beaten = (0..120).any(|turn| {
        let striker = &mut strikers[turn % 2];
        let own = format!("{} attacks the Goose Emperor for", striker.nick);
        !striker.ask("!q attack boss", &own).contains(" left)")
    });
    assert!(is_beaten);
    assert_has(&admin.expect("abdicates"), "Both strikers are paid");
    admin.say("!admin set alice quest 0s");
    let home_line = bob.expect("; bob ");
    // Either may have fallen, since the dice are not seeded.
    assert_has(&home_line, "alice ");
    for client in [&mut alice, &mut bob] {
        client.ask("!q journal", "for helping to beat the Goose Emperor");
    }
    bot.stop();
}
