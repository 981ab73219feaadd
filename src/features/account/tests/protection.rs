//! What keeps players from harming or farming each other, and what death costs.

use crate::transcripts::{Game, has};

#[test]
fn a_newcomer_is_safe_from_veterans_until_they_strike_a_player() {
    let mut game = Game::new();
    game.gather(&["alice", "bob", "carol"]);
    game.set("bob level 10");
    has(game.say("bob", "!attack alice"), "is safe from you");
    game.say("alice", "!attack carol");
    has(game.say("carol", "!quest 1"), "1 hour");
    has(game.say("alice", "!quest 1"), "only just been in a fight");
    has(game.say("bob", "!attack alice"), " damage");
}

#[test]
fn a_rez_is_free_for_a_newcomer_and_takes_a_quarter_from_a_veteran() {
    let mut game = Game::new();
    game.gather(&["alice"]);
    for _ in 0..2 {
        game.set("alice health 0");
        has(game.say("alice", "!rez"), "was free");
    }
    game.set("alice level 10, alice juice 100, alice health 0");
    has(
        game.say("alice", "!stats"),
        "killed by an admin | dead: rez takes 25 juice",
    );
    has(game.say("alice", "!rez"), "cost 25 juice");
    game.set("alice juice 0, alice health 0");
    assert!(!game.say("alice", "!q").contains("!q rez"));
    game.wait("20h");
    game.set("alice juice 9000, alice health 0");
    has(game.say("alice", "!rez"), "cost 52 juice");
}

#[test]
fn a_second_nick_gains_nothing_but_a_gateways_users_are_strangers() {
    for (address, is_kin) in [("al@gateway", true), ("bo@gateway", false)] {
        let mut game = Game::new();
        game.join_from("alice", "al@gateway", None);
        game.join_from("bob", address, None);
        has(game.say("alice", "!roll all"), "(Rolls left: 0)");
        assert_eq!(game.say("bob", "!roll").contains("out of rolls"), is_kin);
        game.say("alice", "!q clobber bob");
        assert_eq!(game.say("bob", "!q accept").contains("not ranked"), is_kin);
        game.say("bob", "!q flee");
        assert_eq!(game.say("alice", "!q brawllist").contains("Void"), is_kin);
        game.set("alice attack 99");
        assert_eq!(
            game.say("alice", "!attack bob").contains("nothing is won"),
            is_kin
        );
    }
}

#[test]
fn a_silent_dealer_can_be_replaced() {
    let mut game = Game::new();
    game.say("alice", "!q dealer");
    game.wait("20m");
    game.say("alice", "back in a moment");
    game.wait("29m");
    assert!(!game.say("bob", "!q dealer").contains("bob is the dealer"));
    game.wait("1m");
    has(game.say("bob", "!q dealer"), "bob is the dealer");
}

#[test]
fn being_killed_by_a_player_costs_neither_juice_nor_the_daily_rez() {
    for (configuration, first, second) in [
        ("", "was free", "takes 25"),
        ("game.free_rez_for_victims = false", "cost 25", "costs 52"),
    ] {
        let mut game = Game::still(configuration);
        game.gather(&["alice", "bob"]);
        game.set("alice level 10, alice juice 100, bob attack 99");
        has(game.say("bob", "!attack alice"), "alice dies");
        has(game.say("alice", "!rez"), first);
        game.set("alice health 0");
        has(game.say("alice", "!stats"), second);
    }
}

#[test]
fn being_killed_by_a_second_nick_is_no_free_heal() {
    let mut game = Game::still("");
    game.join_from("alice", "al@home", None);
    game.join_from("alt", "al@home", None);
    game.set("alice level 10, alice juice 100, alt attack 99");
    has(game.say("alt", "!attack alice"), "alice dies");
    has(game.say("alice", "!rez"), "cost 25");
}
