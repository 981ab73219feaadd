//! What handlers report as having happened, for any feature to listen to.

use super::combat::Blow;
use super::measure::Measure;
use super::memory::FirstStep;
use super::{Juice, Level, PersonId, Points, Stat};

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// A blow was struck.
    Struck { striker: PersonId, blow: Blow },
    /// Someone was struck, and lives.
    Wounded { victim: PersonId },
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
    /// An admin set a character's health to zero. `admin` is the admin's nick.
    Smote { admin: String, victim: PersonId },
    Trained {
        hero: PersonId,
        stat: Stat,
        value: Points,
        level: Level,
        is_automatic: bool,
    },
    /// A character has a level that it did not train for: its first, or one that an admin gave.
    GivenLevel { hero: PersonId, level: Level },
    /// A player set a phrase or a word of their own.
    Reworded { hero: PersonId },
    /// A player has done one of the things that a newcomer is paid for trying, perhaps not for the first time.
    Tried {
        hero: PersonId,
        step: FirstStep,
        telling: Telling,
    },
    /// A player has done something that counts toward deeds. An amount of zero rechecks the deeds and counts nothing.
    Counted {
        hero: PersonId,
        counts: Vec<(Measure, i64)>,
        telling: Telling,
    },
    /// A hero's quest has ended, well or badly.
    CameHome(Homecoming),
    /// Someone has typed their first command of the game.
    FirstPlayed { hero: PersonId },
    /// A player has typed a command, for the first time within an hour.
    Visited { hero: PersonId },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Homecoming {
    pub hero: PersonId,
    /// The rest of the party.
    pub fellows: Vec<PersonId>,
    pub place_id: String,
    /// The name of the place.
    pub place: String,
    /// The name of a foe that the hero met there.
    pub foe: String,
    /// The loot that the hero had when they fell.
    pub lost: Juice,
    pub telling: Telling,
}

/// How the player is told of a reward that an event earns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Telling {
    /// In the line that tells of the event.
    Inline,
    /// By notice, because the event's line is about other players too.
    Aside,
    /// At the player's next visit, because the event has no line of its own.
    Later,
}

impl Event {
    /// Adds one to a measure.
    pub fn once(hero: PersonId, measure: Measure, telling: Telling) -> Self {
        Self::Counted {
            hero,
            counts: vec![(measure, 1)],
            telling,
        }
    }
}
