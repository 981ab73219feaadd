//! idlequest in large worlds.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use crate::bots::{Bot, Kind, player, said};
use crate::database::Database;
use crate::process::{Home, NO_COOLDOWN};
use crate::{http, median, median_ms, report};

const SETTLE: Duration = Duration::from_millis(300);
const TURNS: usize = 9;
const PAGES: [&str; 24] = [
    "/",
    "/?page=500",
    "/players",
    "/players?page=200",
    "/players?q=p1",
    "/players?q=999",
    "/players?only=busy",
    "/players/p7",
    "/map",
    "/map/common?page=5",
    "/chronicle",
    "/fame",
    "/brawls",
    "/brawls?month=all&sort=kd&page=40",
    "/relics",
    "/relics/odd-sock?page=100",
    "/stories",
    "/stories/7",
    "/guide",
    "/feed.atom",
    "/api/players",
    "/api/brawls",
    "/api/boss",
    "/api/chronicle",
];

pub fn start(home: &Home, settings: &[&str]) -> Bot {
    let mut bot = Bot::start(Kind::Idlequest, home, 50, false, settings);
    bot.settle(SETTLE);
    bot
}

/// A world with so many characters, and so many brawls among the first thousand.
pub fn world(characters: usize, brawls: usize) -> Home {
    let home = Home::empty();
    assert!(
        home.finish(&["play", "--db", "idlequest.db"], "")
            .status
            .success()
    );
    let script = include_str!("world.sql")
        .replace(":characters", &characters.to_string())
        .replace(":brawls", &brawls.to_string());
    Database::open(&home.database()).execute(script.leak());
    home
}

fn round_trips(bot: &mut Bot) -> [(&'static str, f64); 2] {
    let read = median_ms(500, |_| drop(bot.wire.ask("p0", "!q stats", "defense:")));
    let write = median_ms(300, |count| {
        drop(
            bot.wire
                .ask("p0", &format!("!q setattack zaps{count}"), "zaps"),
        )
    });
    [("read", read), ("saved command", write)]
}

pub fn scale() {
    for characters in [1000, 100_000] {
        let home = world(characters, 0);
        let show =
            |label: &str, ms: f64| report(&format!("{characters} characters: {label}"), ms, "ms");
        let mut starts: Vec<f64> = (0..8)
            .map(|_| {
                let bot = start(&home, &[]);
                drop(bot.wire);
                bot.process.stop();
                bot.start.as_secs_f64() * 1000.0
            })
            .collect();
        show("start that checks the whole file", starts.remove(0));
        starts.sort_by(f64::total_cmp);
        show("start", starts[starts.len() / 2]);
        let mut bot = start(&home, &[]);
        round_trips(&mut bot)
            .into_iter()
            .for_each(|(label, ms)| show(label, ms));
        show(
            "top",
            median_ms(100, |_| drop(bot.wire.ask("p0", "!q top", "Highest"))),
        );
    }
}

pub fn soak() {
    const MIX: [&str; 16] = [
        "stats",
        "attack p1",
        "heal",
        "setattack zaps",
        "rez",
        "train crit",
        "stats p7",
        "attack p2",
        "quest 1",
        "roll",
        "claim",
        "profile",
        "xyzzy",
        "setname Grim",
        "whoami",
        "table",
    ];
    let home = world(1000, 0);
    let mut bot = start(&home, &[NO_COOLDOWN]);
    for round in 1..=100 {
        let commands =
            (0..10_000).map(|count| said(count % 49, &format!("!q {}", MIX[count % MIX.len()])));
        // Someone new comes and goes as well, and the last line marks the end.
        let visit = ["JOIN #quest", "PRIVMSG #quest :!q stats", "QUIT :bye"]
            .map(|line| (player(1000 + round), line.into()));
        bot.flood(
            commands.chain(visit).chain([said(49, "!q version")]),
            ":idlequest ",
            1,
        );
        if [10, 50, 100].contains(&round) {
            report(
                &format!("memory after {} commands", round * 10_000),
                bot.resident_mib(),
                "MiB",
            );
        }
    }
}

pub fn stories() {
    let home = Home::empty();
    (0..1000).for_each(|number| {
        home.write(
            &format!("madlibs/Tale_{number}.madlib"),
            "Once upon {{a noun}}.\n".repeat(100),
        )
    });
    let mut bot = start(&home, &[]);
    report(
        "stories, among 1,000 files",
        median_ms(11, |_| {
            drop(bot.wire.ask("p1", "!q stories", "Stories for"))
        }),
        "ms",
    );
    let mut delays: Vec<f64> = (0..11)
        .map(|_| {
            bot.wire.say("p1", "!q stories");
            let delay = median_ms(1, |_| drop(bot.wire.ask("p0", "!q stats", "defense:")));
            bot.wire.expect("Stories for");
            delay
        })
        .collect();
    delays.sort_by(f64::total_cmp);
    report("someone else's read meanwhile", delays[5], "ms");
}

pub fn site() {
    let home = world(10_000, 100_000);
    let mut bot = start(
        &home,
        &[
            "web.listen = '127.0.0.1:0'",
            "boss.health_per_player = 1000000",
        ],
    );
    bot.wire.ask("admin", "!admin boss start", "boss");
    // A fifth of the world is online, has struck the boss and is on a quest.
    for line in [
        "JOIN #quest",
        "PRIVMSG #quest :!q attack boss",
        "PRIVMSG #quest :!q quest 8",
    ] {
        let lines = (50..2050).map(|number| (player(number), line.to_owned()));
        bot.flood(lines.chain([said(0, "!q version")]), "idlequest 0.", 1);
    }
    bot.settle(SETTLE);
    let address = http::address_in(&bot.process.expect_log("the site is at"));
    let fetch = |path: &str| assert_eq!(http::get(&address, path).status, 200, "{path}");
    PAGES
        .iter()
        .for_each(|path| report(path, median_ms(21, |_| fetch(path)), "ms"));

    // A shared machine's speed drifts, so the two take turns.
    let turns: Vec<_> = (0..TURNS)
        .map(|_| [round_trips(&mut bot), among_visitors(&mut bot, &fetch)])
        .collect();
    for (index, (label, _)) in turns[0][0].iter().enumerate() {
        let ratios = turns
            .iter()
            .map(|[alone, visited]| visited[index].1 / alone[index].1);
        report(
            &format!("{label}, with four visitors against none"),
            median(ratios),
            "times",
        );
    }
}

fn among_visitors(bot: &mut Bot, fetch: &(impl Fn(&str) + Sync)) -> [(&'static str, f64); 2] {
    let is_done = AtomicBool::new(false);
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                let paths = PAGES.iter().cycle().take(5000);
                paths
                    .take_while(|_| !is_done.load(Relaxed))
                    .for_each(|path| fetch(path))
            });
        }
        bot.settle(SETTLE);
        let trips = round_trips(bot);
        is_done.store(true, Relaxed);
        trips
    })
}
