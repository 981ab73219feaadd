//! The record of a finished brawl, and the months by which scoreboards are divided.

use std::fmt;
use std::time::Duration;

use chrono::{Datelike, Months, NaiveDate, NaiveTime};
use serde::{Deserialize, Serialize};

use crate::game::Zone;
use crate::game::{PersonId, Time};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Outcome {
    Knockout { winner: PersonId },
    Wimpout { winner: PersonId },
    Void,
}

impl Outcome {
    pub fn winner(self) -> Option<PersonId> {
        match self {
            Self::Knockout { winner } | Self::Wimpout { winner } => Some(winner),
            Self::Void => None,
        }
    }
}

/// What one side did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub person: PersonId,
    pub damage: i64,
    pub turns: i64,
    pub heals: i64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub ended: Time,
    pub duration: Duration,
    pub outcome: Outcome,
    pub sides: [Tally; 2],
}

impl Record {
    /// `None` if this person was not in it.
    pub fn opponent_of(&self, id: PersonId) -> Option<PersonId> {
        let [one, other] = self.sides.map(|side| side.person);
        (id == one)
            .then_some(other)
            .or((id == other).then_some(one))
    }
}

/// A month, as 202610.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Month(pub i64);

impl Month {
    pub fn of(time: Time, zone: Zone) -> Self {
        let local = time.in_zone(zone);
        Self(i64::from(local.year()) * 100 + i64::from(local.month()))
    }

    pub fn next(self) -> Self {
        Self(if self.0 % 100 == 12 {
            self.0 + 89
        } else {
            self.0 + 1
        })
    }

    /// Parses a month such as `2026-10`.
    pub fn parse(text: &str) -> Option<Self> {
        let (year, month) = text.split_once('-').filter(|(year, _)| year.len() == 4)?;
        let year = year.parse::<u16>().ok()?;
        let month = month.parse::<u8>().ok()?;
        (year >= 1970 && (1..=12).contains(&month))
            .then(|| Self(i64::from(year) * 100 + i64::from(month)))
    }

    pub fn end(self, zone: Zone) -> Time {
        NaiveDate::from_ymd_opt((self.0 / 100) as i32, (self.0 % 100) as u32, 1)
            .and_then(|first| first.checked_add_months(Months::new(1)))
            .map_or(Time(i64::MAX), |next| {
                Time::from_local(next.and_time(NaiveTime::MIN), zone)
            })
    }
}

impl fmt::Display for Month {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{:02}", self.0 / 100, self.0 % 100)
    }
}
