//! What handlers report as having happened, for any feature to listen to.

use super::combat::Blow;
use super::quest::Quest;
use super::{Juice, Level, PersonId, Points, Stat};

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// A blow was struck, in a fight or a brawl.
    Struck { striker: PersonId, blow: Blow },
    Slew {
        killer: PersonId,
        victim: PersonId,
        pay: Juice,
    },
    /// An admin, who goes by this nick, set a character's health to zero.
    Smote { admin: String, victim: PersonId },
    Trained {
        hero: PersonId,
        stat: Stat,
        value: Points,
        level: Level,
    },
    /// A character has a level that it did not train for: its first, or one that an admin gave.
    GivenLevel { hero: PersonId, level: Level },
    /// A quest ended, well or badly.
    Returned { hero: PersonId, quest: Quest },
    /// `one_in` gives the odds of rolling the relic.
    Claimed {
        hero: PersonId,
        relic: String,
        one_in: f64,
    },
}
