//! The scenarios that peers can run too.

use std::thread;
use std::time::Duration;

use rand::seq::SliceRandom;

use crate::bots::{Bot, Kind, player, said};
use crate::database::Database;
use crate::process::Home;
use crate::{median, median_ms, report};

const PLAYERS: usize = 50;
const RUNS: usize = 5;
const READS: usize = 500;
/// Saved commands and bare commits alternate in stretches, since the time of a sync drifts from second to second.
const STRETCHES: usize = 9;
const STRETCH: usize = 100;
/// Long enough for a bot to finish what it does after an answer, and to fall asleep.
const REST: Duration = Duration::from_millis(1);

/// What one run of `speed` finds for one bot.
struct Speed {
    idle_mib: f64,
    rested_read_ms: f64,
    read_ms: f64,
    write_ms: f64,
    bare_commit_ms: f64,
    writes_per_second: f64,
    joins_seconds: f64,
}

type Figure = (&'static str, &'static str, fn(&Speed) -> f64);

const FIGURES: [Figure; 6] = [
    ("idle memory", "MiB", |speed| speed.idle_mib),
    ("read, at rest", "ms", |speed| speed.rested_read_ms),
    ("read, back to back", "ms", |speed| speed.read_ms),
    ("saved command", "ms", |speed| speed.write_ms),
    ("saved commands", "a second", |speed| {
        speed.writes_per_second
    }),
    ("10,000 joins", "s", |speed| speed.joins_seconds),
];

/// With pacing off: round trips, throughput and memory. Each ratio is taken within one run. idlequest comes first
/// in `kinds`.
pub fn speed(kinds: &[Kind]) {
    let runs: Vec<_> = (0..RUNS).map(|_| measure(kinds)).collect();
    for (label, unit, figure) in FIGURES {
        for (index, kind) in kinds.iter().enumerate() {
            let values = runs.iter().map(|run| figure(&run[index]));
            report(&format!("{kind:?}: {label}"), median(values), unit);
            if index > 0 {
                report_ratio(runs.iter().map(|run| figure(&run[0]) / figure(&run[index])));
            }
        }
    }
    let commits = runs.iter().map(|run| run[0].bare_commit_ms);
    report("a bare SQLite commit", median(commits), "ms");
    report_ratio(
        runs.iter()
            .map(|run| run[0].write_ms / run[0].bare_commit_ms),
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

/// A running bot whose players have all spoken once.
struct Rival {
    kind: Kind,
    bot: Bot,
    idle_mib: f64,
    _home: Home,
}

impl Rival {
    fn start(kind: Kind) -> Self {
        let home = Home::empty();
        let mut bot = Bot::start(kind, &home, PLAYERS, false, &[]);
        bot.settle(Duration::from_secs(1));
        let idle_mib = bot.resident_mib();
        if kind == Kind::Idlequest {
            bot.wire.ask("admin", "!admin greeting off", " now");
        }
        let (read, answer) = kind.read();
        for number in 0..PLAYERS {
            bot.wire.ask(&player(number), read, answer);
        }
        Self {
            kind,
            bot,
            idle_mib,
            _home: home,
        }
    }

    fn read(&mut self) {
        let (read, answer) = self.kind.read();
        self.bot.wire.ask("p0", read, answer);
    }

    fn write(&mut self, count: usize) {
        let (write, answer) = self.kind.write(count);
        self.bot.wire.ask("p0", &write, answer);
    }

    fn writes_per_second(&mut self) -> f64 {
        let kind = self.kind;
        let writes = (0..1000).map(|count| said(count % PLAYERS, &kind.write(count).0));
        1000.0 / self.bot.flood(writes, kind.write(0).1, 1000)
    }

    fn joins_seconds(&mut self) -> f64 {
        let (read, answer) = self.kind.read();
        let joins = (0..10_000).map(|count| (player(PLAYERS + count), "JOIN #quest".into()));
        self.bot
            .flood(joins.chain([said(PLAYERS + 9999, read)]), answer, 1)
    }
}

fn measure(kinds: &[Kind]) -> Vec<Speed> {
    let mut rivals: Vec<_> = kinds.iter().copied().map(Rival::start).collect();
    let rested_reads = rested_reads_ms(&mut rivals);
    let speeds = rivals
        .into_iter()
        .zip(rested_reads)
        .map(|(mut rival, rested_read_ms)| {
            let read_ms = median_ms(READS, |_| rival.read());
            let (writes, commits): (Vec<_>, Vec<_>) = (0..STRETCHES)
                .map(|_| {
                    (
                        median_ms(STRETCH, |count| rival.write(count)),
                        bare_commit_ms(),
                    )
                })
                .unzip();
            Speed {
                idle_mib: rival.idle_mib,
                rested_read_ms,
                read_ms,
                write_ms: median(writes.into_iter()),
                bare_commit_ms: median(commits.into_iter()),
                writes_per_second: rival.writes_per_second(),
                joins_seconds: rival.joins_seconds(),
            }
        });
    speeds.collect()
}

/// Each bot's median, when they get every question in a random order and so meet the same noise.
fn rested_reads_ms(rivals: &mut [Rival]) -> Vec<f64> {
    let mut times = vec![Vec::new(); rivals.len()];
    let mut order: Vec<_> = (0..rivals.len()).collect();
    for _ in 0..READS {
        order.shuffle(&mut rand::rng());
        for &index in &order {
            thread::sleep(REST);
            times[index].push(median_ms(1, |_| rivals[index].read()));
        }
    }
    times
        .into_iter()
        .map(|times| median(times.into_iter()))
        .collect()
}

/// Includes the trip to SQLite's thread, as the game's commits do.
fn bare_commit_ms() -> f64 {
    let home = Home::empty();
    let mut database = Database::open(&home.path("floor.db"));
    database.execute(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE t (n); INSERT INTO t VALUES (0)",
    );
    median_ms(STRETCH, |_| database.execute("UPDATE t SET n = n + 1"))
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
