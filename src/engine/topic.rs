//! The topics of help. Each command belongs to one, and a game may bring its own.

use std::fmt;

use crate::settings::Settings;
use crate::text::{Msg, msg};

#[derive(Clone, Copy, Debug)]
pub struct Topic {
    /// As typed after `!help`.
    pub name: &'static str,
    pub summary: fn() -> Msg,
    /// The topic's commands are off while this is false.
    pub is_on: fn(&Settings) -> bool,
}

pub const BASICS: Topic = Topic::always_on("basics", || msg!(topics.basics));
pub const QUESTS: Topic = Topic::always_on("quests", || msg!(topics.quests));
pub const WORDS: Topic = Topic::always_on("words", || msg!(topics.words));
pub const ACCOUNT: Topic = Topic::always_on("account", || msg!(topics.account));
pub const ADMIN: Topic = Topic::always_on("admin", || msg!(topics.admin));

impl Topic {
    const fn always_on(name: &'static str, summary: fn() -> Msg) -> Self {
        Self {
            name,
            summary,
            is_on: |_| true,
        }
    }
}

impl PartialEq for Topic {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl fmt::Display for Topic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}
