//! Questing together.

use crate::transcripts::{Game, has, lacks};

/// Nobody falls, and an hour pays 7.
const GENTLE: &str = "game.quest_foe_percent_per_hour = 0\ngame.quest_foe_percent_per_pip = 0\n\
                      game.dice_per_crit = 0\ngame.quest_juice_per_hour = 7\nplaces.keepsakes = false";

fn party_of_three() -> Game {
    let mut game = Game::still(GENTLE);
    game.gather(&["hero", "ann", "bob", "cat"]);
    game.log.clear();
    game.say("ann", "!q quest 1");
    game.wait("9m");
    game.say("bob", "!q quest with ann");
    game.say("cat", "!q quest with bob");
    game
}

#[test]
fn a_party_leaves_returns_and_is_remembered() {
    let mut game = party_of_three();
    game.wait("51m");
    game.say("bob", "!q journal");
    insta::assert_snapshot!(game.log);
}

#[test]
fn a_refusal_to_join_says_why() {
    let mut game = party_of_three();
    has(
        game.say("dev", "!q quest with hero"),
        "hero isn't on a quest",
    );
    has(
        game.say("dev", "!q quest 2 with ann"),
        "They have chosen the place and the hours",
    );
    has(
        game.say("bob", "!q quest with ann"),
        "You are away on a quest",
    );
    has(game.say("dev", "!q quest with ann"), "Goose Green");
    has(game.say("eve", "!q quest with ann"), "ann's party is full");
    game.set("hero level 100");
    game.say("hero", "!q quest");
    game.wait("3h 1m");
    has(game.say("eve", "!q quest with hero"), "nearly home");
}

#[test]
fn a_party_pays_once_across_crashes_and_a_week_of_downtime() {
    let mut game = party_of_three();
    assert_eq!(game.crash("1m"), "");
    assert_eq!(game.crash("7d").matches("with 7 juice").count(), 3);
    assert_eq!(game.crash("1s"), "");
    assert_eq!(["ann", "bob", "cat"].map(|nick| game.juice(nick)), [32; 3]);
}

#[test]
fn whatever_becomes_of_the_leader_the_others_come_home() {
    let mishaps: [fn(&mut Game) -> String; 7] = [
        |game| game.quit("ann", false),
        |game| game.rename("ann", "annie"),
        |game| game.say("ann", "!q optout"),
        |game| game.say("hero", "!admin delete ann yes"),
        |game| game.say("hero", "!admin set ann health 0"),
        |game| game.say("hero", "!admin set ann quest off"),
        |game| {
            game.sql("UPDATE characters SET profile = '[]' WHERE person = (SELECT id FROM people WHERE name = 'ann')");
            String::new()
        },
    ];
    for mishap in mishaps {
        let mut game = party_of_three();
        mishap(&mut game);
        has(game.wait("51m"), "bob with 7 juice");
        game.wait("1d");
        assert_eq!(["bob", "cat"].map(|nick| game.juice(nick)), [32; 2]);
    }
}

/// `bob` cannot win a fight, and has been warned of it. `ann` cannot lose one.
fn odd_couple(bobs_address: &str) -> Game {
    let mut game = Game::still(
        "game.quest_regen_percent = 0\ngame.base_health = 5000\ngame.dice_per_crit = 0",
    );
    game.gather(&["ann"]);
    game.join_from("bob", bobs_address, None);
    game.set("ann attack 50, bob health 1");
    game.say("ann", "!q quest 2");
    has(game.say("bob", "!q quest with ann"), "100% chance of death");
    assert_eq!(game.quest("bob"), None);
    game
}

#[test]
fn the_fallen_are_carried_home_alive_with_nothing_when_the_rest_return() {
    let mut game = odd_couple("bob@bob.invalid");
    game.say("bob", "!q quest with ann");
    assert_eq!(game.wait("119m"), "");
    has(game.wait("1m"), ", alive");
    let bob = game.character("bob");
    assert_eq!((bob.health.get(), bob.juice.get()), (1, 25));
    assert_eq!(game.character("ann").count("rescues"), 1);
    has(game.say("ann", "!q journal"), "bob fell to");
}

#[test]
fn two_from_one_address_are_no_help_to_each_other() {
    let mut game = odd_couple("ann@ann.invalid");
    let alone = game.quest("ann").unwrap().encounters;
    has(
        game.say("bob", "!q quest with ann"),
        "no help to each other",
    );
    assert_eq!(game.quest("ann").unwrap().encounters, alone);
    has(game.wait("2h"), "bob dead");
}

#[test]
fn nobody_is_invited_in_an_empty_room_or_where_parties_are_off() {
    lacks(Game::still("").say("ann", "!q quest"), "to join");
    let mut game = Game::still("game.party_size = 1");
    game.gather(&["bob"]);
    lacks(game.say("ann", "!q quest"), "to join");
    has(
        game.say("bob", "!q quest with ann"),
        "Everyone quests alone",
    );
}
