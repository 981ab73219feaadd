//! Idle income: time spent in a channel becomes juice.

use std::time::Duration;

use super::time::accrue;
use super::{HOUR, Juice, Time};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Idling {
    /// Time spent in a channel that has not yet become juice.
    pub unpaid: Duration,
    /// All the time spent in a channel, paid or not.
    pub total: Duration,
    /// The time up to which presence has been counted. `None` while the player is absent.
    pub since: Option<Time>,
}

impl Idling {
    pub fn is_present(self) -> bool {
        self.since.is_some()
    }

    pub fn start(&mut self, now: Time) {
        self.since.get_or_insert(now);
    }

    pub fn stop(&mut self, at: Time) {
        self.count_up_to(at);
        self.since = None;
    }

    /// Turns as much time as possible into juice.
    pub fn pay(&mut self, hundredths_per_hour: i64, now: Time) -> Juice {
        self.count_up_to(now);
        let (juice, spent) = accrue(self.unpaid, hundredths_per_hour, 100);
        self.unpaid -= spent;
        Juice::new(juice)
    }

    /// When `juice` more will have been earned: `Time(0)` if none is needed, and `None` if the player is not earning.
    pub fn when_earned(self, juice: i64, hundredths_per_hour: i64) -> Option<Time> {
        if juice <= 0 {
            return Some(Time(0));
        }
        if hundredths_per_hour == 0 {
            return None;
        }
        let millis = (100 * juice as u128 * HOUR.as_millis()).div_ceil(hundredths_per_hour as u128);
        self.after(Duration::from_millis(millis as u64).saturating_sub(self.unpaid))
    }

    /// When the player's total presence will reach `span`. `Time(0)` if it already has.
    pub fn when_present_for(self, span: Duration) -> Option<Time> {
        self.after(span.saturating_sub(self.total))
    }

    fn after(self, more: Duration) -> Option<Time> {
        if more.is_zero() {
            Some(Time(0))
        } else {
            Some(self.since? + more)
        }
    }

    /// Counts presence up to `now`. Counts nothing if the clock has stepped back.
    fn count_up_to(&mut self, now: Time) {
        if let Some(since) = self.since {
            self.unpaid += now.since(since);
            self.total += now.since(since);
            self.since = Some(since.max(now));
        }
    }
}
