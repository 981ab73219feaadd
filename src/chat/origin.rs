//! Origins, which are the places that people play from, and the rooms on them.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Channel, plain};

/// Nicks, accounts, addresses and channels mean something only within one origin.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub enum Origin {
    /// The network configured in `[irc]`. The console uses this origin too.
    #[default]
    First,
    /// The game itself, where its resident monsters are.
    Game,
    /// Another network or, in a character's name, a relay. The name is lower case, without a space or an `@`.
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

    /// The name as stored, which is empty for the first network.
    pub fn name(&self) -> &str {
        match self {
            Self::First => "",
            Self::Game => "game",
            Self::Named(name) => name,
        }
    }

    /// The name shown to the operator.
    pub fn label(&self) -> &str {
        match self {
            Self::First => "[irc]",
            _ => self.name(),
        }
    }

    /// The name as typed in a shell, after `idlequest move`.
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
    /// Whether the server or the network name matches. Either is enough, as networks have many servers and get renamed.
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
