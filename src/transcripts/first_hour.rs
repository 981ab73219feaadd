//! What a newcomer meets under the default rules: advice, first steps, loose typing and own words.

use super::{Game, START, has};
use crate::game::{FirstStep, HOUR};

/// The commands in a piece of advice, as a player would copy them.
fn suggestions(advice: &str) -> Vec<String> {
    let answer = advice.lines().next().unwrap();
    let commands = answer
        .split(" | ")
        .filter_map(|tip| tip.find('!').map(|at| &tip[at..]));
    let ends = [" (", " is free", " takes", " costs"];
    let cut = |tip: &str| {
        ends.iter()
            .fold(tip, |tip, end| tip.split(end).next().unwrap())
            .to_owned()
    };
    commands.map(cut).collect()
}

#[test]
fn whoever_only_follows_the_advice_does_well() {
    for seed in 0..24 {
        let mut game = Game::open(&[("idlequest.toml", "")], "", seed);
        let mut commands = 0;
        let mut has_set_out = false;
        while game.stage().now < START + HOUR * 24 {
            let mut wanted = suggestions(&game.say("alice", "!q"));
            assert!(wanted.len() <= 3);
            match seed % 3 {
                0 => wanted.truncate(1),
                1 => wanted.reverse(),
                _ => {}
            }
            commands += 1 + wanted.len();
            for command in &wanted {
                game.wait("3s");
                game.say("alice", command);
            }
            let hero = game.character("alice");
            if !has_set_out && hero.has_taken(FirstStep::SetOut) {
                has_set_out = true;
                assert!(
                    hero.has_taken(FirstStep::Slay) && commands <= 15,
                    "{}",
                    game.log
                );
            }
            assert!(
                !hero.is_dead() || game.stage().now > START + HOUR,
                "{}",
                game.log
            );
            game.wait(match (wanted.is_empty(), has_set_out) {
                (false, false) => "10s",
                (true, false) => "1m",
                (_, true) => "40m",
            });
        }
        assert_eq!(
            game.stage().bot.engine.host.vitals.refusals.get(),
            0,
            "{}",
            game.log
        );
        assert!(
            has_set_out && game.character("alice").level.get() >= 10,
            "{}",
            game.log
        );
    }
}

#[test]
fn the_first_minutes_read_well_in_both_themes() {
    for theme in ["default", "pony"] {
        let mut game = Game::with(&format!("theme = '{theme}'"));
        let script = [
            "!q",
            "!attack",
            "!train auto",
            "!q setattack hurls a teapot at",
            "!monsters",
            "!roll 3",
            "!claim",
            "!q",
            "!monsters",
            "!attack",
            "!stats",
            "!q",
            "!attack",
            "!q",
            "!quest 1",
            "!help crit",
            "!journal",
        ];
        for line in script {
            game.say("alice", line);
            game.wait("10s");
        }
        game.wait("1h");
        game.say("alice", "!q");
        insta::assert_snapshot!(format!("first_minutes_{theme}"), game.log);
    }
}

#[test]
fn each_first_step_pays_once() {
    let mut game = Game::with("game.idle_juice_per_hour = 0");
    game.gather(&["alice"]);
    game.set("alice attack 50, alice defense 50");
    for (first, again) in [
        ("!attack rat", "!attack goblin"),
        ("!q setdie faints", "!q setname Al"),
        ("!roll", "!roll"),
    ] {
        has(game.say("alice", first), "(A first! +5 juice)");
        game.wait("10s");
        assert!(!game.say("alice", again).contains("A first!"));
        game.wait("10s");
    }
    for is_first in [true, false] {
        let before = game.character("alice").juice.get();
        assert_eq!(game.say("alice", "!quest 1").contains("A first!"), is_first);
        assert_eq!(
            game.character("alice").juice.get() - before,
            if is_first { 5 } else { 0 }
        );
        assert_eq!(game.wait("1h").contains("A first!"), is_first);
    }
}

