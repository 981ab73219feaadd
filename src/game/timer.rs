//! Everything that can fall due. A timer is stored as its JSON, so variants keep their names.

use serde::{Deserialize, Serialize};

use super::PersonId;
use super::boss::BossId;
use super::brawl::Month;
use super::quest::QuestId;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Timer {
    /// A training ends, or the next one can be paid for.
    Training(PersonId),
    /// An aggressive resident looks for someone to attack.
    Prowl(PersonId),
    /// A wounded resident monster is whole again.
    Mend(PersonId),
    Quest(QuestId),
    /// The clock of the brawl whose first side this is.
    Brawl(PersonId),
    /// The month's board closes.
    MonthEnd(Month),
    /// The Mad Lib in the room with this key has had no answer for too long.
    Madlib(String),
    /// The week's boss comes.
    Boss,
    /// The boss that is about falls or escapes.
    BossEnd,
    /// Some more of this boss's strikers are paid.
    BossPay(BossId),
    Fortune,
    Recap,
    /// The backup that ends a season is begun.
    SeasonEnd,
    /// The first of the bans from the game ends.
    Bans,
    /// The claim on this character has waited long enough.
    Claim(PersonId),
    /// A dead player comes back without asking.
    Rez(PersonId),
    /// The archived copy with this id can no longer be restored.
    Archive(PersonId),
}
