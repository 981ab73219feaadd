//! What is rationed stays rationed, whoever asks for it from one address.

use super::{Game, has, lacks};

#[test]
fn erasing_oneself_renews_neither_rolls_nor_claims_nor_the_strike() {
    let mut game = Game::new();
    game.join_from("ann", "quux@xyzzy.example", None);
    game.say("hero", "!admin boss start");
    for line in ["!roll 10", "!claim", "!attack boss"] {
        game.say("ann", line);
    }
    has(game.say("ann", "!q forgetme yes"), "You are erased");
    let rows = game.rows();
    assert_eq!(
        rows.iter().filter(|row| row.starts_with("rations")).count(),
        2
    );
    lacks(rows.concat(), "xyzzy");
    has(game.say("ann", "!roll 10"), "out of rolls");
    has(game.say("ann", "!claim"), "30 minutes");
    has(game.say("ann", "!attack boss"), "the next is in 4 hours");
    game.wait("12h");
    assert!(game.rows().iter().all(|row| !row.starts_with("rations")));
    has(game.say("ann", "!roll 10"), "ann rolls");
}

#[test]
fn one_address_has_one_strike_and_is_not_advised_to_take_another() {
    let mut game = Game::new();
    game.say("hero", "!admin boss start");
    game.join_from("alt0", "al@home", None);
    has(game.say("alt0", "!attack boss"), " damage");
    for nick in ["alt1", "alt2", "alt3", "alt4"] {
        game.join_from(nick, "al@home", None);
        lacks(game.say(nick, "!q"), "boss");
        has(
            game.say(nick, "!stats boss"),
            "your next strike is in 4 hours",
        );
        has(game.say(nick, "!attack boss"), "shares one strike");
    }
    has(game.say("bob", "!attack boss"), " damage");
    game.wait("4h");
    has(game.say("alt1", "!attack boss"), " damage");
    has(game.say("alt0", "!attack boss"), "shares one strike");
}

#[test]
fn the_banned_earn_nothing_from_the_boss_a_quest_a_fortune_or_idling() {
    let mut game = Game::new();
    game.say("hero", "!admin boss start");
    game.say("ann", "!attack boss");
    game.say("ann", "!quest 1");
    game.say("bob", "!attack boss");
    game.say("hero", "!admin ban ann");
    let juice = game.juice("ann");
    has(game.wait("5d"), "The one striker is paid");
    assert_eq!(game.juice("ann"), juice);
}

#[test]
fn a_star_costs_at_least_one_level_that_was_trained_for() {
    let mut game = Game::still("game.retire_level = 1");
    has(game.say("ann", "!q retire yes"), "from level 2");
    game.set("ann level 10");
    game.say("ann", "!q retire yes");
    has(game.say("ann", "!q retire yes"), "from level 2");
    assert_eq!(game.character("ann").stars, 9);
}
