//! Idle income: time spent in a channel becomes juice.

use std::time::Duration;

use super::time::accrue;
use super::{Juice, Time};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Idling {
    /// Time spent in a channel that has not yet become juice.
    pub unpaid: Duration,
    /// Set while the player is present: `unpaid` holds their time up to here.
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
    pub fn pay(&mut self, juice_per_hour: i64, now: Time) -> Juice {
        self.count_up_to(now);
        let (juice, spent) = accrue(self.unpaid, juice_per_hour, 1);
        self.unpaid -= spent;
        Juice::new(juice)
    }

    /// A clock that has stepped back counts nothing.
    fn count_up_to(&mut self, now: Time) {
        if let Some(since) = self.since {
            self.unpaid += now.since(since);
            self.since = Some(since.max(now));
        }
    }
}
