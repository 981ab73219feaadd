//! A ban from the whole game. Stored as JSON: do not rename fields or variants.

use serde::{Deserialize, Serialize};

use super::{PersonId, Time};
use crate::chat::{Mask, Origin};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameBan {
    /// The name or the mask, by which admins list and lift it.
    pub who: String,
    pub reach: Reach,
    /// The banned characters, whoever plays them.
    pub people: Vec<PersonId>,
    /// `None` for a permanent ban.
    pub until: Option<Time>,
    pub reason: String,
    /// The accounts and addresses that have been told of the ban.
    pub told: Vec<String>,
}

/// The users who are banned, whichever character they play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Reach {
    Mask(Origin, Mask),
    /// Accounts and addresses, each with its origin.
    Subjects(Vec<String>),
}

impl GameBan {
    /// Extends this ban to everyone covered by an earlier ban of the same name.
    pub fn take_over(&mut self, earlier: Self) {
        self.people.extend(earlier.people);
        self.people.sort();
        self.people.dedup();
        if let (Reach::Subjects(own), Reach::Subjects(theirs)) = (&mut self.reach, earlier.reach) {
            let more: Vec<_> = theirs
                .into_iter()
                .filter(|subject| !own.contains(subject))
                .collect();
            own.extend(more);
        }
    }

    /// Removes an erased person's details, except what is needed to enforce the ban.
    /// `subjects` are their accounts and addresses.
    pub fn forget(&mut self, id: PersonId, subjects: &[String]) {
        self.told.retain(|told| !subjects.contains(told));
        if !self.people.contains(&id) {
            return;
        }
        self.people.retain(|other| *other != id);
        if let Reach::Subjects(reached) = &self.reach {
            let first = reached
                .first()
                .map_or("", |subject| Origin::unqualify(subject).1);
            self.who = first.into();
            self.reason.clear();
        }
    }

    /// Whether an account or an address stands in for the name, as it does after [`Self::forget`].
    pub fn is_named_by_subject(&self) -> bool {
        let is_name = |subject: &String| Origin::unqualify(subject).1 == self.who;
        matches!(&self.reach, Reach::Subjects(reached) if reached.iter().any(is_name))
    }
}

/// Removes the bans that are over, and returns the people who are left with no ban.
pub fn lift(bans: &mut Vec<GameBan>, is_over: impl Fn(&GameBan) -> bool) -> Vec<PersonId> {
    let lifted: Vec<_> = bans.extract_if(.., |ban| is_over(ban)).collect();
    let people = lifted.into_iter().flat_map(|ban| ban.people);
    people
        .filter(|id| bans.iter().all(|ban| !ban.people.contains(id)))
        .collect()
}
