//! The fighting game: blows, death, healing, training and income.

use crate::transcripts::{Game, has};

pub const BOTH_SIDES: &str = "game.fightlag_both_sides = true";

fn a_first_evening(configuration: &str) -> String {
    let mut game = Game::with(configuration);
    game.say("alice", "!q");
    game.say("alice", "!q train");
    game.say("alice", "!q train attack");
    game.wait("1s");
    game.say("alice", "!q setname Grim");
    game.say("alice", "!q setattack hurls a teapot at");
    game.say("bob", "!q stats alice");
    while !game.character("bob").is_dead() && !game.character("alice").is_dead() {
        game.say("alice", "!q attack bob");
        game.wait("5s");
    }
    for line in [
        "!q stats",
        "!q",
        "!q attack alice",
        "!q rez",
        "!q stats",
        "!q top",
        "!q monsters",
        "!help",
    ] {
        game.say("bob", line);
    }
    game.say("alice", "!q heal 2");
    game.wait("1m");
    game.say("alice", "!q quest 2");
    game.wait("2h");
    game.say("alice", "!q journal");
    game.log
}

#[test]
fn a_first_evening_reads_well_in_both_themes() {
    insta::assert_snapshot!("first_evening", a_first_evening(""));
    insta::assert_snapshot!("first_evening_pony", a_first_evening("theme = 'pony'"));
}

#[test]
fn a_new_character_is_as_designed_and_is_greeted_once() {
    let mut game = Game::new();
    has(game.join_from("alice", "a@a", None), "Welcome, alice!");
    assert_eq!(
        game.say("alice", "!q stats"),
        "<QuestBot> alice: attack:1 | defense:1 | crit:1 | level:1 | health:24/24 | juice:25"
    );
    has(
        game.say("alice", "!q train"),
        "Increase attack for 1 juice? Will take 1 second.",
    );
    game.quit("alice", false);
    assert_eq!(game.join_from("alice", "a@a", None), "");
}

#[test]
fn monsters_above_the_highest_level_are_left_out() {
    for (configuration, list) in [
        ("", "Rat and 8 more"),
        ("monsters.highest_level = 76", "Rat and 5 more"),
    ] {
        has(Game::with(configuration).say("alice", "!q monsters"), list);
    }
}

#[test]
fn attack_and_heal_share_a_cooldown() {
    let mut game = Game::new();
    game.gather(&["bob"]);
    game.say("alice", "!q attack bob");
    game.wait("4s");
    has(game.say("alice", "!q heal"), "try again in 1 second");
    game.wait("1s");
    game.set("alice health 10, alice juice 5");
    has(
        game.say("alice", "!q heal"),
        "alice heals for 5 health (15/24)",
    );
    has(game.say("alice", "!q attack bob"), "try again in 5 seconds");
    game.wait("5s");
    has(game.say("alice", "!q heal"), "you have 0");
}

#[test]
fn a_player_killed_by_a_player_is_shielded_until_a_day_after_the_rez_or_their_own_attack() {
    let mut game = Game::with("game.auto_training = false");
    game.gather(&["alice", "bob", "cat"]);
    game.set("alice attack 99, bob health 1, cat health 1");
    has(
        game.say("alice", "!q attack bob"),
        "bob dies! alice wins 1 juice.",
    );
    game.wait("11h");
    game.say("bob", "!q rez");
    game.wait("23h 59m");
    has(
        game.say("alice", "!q attack bob"),
        "shielded for 1 minute more",
    );
    // A kill by striking back pays, and gives no shield.
    has(
        game.say("bob", "!q attack alice"),
        "bob dies! alice wins 1 juice.",
    );
    game.say("bob", "!q rez");
    has(game.say("alice", "!q attack bob"), "bob dies!");
}

#[test]
fn one_rez_in_twenty_hours_costs_only_a_quarter_of_the_purse() {
    let mut game = Game::still("");
    game.gather(&["alice"]);
    game.set("alice level 10, alice juice 69, alice health 0");
    for verb in ["attack hero", "heal", "train crit", "quest"] {
        has(game.say("alice", &format!("!q {verb}")), "You are dead");
    }
    has(game.say("alice", "!q rez"), "cost 17 juice");
    game.set("alice health 0");
    has(
        game.say("alice", "!q stats"),
        "dead: rez costs 52 juice, or a share of the purse in 20 hours",
    );
    has(game.say("alice", "!q rez"), "cost 52 juice");
    game.set("alice health 0");
    has(game.say("alice", "!q rez"), "you have 0");
    assert_eq!(game.wait("19h 59m"), "");
    has(game.wait("1m"), "alice rises again. This rez was free.");
}

#[test]
fn a_newcomers_rez_is_always_free() {
    let mut game = Game::new();
    game.gather(&["alice"]);
    for _ in 0..3 {
        game.set("alice health 0");
        has(
            game.say("alice", "!q rez"),
            "alice rises again. This rez was free.",
        );
    }
    assert_eq!(game.juice("alice"), 25);
}

#[test]
fn without_a_share_of_the_purse_one_rez_in_twenty_hours_is_free() {
    let mut game = Game::with("game.free_rez_purse_percent = 0");
    game.gather(&["alice"]);
    game.set("alice level 10, alice health 0");
    has(
        game.say("alice", "!q stats"),
        "dead: rez is free now, and otherwise costs 52 juice",
    );
    has(
        game.say("alice", "!q rez"),
        "alice rises again. This rez was free.",
    );
    game.set("alice health 0");
    has(
        game.say("alice", "!q stats"),
        "dead: rez costs 52 juice, or is free in 20 hours",
    );
}

