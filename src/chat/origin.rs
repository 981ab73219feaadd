//! Origins, which are the places that people play from, and the rooms on them.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Channel, plain};

/// Nicks, accounts, addresses and channels mean something only within one origin.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub enum Origin {
    /// The network of `[irc]`. The console stands in for it.
    #[default]
    First,
    /// The game itself, where its resident monsters are.
    Game,
    /// Another network or, in the name of a character, a relay. Its name is in lower case, without a space or an `@`.
    Named(Arc<str>),
}

impl Origin {
    pub fn named(name: &str) -> Self {
        match name {
            "" => Self::First,
            "game" => Self::Game,
            _ => Self::Named(name.into()),
        }
    }

    /// As stored: empty for the first network.
    pub fn name(&self) -> &str {
        match self {
            Self::First => "",
            Self::Game => "game",
            Self::Named(name) => name,
        }
    }

    /// For the operator.
    pub fn label(&self) -> &str {
        match self {
            Self::First => "[irc]",
            _ => self.name(),
        }
    }

    /// As typed in a shell, after `idlequest move`.
    pub fn argument(&self) -> &str {
        match self {
            Self::First => "'[irc]'",
            _ => self.name(),
        }
    }

    /// Makes an address, account or channel of this origin distinct from every other origin's.
    pub fn qualify(&self, text: &str) -> String {
        match self {
            Self::First => text.into(),
            _ => format!("{} {text}", self.name()),
        }
    }

    /// Undoes [`Self::qualify`].
    pub fn unqualify(qualified: &str) -> (Self, &str) {
        match qualified.split_once(' ') {
            Some((name, text)) => (Self::named(name), text),
            None => (Self::First, qualified),
        }
    }

    /// The name of the character that a nick on this origin gets: `ann`, or `ann@libera`.
    pub fn character_name(&self, nick: &str) -> String {
        match self {
            Self::First => nick.into(),
            _ => format!("{nick}@{}", self.name()),
        }
    }

    /// Undoes [`Self::character_name`].
    pub fn of_character(name: &str) -> (Self, &str) {
        match name.rsplit_once('@') {
            Some((nick, origin)) => (Self::named(origin), nick),
            None => (Self::First, name),
        }
    }
}

impl From<String> for Origin {
    fn from(name: String) -> Self {
        Self::named(&name)
    }
}

impl From<Origin> for String {
    fn from(origin: Origin) -> Self {
        origin.name().into()
    }
}

/// What a server says about which network it belongs to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NetworkId {
    pub server: String,
    /// The `NETWORK` of ISUPPORT, which not every server sends.
    pub name: Option<String>,
}

impl NetworkId {
    /// A network has many servers and may be renamed, so either part is enough.
    pub fn is_same_network(&self, other: &Self) -> bool {
        let names = self.name.as_ref().zip(other.name.as_ref());
        self.server.eq_ignore_ascii_case(&other.server)
            || names.is_some_and(|(one, other)| one.eq_ignore_ascii_case(other))
    }
}

impl fmt::Display for NetworkId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.name {
            Some(name) => write!(f, "{} ({})", plain(name), plain(&self.server)),
            None => f.write_str(&plain(&self.server)),
        }
    }
}

/// A channel on one origin.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Room {
    pub origin: Origin,
    pub channel: Channel,
}

impl Room {
    /// The room as it was written, for storing.
    pub fn name(&self) -> String {
        self.origin.qualify(self.channel.as_str())
    }

    /// The folded form, for look-up.
    pub fn key(&self) -> String {
        self.origin.qualify(self.channel.key())
    }
}
