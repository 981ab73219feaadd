//! The person behind a character, who outlives it.

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr};

use super::Kind;
use crate::chat::{Name, Origin, UserHost};

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
pub struct PersonId(pub i64);

/// The kind of an identity, which says what its `subject` holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Proof {
    /// The folded name of a services account.
    Account,
    /// The account or address to which an admin tied a monster.
    Monster,
}

/// An account or address on one origin that may play a person.
/// Password logins are stored as identities too, but are looked up when needed and not loaded with the person.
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

/// Whether a person is in the game. Anyone who is not earns nothing, cannot be attacked, and is in no list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Status {
    #[default]
    Playing,
    OptedOut,
    /// Opted out from somewhere other than the home address, so it can be undone from anywhere.
    OptedOutAway,
    /// Not used for someone who had opted out before the ban, who stays opted out.
    Banned,
    Erased,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Person {
    pub id: PersonId,
    /// The character's name, which a nick change leaves alone.
    pub name: Name,
    /// The person's nick while they are present, or else their name. Not stored.
    pub nick: String,
    /// The address from which the first command was typed. See `Character::has_fixed_home` for the time before that.
    pub home: UserHost,
    pub identities: Vec<Identity>,
    pub has_password: bool,
    pub kind: Kind,
    pub status: Status,
    /// Set by the first game command. Only people who have played appear in lists.
    pub has_played: bool,
}

impl Person {
    pub fn identity(&self, origin: &Origin, proof: Proof) -> Option<&str> {
        let is_it = |identity: &&Identity| identity.origin == *origin && identity.proof == proof;
        Some(&self.identities.iter().find(is_it)?.subject)
    }

    /// Replaces the person's identities of this kind on this origin. Only a merge leaves a person with more than one.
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

    /// Unlinks accounts on the origins that `is_ended_on` selects, other than the person's own.
    /// An account on another network counts as a login, and ends when logins do.
    pub fn drop_visiting_accounts(&mut self, is_ended_on: impl Fn(&Origin) -> bool) {
        let own = self.name.origin();
        self.identities.retain(|identity| {
            identity.proof != Proof::Account
                || identity.origin == *own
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

    /// Whether the person can be played from this origin only with a services account.
    /// If their accounts are all on other origins, a password still works here.
    pub fn needs_account_on(&self, origin: &Origin) -> bool {
        self.identity(origin, Proof::Account).is_some()
            || (self.has_account() && !self.has_password)
    }

    pub fn is_out(&self) -> bool {
        self.status != Status::Playing
    }

    pub fn is_monster(&self) -> bool {
        self.kind == Kind::Monster
    }

    /// Whether this is a monster that only the game itself plays.
    /// Such a monster never keeps a player from using its name.
    pub fn is_only_resident(&self) -> bool {
        self.identity(&Origin::Game, Proof::Monster).is_some() && self.identities.len() == 1
    }

    /// Whether taking the nick is not enough to play the character.
    pub fn is_protected(&self) -> bool {
        self.has_account() || self.has_password || self.is_monster()
    }

    pub fn is_listed(&self) -> bool {
        self.has_played && self.kind.is_listed() && !self.is_out()
    }
}
