//! The scenarios that peers can run too.

use std::thread::sleep;
use std::time::Duration;

use crate::bots::{Bot, Kind, player, said};
use crate::database::Database;
use crate::process::Home;
use crate::{median, median_ms, report};

const PLAYERS: usize = 50;
const RUNS: usize = 5;
const READS: usize = 500;
const WRITES: usize = 300;
/// Long enough for a bot to finish what it does after an answer, and to fall asleep.
const REST: Duration = Duration::from_millis(1);

/// The time of one round trip, in milliseconds.
#[derive(Clone, Copy)]
struct Trip {
    /// The contestants take turns with each question, so they meet the same noise, and each is asked at rest.
    in_turn: f64,
    /// Each is asked again as soon as it has answered.
    back_to_back: f64,
}

/// What one run of `speed` finds for one bot.
struct Speed {
    idle_mib: f64,
    read: Trip,
    write: Trip,
    writes_per_second: f64,
    joins_seconds: f64,
}

struct Run {
    speeds: Vec<Speed>,
    bare_commit: Trip,
}

type Figure<T> = (&'static str, &'static str, fn(&T) -> f64);

const FIGURES: [Figure<Speed>; 7] = [
    ("idle memory", "MiB", |speed| speed.idle_mib),
    ("read, in turn", "ms", |speed| speed.read.in_turn),
    ("read, back to back", "ms", |speed| speed.read.back_to_back),
    ("saved command, in turn", "ms", |speed| speed.write.in_turn),
    ("saved command, back to back", "ms", |speed| {
        speed.write.back_to_back
    }),
    ("saved commands", "a second", |speed| {
        speed.writes_per_second
    }),
    ("10,000 joins", "s", |speed| speed.joins_seconds),
];

const COMMITS: [Figure<Trip>; 2] = [
    ("a bare SQLite commit, in turn", "ms", |trip| trip.in_turn),
    ("a bare SQLite commit, back to back", "ms", |trip| {
        trip.back_to_back
    }),
];

/// With pacing off: round trips, throughput and memory. Each ratio is taken within one run. idlequest comes first
/// in `kinds`.
pub fn speed(kinds: &[Kind]) {
    let runs: Vec<_> = (0..RUNS).map(|_| measure(kinds)).collect();
    for (label, unit, figure) in FIGURES {
        for (index, kind) in kinds.iter().enumerate() {
            let values = runs.iter().map(|run| figure(&run.speeds[index]));
            report(&format!("{kind:?}: {label}"), median(values), unit);
            if index > 0 {
                report_ratio(
                    runs.iter()
                        .map(|run| figure(&run.speeds[0]) / figure(&run.speeds[index])),
                );
            }
        }
    }
    for (label, unit, figure) in COMMITS {
        report(
            label,
            median(runs.iter().map(|run| figure(&run.bare_commit))),
            unit,
        );
        report_ratio(
            runs.iter()
                .map(|run| figure(&run.speeds[0].write) / figure(&run.bare_commit)),
        );
    }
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

fn measure(kinds: &[Kind]) -> Run {
    let mut rivals: Vec<_> = kinds.iter().copied().map(Rival::start).collect();
    let home = Home::empty();
    let mut bare = Database::open(&home.path("floor.db"));
    bare.execute(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE t (n); INSERT INTO t VALUES (0)",
    );
    let reads = race(kinds.len(), READS, |index, _| rivals[index].read());
    // The bare commit is the last contestant.
    let writes = race(kinds.len() + 1, WRITES, |index, count| {
        match rivals.get_mut(index) {
            Some(rival) => rival.write(count),
            None => bare.execute("UPDATE t SET n = n + 1"),
        }
    });
    let speeds = rivals
        .into_iter()
        .enumerate()
        .map(|(index, mut rival)| Speed {
            idle_mib: rival.idle_mib,
            read: reads[index],
            write: writes[index],
            writes_per_second: rival.writes_per_second(),
            joins_seconds: rival.joins_seconds(),
        });
    Run {
        speeds: speeds.collect(),
        bare_commit: writes[kinds.len()],
    }
}

/// Each contestant's median. `ask` is given the contestant's number and the question's.
fn race(contestants: usize, questions: usize, mut ask: impl FnMut(usize, usize)) -> Vec<Trip> {
    let mut turns = vec![Vec::new(); contestants];
    for question in 0..questions {
        for (index, times) in turns.iter_mut().enumerate() {
            sleep(REST);
            times.push(median_ms(1, |_| ask(index, question)));
        }
    }
    let trips = turns.into_iter().enumerate().map(|(index, times)| Trip {
        in_turn: median(times.into_iter()),
        back_to_back: median_ms(questions, |question| ask(index, question)),
    });
    trips.collect()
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
