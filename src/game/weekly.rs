//! A time that comes once a week, such as `Fri 18:00`, in UTC.

use std::time::Duration;

use chrono::{Datelike, NaiveTime, Timelike, Weekday};
use serde::Deserialize;

use super::{DAY, HOUR, Time};

pub const WEEK: Duration = Duration::from_secs(7 * 86_400);

/// The time since midnight at the start of Monday.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Weekly(Duration);

impl Weekly {
    pub fn new(day: Weekday, hour: u32) -> Self {
        Self(DAY * day.num_days_from_monday() + HOUR * hour)
    }

    /// The next occurrence after `now`.
    pub fn after(self, now: Time) -> Time {
        let midnight = Time::from(now.date().date_naive().and_time(NaiveTime::MIN).and_utc());
        let this_week = midnight - DAY * now.date().weekday().num_days_from_monday() + self.0;
        if this_week > now {
            this_week
        } else {
            this_week + WEEK
        }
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
        parse().ok_or("must be a day and a time in UTC, such as \"Fri 18:00\"")
    }
}
