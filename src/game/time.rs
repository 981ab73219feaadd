//! Moments in UTC, with arithmetic that never overflows or goes negative.

use std::ops::{Add, Sub};
use std::time::Duration;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

pub const HOUR: Duration = Duration::from_secs(3600);
pub const DAY: Duration = Duration::from_secs(86_400);

/// Milliseconds since 1970.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Time(pub i64);

impl Time {
    /// The time since `earlier`, or zero if `earlier` is in the future.
    pub fn since(self, earlier: Self) -> Duration {
        Duration::from_millis(self.0.saturating_sub(earlier.0).try_into().unwrap_or(0))
    }

    /// The wait until a deadline, if it is still ahead.
    pub fn until(self, deadline: Self) -> Option<Duration> {
        (deadline > self).then(|| deadline.since(self))
    }

    pub fn date(self) -> DateTime<Utc> {
        DateTime::from_timestamp_millis(self.0).unwrap_or(DateTime::<Utc>::MAX_UTC)
    }
}

impl From<i64> for Time {
    fn from(milliseconds: i64) -> Self {
        Self(milliseconds)
    }
}

impl From<DateTime<Utc>> for Time {
    fn from(date: DateTime<Utc>) -> Self {
        Self(date.timestamp_millis())
    }
}

impl Add<Duration> for Time {
    type Output = Self;

    fn add(self, span: Duration) -> Self {
        Self(
            self.0
                .saturating_add(span.as_millis().try_into().unwrap_or(i64::MAX)),
        )
    }
}

impl Sub<Duration> for Time {
    type Output = Self;

    fn sub(self, span: Duration) -> Self {
        Self(
            self.0
                .saturating_sub(span.as_millis().try_into().unwrap_or(i64::MAX)),
        )
    }
}

/// Whole units earned at `amount / divisor` an hour, and the time that they used up.
pub fn accrue(elapsed: Duration, amount: i64, divisor: u128) -> (i64, Duration) {
    if amount == 0 {
        return (0, elapsed);
    }
    let amount = amount as u128;
    let period = HOUR.as_millis() * divisor;
    let units = elapsed.as_millis() * amount / period;
    let spent = Duration::from_millis((units * period).div_ceil(amount) as u64);
    (units.try_into().unwrap_or(i64::MAX), spent)
}
