//! What one player leaves on the road for the next: tales, sagas and packs.

use std::collections::BTreeSet;

use super::*;
use crate::transcripts::lacks;

#[test]
fn the_next_player_meets_what_was_left_and_the_first_hears_of_it_once() {
    let mut game = goat_on_the_road();
    game.say("ann", "!q setdie faints {hero}");
    lacks(trip(&mut game, "ann"), "goat that");
    has(
        trip(&mut game, "bob"),
        "The goat that ann let out knows the way.",
    );
    has(
        game.say("bob", "!q 1"),
        "<QuestBot> bob follows the goat, and ann faints {hero}.",
    );
    has(
        game.say("ann", "!q"),
        "-QuestBot to ann- While you were away: bob followed your goat.",
    );
    lacks(game.say("ann", "!q"), "followed");
    assert!(
        game.rows()
            .iter()
            .all(|row| !row.starts_with("chronicle") || !row.contains("faints"))
    );
}

#[test]
fn someone_at_the_same_address_is_not_another_player() {
    let mut game = with_tales(TOLL);
    game.join_from("ann", "a@home", None);
    game.join_from("twin", "a@home", None);
    trip(&mut game, "ann");
    game.say("ann", "!q 2");
    has(trip(&mut game, "twin"), "A troll has");
}

#[test]
fn in_a_world_of_one_a_tale_comes_back_after_four_days() {
    let mut game = goat_on_the_road();
    game.wait("95h");
    has(trip(&mut game, "ann"), "The goat that ann let out");
    game.say("ann", "!q 1");
    lacks(game.say("ann", "!q"), "followed your goat");
}

#[test]
fn a_step_that_is_left_unanswered_for_three_days_goes_to_the_next_player() {
    let mut game = goat_on_the_road();
    trip(&mut game, "bob");
    game.wait("70h");
    has(trip(&mut game, "cleo"), "A troll has");
    has(trip(&mut game, "dev"), "The goat that ann");
    has(game.say("bob", "!q 1"), "You have nothing to decide");
}

#[test]
fn a_friend_who_is_hidden_meanwhile_is_a_bystander() {
    for (nick, command) in [
        ("ann", "optout"),
        ("ann", "forgetme yes"),
        ("hero", "admin ban ann"),
    ] {
        let mut game = goat_on_the_road();
        game.say("ann", "!q setdie faints");
        trip(&mut game, "bob");
        game.msg(nick, command);
        has(
            game.say("bob", "!q choose"),
            "The goat that a bystander let out",
        );
        has(
            game.say("bob", "!q 1"),
            "bob follows the goat, and a bystander dies.",
        );
        lacks(game.say("bob", "!q journal"), "ann");
    }
}

#[test]
fn a_step_whose_holder_is_gone_goes_back_on_the_road() {
    for command in ["erase bob yes", "ban bob", "delete bob"] {
        let mut game = saga_under_way();
        has(trip(&mut game, "bob"), "After ann, the bell");
        lacks(game.msg("hero", &format!("admin {command}")), "Usage");
        game.wait("3d");
        has(trip(&mut game, "cleo"), "After ann, the bell");
    }
}

#[test]
fn a_merge_carries_the_waiting_tale_and_the_name_on_the_road() {
    let mut game = goat_on_the_road();
    game.say("annie", "!q stats");
    game.quit("ann", false);
    has(game.msg("hero", "admin merge ann annie yes"), "now");
    has(trip(&mut game, "bob"), "The goat that annie let out");
    game.say("robert", "!q stats");
    game.quit("bob", false);
    game.msg("hero", "admin merge bob robert yes");
    game.say("robert", "!q 1");
    has(game.say("annie", "!q"), "robert followed your goat");
}

