//! Everything that can fall due. A timer is stored as its JSON, so variants keep their names.

use serde::{Deserialize, Serialize};

use super::PersonId;
use super::brawl::Month;
use super::quest::QuestId;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Timer {
    Training(PersonId),
    Quest(QuestId),
    /// The clock of the brawl whose first side this is.
    Brawl(PersonId),
    /// The month's board closes.
    MonthEnd(Month),
    /// The Mad Lib in the room with this key has had no answer for too long.
    Madlib(String),
}
