//! Brawls through crashes, silence and netsplits.

use std::thread::sleep;
use std::time::Duration;

use crate::support::client::Client;
use crate::support::process::Home;
use crate::support::scripted::Server;
use crate::support::servers::Inspircd;
use crate::support::{assert_has, assert_none_has, number_after};

/// Whose turn a line says it is, and then the other's nick.
#[track_caller]
fn turn(line: &str) -> [&'static str; 2] {
    assert_has(line, "'s turn");
    if line.contains("It is ann's turn") {
        ["ann", "bob"]
    } else {
        ["bob", "ann"]
    }
}

#[test]
fn a_brawl_resumes_after_kill_9_with_its_turn_and_its_pools() {
    let server = Server::start();
    let home = Home::new(server.port(), &["game.base_health = 996"]);
    let bot = home.run();
    let mut wire = server.host(&["ann", "bob"]);
    wire.ask("ann", "!q clobber bob", "challenges bob");
    let [first, second] = turn(&wire.ask("bob", "!q clobber", "A brawl begins: ann (pool 500)"));
    let pool = number_after(&wire.ask(first, "!q attack", "/500 left"), "damage (");
    bot.kill();

    let _bot = home.run();
    let mut wire = server.accept();
    wire.welcome("QuestBot");
    wire.admit(&["ann", "bob"]);
    assert_eq!(turn(&wire.expect("goes on")), [second, first]);
    wire.ask(first, "!q attack", "Wait for their move");
    wire.ask(second, "!q attack", "/500 left");
    let blow = wire.ask(first, "!q attack", "/500 left");
    assert_eq!(
        number_after(&blow, "damage ("),
        pool - number_after(&blow, " for ")
    );
    wire.ask(
        second,
        "!q flee",
        &format!("{second} wimps out, and {first} takes the win! (brawl #1)"),
    );
}

#[test]
fn silence_is_a_wimpout_once_the_server_has_shown_that_it_is_there() {
    let server = Server::start();
    let home = Home::new(server.port(), &["brawls.turn_time = '1s'"]);
    let _bot = home.run();
    let mut wire = server.host(&["ann", "bob"]);
    wire.ask("ann", "!q clobber bob", "challenges bob");
    let [silent, other] = turn(&wire.ask("bob", "!q clobber", "A brawl begins"));
    assert_has(
        &wire.line(),
        &format!("{silent} wimps out, and {other} takes the win!"),
    );
}

#[test]
#[ignore = "needs inspircd and openssl"]
fn a_netsplit_that_outlasts_the_turn_costs_no_wimpout() {
    const TURN: Duration = Duration::from_secs(10);
    let hub = Inspircd::start();
    let leaf = hub.leaf();
    let mut oper = hub.operator();
    oper.link();
    let home = Home::new(hub.port, &[&format!("brawls.turn_time = '{TURN:?}'")]);
    let bot = home.run();
    bot.expect_log("joined #quest");
    let mut ann = Client::join(hub.port, "ann");
    let mut bob = Client::join(leaf.port, "bob");
    bob.expect("Welcome, bob!");
    bob.ask("!q clobber ann", "challenges ann");
    let order = turn(&ann.ask("!q clobber", "A brawl begins"));

    oper.split();
    ann.expect("bob has been cut off");
    sleep(TURN + Duration::from_secs(1));
    oper.link();
    let heard = ann.until("goes on");
    assert_none_has(&heard, "wimps out");
    assert_eq!(turn(heard.last().unwrap()), order);

    // There are 15 turns each at most. Only ann listens, so that no line is read twice.
    let mut blows = order.into_iter().cycle().take(30).map(|nick| {
        (if nick == "ann" { &mut ann } else { &mut bob }).say("!q attack");
        ann.expect(" left)")
    });
    let knockout = blows.find(|blow| blow.contains("knocked out")).unwrap();
    let mut winner = if knockout.contains("ann, type") {
        ann
    } else {
        bob
    };
    winner.ask("!q victory", "has claimed victory");
    winner.ask("!q scoreboard", "1(1)    0(0)      0(0)");
    assert_has(&winner.line(), "0(0)    1(1)      0(0)");
}
