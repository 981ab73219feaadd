//! The scenarios that peers can run too.

use std::time::Duration;

use crate::bots::{Bot, Kind, player, said};
use crate::database::Database;
use crate::process::Home;
use crate::{median, median_ms, report};

const PLAYERS: usize = 50;
const RUNS: usize = 5;

/// What one run of `speed` finds for one bot.
struct Speed {
    idle_mib: f64,
    read_ms: f64,
    write_ms: f64,
    writes_per_second: f64,
    joins_seconds: f64,
}

type Figure = (&'static str, &'static str, fn(&Speed) -> f64);

const FIGURES: [Figure; 5] = [
    ("idle memory", "MiB", |speed| speed.idle_mib),
    ("read", "ms", |speed| speed.read_ms),
    ("saved command", "ms", |speed| speed.write_ms),
    ("saved commands", "a second", |speed| {
        speed.writes_per_second
    }),
    ("10,000 joins", "s", |speed| speed.joins_seconds),
];

/// With pacing off: round trips, throughput and memory. The bots take turns, and each ratio is taken within one run.
/// idlequest comes first in `kinds`.
pub fn speed(kinds: &[Kind]) {
    let mut runs: Vec<Vec<Speed>> = Vec::new();
    let mut commits = Vec::new();
    for _ in 0..RUNS {
        commits.push(bare_commit_ms());
        runs.push(kinds.iter().map(|&kind| measure(kind)).collect());
    }
    for (label, unit, figure) in FIGURES {
        for (index, kind) in kinds.iter().enumerate() {
            let values = runs.iter().map(|run| figure(&run[index]));
            report(&format!("{kind:?}: {label}"), median(values), unit);
            if index > 0 {
                report_ratio(runs.iter().map(|run| figure(&run[0]) / figure(&run[index])));
            }
        }
    }
    report(
        "a bare SQLite commit",
        median(commits.iter().copied()),
        "ms",
    );
    report_ratio(
        runs.iter()
            .zip(&commits)
            .map(|(run, commit)| run[0].write_ms / commit),
    );
}

fn report_ratio(ratios: impl Iterator<Item = f64> + Clone) {
    let least = ratios.clone().fold(f64::MAX, f64::min);
    let most = ratios.clone().fold(f64::MIN, f64::max);
    report(
        "  idlequest's against it",
        median(ratios),
        &format!("times ({least:.3} to {most:.3})"),
    );
}

fn measure(kind: Kind) -> Speed {
    let home = Home::empty();
    let (read, read_answer) = kind.read();
    let mut bot = Bot::start(kind, &home, PLAYERS, false, &[]);
    bot.settle(Duration::from_secs(1));
    let idle_mib = bot.resident_mib();
    if kind == Kind::Idlequest {
        bot.wire.ask("admin", "!admin greeting off", " now");
    }
    for number in 0..PLAYERS {
        bot.wire.ask(&player(number), read, read_answer);
    }
    let read_ms = median_ms(500, |_| drop(bot.wire.ask("p0", read, read_answer)));
    let write_ms = median_ms(300, |count| {
        let (write, answer) = kind.write(count);
        bot.wire.ask("p0", &write, answer);
    });
    let writes = (0..1000).map(|count| said(count % PLAYERS, &kind.write(count).0));
    let writes_per_second = 1000.0 / bot.flood(writes, kind.write(0).1, 1000);
    let joins = (0..10_000).map(|count| (player(PLAYERS + count), "JOIN #quest".into()));
    let joins_seconds = bot.flood(joins.chain([said(PLAYERS + 9999, read)]), read_answer, 1);
    Speed {
        idle_mib,
        read_ms,
        write_ms,
        writes_per_second,
        joins_seconds,
    }
}

fn bare_commit_ms() -> f64 {
    let home = Home::empty();
    let mut database = Database::open(&home.path("floor.db"));
    database.execute(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE t (n); INSERT INTO t VALUES (0)",
    );
    median_ms(300, |_| database.execute("UPDATE t SET n = n + 1"))
}

/// With each bot's own default pacing: the last answer when many ask at once.
pub fn crowd(kind: Kind) {
    for players in [10, 30] {
        let home = Home::empty();
        let (read, answer) = kind.read();
        let mut bot = Bot::start(kind, &home, players, true, &[]);
        bot.settle(Duration::from_secs(10));
        let last = bot.flood(
            (0..players).map(|number| said(number, read)),
            answer,
            players,
        );
        report(&format!("{kind:?}: last of {players} answers"), last, "s");
    }
}
