//! The person behind a character, who outlives it.

use serde::{Deserialize, Serialize};

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
pub struct PersonId(pub i64);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Person {
    pub id: PersonId,
    /// The character's name, which a nick change leaves alone.
    pub name: String,
    /// What they go by right now: their nick while present, or else the name. Not stored.
    pub nick: String,
    /// The `user@host` where they were first seen.
    pub home: String,
    /// The folded name of the services account that owns the character.
    pub account: Option<String>,
    pub has_password: bool,
    pub is_monster: bool,
    /// The account or address that an admin tied a monster to.
    pub monster_tie: Option<String>,
    pub opted_out: bool,
    /// Has typed a command at least once.
    pub has_played: bool,
}

impl Person {
    /// Whether taking the nick is not enough to play the character.
    pub fn is_protected(&self) -> bool {
        self.account.is_some() || self.has_password || self.is_monster
    }

    pub fn is_listed(&self) -> bool {
        self.has_played && !self.is_monster && !self.opted_out
    }
}
