//! The person behind a character, who outlives it.

use serde::{Deserialize, Serialize};

use super::Kind;
use crate::chat::Origin;

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
pub struct PersonId(pub i64);

/// What an identity's subject is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Proof {
    /// The folded name of a services account.
    Account,
    /// The account or address to which an admin tied a monster.
    Monster,
}

/// Something on one origin that shows who may play a person. Their password logins are identities too, but those
/// are looked up when needed and not loaded with the person.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    pub origin: Origin,
    pub proof: Proof,
    pub subject: String,
}

impl Identity {
    pub fn is(&self, origin: &Origin, proof: Proof, subject: &str) -> bool {
        self.origin == *origin && self.proof == proof && self.subject == subject
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Person {
    pub id: PersonId,
    /// The character's name, which a nick change leaves alone.
    pub name: String,
    /// What they go by right now: their nick while present, or else the name. Not stored.
    pub nick: String,
    /// The address of their first command. Until then, see `Character::has_fixed_home`.
    pub home: String,
    pub identities: Vec<Identity>,
    pub has_password: bool,
    pub kind: Kind,
    pub opted_out: bool,
    /// The opt-out was typed away from home, so it can be undone from away too.
    pub opted_out_away: bool,
    /// Has typed a command of the game, and is in its lists from then on.
    pub has_played: bool,
}

impl Person {
    pub fn identity(&self, origin: &Origin, proof: Proof) -> Option<&str> {
        let is_it = |identity: &&Identity| identity.origin == *origin && identity.proof == proof;
        Some(&self.identities.iter().find(is_it)?.subject)
    }

    /// Replaces those of this proof on this origin. Only a merge leaves a person with more than one.
    pub fn set_identity(&mut self, origin: &Origin, proof: Proof, subject: Option<String>) {
        if self.identity(origin, proof) == subject.as_deref() {
            return;
        }
        self.identities
            .retain(|identity| identity.origin != *origin || identity.proof != proof);
        if let Some(subject) = subject {
            self.identities.push(Identity {
                origin: origin.clone(),
                proof,
                subject,
            });
        }
    }

    /// An account on a network other than the person's own is like a login, and ends as one does.
    pub fn drop_visiting_accounts(&mut self, is_ended_on: impl Fn(&Origin) -> bool) {
        let (own, _) = Origin::of_character(&self.name);
        self.identities.retain(|identity| {
            identity.proof != Proof::Account
                || identity.origin == own
                || !is_ended_on(&identity.origin)
        });
    }

    pub fn has_account(&self) -> bool {
        self.accounts().next().is_some()
    }

    pub fn accounts(&self) -> impl Iterator<Item = (&Origin, &str)> {
        let accounts = self
            .identities
            .iter()
            .filter(|identity| identity.proof == Proof::Account);
        accounts.map(|identity| (&identity.origin, identity.subject.as_str()))
    }

    /// Whether an account is the only way in from this origin. One on another origin leaves a password working.
    pub fn needs_account_on(&self, origin: &Origin) -> bool {
        self.identity(origin, Proof::Account).is_some()
            || (self.has_account() && !self.has_password)
    }

    pub fn is_monster(&self) -> bool {
        self.kind == Kind::Monster
    }

    /// Whether this is a monster that only the game plays. It takes no name from a player.
    pub fn is_only_resident(&self) -> bool {
        self.identity(&Origin::Game, Proof::Monster).is_some() && self.identities.len() == 1
    }

    /// Whether taking the nick is not enough to play the character.
    pub fn is_protected(&self) -> bool {
        self.has_account() || self.has_password || self.is_monster()
    }

    pub fn is_listed(&self) -> bool {
        self.has_played && self.kind.is_listed() && !self.opted_out
    }
}
