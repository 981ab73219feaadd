//! Quests and monsters.

use std::collections::HashSet;

use crate::chat::Sender;
use crate::features::combat::tests::fighting::BOTH_SIDES;
use crate::transcripts::{Game, has};

/// The monsters connect as clients, and play by the `!monster` protocol.
const OUTSIDE: &str = "monsters.resident = false";

#[test]
fn a_quest_that_ends_while_the_bot_is_down_pays_once() {
    let mut game = Game::calm("");
    game.gather(&["bob"]);
    has(game.say("alice", "!q quest 1"), "1 hour");
    has(game.say("bob", "!q attack alice"), "away on a quest");
    for verb in ["attack bob", "heal", "quest", "optout"] {
        has(
            game.say("alice", &format!("!q {verb}")),
            "away on a quest for another 1 hour",
        );
    }
    let purse = game.quest("alice").unwrap().purse().unwrap().get();
    has(game.crash("5h"), &format!("{purse} juice"));
    assert_eq!(game.crash("5h"), "");
    // Setting out and coming home are first steps, which pay five each.
    assert_eq!(game.character("alice").juice.get(), 25 + 10 + purse);
}

#[test]
fn a_hero_who_falls_comes_home_early_with_nothing_and_stats_does_not_foretell_it() {
    let mut game = Game::with(
        "[game]\nidle_juice_per_hour = 0\nquest_foe_percent_per_pip = 100\nquest_regen_percent = 0",
    );
    game.say("alice", "!q quest 8");
    game.say("alice", "!q quest 8");
    has(game.say("alice", "!q stats"), "questing, back in 8 hours");
    has(game.wait("3h"), "dead");
    // The five are for setting out.
    has(game.say("alice", "!q stats"), "health:0/24 | juice:30");
}

#[test]
fn a_quest_cannot_be_used_to_flee_a_fight() {
    for (configuration, nick) in [("", "alice"), (BOTH_SIDES, "bob")] {
        let mut game = Game::with(configuration);
        game.gather(&["bob"]);
        game.say("alice", "!q attack bob");
        has(game.say(nick, "!q quest"), "just been in a fight");
    }
}

#[test]
fn nobody_is_invited_to_a_party_of_one() {
    for (configuration, invites) in [("", true), ("game.party_size = 1", false)] {
        let mut game = Game::with(configuration);
        game.say("bob", "!q");
        let said = game.say("alice", "!q quest 2");
        assert_eq!(said.contains("!q quest with alice"), invites, "{said}");
    }
}

#[test]
fn the_journal_tells_what_was_missed_once() {
    let mut game = Game::new();
    game.say("alice", "!q train crit");
    game.say("alice", "!q quest 1");
    game.quit("alice", false);
    game.wait("2h");
    has(
        game.say("alice", "!q journal"),
        "While you were away: 2 hours ago: alice trained crit",
    );
    assert_eq!(game.say("alice", "!q journal").lines().count(), 2);
}

#[test]
fn a_week_of_quests_never_repeats_itself_in_either_theme() {
    for theme in ["default", "pony"] {
        // A keepsake or other news would make a repeated tale look new.
        let mut game = Game::still(&format!(
            "theme = '{theme}'\ngame.base_health = 500\nplaces.keepsakes = false"
        ));
        let mut tales = HashSet::new();
        for _ in 0..42 {
            game.say("alice", "!q quest 1");
            let news = game.wait("1h");
            let tale = news.lines().next().unwrap();
            assert!(
                tales.insert(tale.replace(|c: char| c.is_ascii_digit(), "")),
                "{tale}"
            );
        }
    }
}

#[test]
fn an_outside_rat_pays_once_in_six_hours_and_comes_back_in_five_minutes() {
    let mut game = Game::with(OUTSIDE);
    game.gather(&["alice"]);
    game.set("alice attack 99");
    has(
        game.say("alice", "!q"),
        "| !q attack Rat (100% chance, pays 2)",
    );
    has(
        game.say("alice", "!q attack rat"),
        "Rat keels over, paws in the air! alice wins 2 juice.",
    );
    assert_eq!(game.wait("299s"), "");
    has(game.wait("1s"), "<Rat> Squeak.");
    has(
        game.say("alice", "!q attack rat"),
        "nothing for you for another 5 hours 55 minutes",
    );
    has(
        game.say("alice", "!q stats rat"),
        "crit:7 | level:7 | health:36/36 | juice:25 | monster",
    );
    assert_eq!(
        game.say("alice", "!q top"),
        "<QuestBot> Highest by level: 1. alice (1)"
    );
}

