//! `!admin` and `!debug`.

use crate::transcripts::{Game, has};

#[test]
fn an_admins_day() {
    let mut game = Game::new();
    game.say("alice", "!q train crit");
    game.quit("alice", false);
    game.log.clear();
    for line in [
        "set alice defense 9",
        "set alice level 30001",
        "set alice health 99",
        "set alice health 0",
        "set alice setattack pokes",
        "set alice word.juice gold",
        "set alice training off",
        "set alice quest 1h",
        "set alice account Ann",
        "set hero account ann",
        "set alice luck 3",
        "rename alice hero",
        "rename alice #x",
        "rename alice ann",
        "delete ann",
        "delete ann yes",
        "log",
        "frobnicate",
    ] {
        game.say("hero", &format!("!admin {line}"));
    }
    insta::assert_snapshot!(game.log);
}

#[test]
fn a_deleted_character_starts_again_at_the_next_command() {
    let mut game = Game::new();
    game.gather(&["alice"]);
    game.set("alice attack 9");
    has(
        game.say("alice", "!q stats"),
        "attack:9 | defense:1 | crit:1 | level:1",
    );
    game.say("hero", "!admin delete alice yes");
    has(game.say("hero", "!q stats alice"), "nobody called alice");
    has(game.say("alice", "!q stats"), "attack:1");
}

#[test]
fn greetings_farewells_and_ignores_are_stored() {
    let mut game = Game::new();
    game.gather(&["bob", "cat"]);
    assert_eq!(game.quit("bob", false), "");
    for line in [
        "greeting Hi {nick} {x}",
        "farewell default",
        "ignore *!*@spam",
    ] {
        game.say("hero", &format!("!admin {line}"));
    }
    game.crash("1s");
    assert_eq!(
        game.join_from("dan", "d@d", None),
        "-QuestBot to dan- Hi dan {x}"
    );
    assert_eq!(
        game.quit("dan", false) + &game.quit("cat", true),
        "<QuestBot> Safe travels, dan."
    );
    assert_eq!(
        game.join_from("eve", "e@spam", None) + &game.say("eve", "!q stats"),
        ""
    );
    game.say("hero", "!admin unignore *!*@spam");
    has(game.say("eve", "!q stats"), "juice:25");
}

#[test]
fn reload_takes_a_good_file_whole_and_a_bad_one_not_at_all() {
    let mut game = Game::new();
    game.write("idlequest.toml", "theme = 'pony'\n[game]\nshield = 3");
    has(
        game.say("hero", "!admin reload"),
        ": game.shield: must be a duration",
    );
    has(game.say("hero", "!q stats"), "juice:25");
    game.write(
        "idlequest.toml",
        "theme = 'pony'\n[irc]\nusername = 'other'",
    );
    has(
        game.say("hero", "!admin reload"),
        "need a restart: irc.username.",
    );
    has(game.say("hero", "!q stats"), "sugar:25");
}

#[test]
fn debugging_survives_a_restart_and_shows_dice_but_no_secret() {
    let mut game = Game::new();
    game.say("hero", "!debug on");
    game.crash("1s");
    game.gather(&["alice"]);
    game.set("alice attack 99");
    has(
        game.say("alice", "!q attack Rat"),
        "<QuestBot to hero> [debug] dice for alice",
    );
    assert!(!game.msg("alice", "password hunter22").contains("hunter22"));
    has(
        game.say("hero", "!debug status"),
        "players 11 present, 11 stored | timers 5",
    );
    game.say("hero", "!debug off");
    assert_eq!(game.say("alice", "!q stats").lines().count(), 1);
}

#[test]
fn an_admins_nick_is_not_enough() {
    let mut game = Game::new();
    game.join_from("hero", "x@elsewhere", None);
    has(game.say("hero", "!admin die"), "admins only");
    assert!(!game.stage().is_over);
}

#[test]
fn a_duration_that_overflows_is_refused_wherever_it_is_read() {
    const ENDLESS: &str = "18446744073709551615s 1000000000ns";
    let mut game = Game::new();
    for line in [
        "!admin set hero shield",
        "!admin brawlban hero",
        "!q quest",
        "!q places",
    ] {
        let refusals = game.stage().bot.engine.host.vitals.refusals.get();
        game.say("hero", &format!("{line} {ENDLESS}"));
        assert_eq!(
            game.stage().bot.engine.host.vitals.refusals.get(),
            refusals + 1,
            "{line}"
        );
    }
    game.write("idlequest.toml", &format!("game.shield = '{ENDLESS}'"));
    has(game.say("hero", "!admin reload"), "must be a duration");
}
