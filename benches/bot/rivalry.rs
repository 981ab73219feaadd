//! The scenarios that peers can run too.

use std::time::Duration;

use crate::bots::{Bot, Kind, player, said};
use crate::database::Database;
use crate::process::Home;
use crate::{median_ms, report};

const PLAYERS: usize = 50;

/// With pacing off: round trips, throughput and memory.
pub fn speed(kind: Kind) {
    let home = Home::empty();
    let (read, read_answer) = kind.read();
    let mut bot = Bot::start(kind, &home, PLAYERS, false, &[]);
    bot.settle(Duration::from_secs(1));
    let show =
        |label: &str, value: f64, unit: &str| report(&format!("{kind:?}: {label}"), value, unit);
    show("idle memory", bot.resident_mib(), "MiB");
    (0..PLAYERS).for_each(|number| drop(bot.wire.ask(&player(number), read, read_answer)));
    show(
        "read",
        median_ms(500, |_| drop(bot.wire.ask("p0", read, read_answer))),
        "ms",
    );
    let write = |count| {
        let (write, answer) = kind.write(count);
        bot.wire.ask("p0", &write, answer);
    };
    show("saved command", median_ms(300, write), "ms");
    if kind == Kind::Idlequest {
        for line in [
            "greeting off",
            "set p0 defense 200",
            "set p1 defense 200",
            "set p0 health 422",
            "set p1 health 422",
        ] {
            bot.wire.ask("admin", &format!("!admin {line}"), " now");
        }
        show(
            "attack",
            median_ms(300, |_| drop(bot.wire.ask("p0", "!q attack p1", " damage"))),
            "ms",
        );
        report("bare SQLite commit", bare_commit_ms(&home), "ms");
    }
    let writes = (0..1000).map(|count| said(count % PLAYERS, &kind.write(count).0));
    show(
        "saved commands",
        1000.0 / bot.flood(writes, kind.write(0).1, 1000),
        "a second",
    );
    let joins = (0..10_000).map(|count| (player(PLAYERS + count), "JOIN #quest".into()));
    show(
        "10,000 joins",
        bot.flood(joins.chain([said(PLAYERS + 9999, read)]), read_answer, 1),
        "s",
    );
}

fn bare_commit_ms(home: &Home) -> f64 {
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
