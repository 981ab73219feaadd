//! Every number and duration of the rules, at both ends of its range.

use super::Game;
use crate::config::{Config, Flags, TEMPLATE};
use crate::files::Source;

const SECTIONS: [&str; 8] = [
    "game", "brawls", "madlibs", "cards", "relics", "boss", "fortunes", "seasons",
];

fn problem_with(setting: &str) -> Option<String> {
    let (_, problems) =
        Config::parse(Source::new("test", setting), None, Flags::default()).unwrap();
    problems.lines().pop()
}

/// The ends are read from the message that refuses a value beyond them.
fn extreme_settings() -> Vec<String> {
    let template: toml::Table = TEMPLATE.parse().unwrap();
    let mut settings = Vec::new();
    for section in SECTIONS {
        for (key, usual) in template[section].as_table().unwrap() {
            let key = format!("{section}.{key}");
            let values: Vec<String> = if usual.is_integer() || usual.is_float() {
                let rule = problem_with(&format!("{key} = -1")).unwrap();
                let (_, range) = rule.split_once(" from ").unwrap();
                range
                    .split([' ', ','])
                    .filter(|word| word.parse::<i64>().is_ok())
                    .map(Into::into)
                    .collect()
            } else if usual
                .as_str()
                .and_then(crate::files::duration::parse)
                .is_some()
            {
                let spans = ["'0s'", "'1s'", "'30m'", "'6d'", "'9999999999y'"];
                let mut allowed = spans
                    .into_iter()
                    .filter(|span| problem_with(&format!("{key} = {span}")).is_none());
                [allowed.next(), allowed.next_back()]
                    .into_iter()
                    .flatten()
                    .map(Into::into)
                    .collect()
            } else {
                continue;
            };
            assert_eq!(values.len(), 2, "{key}");
            settings.extend(values.iter().map(|value| format!("{key} = {value}")));
        }
    }
    settings
}

#[test]
fn no_setting_breaks_the_game_or_gives_a_star_for_nothing() {
    let settings = extreme_settings();
    assert!(settings.len() > 140, "{}", settings.len());
    for setting in settings {
        let mut game = Game::with(&setting);
        game.say("hero", "!admin boss start");
        for _ in 0..2 {
            game.say("ann", "!q retire yes");
        }
        assert_eq!(game.character("ann").stars, 0, "{setting}");
        for (nick, line) in [
            ("bob", "train crit"),
            ("ann", "attack boss"),
            ("ann", "roll 2"),
            ("ann", "claim"),
            ("ann", ""),
            ("ann", "clobber bob"),
            ("bob", "clobber"),
            ("ann", "attack"),
            ("bob", "heal"),
            ("bob", "flee"),
            ("ann", "startgame oath"),
            ("ann", "dealer"),
            ("cat", "quest 1"),
            ("dev", "quest with cat"),
            ("eve", "attack rat"),
            ("eve", "heal"),
            ("ann", "attack bob"),
            ("ann", "retire"),
            ("bob", "stats"),
        ] {
            assert_ne!(
                game.say(nick, &format!("!q {line}")),
                "",
                "{setting}: {line}"
            );
        }
        game.set("bob health 0");
        game.say("bob", "!q rez");
        game.wait("70s");
        assert_eq!(
            game.stage().bot.engine.host.vitals.faults.get(),
            0,
            "{setting}"
        );
    }
}
