//! A message before a theme turns it into text: a line's key, and the values for its placeholders.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::chat::{Name, Nick};
use crate::game::{Character, Health, Juice, Level, Points, Stat, Time, Word};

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
    pub(super) wording: Wording,
    pub(super) args: Vec<(&'static str, Arg)>,
    pub(super) variant: usize,
    pub(super) words: Option<BTreeMap<Word, String>>,
}

#[derive(Clone, Debug)]
pub(super) enum Wording {
    /// The key of a line of the theme.
    Key(&'static str),
    /// A line from a content file.
    Written(String),
}

impl Msg {
    /// A line from a content file, whose placeholders were checked when the file was read.
    pub fn written(line: &str, args: Vec<(&'static str, Arg)>) -> Self {
        Self {
            wording: Wording::Written(line.into()),
            ..Self::new("", args)
        }
    }

    pub fn new(key: &'static str, args: Vec<(&'static str, Arg)>) -> Self {
        Self {
            wording: Wording::Key(key),
            args,
            variant: 0,
            words: None,
        }
    }

    pub(super) fn arg(&self, name: &str) -> Option<&Arg> {
        self.args
            .iter()
            .find(|(key, _)| *key == name)
            .map(|(_, value)| value)
    }

    /// Picks among a line's alternatives, wrapping around.
    pub fn variant(self, variant: usize) -> Self {
        Self { variant, ..self }
    }

    /// Uses this player's custom words in this message, and in any messages nested in it.
    pub fn with_own_words(self, hero: &Character) -> Self {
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
    /// A nick, or the name of a character.
    Name(String),
    Number(i64),
    /// A number, and how many decimals to show.
    Decimal(f64, u8),
    Duration(Duration),
    Date(Time),
    DateAndTime(Time),
    /// The abbreviation that the game's time zone has at this time.
    ZoneAt(Time),
    Word(Word),
    Joined(Vec<Arg>, &'static str),
    /// Items that are joined as the theme's language joins a list.
    List(Vec<Arg>),
    /// The place of a piece of markup in a line on the site, by its index.
    Inset(usize),
    Msg(Msg),
    /// A reply that starts with the nick of the person it answers.
    Addressed(String, Box<Arg>),
}

impl Arg {
    pub fn joined<T: Into<Self>>(
        items: impl IntoIterator<Item = T>,
        separator: &'static str,
    ) -> Self {
        Self::Joined(items.into_iter().map(Into::into).collect(), separator)
    }

    pub fn list<T: Into<Self>>(items: impl IntoIterator<Item = T>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }

    pub fn sentences<T: Into<Self>>(items: impl IntoIterator<Item = T>) -> Self {
        Self::joined(items, " ")
    }

    pub fn fields<T: Into<Self>>(items: impl IntoIterator<Item = T>) -> Self {
        Self::joined(items, " | ")
    }

    /// Removes the leading nick, for a line that only its addressee sees.
    pub fn unaddressed(self) -> Self {
        match self {
            Self::Addressed(_, text) => *text,
            other => other,
        }
    }

    pub fn add_sentence(&mut self, sentence: Self) {
        match self {
            Self::Addressed(_, text) => text.add_sentence(sentence),
            _ => *self = Self::sentences([self.clone(), sentence]),
        }
    }
}

macro_rules! arg_from {
    ($($kind:ty: $value:ident => $arg:expr,)*) => {$(
        impl From<$kind> for Arg {
            fn from($value: $kind) -> Self {
                $arg
            }
        }
    )*};
}
arg_from! {
    &str: text => Self::Text(text.into()),
    &String: text => Self::Text(text.clone()),
    String: text => Self::Text(text),
    &Nick: nick => Self::Name(nick.to_string()),
    Name: name => Self::Name(name.to_string()),
    &Name: name => Self::Name(name.to_string()),
    i64: number => Self::Number(number),
    u64: number => Self::Number(number.try_into().unwrap_or(i64::MAX)),
    usize: number => Self::Number(number.try_into().unwrap_or(i64::MAX)),
    Juice: amount => Self::Number(amount.get()),
    Level: level => Self::Number(level.get()),
    Points: points => Self::Number(points.get()),
    Health: health => Self::Number(health.get()),
    Duration: span => Self::Duration(span),
    Time: time => Self::Date(time),
    Msg: msg => Self::Msg(msg),
    Word: word => Self::Word(word),
    Stat: stat => Self::Word(stat.into()),
}

/// Shortens a user's text, for quoting it back to them.
pub fn quoted(text: &str) -> String {
    crate::files::shortened(text, 32)
}
