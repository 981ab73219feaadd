//! A sentence before a theme has worded it: a line's key, and the values for its placeholders.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::game::{Character, Health, Juice, Level, Points, Stat, Word};

/// `msg!(fight.heal, hero, points = 5)` is the line `heal` of the theme's `[fight]`. The compiler checks the key
/// and the placeholders against the default theme.
macro_rules! msg {
    ($section:ident . $key:ident $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::text::lines::$section::$key {
            $($name: $crate::text::Arg::from($crate::text::msg!(@value $name $($value)?))),*
        }
        .msg()
    };
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
}
pub(crate) use msg;

#[derive(Clone, Debug)]
pub struct Msg {
    pub(super) key: &'static str,
    pub(super) args: Vec<(&'static str, Arg)>,
    pub(super) variant: usize,
    pub(super) words: Option<BTreeMap<Word, String>>,
}

impl Msg {
    pub fn new(key: &'static str, args: Vec<(&'static str, Arg)>) -> Self {
        Self {
            key,
            args,
            variant: 0,
            words: None,
        }
    }

    /// Picks among a line's alternatives, wrapping around.
    pub fn variant(self, variant: usize) -> Self {
        Self { variant, ..self }
    }

    /// Uses this player's own words, here and in the lines inside.
    pub fn voiced(self, hero: &Character) -> Self {
        Self {
            words: Some(hero.profile.words.clone()),
            ..self
        }
    }
}

/// A placeholder's value. Text is only ever copied, never read as a template.
#[derive(Clone, Debug)]
pub enum Arg {
    Text(String),
    Word(Word),
    Joined(Vec<Arg>, &'static str),
    Msg(Msg),
}

impl Arg {
    pub fn joined<T: Into<Self>>(
        items: impl IntoIterator<Item = T>,
        separator: &'static str,
    ) -> Self {
        Self::Joined(items.into_iter().map(Into::into).collect(), separator)
    }

    pub fn list<T: Into<Self>>(items: impl IntoIterator<Item = T>) -> Self {
        Self::joined(items, ", ")
    }

    pub fn sentences<T: Into<Self>>(items: impl IntoIterator<Item = T>) -> Self {
        Self::joined(items, " ")
    }

    pub fn fields<T: Into<Self>>(items: impl IntoIterator<Item = T>) -> Self {
        Self::joined(items, " | ")
    }
}

macro_rules! shown_as_text {
    ($($kind:ty),*) => {$(
        impl From<$kind> for Arg {
            fn from(value: $kind) -> Self {
                Self::Text(value.to_string())
            }
        }
    )*};
}
shown_as_text!(
    &str,
    &String,
    String,
    i64,
    u64,
    usize,
    Juice,
    Level,
    Points,
    Health,
    &crate::chat::Nick
);

impl From<Msg> for Arg {
    fn from(msg: Msg) -> Self {
        Self::Msg(msg)
    }
}

impl From<Word> for Arg {
    fn from(word: Word) -> Self {
        Self::Word(word)
    }
}

impl From<Stat> for Arg {
    fn from(stat: Stat) -> Self {
        Self::Word(stat.into())
    }
}

/// Rounded up to seconds, in the largest unit that fits and the one below it.
impl From<Duration> for Arg {
    fn from(span: Duration) -> Self {
        let total = span.as_millis().div_ceil(1000).max(1) as u64;
        // Rounding a wait down would send people back too early.
        let step = [(86_400, 3600), (3600, 60)]
            .into_iter()
            .find(|(from, _)| total >= *from)
            .map_or(1, |s| s.1);
        let total = total.div_ceil(step) * step;
        let days = total / 86_400;
        let hours = total / 3600 % 24;
        let minutes = total / 60 % 60;
        let seconds = total % 60;
        let parts = [
            (days, msg!(time.day), msg!(time.days, count = days)),
            (hours, msg!(time.hour), msg!(time.hours, count = hours)),
            (
                minutes,
                msg!(time.minute),
                msg!(time.minutes, count = minutes),
            ),
            (
                seconds,
                msg!(time.second),
                msg!(time.seconds, count = seconds),
            ),
        ];
        let named = parts.into_iter().filter(|part| part.0 > 0);
        Self::sentences(named.map(|(count, one, many)| if count == 1 { one } else { many }))
    }
}

/// Enough of someone's text to show them which part is meant.
pub fn quoted(text: &str) -> String {
    crate::files::shortened(text, 32)
}
