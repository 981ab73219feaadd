//! Deeds and their titles.

use crate::transcripts::{Game, has, lacks};

#[test]
fn deeds_are_told_listed_and_worn() {
    let mut game = Game::still("game.training_exponent = 0.0");
    game.gather(&["hero", "ann", "bob"]);
    game.set("ann level 9, ann juice 100");
    game.log.clear();
    for line in ["!q deeds", "!q equip the promising", "!q train crit"] {
        game.say("ann", line);
    }
    game.wait("1s");
    for line in [
        "!q deeds",
        "!q equip promising",
        "!q stats",
        "!q quest 1",
        "!q equip",
    ] {
        game.say("ann", line);
    }
    game.say("bob", "!q deeds ann");
    insta::assert_snapshot!(game.log);
}

#[test]
fn a_deed_that_was_done_unseen_is_told_once_by_notice_and_never_in_the_line_of_another() {
    let mut game = Game::still("");
    game.gather(&["ann"]);
    game.set("ann level 10");
    let said = game.say("ann", "!q quest 1");
    lacks(said.clone(), "earns the title");
    has(said, "-QuestBot to ann- Deed done: reach level 10.");
    lacks(
        game.wait("2h") + &game.say("ann", "!q stats"),
        "reach level 10",
    );
}

#[test]
fn the_other_games_count_too() {
    let mut game = Game::still("game.newcomer_level = 0");
    game.gather(&["bob"]);
    game.say("ann", "!q clobber bob");
    game.say("bob", "!q clobber");
    has(game.say("bob", "!q flee"), "\"the Scrapper\"");
}
