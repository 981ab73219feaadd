//! When the database or the clock fails.

use super::{Game, has};
use crate::game::HOUR;

#[test]
fn a_command_that_fails_half_way_leaves_no_trace_and_spares_its_neighbours() {
    let mut game = Game::new();
    game.gather(&["alice", "bob", "cat"]);
    game.set("alice attack 99");
    game.sql(
        "CREATE TRIGGER broken BEFORE INSERT ON chronicle BEGIN SELECT RAISE(ABORT, 'broken'); END",
    );
    let said = game.all_at_once(&[
        ("cat", "!q setname A"),
        ("alice", "!q attack bob"),
        ("cat", "!q setdie B"),
    ]);
    assert!(
        said.len() == 3 && said[1].contains("alice: I couldn't save that, so nothing changed"),
        "{said:?}"
    );
    assert_eq!(
        (
            game.character("bob").health.get(),
            game.character("alice").juice.get()
        ),
        (24, 25)
    );
    assert_eq!(game.character("cat").profile.phrases.len(), 2);
}

#[test]
fn when_the_whole_transaction_is_lost_nothing_in_it_is_acknowledged() {
    let mut game = Game::new();
    game.gather(&["alice", "bob", "cat"]);
    game.set("alice attack 99");
    game.sql("CREATE TRIGGER broken BEFORE INSERT ON chronicle BEGIN SELECT RAISE(ROLLBACK, 'full'); END");
    let said = game.all_at_once(&[
        ("cat", "!q setname A"),
        ("alice", "!q attack bob"),
        ("cat", "!q setdie B"),
    ]);
    assert!(
        said.len() == 3 && said.iter().all(|line| line.contains("nothing changed")),
        "{said:?}"
    );
    assert!(game.character("cat").profile.phrases.is_empty());
}

#[test]
fn a_read_only_database_refuses_writes_and_the_game_catches_up_afterwards() {
    let mut game = Game::new();
    game.say("alice", "!q train crit");
    game.gather(&["bob"]);
    game.sql("PRAGMA query_only = ON");
    has(game.say("alice", "!q setname A"), "nothing changed");
    has(game.say("alice", "!q stats"), "training crit");
    assert_eq!(
        game.join_from("cat", "c@c", None) + &game.quit("bob", false) + &game.wait("1h"),
        ""
    );
    game.sql("PRAGMA query_only = OFF");
    has(game.wait("1h"), "alice finishes training");
    assert_eq!(game.character("bob").juice.get(), 25);
    assert_eq!(game.character("cat").juice.get(), 27);
}

#[test]
fn slow_work_that_panics_is_answered_and_holds_up_nothing_behind_it() {
    let mut game = Game::new();
    game.stage().bot.engine.host.loader = std::sync::Arc::new(|| panic!("a bug in a parser"));
    let said = game.all_at_once(&[("hero", "!admin reload"), ("hero", "!q stats")]);
    assert!(
        said.len() == 2 && said[0].contains("nothing changed") && said[1].contains("level:1"),
        "{said:?}"
    );
}

#[test]
fn a_clock_that_steps_back_pays_nothing_twice_and_shows_no_negative_wait() {
    let mut game = Game::new();
    game.gather(&["alice", "bob"]);
    game.wait("2h");
    game.say("alice", "!q attack bob");
    game.say("alice", "!q train crit");
    game.stage().now = game.stage().now - 2 * HOUR;
    has(
        game.say("alice", "!q stats"),
        "juice:30 | training crit, 2 hours 1 minute left",
    );
    has(game.say("alice", "!q attack bob"), "damage");
    game.wait("2h");
    assert_eq!(game.character("alice").juice.get(), 30);
}
