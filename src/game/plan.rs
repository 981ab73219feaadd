//! The training under way, and those that are to follow.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

use super::{Stat, Time, Venue};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Plan {
    #[serde(skip_serializing_if = "VecDeque::is_empty")]
    pub queue: VecDeque<Queued>,
    pub auto: Auto,
    /// The earliest start of the next training. It is not advanced while a training is overdue, so that trainings
    /// missed while the bot was down still run back to back.
    pub ready_since: Time,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Queued {
    pub stat: Stat,
    pub venue: Venue,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Auto {
    /// The player has never trained by hand. Automatic training starts once they have been present for long enough.
    #[default]
    Undecided,
    Off,
    /// Trains the cheapest of these.
    On(Vec<Stat>),
}

impl Auto {
    pub fn every_stat() -> Self {
        Self::On(Stat::iter().collect())
    }
}

/// Stored as JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Training {
    pub stat: Stat,
    pub due: Time,
    pub venue: Venue,
    /// Set if automatic training started it, in which case its end is not announced.
    #[serde(default)]
    pub is_automatic: bool,
}
