//! Thirty players ask a bot without voice for a long answer, under Solanum's limits and the default pacing.

use std::time::{Duration, Instant};

use crate::bots::{Bot, Kind, player};
use crate::limits::Targets;
use crate::process::Home;
use crate::report;

const PLAYERS: usize = 30;
const PATIENCE: Duration = Duration::from_secs(120);

pub fn long_answers() {
    for (how, gap) in [
        ("at once", Duration::ZERO),
        ("over a minute", Duration::from_secs(2)),
    ] {
        let waits = ask(gap);
        report(
            &format!("{how}: answered, of {PLAYERS}"),
            waits.len() as f64,
            "",
        );
        let longest = waits.into_iter().max().unwrap_or_default();
        report(
            &format!("{how}: the longest wait"),
            longest.as_secs_f64(),
            "s",
        );
    }
}

/// How long each player who was answered waited for the first line.
fn ask(gap: Duration) -> Vec<Duration> {
    let home = Home::empty();
    let mut bot = Bot::start(Kind::Idlequest, &home, PLAYERS, true, &[]);
    let mut targets = Targets::solanum();
    bot.wire
        .send(":irc.test 004 QuestBot irc.test solanum-1.0-dev o o");
    assert_eq!(targets.refuse(&bot.wire.expect("Everyone here")), None);
    bot.settle(Duration::from_secs(5));

    let start = Instant::now();
    let asked_at = |number: usize| start + gap * number as u32;
    let mut waits = vec![None; PLAYERS];
    let mut asked = 0;
    while waits.contains(&None) && start.elapsed() < PATIENCE {
        while asked < PLAYERS && asked_at(asked) <= Instant::now() {
            bot.wire.say(&player(asked), "!q relics");
            asked += 1;
        }
        let next = if asked < PLAYERS {
            asked_at(asked)
        } else {
            start + PATIENCE
        };
        let Ok(line) = bot.wire.line_by(next) else {
            continue;
        };
        if let Some(refusal) = targets.refuse(&line) {
            bot.wire.send(&refusal);
            continue;
        }
        for (number, wait) in waits.iter_mut().enumerate().take(asked) {
            let nick = player(number);
            let routes = [
                format!("NOTICE {nick} :"),
                format!(":{nick}: "),
                format!("◆ {nick}: "),
            ];
            if routes.iter().any(|route| line.contains(route)) {
                wait.get_or_insert(asked_at(number).elapsed());
            }
        }
    }
    waits.into_iter().flatten().collect()
}
