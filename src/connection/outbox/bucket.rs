//! A token bucket that takes the time as an argument.

use std::time::{Duration, Instant};

#[derive(Debug)]
pub struct Bucket {
    burst: u32,
    interval: Duration,
    /// When the bucket will be full again. Costly lines can put it in debt, beyond a whole burst.
    full_at: Instant,
}

impl Bucket {
    pub fn new(burst: u32, interval: Duration, now: Instant) -> Self {
        Self {
            burst,
            interval,
            full_at: now,
        }
    }

    pub fn tokens(&self, now: Instant) -> usize {
        if self.interval.is_zero() {
            return usize::MAX;
        }
        let owed = self
            .full_at
            .saturating_duration_since(now)
            .as_nanos()
            .div_ceil(self.interval.as_nanos());
        u128::from(self.burst).saturating_sub(owed) as usize
    }

    /// When the bucket will hold this many tokens, or be full if it cannot hold so many.
    pub fn ready_at(&self, tokens: u32, now: Instant) -> Instant {
        let may_be_owed = self.interval * self.burst.saturating_sub(tokens);
        now + self
            .full_at
            .saturating_duration_since(now)
            .saturating_sub(may_be_owed)
    }

    pub fn spend(&mut self, tokens: u32, now: Instant) {
        let deepest_debt = now + self.interval * (self.burst + 10);
        self.full_at = (self.full_at.max(now) + self.interval * tokens).min(deepest_debt);
    }

    pub fn refill(&mut self, now: Instant) {
        self.full_at = now;
    }
}