#[test]
fn a_monster_that_died_while_away_recovers_and_a_restart_does_not_heal_one() {
    let mut game = Game::with(OUTSIDE);
    game.set("Rat health 0, Wolf health 5");
    game.crash("1s");
    assert_eq!(
        (
            game.character("Rat").health.get(),
            game.character("Wolf").health.get()
        ),
        (0, 5)
    );
    has(game.wait("5m"), "<Rat> Squeak.");
}

#[test]
fn a_deleted_monster_starts_again_with_its_stats_and_its_words() {
    for configuration in ["", OUTSIDE] {
        let mut game = Game::with(configuration);
        let rat = game.character("Rat");
        game.set("Rat health 0");
        has(game.say("hero", "!admin delete Rat yes"), "Rat");
        let again = game.character("Rat");
        assert_eq!(
            (again.stats, again.health.get(), again.profile),
            (rat.stats, 36, rat.profile)
        );
    }
}

#[test]
fn deleting_a_player_leaves_the_monsters_alone() {
    for configuration in ["", OUTSIDE] {
        let mut game = Game::with(configuration);
        game.set("Rat attack 9");
        let rat = game.character("Rat");
        has(game.say("hero", "!admin delete hero yes"), "hero");
        assert_eq!(game.character("Rat").stats, rat.stats);
    }
}

#[test]
fn the_protocol_is_stable_in_any_theme_and_tied_to_its_sender() {
    let mut game = Game::with("theme = 'pony'");
    let imp = Sender {
        is_bot: true,
        ..game.person("Imp", "imp@cave", None)
    };
    game.join(imp);
    assert_eq!(game.msg("Imp", "!monster status"), "");
    game.set("Imp monster on");
    assert_eq!(
        game.msg("Imp", "!monster setstats 1 1 7"),
        "<QuestBot to Imp> MONSTER ok alive=1 health=36/36"
    );
    has(
        game.msg("Imp", "!monster setstats 1 1 10001"),
        "MONSTER error reason=range",
    );
    has(
        game.msg("Imp", "!monster dance"),
        "MONSTER error reason=usage",
    );
    game.set("hero attack 99");
    has(
        game.say("hero", "!q attack imp"),
        "<QuestBot to Imp> MONSTER died by=hero",
    );
    has(
        game.msg("Imp", "!monster heal"),
        "MONSTER error reason=dead",
    );
    has(
        game.msg("Imp", "!monster respawn"),
        "MONSTER ok alive=1 health=36/36",
    );
    has(game.msg("Imp", "quest"), "Critters don't do that");
    has(
        game.say("hero", "!admin delete Imp yes"),
        "<QuestBot to Imp> MONSTER deleted",
    );
    has(
        game.msg("Imp", "!monster status"),
        "MONSTER ok alive=1 health=24/24",
    );

    game.quit("Imp", false);
    game.join_from("Imp", "eve@elsewhere", None);
    assert_eq!(game.msg("Imp", "!monster heal"), "");
    has(game.say("Imp", "!q attack hero"), "critter's name");
}

#[test]
fn an_aggressive_monster_attacks_and_earns_nothing() {
    let ogre = "[[monster]]\nname = 'Ogre'\nattack = 99\ndefense = 1\ncrit = 1\naggressive = true";
    let mut game = Game::with_files(&[
        (
            "idlequest.toml",
            "[monsters]\nfile = 'm.toml'\nresident = false",
        ),
        ("m.toml", ogre),
    ]);
    game.gather(&["lurker"]);
    assert_eq!(game.wait("5m"), "");
    game.say("alice", "!q stats");
    has(game.wait("5m"), "alice dies!");
    assert_eq!(game.character("Ogre").juice.get(), 25);
}