#[test]
fn training_goes_on_through_a_crash_and_lands_once() {
    let mut game = Game::new();
    game.gather(&["alice"]);
    game.set("alice level 13, alice health 1");
    has(
        game.say("alice", "!q train crit"),
        "for 13 juice. It will take 21 minutes 55 seconds.",
    );
    assert_eq!(
        game.crash("1h"),
        "-QuestBot to alice- alice finishes training: crit is now 2, and level 14!"
    );
    assert_eq!(game.crash("1h"), "");
    has(
        game.say("alice", "!q stats"),
        "crit:2 | level:14 | health:50/50 | juice:12",
    );
}

#[test]
fn without_a_queue_a_second_training_is_refused() {
    let mut game = Game::with("game.training_queue = 0");
    game.say("alice", "!q train crit");
    has(
        game.say("alice", "!q train attack"),
        "already training crit",
    );
}

#[test]
fn without_automatic_training_newcomers_are_told_to_train_by_hand() {
    let mut game = Game::with("game.auto_training = false");
    has(
        game.join_from("alice", "a@a", None),
        "Start with !q train attack,",
    );
    has(
        game.say("alice", "!q"),
        "Next: !q train attack (1 juice, 1 second)",
    );
}

#[test]
fn without_whole_fights_an_attack_is_one_blow_at_a_named_monster() {
    let mut game = Game::with("game.whole_fights = false");
    has(
        game.say("alice", "!q attack"),
        "Whom? Type !q attack NICK, or see !q monsters.",
    );
    has(game.say("alice", "!q attack Rat"), "/36 left).");
    game.wait("5s");
    game.set("alice attack 99");
    has(
        game.say("alice", "!q"),
        "| !q attack Rat, again and again until it falls (100% chance, pays 2)",
    );
}

#[test]
fn what_was_started_in_private_ends_in_private() {
    let mut game = Game::new();
    game.msg("alice", "train crit");
    has(
        game.wait("1s"),
        "<QuestBot to alice> alice finishes training",
    );
}

#[test]
fn idling_pays_three_an_hour_only_while_the_bot_sees_it() {
    let mut game = Game::calm("");
    game.gather(&["alice"]);
    game.set("alice health 1");
    game.wait("90m");
    has(game.say("alice", "!q stats"), "health:11/24 | juice:29");
    game.crash("10h");
    game.quit("alice", false);
    game.wait("10h");
    game.gather(&["alice"]);
    game.wait("10m");
    has(game.say("alice", "!q stats"), "health:24/24 | juice:30");
}

#[test]
fn the_extras_can_be_switched_off() {
    let mut game = Game::with(
        "[game]\nidle_juice_per_hour = 0\nregen_percent_per_hour = 0\ntraining_refills_health = false\n\
         strike_back = false\nattack_cooldown = '0s'\nsame_victim_every = '0s'\npaid_kills = 0\nshield = '0s'",
    );
    game.gather(&["alice", "bob"]);
    game.set("alice attack 99, alice health 1, bob juice 200");
    for _ in 0..5 {
        has(game.say("alice", "!q attack bob"), "alice wins 1 juice");
        game.say("bob", "!q rez");
    }
    game.say("bob", "!q attack alice");
    assert_eq!(game.character("bob").health.get(), 24);
    game.set("alice health 1");
    game.say("alice", "!q train crit");
    game.wait("9h");
    has(
        game.say("alice", "!q stats"),
        "level:2 | health:1/26 | juice:29",
    );
}

#[test]
fn own_words_are_text_and_never_templates() {
    let mut game = Game::new();
    game.say("alice", "!q setword attack zap");
    has(
        game.say("alice", "!q stats"),
        "alice: attack:\"zap\":1 | defense:1",
    );
    has(game.say("alice", "!q train ZAP"), "training zap");
    has(
        game.say("alice", "!q setname {foe}'); DROP TABLE people;--"),
        "{foe}'); DROP TABLE people;-- (alice)",
    );
    has(
        game.say("alice", &format!("!q setname {}", "é".repeat(33))),
        "33 characters long, and the limit is 32",
    );
    has(
        game.say("alice", &format!("!q setword juice {}", "x".repeat(25))),
        "the limit is 24",
    );
    has(
        game.say("alice", &format!("!q setdie {}", "x".repeat(101))),
        "the limit is 100",
    );
    has(game.say("alice", "!q setname"), "known as alice.");
}

#[test]
fn opting_out_leaves_the_game_but_not_a_fight() {
    for (configuration, attacker, victim) in [("", "bob", "alice"), (BOTH_SIDES, "alice", "bob")] {
        let mut game = Game::with(configuration);
        game.gather(&["alice", "bob"]);
        game.say(attacker, &format!("!q attack {victim}"));
        has(game.say("bob", "!q optout"), "Try again in 1 minute");
        game.wait("1m");
        has(game.say("bob", "!q optout"), "You are out");
        has(game.say("alice", "!q attack bob"), "opted out");
        assert!(!game.say("alice", "!q top").contains("bob"));
        game.wait("9h");
        game.say("bob", "!q optin");
        has(game.say("bob", "!q stats"), "juice:25");
    }
}

#[test]
fn two_stats_cannot_share_a_word() {
    let mut game = Game::new();
    game.say("alice", "!q setword attack zap");
    has(
        game.say("alice", "!q setword defense ZAP"),
        "already means something else",
    );
    has(game.say("alice", "!q setword attack Zap"), "is now \"Zap\"");
    has(game.say("alice", "!q setword damage zap"), "is now \"zap\"");
}