#[test]
fn a_saga_passes_from_player_to_player_and_leaves_a_landmark() {
    let mut game = saga_under_way();
    game.say("cleo", "!q stats");
    has(
        trip(&mut game, "bob"),
        "After ann, the bell wants a clapper.",
    );
    has(
        game.say("bob", "!q 1"),
        "bob lends a spoon. So ends the saga, and Goose Green has a new landmark: the Spoon Bell. \"It rings at meals.\"",
    );
    has(
        game.say("ann", "!q"),
        "While you were away: bob lends a spoon.",
    );
    let homecomings: String = (0..30).map(|_| trip(&mut game, "bob")).collect();
    has(homecomings, "the Spoon Bell");
    game.wait("15d");
    has(
        game.say("cleo", "!q stats"),
        "There is a new landmark in Goose Green: the Spoon Bell.",
    );
}

#[test]
fn a_new_saga_waits_for_three_weeks() {
    let mut game = saga_under_way();
    trip(&mut game, "bob");
    game.say("bob", "!q 1");
    game.wait("18d");
    lacks(trip(&mut game, "ann"), "A bell");
    game.say("ann", "!q 1");
    game.wait("3d");
    has(trip(&mut game, "ann"), "A bell will not ring.");
}

#[test]
fn a_reload_that_removes_a_waiting_tale_strands_nothing() {
    let mut game = saga_under_way();
    game.wait("44h");
    trip(&mut game, "ann");
    game.write("mine.toml", "base = 'default'");
    has(game.reload(&configuration("")), "Reloaded");
    has(game.say("ann", "!q 1"), "ann hires a troll.");
    lacks(trip(&mut game, "bob"), "clapper");
    assert!(game.ask("SELECT tale FROM road").is_empty());
}

#[test]
fn a_broken_file_is_not_reloaded() {
    let mut game = with_tales(TOLL);
    game.write(
        "mine.toml",
        &TOLL.replace("pass = \"goat\"", "pass = \"gaot\""),
    );
    has(
        game.reload(&configuration("")),
        "line 11: tale.option.pass: no tale with `passed = true` has the id \"gaot\"",
    );
    has(trip(&mut game, "ann"), "A troll has");
}

#[test]
fn a_pack_that_is_carried_home_gives_its_owner_half_of_the_loot() {
    let mut game = with_tales(TOLL);
    for _ in 0..2 {
        game.say("ann", "!q quest 2");
        game.sql(r#"UPDATE quest_members SET encounters = '[{"health_left":5,"loot":41},{"health_left":0,"loot":0}]'"#);
        game.wait("2h");
        game.say("ann", "!q rez");
    }
    assert_eq!(
        game.ask("SELECT CAST(count(*) AS TEXT) FROM road"),
        BTreeSet::from(["1".into()])
    );
    let before = game.juice("ann");
    has(
        trip(&mut game, "bob"),
        "Here is the pack that ann dropped in Goose Green.",
    );
    has(
        game.say("bob", "!q choose carry"),
        "bob carries a pack. (20 back for ann)",
    );
    assert_eq!(game.juice("ann"), before + 20);
    has(game.say("ann", "!q"), "bob brought your pack. (+20 juice)");
}

#[test]
fn each_member_of_a_party_meets_their_own() {
    let mut game = with_tales(TOLL);
    game.say("ann", "!q quest 1");
    game.say("bob", "!q quest with ann");
    let home = game.wait("1h");
    has(home.clone(), "-QuestBot to ann- A troll");
    has(home, "-QuestBot to bob- A troll");
}

#[test]
fn the_channel_hears_an_answer_that_is_given_in_private() {
    let mut game = with_tales(TOLL);
    trip(&mut game, "ann");
    has(game.msg("ann", "1"), "<QuestBot> ann pays in Goose Green.");
}

#[test]
fn a_damaged_tale_makes_way_for_the_next() {
    let mut game = with_tales(TOLL);
    trip(&mut game, "ann");
    game.sql("UPDATE waiting_tales SET question = '{}'");
    has(game.say("ann", "!q"), "Next:");
    game.wait("44h");
    has(trip(&mut game, "ann"), "A troll has");
}
