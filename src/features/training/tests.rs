//! Queued and automatic training.

use crate::transcripts::{Game, has};

#[test]
fn five_trainings_queue_and_each_is_paid_when_it_starts() {
    let mut game = Game::calm("game.idle_juice_per_hour = 0");
    game.say("alice", "!train attack");
    for _ in 0..5 {
        has(game.say("alice", "!train crit"), "Queued: crit");
    }
    has(
        game.say("alice", "!train crit"),
        "5 trainings queued already",
    );
    assert_eq!(game.character("alice").juice.get(), 24);
    has(
        game.wait("1h"),
        "-QuestBot to alice- alice finishes training: crit is now 4",
    );
    has(game.say("alice", "!stats"), "juice:4 | queued: crit, crit");
    game.say("alice", "!train off");
    game.set("alice juice 500");
    assert_eq!(game.wait("2d"), "");
    assert_eq!(game.character("alice").level.get(), 5);
}

#[test]
fn automatic_training_goes_on_alike_with_the_bot_up_or_down() {
    let outcomes = [false, true].map(|is_down| {
        let mut game = Game::with("game.idle_juice_per_hour = 0\ngame.starting_juice = 900");
        game.say("alice", "!train auto attack def");
        let said = if is_down {
            game.crash("5h") + &game.wait("1s")
        } else {
            game.wait("5h 1s")
        };
        assert_eq!(said, "");
        has(game.say("alice", "!journal"), "alice trained");
        let hero = game.character("alice");
        (
            hero.level.get(),
            hero.stats.crit.get(),
            hero.juice,
            hero.training,
        )
    });
    assert_eq!(outcomes[0], outcomes[1]);
    assert!(outcomes[0].0 > 15 && outcomes[0].1 == 1, "{outcomes:?}");
}

#[test]
fn a_lurker_is_about_level_27_after_a_month_and_hears_nothing() {
    let mut game = Game::calm("");
    game.gather(&["lurker", "decided"]);
    game.say("decided", "!train attack");
    game.wait("23h");
    assert_eq!(game.character("lurker").level.get(), 1);
    assert_eq!(game.wait("29d"), "");
    let level = game.character("lurker").level.get();
    assert!((25..=29).contains(&level), "{level}");
    assert_eq!(game.character("decided").level.get(), 2);
}

#[test]
fn a_reload_that_allows_automatic_training_starts_it() {
    let mut game = Game::with("game.auto_training = false");
    game.gather(&["lurker"]);
    game.wait("3d");
    game.reconfigure(|settings| settings.rules.auto_training = true);
    game.wait("1d");
    assert!(game.character("lurker").level.get() > 10);
}