#[test]
fn loose_typing_does_what_was_meant() {
    for (typed, expected) in [
        (
            &[
                "!stats",
                "QuestBot stats",
                "@QuestBot stats",
                "! q stats",
                "!q status",
                "!q me",
                "!q stat",
                "QuestBot: stats?",
            ][..],
            "alice: attack:50",
        ),
        (&["QuestBot help", "QuestBot help?", "!q hlep"], "Play with"),
        (
            &[
                "!attack rat",
                "!q kill rat",
                "!q hit the rat",
                "!q fight rats",
                "!q atack RAT!",
                "!attack ra",
                "QuestBot attack a rat",
            ],
            "Rat keels over",
        ),
        (&["!attack gob", "!attack goblins"], "Goblin drops"),
        (&["!attack wolves"], "Wolf lies down"),
        (&["!attack bob,", "!attack @bob"], "attacks bob"),
        (&["!attack bo"], "I know nobody called bo"),
        (&["!q revive"], "You are alive"),
        (&["!q duel bob"], "challenges bob"),
        (&["!q accept"], "Nobody's challenge"),
        (&["!q madlibs"], "1"),
        (
            &["!train def", "!train defence", "!train D"],
            "training defense",
        ),
        (&["!train atk", "!q trian att"], "training attack"),
        (
            &[
                "!quest 2 hours",
                "!quest 2hr",
                "!quest 120m",
                "!quest for 2h",
            ],
            "2 hours",
        ),
        (&["!quest 90m", "!quest soon"], "from 1 to 8 hours"),
        (&["!heal all", "!heal MAX"], "heals for"),
        (&["!q quests"], "Did you mean !q quest?"),
        (&["!q optoot"], "Did you mean !q optout?"),
        (&["!stats the wolf"], "Wolf: attack:4"),
    ] {
        for line in typed {
            let mut game = Game::with("game.dice_per_crit = 0");
            game.gather(&["alice", "bob"]);
            game.set("alice attack 50, alice defense 50, alice juice 500, alice health 100");
            has(format!("{line}: {}", game.say("alice", line)), expected);
        }
    }
}

#[test]
fn what_may_be_for_someone_else_goes_unanswered_and_unlimited() {
    let mut game = Game::with("limits.commands_per_minute = 5");
    game.gather(&["alice"]);
    let before = game.character("alice");
    for line in [
        "!weather",
        "!quit",
        "!version",
        "!kill bob",
        "!stat",
        "! stats",
        "! help me",
        "!!!",
        "QuestBot is down again",
        "QuestBot attack is broken",
        "QuestBot setattack is broken",
        "QuestBot rocks",
        "QuestBot setname should be longer",
        "QuestBot kill me",
        "QuestBot",
        "QuestBot heal is slow",
        "QuestBots stats",
        "ask QuestBot stats",
    ] {
        assert_eq!(game.say("alice", line), "", "{line}");
    }
    assert_eq!(game.character("alice"), before);
    assert_eq!(game.say("alice", "QuestBot train harder"), "");
    has(game.say("alice", "!stats"), "level:1");
    assert_eq!(
        Game::with("irc.short_commands = false").say("alice", "!stats"),
        ""
    );
}

#[test]
fn help_during_a_mad_lib_is_help() {
    let mut game = Game::new();
    game.say("alice", "!q startgame");
    game.say("alice", "QuestBot: 1");
    has(
        game.say("alice", "QuestBot: help"),
        "put it in double quotes",
    );
    game.say("alice", "QuestBot: \"help\"");
    let story: String = (0..30)
        .map(|_| game.say("alice", "QuestBot: word"))
        .collect();
    assert!(
        story.to_lowercase().contains(" help") && !story.contains("\"help\""),
        "{story}"
    );
}

#[test]
fn own_words_read_well_in_every_form() {
    let mut game = Game::with("game.dice_per_crit = 0\ngame.base_health = 500");
    game.say("bob", "!q setdefend I put on my hat");
    for (phrase, expected) in [
        (
            "zaps",
            "alice zaps bob who says \"I put on my hat\" and defends for",
        ),
        (
            "casts lvl.9999999 lightning bolt",
            "alice casts lvl.9999999 lightning bolt at bob who",
        ),
        (
            "kicks {target} in the shins",
            "alice kicks bob in the shins for",
        ),
        (
            "I smite thee, {target}!",
            "alice says \"I smite thee, bob!\" and attacks bob who",
        ),
    ] {
        game.say("alice", &format!("!q setattack {phrase}"));
        has(game.say("alice", "!attack bob"), expected);
        game.wait("10s");
    }
}

#[test]
fn help_explains_the_stats() {
    let mut game = Game::new();
    for (word, expected) in [
        ("crit", "lucky bonus"),
        ("attack", "adds a die"),
        ("defence", "quests safer"),
        ("juice", "by idling"),
        ("level", "Each training"),
    ] {
        has(game.say("alice", &format!("!help {word}")), expected);
    }
}
