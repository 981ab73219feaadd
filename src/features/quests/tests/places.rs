//! Places and their keepsakes.

use crate::transcripts::{Game, has, lacks};

#[test]
fn a_quest_goes_to_the_highest_place_at_or_below_the_level_unless_another_is_named() {
    for (typed, expected) in [
        ("", "Crookback Pass"),
        ("2 desert", "the Glass Desert"),
        ("GLASS 2h", "the Glass Desert"),
        ("to the glass desert for 3 hours", "3 hours"),
        ("goose", "Goose Green"),
        ("woods", "Old Gallows Wood"),
        (
            "sewers",
            "You can't dare the Clockwork Sewers until level 54",
        ),
        ("narnia", "I know no place called \"narnia\": see !q places"),
        ("9 desert", "from 1 to 8 hours"),
    ] {
        let mut game = Game::still("");
        game.gather(&["alice"]);
        game.set("alice level 50");
        has(game.say("alice", &format!("!q quest {typed}")), expected);
    }
}

#[test]
fn places_reads_well_and_a_dare_pays_more() {
    let mut game = Game::still("");
    game.gather(&["alice"]);
    game.log.clear();
    game.say("alice", "!q places");
    game.set("alice attack 20, alice defense 20, alice crit 20, alice level 58, alice health 176");
    for line in ["!q places", "!q places 8 harbour", "!q places edge", "!q"] {
        game.say("alice", line);
    }
    insta::assert_snapshot!(game.log);
}

#[test]
fn a_keepsake_is_found_once_stays_and_can_be_shown_off() {
    let mut game = Game::still(
        "game.keepsake_dry_spell = '1h'\ngame.base_health = 5000\ngame.quest_foe_percent_per_pip = 0",
    );
    let mut tales = String::new();
    for _ in 0..16 {
        game.say("alice", "!q quest 1 green");
        tales += &game.wait("1h");
    }
    assert_eq!(tales.matches("A new keepsake").count(), 6);
    has(game.say("alice", "!q places green"), "6/6 keepsakes");
    has(
        game.say("bob", "!q collection alice"),
        "alice's keepsakes (6): ",
    );
    has(game.say("alice", "!q equip golden egg"), "the golden egg");
    has(
        game.say("alice", "!q attack bob"),
        "wielding the golden egg",
    );
    has(
        game.say("bob", "!q equip golden egg"),
        "doesn't pick out anything of yours",
    );
}

#[test]
fn advice_leads_to_each_new_thing_until_it_is_tried() {
    let mut game = Game::still(
        "game.quest_foe_percent_per_pip = 0\ngame.quest_foe_percent_per_hour = 0\nrelics.enabled = false\nmonsters.highest_level = 1",
    );
    game.say("alice", "!q setdie faints");
    game.set("alice juice 0");
    lacks(game.say("alice", "!q"), "!q places");
    for _ in 0..2 {
        game.say("alice", "!q quest 4");
        game.wait("4h");
    }
    game.set("alice juice 0");
    has(
        game.say("alice", "!q"),
        "!q quest wood (4 hours in a harder place",
    );
    for verb in ["!q places", "!q deeds", "!q retire"] {
        game.set(if verb == "!q retire" {
            "alice level 50"
        } else {
            "alice level 1"
        });
        has(game.say("alice", "!q"), verb);
        game.say("alice", verb);
        lacks(game.say("alice", "!q"), verb);
    }
    game.say("bob", "!q quest");
    has(game.say("alice", "!q"), "!q quest with bob");
}
