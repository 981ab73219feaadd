//! Playing from the site: the time of an action, and what 200 browsers do to the channel's answers.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use crate::bots::{Bot, Kind, player};
use crate::http::{Visitor, address_in};
use crate::process::Home;
use crate::{median, median_ms, report, times};

const BROWSERS: usize = 200;
const RUNS: usize = 3;

pub fn crowd() {
    let home = Home::empty();
    let mut bot = Bot::start(
        Kind::Idlequest,
        &home,
        BROWSERS + 1,
        false,
        &["web.listen = '127.0.0.1:0'"],
    );
    let address = address_in(&bot.process.expect_log("the site is at"));
    let sign_in = |number| {
        Visitor::with_link(
            &address,
            &bot.wire.ask(&player(number), "!q web", "/login/"),
        )
    };
    let mut visitors: Vec<_> = (1..=BROWSERS).map(sign_in).collect();

    let runs: Vec<_> = (0..RUNS).map(|_| run(&mut bot, &mut visitors)).collect();
    for (index, (label, unit)) in [
        ("a saved command on IRC", "ms"),
        ("the same by a button, with the page that follows", "ms"),
        ("the channel's slowest answer of 500", "ms"),
        ("the same while the browsers act without pause", "ms"),
        ("the browsers' actions", "a second"),
    ]
    .into_iter()
    .enumerate()
    {
        report(label, median(runs.iter().map(|run| run[index])), unit);
    }
}

fn run(bot: &mut Bot, visitors: &mut [Visitor]) -> [f64; 5] {
    let mut ask = |count: usize| {
        drop(
            bot.wire
                .ask(&player(0), &format!("!q setattack zaps{count}"), "zaps"),
        )
    };
    let on_irc = median_ms(100, &mut ask);
    let by_button = median_ms(100, |count| {
        drop(visitors[0].press(&format!("setattack zaps{count}")))
    });
    let mut slowest = || {
        let answers = (0..500).flat_map(|count| {
            thread::sleep(Duration::from_millis(10));
            times(1, |_| ask(count))
        });
        answers.fold(0.0, f64::max)
    };
    let alone = slowest();
    let is_over = AtomicBool::new(false);
    let actions = AtomicUsize::new(0);
    let began = Instant::now();
    let crowded = thread::scope(|scope| {
        for visitor in visitors {
            scope.spawn(|| {
                while !is_over.load(Relaxed) {
                    // The site answers "busy" to what it cannot do within five seconds, and that is not counted.
                    let form = visitor.form(&format!("setattack zaps{}", visitor.turn));
                    let is_done = visitor.post("/me", "", &form).status == 303;
                    actions.fetch_add(is_done.into(), Relaxed);
                    visitor.load("/me");
                }
            });
        }
        let crowded = slowest();
        is_over.store(true, Relaxed);
        crowded
    });
    [
        on_irc,
        by_button,
        alone,
        crowded,
        actions.into_inner() as f64 / began.elapsed().as_secs_f64(),
    ]
}
