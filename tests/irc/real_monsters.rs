//! Monsters as separate clients of a real server.

use crate::support::client::Client;
use crate::support::process::{Home, Process};
use crate::support::servers::{Inspircd, Ngircd};
use crate::support::{assert_has, assert_none_has, number_after};

const LAIR: &str = "irc.monsters = ['*!rat@*', '*!~rat@*', '*!~slime@*']";

/// A folder with the shipped monsters, of which the Rat is quick to return.
fn lair(port: u16) -> Home {
    let home = Home::new(port, &[LAIR, "monsters.file = 'monsters.toml'"]);
    let shipped = include_str!("../../config/monsters.toml");
    home.write(
        "monsters.toml",
        shipped.replace("name = \"Rat\"", "name = \"Rat\"\nrespawn = \"4s\""),
    );
    home
}

/// Asks until the answer has this in it, since a monster acts in its own time.
#[track_caller]
fn await_answer(client: &mut Client, question: &str, wanted: &str) {
    let answer = format!(" PRIVMSG {} :", client.nick);
    let is_answered = (0..200).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(250));
        client.whisper(question);
        client.expect(&answer).contains(wanted)
    });
    assert!(is_answered, "{question:?} never gave {wanted:?}");
}

/// An admin who kills with one blow.
fn champion(port: u16) -> Client {
    let mut admin = Client::join(port, "admin");
    admin.ask("!admin set admin attack 500", "attack is now 500");
    admin
}

#[test]
#[ignore = "needs inspircd and openssl"]
fn a_player_kills_the_rat_is_paid_and_sees_it_come_back() {
    let server = Inspircd::start();
    let home = lair(server.port);
    let bot = home.run();
    bot.expect_log("joined #quest");
    let mut hero = champion(server.port);
    let _monsters = home.start(&["monsters", "--only", "Rat"]);
    await_answer(&mut hero, "profile Rat", "keels over");
    hero.ask("!q monsters", "pays 2");

    assert_has(
        &hero.ask("!q attack Rat", "Rat keels over, paws in the air!"),
        "admin wins 2 juice",
    );
    assert!(
        hero.expect("There is always another rat")
            .starts_with(":Rat!")
    );
    assert_has(
        &hero.ask("!q stats Rat", "attack:"),
        "attack:1 | defense:1 | crit:7 | level:7 | health:36/36",
    );
    assert_eq!(number_after(&hero.ask("!q stats", "admin: "), "juice:"), 27);
    hero.ask("!q attack Rat", "has nothing for you for another");
}

#[test]
#[ignore = "needs ngircd"]
fn a_monster_recovers_when_the_game_comes_late_or_restarts() {
    let server = Ngircd::start();
    let home = lair(server.port);
    let monsters = home.start(&["monsters", "--only", "Rat"]);
    monsters.expect_log("joined #quest");
    let bot = home.run();
    bot.expect_log("joined #quest");
    let mut hero = champion(server.port);
    await_answer(&mut hero, "profile Rat", "keels over");

    hero.ask("!q attack Rat", "Rat keels over");
    bot.kill();
    assert_none_has(&hero.until(" QUIT "), "another rat");
    let _bot = home.run();
    hero.expect("There is always another rat");
    hero.ask("!q stats Rat", "health:36/36");
}

#[test]
#[ignore = "needs inspircd and openssl"]
fn nobody_gets_a_monster_by_taking_its_nick() {
    let server = Inspircd::start();
    let home = lair(server.port);
    let bot = home.run();
    bot.expect_log("joined #quest");
    let mut mallory = Client::join(server.port, "mallory");
    let monsters = home.start(&["monsters", "--only", "Rat"]);
    await_answer(&mut mallory, "profile Rat", "keels over");
    monsters.stop();
    mallory.expect(" QUIT ");

    mallory.rename("Rat");
    mallory.whisper("!monster setstats 99 99 99");
    assert_none_has(&mallory.drain(), "MONSTER");
    mallory.ask("!q whoami", "You play mallory");
    mallory.quit();

    let mut stranger = Client::dial(server.port, "Rat", "stranger")
        .registered()
        .joined();
    stranger.whisper("!monster setstats 99 99 99");
    assert_none_has(&stranger.drain(), "MONSTER");
    stranger.ask("!q setattack tickles", "Rat is a monster's name");
    stranger.ask("!q stats Rat", "attack:1 | defense:1 | crit:7");
}

#[test]
#[ignore = "needs ngircd and python3"]
fn the_example_in_python_is_a_working_monster() {
    let server = Ngircd::start();
    let home = lair(server.port);
    let bot = home.run();
    bot.expect_log("joined #quest");
    let mut hero = champion(server.port);
    let example = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/monster.py");
    let args = [
        example,
        "127.0.0.1",
        &server.port.to_string(),
        "#quest",
        "1",
    ];
    let _slime = Process::spawn(home.command("python3").args(args));
    await_answer(&mut hero, "stats Slime", "crit:3 | level:3 | health:28/28");
    assert_has(
        &hero.ask("!q attack Slime", "Slime dies!"),
        "admin wins 2 juice",
    );
    await_answer(&mut hero, "stats Slime", "health:28/28");
}

#[test]
#[ignore = "needs inspircd and openssl, and takes three minutes"]
fn one_command_on_a_stock_server_lets_a_newcomer_beat_a_monster_within_five() {
    let server = Inspircd::start();
    let address = format!("127.0.0.1:{}", server.stock_port);
    let home = Home::empty();
    let bot = home.start(&[
        "run",
        "--server",
        &address,
        "--no-tls",
        "--channel",
        "#quest",
    ]);
    bot.expect_log("joined #quest");
    let mut hero = Client::join(server.stock_port, "hero");
    hero.ask("!train auto", "You now train");
    // By now the hero is level 6, and wins all but a few fights in a hundred.
    std::thread::sleep(std::time::Duration::from_secs(175));
    let has_won = (0..4).any(|_| {
        std::thread::sleep(std::time::Duration::from_secs(6));
        hero.ask("!attack rat", " PRIVMSG #quest :")
            .contains("Rat keels over")
    });
    assert!(has_won);
}
