//! A time that comes once a week, such as `Fri 18:00`, on the clocks of the game's time zone.

use std::time::Duration;

use chrono::{Datelike, NaiveTime, Timelike, Weekday};
use serde::Deserialize;

use super::Zone;
use super::{DAY, HOUR, Time};

pub const WEEK: Duration = Duration::from_secs(7 * 86_400);

/// Every zone is less than this behind UTC, and at most this ahead.
const WIDEST_OFFSET: Duration = Duration::from_secs(14 * 3600);

/// The time since midnight at the start of Monday.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Weekly(Duration);

impl Weekly {
    pub fn new(day: Weekday, hour: u32) -> Self {
        Self(DAY * day.num_days_from_monday() + HOUR * hour)
    }

    /// The next occurrence after `now`.
    pub fn after(self, now: Time, zone: Zone) -> Time {
        let today = now.in_zone(zone).date_naive();
        let monday = today.and_time(NaiveTime::MIN) - DAY * today.weekday().num_days_from_monday();
        let this_week = Time::from_local(monday + self.0, zone);
        if this_week > now {
            this_week
        } else {
            Time::from_local(monday + self.0 + WEEK, zone)
        }
    }

    /// The latest occurrence that is not after `now`.
    pub fn latest(self, now: Time, zone: Zone) -> Time {
        self.after(self.after(now, zone) - WEEK - DAY, zone)
    }

    /// When a timer that is `set` should now be due. After a change of zone it still fires once each week.
    pub fn next(self, set: Option<Time>, now: Time, zone: Zone) -> Time {
        let moved = set.and_then(|set| {
            let in_utc = self.after(set - WIDEST_OFFSET, Zone::UTC);
            // If no zone has this time at `set`, the operator has changed the time itself.
            (in_utc <= set + WIDEST_OFFSET).then(|| self.after(in_utc - DAY, zone))
        });
        moved.unwrap_or_else(|| self.after(now, zone))
    }
}

impl TryFrom<String> for Weekly {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let parse = || {
            let (day, time) = text.trim().split_once(' ')?;
            let time = NaiveTime::parse_from_str(time.trim(), "%H:%M").ok()?;
            let since_midnight = Duration::from_secs(time.num_seconds_from_midnight().into());
            Some(Self(Self::new(day.parse().ok()?, 0).0 + since_midnight))
        };
        parse().ok_or("must be a day and a time, such as \"Fri 18:00\"")
    }
}
