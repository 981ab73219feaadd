//! One row that cannot be decoded, or one timer that fails, stops nobody else's game.

use super::{Game, has};

/// Ann and bob have both started a training of one second.
fn two_pupils() -> Game {
    let mut game = Game::new();
    game.say("ann", "!q train crit");
    game.say("bob", "!q train crit");
    game
}

#[test]
fn a_damaged_character_troubles_only_its_player() {
    let mut game = two_pupils();
    game.sql("UPDATE characters SET profile = '7' WHERE person = (SELECT id FROM people WHERE name = 'ann')");
    assert_eq!(
        game.crash("5s"),
        "-QuestBot to bob- bob finishes training: crit is now 2, and level 2!"
    );
    has(game.say("ann", "!q stats"), "The character ann is corrupt");
    has(
        game.say("bob", "!q attack ann"),
        "is corrupt, so nothing changed",
    );
    has(game.say("bob", "!q top"), "1. bob (2), 2. ann (1)");
    game.quit("ann", false);
    game.say("bob", "!q train crit");
    has(game.wait("7s"), "bob finishes training");

    game.gather(&["ann"]);
    game.sql("UPDATE characters SET profile = '{}' WHERE profile = '7'");
    has(game.wait("10m"), "ann finishes training");
}

#[test]
fn an_admin_can_delete_a_damaged_character() {
    let mut game = two_pupils();
    game.sql("UPDATE characters SET bounties = '7' WHERE person = (SELECT id FROM people WHERE name = 'ann')");
    game.say("hero", "!admin delete ann yes");
    has(game.say("ann", "!q stats"), "juice:25");
}

#[test]
fn a_timer_that_cannot_be_decoded_is_set_aside() {
    let mut game = two_pupils();
    game.sql("INSERT INTO timers VALUES ('{\"comet\": 1}', 0), ('not JSON', 1)");
    assert_eq!(game.wait("1s").matches("finishes training").count(), 2);
    // The other four are the boss, the fortune, the recap and the admin's automatic training.
    has(game.say("hero", "!debug status"), "timers 6");
}

#[test]
fn a_timer_that_fails_is_tried_again_later_and_pays_once() {
    let mut game = two_pupils();
    game.sql(
        "CREATE TRIGGER broken BEFORE INSERT ON chronicle WHEN NEW.person = (SELECT id FROM people WHERE name = 'ann')
         BEGIN SELECT RAISE(ABORT, 'broken'); END",
    );
    assert_eq!(
        game.wait("1s"),
        "-QuestBot to bob- bob finishes training: crit is now 2, and level 2!"
    );
    game.sql("DROP TRIGGER broken");
    assert_eq!(
        game.wait("1h"),
        "-QuestBot to ann- ann finishes training: crit is now 2, and level 2!"
    );
}

#[test]
fn a_damaged_brawl_counts_as_none_and_the_others_go_on() {
    let mut game = Game::new();
    game.square_up("ann", "bob");
    game.sql("UPDATE bouts SET bout = '{}'");
    game.square_up("cat", "dan");
    has(game.crash("1s"), "goes on");
    has(game.wait("2m"), "wimps out");
    game.square_up("bob", "ann");
    has(game.say("ann", "!q flee"), "ann wimps out");
}

#[test]
fn damaged_games_and_entries_count_as_none() {
    let mut game = two_pupils();
    game.wait("1s");
    for line in [
        "!q startgame oath",
        "!q dealer",
        "!q addplayers ann bob",
        "!q roll",
    ] {
        game.say("ann", line);
    }
    game.sql(
        "UPDATE madlibs SET madlib = '7'; UPDATE card_tables SET cards = '7'; UPDATE relic_allowances SET allowance = '7';
         UPDATE chronicle SET happening = '{\"kind\": \"comet\"}'",
    );
    game.crash("1s");
    has(game.say("ann", "!q startgame oath"), "Give me");
    has(game.say("ann", "!q table"), "the pack has 52 cards");
    has(game.say("ann", "!q roll"), "ann rolls");
    has(game.say("ann", "!q journal"), "blank");
    has(game.say("bob", "!q optout"), "You are out");
}

#[test]
fn a_backlog_of_timers_lets_commands_in_between() {
    let mut game = Game::new();
    for number in 0..100 {
        game.say(&format!("p{number}"), "!q train crit");
    }
    game.stage().now = game.stage().now + crate::game::HOUR;
    let said = game.all_at_once(&[("p0", "!q version")]);
    assert_eq!(said.len(), 101);
    assert_eq!(
        said.iter().position(|line| line.contains("idlequest")),
        Some(16)
    );
}

#[test]
fn text_that_is_not_utf_8_stops_nobody_else() {
    let mut game = two_pupils();
    game.sql(
        "UPDATE people SET home = CAST(x'ff' AS TEXT), name = CAST(x'61ff' AS TEXT) WHERE name = 'ann';
         INSERT INTO timers VALUES (CAST(x'ff' AS TEXT), 0)",
    );
    has(game.crash("5s"), "bob finishes training");
    has(game.say("ann", "!q stats"), "is corrupt");
    has(game.say("bob", "!q top"), "1. bob (2)");
}

#[test]
fn nobody_loses_a_brawl_to_a_damaged_character() {
    let mut game = Game::new();
    game.square_up("ann", "bob");
    game.sql("UPDATE characters SET profile = '7' WHERE person = (SELECT id FROM people WHERE name = 'ann')");
    has(game.say("bob", "!q flee"), "is void");
}

#[test]
fn a_survey_that_fails_holds_up_no_timer() {
    let mut game = two_pupils();
    std::fs::rename(game.path("idlequest.db"), game.path("moved.db")).unwrap();
    has(game.say("ann", "!q scoreboard"), "Try again in a moment");
    has(game.wait("1s"), "bob finishes training");
}

#[test]
fn a_player_whose_quest_is_damaged_is_told_so() {
    let mut game = Game::still("");
    game.gather(&["bob"]);
    game.say("bob", "!q quest 1");
    game.sql("UPDATE quest_members SET encounters = '[1]'");
    game.crash("2h");
    has(game.say("bob", "!q attack rat"), "is corrupt");
}
