//! When each kind of model player is in the channel, and when they look at it.

use std::time::Duration;

use serde::Serialize;
use strum::{EnumIter, IntoStaticStr};

use crate::game::{DAY, HOUR};

const VISIT: Duration = Duration::from_secs(300);

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, EnumIter, IntoStaticStr, Serialize,
)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub enum Habit {
    /// Always present, and never types a thing.
    Lurker,
    /// Always present, and trains once a day.
    Idler,
    /// Always present, and once a day fights and starts a long quest.
    Daily,
    /// Present for 15 hours, with four short visits.
    Casual,
    /// Always playing.
    Script,
}

/// Both times count from the player's morning.
#[derive(Clone, Copy, Debug)]
pub struct Visit {
    pub starts: Duration,
    pub ends: Duration,
}

impl Habit {
    pub fn presence(self) -> Duration {
        if self == Self::Casual { 15 * HOUR } else { DAY }
    }

    pub fn visits(self) -> Vec<Visit> {
        let short = |minutes: u64| {
            let starts = Duration::from_secs(60 * minutes);
            Visit {
                starts,
                ends: starts + VISIT,
            }
        };
        match self {
            Self::Lurker => Vec::new(),
            Self::Idler | Self::Daily => vec![short(0)],
            Self::Casual => [0, 270, 540, 810].map(short).into(),
            Self::Script => vec![Visit {
                starts: Duration::ZERO,
                ends: DAY,
            }],
        }
    }

    pub fn is_adventurous(self) -> bool {
        !matches!(self, Self::Lurker | Self::Idler)
    }

    pub fn trains_by_hand(self) -> bool {
        matches!(self, Self::Idler | Self::Script)
    }
}
