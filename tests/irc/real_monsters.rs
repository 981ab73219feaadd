//! Monsters as separate clients of a real server.

use crate::support::client::Client;
use crate::support::process::{Home, NO_COOLDOWN, Process};
use crate::support::servers::{Inspircd, Ngircd};
use crate::support::{assert_has, assert_none_has, number_after};

const LAIR: &str = "irc.monsters = ['*!rat@*', '*!~rat@*', '*!~slime@*']";

/// Runs the shipped Rat from outside. It is quick to return, and has a crit and last words that the resident Rat has not.
fn outside_rat(port: u16) -> (Process, Home) {
    let home = Home::new(port, &["monsters.file = 'monsters.toml'"]);
    let monsters = include_str!("../../config/monsters.toml")
        .replace("crit = 7\n", "crit = 8\nrespawn = \"4s\"\n")
        .replace("keels over, paws in the air", "turns up its toes");
    home.write("monsters.toml", monsters);
    (home.start(&["monsters", "--only", "Rat"]), home)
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
    let home = Home::new(server.port, &[LAIR, NO_COOLDOWN]);
    let bot = home.run();
    bot.expect_log("joined #quest");
    let mut hero = champion(server.port);
    let _rat = outside_rat(server.port);
    await_answer(&mut hero, "profile Rat", "turns up its toes");
    hero.ask("!q monsters", "pays 2");

    assert_has(
        &hero.ask("!q attack Rat", "Rat turns up its toes!"),
        "admin wins 2 juice",
    );
    assert!(
        hero.expect("There is always another rat")
            .starts_with(":Rat!")
    );
    assert_has(
        &hero.ask("!q stats Rat", "attack:"),
        "attack:1 | defense:1 | crit:8 | level:8 | health:38/38",
    );
    // A first kill of a monster pays 5 more.
    assert_eq!(number_after(&hero.ask("!q stats", "admin: "), "juice:"), 32);
    hero.ask("!q attack Rat", "has nothing for you for another");
}

#[test]
#[ignore = "needs ngircd"]
fn a_monster_recovers_when_the_game_comes_late_or_restarts() {
    let server = Ngircd::start();
    let home = Home::new(server.port, &[LAIR]);
    let (monsters, _lair) = outside_rat(server.port);
    monsters.expect_log("joined #quest");
    let bot = home.run();
    bot.expect_log("joined #quest");
    let mut hero = champion(server.port);
    await_answer(&mut hero, "profile Rat", "turns up its toes");

    hero.ask("!q attack Rat", "Rat turns up its toes");
    bot.kill();
    assert_none_has(&hero.until(" QUIT "), "another rat");
    let _bot = home.run();
    hero.expect("There is always another rat");
    await_answer(&mut hero, "stats Rat", "health:38/38");
}

#[test]
#[ignore = "needs inspircd and openssl"]
fn nobody_gets_a_monster_by_taking_its_nick() {
    take_the_rats_nick(&[LAIR], |stranger| {
        stranger.ask("!q setattack tickles", "Rat tickles");
        stranger.ask("!q stats Rat", "attack:1 | defense:1 | crit:1 ");
        stranger.ask("!q stats Rat@game", "attack:1 | defense:1 | crit:7");
        let profile = stranger.ask("!q profile Rat@game", "squeaks");
        assert!(!profile.contains("tickles"), "{profile}");
    });
}

#[test]
#[ignore = "needs inspircd and openssl"]
fn the_nick_of_a_monster_that_has_no_resident_gets_no_character() {
    take_the_rats_nick(&[LAIR, "monsters.resident = false"], |stranger| {
        stranger.ask("!q setattack tickles", "Rat is a monster's name");
        stranger.ask("!q stats Rat", "attack:1 | defense:1 | crit:8");
    });
}

/// Once the outside Rat has left, a player and then a stranger take its nick. Neither is obeyed as a monster.
fn take_the_rats_nick(settings: &[&str], check_stranger: fn(&mut Client)) {
    let server = Inspircd::start();
    let home = Home::new(server.port, settings);
    let bot = home.run();
    bot.expect_log("joined #quest");
    let mut mallory = Client::join(server.port, "mallory");
    let (monsters, _lair) = outside_rat(server.port);
    await_answer(&mut mallory, "profile Rat", "turns up its toes");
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
    check_stranger(&mut stranger);
}

#[test]
#[ignore = "needs ngircd and python3"]
fn the_example_in_python_is_a_working_monster() {
    let server = Ngircd::start();
    let home = Home::new(server.port, &[LAIR]);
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

/// The default rules' timing is checked in virtual time, by `a_newcomer_beats_a_monster_within_five_minutes`.
#[test]
#[ignore = "needs inspircd and openssl"]
fn one_command_on_a_stock_server_lets_a_newcomer_beat_a_monster() {
    let server = Inspircd::start();
    let address = format!("127.0.0.1:{}", server.stock_port);
    let home = Home::empty();
    // Each training takes a second, and there is juice for enough of them that luck cannot decide the fight.
    home.write(
        "idlequest.toml",
        "game.training_exponent = 0.0\ngame.starting_juice = 1000",
    );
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
    let has_trained = (0..60).any(|_| {
        std::thread::sleep(std::time::Duration::from_secs(2));
        number_after(&hero.ask("!stats", "hero: attack:"), "level:") >= 16
    });
    assert!(has_trained);
    assert_has(&hero.ask("!attack rat", "Rat"), "Rat keels over");
}

#[test]
fn a_newcomer_beats_a_monster_within_five_minutes() {
    let script = format!(
        "!train auto\n/wait 175s\n{}",
        "/wait 6s\n!attack rat\n".repeat(4)
    );
    let args = ["play", "--seed", "1", "--start", "2030-01-01T00:00:00Z"];
    let output = Home::empty().finish(&args, &script).output;
    assert_has(&output, "You now train");
    assert_has(&output, "Rat keels over");
}
