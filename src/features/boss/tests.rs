//! The weekly boss. A game starts six hours before one is due.

use crate::transcripts::{Game, has, lacks};

/// `ann` and `bob` have played, and the boss has just come.
fn boss_for_two(configuration: &str) -> Game {
    let mut game = Game::still(&format!("boss.enabled = true\n{configuration}"));
    game.say("ann", "!q stats");
    game.say("bob", "!q stats");
    game.gather(&["lurker"]);
    game.log.clear();
    game.wait("6h");
    game
}

#[test]
fn a_boss_comes_staggers_stands_for_a_day_and_falls() {
    let mut game = boss_for_two("");
    game.say("ann", "!q");
    game.say("bob", "!q quest 8");
    for _ in 0..4 {
        game.say("ann", "!attack boss");
        game.say("bob", "!q attack the goose");
        game.wait("4h");
    }
    for line in ["!attack", "!attack boss", "!monsters"] {
        game.say("ann", line);
    }
    game.wait("8h");
    game.say("ann", "!q journal");
    game.say("ann", "!attack boss");
    insta::assert_snapshot!(game.log);
}

#[test]
fn a_win_pays_by_strikes_once_across_crashes_and_a_week_of_downtime() {
    let mut game = boss_for_two("boss.strike_every = '0s'\nboss.health_per_player = 2");
    game.say("bob", "!attack boss");
    for _ in 0..4 {
        game.say("ann", "!attack boss");
        game.crash("1m");
    }
    let said = game.crash("8d") + &game.wait("1s");
    assert_eq!(said.matches("abdicates").count(), 1);
    game.crash("1s");
    game.wait("1s");
    assert_eq!(
        ["ann", "bob", "lurker"].map(|nick| game.juice(nick)),
        [65, 49, 25]
    );
    assert_eq!(game.character("ann").count("bosses"), 1);
    has(
        game.say("ann", "!q collection"),
        "the Emperor's paper crown",
    );
}

#[test]
fn an_escape_pays_a_quarter_and_the_next_boss_is_weaker() {
    let mut game = boss_for_two("boss.health_per_player = 400");
    game.say("ann", "!attack boss");
    assert_eq!(game.wait("47h 59m"), "");
    has(game.wait("1m 1s"), "flies south");
    assert_eq!(game.juice("ann"), 35);
    game.say("ann", "!q stats");
    has(
        game.wait("5d"),
        "Grand Auditor would like to see everybody's receipts. (300 health",
    );
    has(game.say("ann", "!monsters"), "300/300");
}

#[test]
fn no_boss_comes_to_a_world_where_nobody_plays() {
    let mut game = Game::still("boss.enabled = true");
    game.gather(&["lurker"]);
    assert_eq!(game.wait("15d"), "");
}

#[test]
fn whatever_becomes_of_the_best_striker_the_others_are_paid() {
    let mishaps: [fn(&mut Game) -> String; 5] = [
        |game| game.quit("ann", false),
        |game| game.rename("ann", "annie"),
        |game| game.say("ann", "!q optout"),
        |game| game.say("hero", "!admin delete ann yes"),
        |game| {
            game.sql("UPDATE characters SET profile = '[]' WHERE person = (SELECT id FROM people WHERE name = 'ann')");
            String::new()
        },
    ];
    for (index, mishap) in mishaps.into_iter().enumerate() {
        let mut game = boss_for_two("");
        game.set("ann attack 99");
        game.say("ann", "!attack boss");
        game.say("bob", "!attack boss");
        mishap(&mut game);
        has(game.wait("1d 1s"), "abdicates");
        assert_eq!(game.juice("bob"), 65, "mishap {index}");
    }
}

#[test]
fn more_strikers_than_one_batch_pays_are_each_paid_once_through_a_crash() {
    let mut game = boss_for_two("boss.health_per_player = 100000");
    let nicks: Vec<_> = (0..70).map(|number| format!("p{number}")).collect();
    for nick in &nicks {
        game.say(nick, "!attack boss");
    }
    has(
        game.say("hero", "!admin boss stop"),
        "All 70 strikers are paid",
    );
    assert_eq!(game.juice("p69"), 25);
    game.crash("7d");
    game.wait("1s");
    assert!(nicks.iter().all(|nick| game.juice(nick) == 35));
}

#[test]
fn an_admin_brings_one_at_any_time_and_a_quiet_room_is_not_told() {
    let mut game = Game::still("boss.enabled = true\nirc.chatter = 'quiet'");
    has(game.say("hero", "!admin boss stop"), "No boss is about");
    let said = game.say("hero", "!admin boss start");
    has(said.clone(), "I have sent for the Goose Emperor");
    lacks(said, "<QuestBot> ");
    has(
        game.say("hero", "!admin boss start"),
        "There is a boss already",
    );
    game.set("hero health 0");
    has(game.say("hero", "!q attack boss"), "You are dead");
}

#[test]
fn second_nicks_add_nothing_to_its_health_and_retiring_takes_nothing_off_the_pay() {
    let mut game = Game::still("boss.enabled = true\ngame.star_percent = 0");
    for nick in ["ann", "ann2", "ann3"] {
        game.join_from(nick, "ann@home", None);
        game.say(nick, "!q stats");
    }
    has(game.wait("6h"), "45 health");
    game.set("ann level 60, ann attack 999");
    game.say("ann", "!attack boss");
    game.say("ann", "!q retire yes");
    game.wait("1d 1s");
    assert_eq!(game.juice("ann"), 25 + 300);
}
