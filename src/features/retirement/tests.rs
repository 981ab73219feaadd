//! Retiring, and the end of a season.

use crate::config::{Config, Flags};
use crate::engine::inspect;
use crate::transcripts::{Game, has, lacks};

#[test]
fn retiring_is_explained_and_then_done() {
    let mut game = Game::still("");
    game.gather(&["hero", "ann"]);
    game.say("ann", "!q setattack flattens");
    game.log.clear();
    game.say("ann", "!q retire yes");
    game.set("ann level 63, ann attack 30, ann juice 900");
    for line in [
        "!q retire",
        "!q retire yes",
        "!q retire yes",
        "!q stats",
        "!q top",
        "!q top fame",
        "!q attack rat",
    ] {
        game.say("ann", line);
    }
    insta::assert_snapshot!(game.log);
    game.crash("7d");
    assert_eq!(game.character("ann").stars, 2);
    has(game.say("ann", "!q deeds"), "the Formidable");
    has(game.say("ann", "!q profile"), "flattens");
}

#[test]
fn stars_add_to_idling_kills_quests_and_the_boss() {
    let earned = [0, 10].map(|stars| {
        let mut game = Game::calm(
            "boss.enabled = true\ngame.first_step_juice = 0\ngame.dice_per_crit = 0\n\
             game.quest_foe_percent_per_pip = 0\ngame.quest_juice_per_hour = 10",
        );
        game.gather(&["hero", "ann"]);
        if stars > 0 {
            game.set("ann level 108");
            game.say("ann", "!q retire yes");
        }
        assert_eq!(game.character("ann").stars, stars);
        game.set("ann attack 99, ann juice 0");
        game.say("ann", "!attack rat");
        let kill = game.juice("ann");
        game.say("ann", "!quest 1");
        game.wait("2h");
        let later = game.juice("ann");
        game.say("hero", "!admin boss start");
        game.say("ann", "!attack boss");
        game.say("hero", "!admin boss stop");
        [kill, later - kill, game.juice("ann") - later]
    });
    assert_eq!(earned, [[2, 16, 40], [6, 48, 120]]);
}

#[test]
fn nobody_retires_from_a_quest() {
    let mut game = Game::still("");
    game.gather(&["ann"]);
    game.set("ann level 50");
    game.say("ann", "!q quest");
    has(game.say("ann", "!q retire yes"), "away on a quest");
}

#[test]
fn a_season_ends_after_a_backup_and_keeps_what_retiring_keeps() {
    let mut game = Game::still("");
    game.gather(&["hero", "ann", "bob", "cat", "dev"]);
    game.set("ann level 50");
    game.say("ann", "!q retire yes");
    game.set("ann level 30, bob level 40, bob juice 999, cat level 20, dev level 20");
    for (nick, line) in [
        ("bob", "!q setname Bo"),
        ("bob", "!q train crit"),
        ("ann", "!q quest"),
        ("cat", "!q clobber dev"),
        ("dev", "!q clobber"),
    ] {
        game.say(nick, line);
    }
    has(game.say("hero", "!admin season end"), "If you are sure");
    assert_eq!(game.character("bob").level.get(), 40);
    has(
        game.say("hero", "!admin season end yes"),
        "Season 1 is over! Into the hall of fame go 1. bob (40), 2. ann (30)",
    );
    game.runtime
        .block_on(inspect(
            &game.path("idlequest.db.season-1"),
            &Config::load(None, Flags::default()).unwrap().settings,
        ))
        .unwrap();
    assert_eq!(game.crash("7d"), "");
    for nick in ["ann", "bob", "cat"] {
        let hero = game.character(nick);
        assert_eq!(
            (hero.level.get(), hero.juice.get(), hero.health.get()),
            (1, 25, 24)
        );
        assert!(hero.engagement.is_none() && hero.training.is_none());
    }
    assert_eq!(game.character("ann").stars, 1);
    assert_eq!(game.character("Dragon").level.get(), 76);
    has(game.say("bob", "!q deeds"), "the Seasoned");
    has(game.say("bob", "!q profile"), "Bo (bob)");
    has(
        game.say("bob", "!q top fame"),
        "Retired: ann (50) | Season 1: bob (40), ann (30), cat (20)",
    );
}

#[test]
fn a_timed_season_is_warned_of_and_ends_once_however_long_the_bot_was_down() {
    let mut game = Game::still("seasons.length = '10d'");
    lacks(game.say("ann", "!q"), "season");
    game.crash("4d");
    has(game.say("ann", "!q"), "the season ends in 6 days");
    assert_eq!(game.crash("40d").matches("is over!").count(), 1);
    assert_eq!(game.crash("9d"), "");
    has(game.wait("1d"), "Season 2 is over!");
}

#[test]
fn levels_that_were_given_at_the_start_earn_no_stars() {
    let mut game = Game::still("game.starting_stat = 18");
    has(game.say("ann", "!q retire yes"), "from level 101");
}

#[test]
fn neither_a_deleted_nor_a_damaged_character_outlasts_its_season() {
    let mut game = Game::still("");
    game.gather(&["hero", "ann", "bob"]);
    game.set("ann level 40, ann juice 9000, bob level 40");
    game.say("ann", "!q train auto");
    game.say("bob", "!q stats");
    game.admin("delete ann yes");
    game.sql("UPDATE characters SET profile = '7' WHERE person = (SELECT id FROM people WHERE name = 'bob')");
    game.admin("season end yes");
    has(game.say("hero", "!q top"), "bob (1)");
    has(game.admin("restore ann"), "is back");
    assert_eq!(game.character("ann").level.get(), 1);
}

#[test]
fn a_player_who_is_made_a_monster_stays_in_the_hall_of_fame() {
    let mut game = Game::still("");
    game.gather(&["hero", "ann"]);
    game.set("ann level 50");
    game.say("ann", "!q retire yes");
    game.set("ann monster on");
    has(game.say("hero", "!q top fame"), "ann (50)");
}
