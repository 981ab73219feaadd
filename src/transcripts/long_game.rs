//! What a player meets over months: habits, late parties, the boss once a day, retiring, and coming back.

use super::{Game, has, lacks};

const HARMLESS: &str = "game.quest_foe_percent_per_pip = 0\ngame.quest_foe_percent_per_hour = 0";

#[test]
fn a_bare_quest_is_as_long_as_the_last() {
    let mut game = Game::still(HARMLESS);
    game.say("ann", "!q quest 7");
    game.wait("7h");
    has(game.say("ann", "!q quest"), "7 hours");
}

#[test]
fn someone_who_comes_once_a_day_is_told_of_the_long_quest() {
    let mut game = Game::still(&format!("{HARMLESS}\nmonsters.highest_level = 1"));
    game.say("ann", "!q quest");
    game.wait("5h");
    lacks(game.say("ann", "!q"), "quest 8");
    game.wait("19h");
    has(
        game.say("ann", "!q"),
        "!q quest 8 (a longer one pays far more)",
    );
}

#[test]
fn a_party_can_be_joined_at_any_level_for_the_hours_that_remain() {
    let mut game = Game::still(HARMLESS);
    game.gather(&["ann"]);
    game.set("ann level 120");
    game.say("ann", "!q quest 8");
    game.wait("4h 30m");
    has(
        game.say("bob", "!q quest with"),
        ", back in 3 hours 30 minutes",
    );
    has(
        game.say("bob", "!q quest with ann"),
        "They are due back in 3 hours 30 minutes.",
    );
    let part = game.quest("bob").unwrap();
    assert_eq!(
        (part.encounters.len(), part.difficulty(1).place.get()),
        (3, 1)
    );
    assert!(part.purse().unwrap().get() < 40);
    game.wait("2h 31m");
    has(game.say("cleo", "!q quest with ann"), "ann is nearly home.");
    has(
        game.say("cleo", "!q quest with"),
        "Nobody is out who can be joined.",
    );
    has(game.wait("59m"), "; bob with ");
}

#[test]
fn a_long_quest_is_listed_however_many_short_ones_began_after_it() {
    let mut game = Game::still(HARMLESS);
    game.say("ann", "!q quest 8");
    game.wait("1m");
    for number in 0..9 {
        game.say(&format!("p{number}"), "!q quest 1");
    }
    game.wait("15m");
    has(
        game.say("bob", "!q quest with"),
        "Out now: ann in Goose Green",
    );
}

#[test]
fn only_someone_who_was_there_for_half_of_it_carries_the_fallen() {
    for (joins_after, is_carried) in [("4h", true), ("4h 1m", false)] {
        let mut game = Game::still(HARMLESS);
        game.say("ann", "!q quest 8");
        game.wait(joins_after);
        game.say("bob", "!q quest with ann");
        game.sql("UPDATE quest_members SET encounters = json_set(encounters, '$[7].health_left', 0) WHERE json_array_length(encounters) = 8");
        game.wait("4h");
        assert_eq!(game.character("ann").is_dead(), !is_carried);
    }
}

#[test]
fn the_invitation_is_only_for_someone_who_is_playing_and_free() {
    let mut game = Game::still(HARMLESS);
    game.gather(&["bob"]);
    lacks(game.say("ann", "!q quest 1"), "to join");
    game.wait("1h");
    game.say("bob", "!q stats");
    has(
        game.say("ann", "!q quest 4"),
        "(3 hours to join: !q quest with ann)",
    );
    lacks(game.say("bob", "!q quest 1"), "to join");
}

#[test]
fn unused_strikes_are_saved_up_to_three_and_one_command_uses_them() {
    let mut game = Game::still("boss.enabled = true\nboss.health_per_player = 1000");
    game.say("ann", "!q stats");
    game.msg("hero", "admin boss start");
    has(game.say("ann", "!q attack boss"), ", 3 times, for ");
    game.wait("4h");
    lacks(game.say("ann", "!q attack boss"), " times");
    game.wait("8h");
    has(game.say("ann", "!q attack boss"), ", 2 times, for ");
    game.wait("24h");
    has(game.say("ann", "!q attack boss"), ", 3 times, for ");
}

#[test]
fn stars_shorten_training_and_retire_says_how_long_catching_up_takes() {
    let mut game = Game::still("");
    game.say("ann", "!q stats");
    game.wait("90d");
    game.set("ann level 64");
    has(
        game.say("ann", "!q retire"),
        "make up the lost ground in about 337 days",
    );
    game.say("ann", "!q retire yes");
    game.set("ann level 50");
    // Without stars it is 15 hours 53 minutes.
    has(game.say("ann", "!q train"), "11 hours 21 minutes");
}

#[test]
fn retiring_is_not_suggested_to_a_hero_who_would_not_catch_up_within_a_year() {
    for (climb, is_suggested) in [("45d", true), ("50d", false)] {
        let mut game = Game::still("monsters.resident = false\ndeeds.enabled = false");
        game.say("ann", "!q stats");
        game.wait(climb);
        game.set("ann level 50");
        assert_eq!(game.say("ann", "!q").contains("!q retire"), is_suggested);
    }
}

#[test]
fn someone_who_comes_back_after_weeks_is_welcomed_once() {
    let mut game = Game::calm("");
    game.say("ann", "!q quest 1");
    game.say("ann", "!q train auto");
    game.say("bob", "!q train auto");
    game.wait("60d");
    game.say("bob", "!q stats");
    let told = game.say("ann", "!q");
    has(
        told.clone(),
        "-QuestBot to ann- Welcome back, ann, after 60 days. You have come up to level ",
    );
    has(told, "bob has reached ");
    lacks(game.say("ann", "!q"), "Welcome back");
    assert!(
        game.say("ann", "!q journal")
            .starts_with("<QuestBot> While you were away")
    );
}

#[test]
fn a_newcomer_with_a_fair_chance_fights() {
    let mut game = Game::still("");
    game.gather(&["ann"]);
    game.set("ann attack 2, ann defense 2, ann crit 2, ann level 4, ann health 32");
    has(game.say("ann", "!monsters"), "Rat (level 7): 62% chance");
    has(game.say("ann", "!attack"), "ann attacks Rat");
}

#[test]
fn a_title_follows_the_nick_and_not_a_name_that_may_have_its_own() {
    let mut game = Game::new();
    game.say("ann", "!q quest 1");
    game.wait("1h");
    game.say("ann", "!q equip homecomer");
    has(
        game.say("ann", "!q setname Ánn the Bold"),
        "Ánn the Bold (ann the Homecomer)",
    );
}
