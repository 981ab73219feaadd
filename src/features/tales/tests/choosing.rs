//! Meeting a tale, and answering it.

use super::*;
use crate::transcripts::lacks;

#[test]
fn a_first_quest_ends_in_a_tale_that_is_told_by_notice_with_its_stakes() {
    let mut game = with_tales(TOLL);
    let home = trip(&mut game, "ann");
    let prompt = "A troll has tied up a goat. 1) pay the toll (+3 juice) 2) cut the rope (+9 juice) 3) bet on the goat (1%: +30 juice, or -30)";
    has(
        home,
        &format!("-QuestBot to ann- {prompt} Answer as in !q 1"),
    );
    assert!(
        game.say("ann", "!q")
            .starts_with(&format!("-QuestBot to ann- {prompt}"))
    );
    has(
        game.say("ann", "!q choose"),
        &format!("<QuestBot> ann: {prompt}"),
    );
}

#[test]
fn each_way_of_answering_pays_once() {
    for typed in [
        "!q choose 1",
        "!q 1",
        "!choose 1",
        "!q choose toll",
        "!q choose PAY",
        "QuestBot: 1",
        "!q 1)",
    ] {
        let mut game = with_tales(TOLL);
        trip(&mut game, "ann");
        let before = game.juice("ann");
        assert_eq!(
            game.say("ann", typed),
            "<QuestBot> ann pays in Goose Green. (+3 juice)",
            "{typed}"
        );
        game.crash("1m");
        has(game.say("ann", typed), "You have nothing to decide");
        assert_eq!(game.juice("ann"), before + 3);
    }
}

#[test]
fn an_answer_that_picks_no_one_option_changes_nothing() {
    let mut game = with_tales(TOLL);
    trip(&mut game, "ann");
    for typed in [
        "!q 0",
        "!q 4",
        "!q choose the",
        "!q choose dance",
        "!q choose 99999999999999999999999",
    ] {
        has(game.say("ann", typed), "Give a number from 1 to 3");
    }
    has(game.say("ann", "!q 1"), "ann pays");
}

#[test]
fn agreeing_with_the_bot_answers_nothing() {
    let mut game = with_tales(TOLL);
    trip(&mut game, "ann");
    lacks(game.say("ann", "QuestBot: +1"), "pays");
}

#[test]
fn a_seasons_end_takes_the_old_stakes_away_and_the_saga_goes_on() {
    let mut game = saga_under_way();
    trip(&mut game, "bob");
    game.msg("hero", "admin season end yes");
    has(game.say("bob", "!q 1"), "You have nothing to decide");
    has(trip(&mut game, "cleo"), "After ann, the bell");
}

#[test]
fn no_report_is_lost_when_several_wait() {
    let mut game = with_tales(TOLL);
    game.say("ann", "!q stats");
    for friend in ["bob", "cleo", "dev"] {
        game.sql("INSERT INTO road (tale, friend, place, left_at, open_at) SELECT 'goat', id, 'common', 0, 0 FROM people WHERE name = 'ann'");
        trip(&mut game, friend);
        game.say(friend, "!q 1");
    }
    let told = game.say("ann", "!q") + &game.say("ann", "!q");
    has(
        told.clone(),
        "away: bob followed your goat. cleo followed your goat.\n",
    );
    assert_eq!(told.matches("dev followed your goat.").count(), 1);
}

#[test]
fn a_loss_takes_at_most_what_the_hero_has() {
    let mut game = with_tales(TOLL);
    trip(&mut game, "ann");
    game.set("ann juice 4");
    has(game.say("ann", "!q 3"), "ann loses the bet. (-4 juice)");
    assert_eq!(game.character("ann").balance(), 0);
}

#[test]
fn a_tale_waits_over_restarts_quests_and_death_at_the_stakes_that_it_was_met_with() {
    let mut game = with_tales(TOLL);
    trip(&mut game, "ann");
    game.crash("3d");
    lacks(trip(&mut game, "ann"), "troll has");
    game.set("ann level 60, ann health 0");
    has(game.say("ann", "!q 1"), "(+3 juice)");
}

#[test]
fn the_next_tale_comes_after_44_hours_and_follows_from_what_the_hero_remembers() {
    let mut game = with_tales(TOLL);
    trip(&mut game, "ann");
    game.say("ann", "!q 1");
    game.wait("42h");
    lacks(trip(&mut game, "ann"), "butler");
    game.set("ann level 60");
    game.say("ann", "!q retire yes");
    has(
        trip(&mut game, "ann"),
        "The troll is now a butler. 1) hire him (a keepsake and a title) 2) hurry on (50% off training)",
    );
    has(
        game.say("ann", "!q 1"),
        "(keeps a reference: \"Glowing.\", the title \"the Employer\")",
    );
    has(
        game.say("ann", "!q equip employer"),
        "You are now ann the Employer.",
    );
    has(
        game.say("ann", "!q equip reference"),
        "You now wield a reference.",
    );
    assert_eq!(game.character("ann").title.as_deref(), Some("the Employer"));
    has(game.say("ann", "!q journal"), "ann hires a troll.");
}

#[test]
fn an_outcome_can_shorten_a_training_and_forget_a_memory() {
    let mut game = with_tales(TOLL);
    trip(&mut game, "ann");
    game.say("ann", "!q 1");
    game.wait("44h");
    trip(&mut game, "ann");
    game.set("ann level 40, ann juice 1000");
    game.say("ann", "!q train attack");
    game.set("ann training 4h");
    has(game.say("ann", "!q 2"), "(training ends 2 hours sooner)");
    has(game.wait("2h"), "finishes training");
    game.wait("44h");
    has(trip(&mut game, "ann"), "A troll has tied up a goat.");
}
