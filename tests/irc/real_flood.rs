//! The default pacing against a server that disconnects whoever sends too fast.

use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::time::{Duration, Instant};

use crate::support::client::Client;
use crate::support::database::Database;
use crate::support::process::Home;
use crate::support::servers::Inspircd;
use crate::support::{assert_has, number_after};

const PLAYERS: usize = 50;
/// Each player types every four seconds.
const GAP: Duration = Duration::from_millis(80);
const MARKED: &str = "juice is now ";

/// Adds what the bot says until the deadline. It must not leave.
fn listen(watcher: &mut Client, deadline: Instant, heard: &mut Vec<String>) {
    loop {
        match watcher.line_by(deadline) {
            Ok(line) if line.starts_with(":QuestBot!") => {
                assert_has(&line, " PRIVMSG ");
                heard.extend(line.split(" ◆ ").map(String::from));
            }
            Ok(_) => {}
            Err(why) => return assert_eq!(why, ErrorKind::TimedOut),
        }
    }
}

fn count(heard: &[String], text: &str) -> usize {
    heard.iter().filter(|line| line.contains(text)).count()
}

#[test]
#[ignore = "needs inspircd and openssl"]
fn fifty_players_type_during_a_story_and_every_command_that_ran_is_answered() {
    let server = Inspircd::start();
    crowd_types_during_a_story(&server, server.strict_port, 1, 200, 5);
}

#[test]
#[ignore = "needs inspircd and openssl"]
fn a_whole_minute_of_that_at_four_times_the_speed_loses_no_answer_either() {
    let server = Inspircd::start();
    crowd_types_during_a_story(&server, server.fast_strict_port, 4, 750, 20);
}

/// The players, the bot's pacing and its rate limit all go at `speed`, which must be that of the bot's `port`.
fn crowd_types_during_a_story(
    server: &Inspircd,
    port: u16,
    speed: u32,
    commands: usize,
    verses: usize,
) {
    let mut flooder = Client::join(port, "flooder");
    flooder.send_bytes(
        "PRIVMSG #quest :flood\r\n"
            .repeat(30 * speed as usize)
            .as_bytes(),
    );
    flooder.expect("Excess Flood");

    // Everyone is an admin, since the admin log is a full record of which commands ran.
    let settings = [
        &format!("irc.flood.interval = '{}ms'", 1000 / speed),
        &format!("limits.commands_per_minute = {}", 30 * speed),
        "irc.admins = ['*!player*@*']",
    ];
    let home = Home::new(port, &settings);
    let story: String = (0..verses)
        .map(|n| format!("Verse {n} of {{{{#a name#}}}}: {}\n", "la ".repeat(120)))
        .collect();
    home.write("madlibs/Saga.madlib", story);
    let bot = home.run();
    bot.expect_log("joined #quest");
    let mut watcher = Client::join(server.port, "watcher");
    let nicks = (0..PLAYERS).map(|n| format!("player{n}"));
    let dialled: Vec<_> = nicks
        .map(|nick| Client::dial(server.port, &nick, &nick))
        .collect();
    let mut players: Vec<_> = dialled
        .into_iter()
        .map(|client| client.registered().joined())
        .collect();

    watcher.ask("!q startgame saga", "Give me a name:");
    watcher.say("QuestBot: Grim");
    let start = Instant::now();
    let mut heard = vec![watcher.expect("Verse 0 of Grim")];
    let mut typed = 0;
    // A busy machine skips more commands, so the players go on until enough have been answered.
    while typed < commands || count(&heard, MARKED) < PLAYERS {
        assert!(typed < commands * 20, "too few marked commands ran");
        let n = typed;
        typed += 1;
        let player = &mut players[n % PLAYERS];
        let other = (n + 1) % PLAYERS;
        match n % 7 {
            0 => player.say("!q stats"),
            1 => player.say(&format!("!q attack player{other}")),
            2 => player.say(&format!("!q setattack {}", "盾".repeat(100))),
            _ => player.say(&format!("!admin set player{other} juice {n}")),
        }
        listen(&mut watcher, start + GAP * n as u32 / speed, &mut heard);
    }

    // The story and the answers share the line, so either may end last.
    let last_verse = format!("Verse {} of Grim", verses - 1);
    let commands_run =
        || Database::read_only(&home.database()).texts("SELECT new_value FROM admin_log");
    let is_over = (0..150).any(|_| {
        let before = heard.len();
        // InspIRCd lowers a flood count only in seconds when it runs, so these PINGs keep it running.
        for _ in 0..20 {
            watcher.send("PING awake");
            listen(
                &mut watcher,
                Instant::now() + Duration::from_millis(100),
                &mut heard,
            );
        }
        heard.len() == before
            && count(&heard, &last_verse) > 0
            && count(&heard, MARKED) >= commands_run().len()
    });
    assert!(is_over, "the story never ended, or an answer never came");
    let numbers = |label| {
        heard
            .iter()
            .filter(move |line| line.contains(label))
            .map(move |line| number_after(line, label))
    };
    assert_eq!(
        Vec::from_iter(numbers(":Verse ")),
        Vec::from_iter(0..verses as i64)
    );

    let ran: BTreeSet<i64> = commands_run()
        .iter()
        .map(|value| value.parse().unwrap())
        .collect();
    let mut answered = Vec::from_iter(numbers(MARKED));
    answered.sort();
    assert_eq!(answered, Vec::from_iter(ran));
    println!(
        "{} answers to {typed} commands in {:.0?}",
        heard.len() - verses,
        start.elapsed()
    );
    assert_eq!(bot.stop().log.matches("connected to").count(), 1);
}
