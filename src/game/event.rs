//! What handlers report as having happened, for any feature to listen to.

use super::combat::Blow;
use super::quest::Quest;
use super::{Juice, Level, PersonId, Points, Stat};

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// A blow was struck, in a fight or a brawl.
    Struck {
        striker: PersonId,
        blow: Blow,
    },
    /// Someone was struck, and lives.
    Wounded {
        victim: PersonId,
    },
    Slew {
        killer: PersonId,
        victim: PersonId,
        pay: Juice,
    },
    /// A hero had hurt a monster enough to be paid for someone else's kill.
    Helped {
        hero: PersonId,
        victim: PersonId,
        pay: Juice,
    },
    /// An admin, who goes by this nick, set a character's health to zero.
    Smote {
        admin: String,
        victim: PersonId,
    },
    Trained {
        hero: PersonId,
        stat: Stat,
        value: Points,
        level: Level,
        is_automatic: bool,
    },
    /// A character has a level that it did not train for: its first, or one that an admin gave.
    GivenLevel {
        hero: PersonId,
        level: Level,
    },
    /// A player set a phrase or a word of their own.
    Reworded {
        hero: PersonId,
    },
    SetOut {
        hero: PersonId,
    },
    Rolled {
        hero: PersonId,
    },
    /// A quest ended, well or badly.
    Returned {
        hero: PersonId,
        quest: Quest,
    },
    Claimed {
        hero: PersonId,
        relic: String,
        is_rare: bool,
    },
}
