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
/// Each player types every four seconds, for a minute.
const COMMANDS: usize = 750;
const GAP: Duration = Duration::from_millis(80);
const VERSES: usize = 20;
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

#[test]
#[ignore = "needs inspircd and openssl, and takes three minutes"]
fn fifty_players_type_for_a_minute_during_a_story_and_every_command_that_ran_is_answered() {
    let server = Inspircd::start();
    let mut flooder = Client::join(server.strict_port, "flooder");
    flooder.send_bytes("PRIVMSG #quest :flood\r\n".repeat(30).as_bytes());
    flooder.expect("Excess Flood");

    // Everyone is an admin, since the admin log is a full record of which commands ran.
    let settings = [
        "irc.flood.interval = '1s'",
        "limits.commands_per_minute = 30",
        "irc.admins = ['*!player*@*']",
    ];
    let home = Home::new(server.strict_port, &settings);
    let story: String = (0..VERSES)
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
    for n in 0..COMMANDS {
        let player = &mut players[n % PLAYERS];
        let other = (n + 1) % PLAYERS;
        match n % 7 {
            0 => player.say("!q stats"),
            1 => player.say(&format!("!q attack player{other}")),
            2 => player.say(&format!("!q setattack {}", "盾".repeat(100))),
            _ => player.say(&format!("!admin set player{other} juice {n}")),
        }
        listen(&mut watcher, start + GAP * n as u32, &mut heard);
    }

    // A story has the lowest priority, so its end comes after every answer.
    let last_verse = format!("Verse {} of Grim", VERSES - 1);
    let is_told = (0..300).any(|_| {
        listen(
            &mut watcher,
            Instant::now() + Duration::from_secs(1),
            &mut heard,
        );
        heard.iter().any(|line| line.contains(&last_verse))
    });
    assert!(is_told, "the story never ended");
    let numbers = |label| {
        heard
            .iter()
            .filter(move |line| line.contains(label))
            .map(move |line| number_after(line, label))
    };
    assert_eq!(
        Vec::from_iter(numbers(":Verse ")),
        Vec::from_iter(0..VERSES as i64)
    );

    let ran = Database::read_only(&home.database()).texts("SELECT new_value FROM admin_log");
    let ran: BTreeSet<i64> = ran.iter().map(|value| value.parse().unwrap()).collect();
    let mut answered = Vec::from_iter(numbers(MARKED));
    answered.sort();
    assert_eq!(answered, Vec::from_iter(ran));
    assert!(
        answered.len() >= PLAYERS,
        "only {} marked commands ran",
        answered.len()
    );
    println!(
        "{} answers to {COMMANDS} commands in {:.0?}",
        heard.len() - VERSES,
        start.elapsed()
    );
    assert_eq!(bot.stop().log.matches("connected to").count(), 1);
}
