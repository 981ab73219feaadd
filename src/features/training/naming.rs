//! Finds the stat that a player means.

use strum::IntoEnumIterator;

use crate::game::{Character, Stat, Word};
use crate::text::Theme;

const SHORTHANDS: [(&str, Stat); 7] = [
    ("atk", Stat::Attack),
    ("attacks", Stat::Attack),
    ("defend", Stat::Defense),
    ("crt", Stat::Crit),
    ("crits", Stat::Crit),
    ("critical", Stat::Crit),
    ("offense", Stat::Attack),
];

/// A stat by its usual name, the player's own, or the theme's.
pub fn stat_called(text: &str, hero: &Character, theme: &Theme) -> Option<Stat> {
    let typed = text;
    let text = spelt(text);
    let is_own = |stat: &Stat| {
        hero.profile
            .words
            .get(&Word::from(*stat))
            .is_some_and(|own| spelt(own) == text)
    };
    let is_themed = |stat: &Stat| theme.is_word(typed, Word::from(*stat));
    text.parse()
        .ok()
        .or_else(|| Stat::iter().find(is_own))
        .or_else(|| Stat::iter().find(is_themed))
}

/// A stat by any of its names, by a shorthand, or by the start of its usual name or the theme's.
pub fn stat_meant(text: &str, hero: &Character, theme: &Theme) -> Option<Stat> {
    let typed = spelt(text.trim_end_matches([',', '.', '!']));
    let shorthand = || {
        SHORTHANDS
            .iter()
            .find(|(short, _)| *short == typed)
            .map(|(_, stat)| *stat)
    };
    let begun = || {
        Stat::iter().find(|stat| {
            !typed.is_empty()
                && [stat.to_string(), theme.word((*stat).into()).to_lowercase()]
                    .iter()
                    .any(|name| name.starts_with(&typed))
        })
    };
    stat_called(text, hero, theme)
        .or_else(|| stat_called(&typed, hero, theme))
        .or_else(shorthand)
        .or_else(begun)
}

fn spelt(name: &str) -> String {
    name.to_lowercase().replace("fence", "fense")
}
