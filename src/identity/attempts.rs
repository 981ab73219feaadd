//! Limits password attempts, since each hash is slow and each attempt is a guess.

use std::collections::HashMap;
use std::time::Duration;

use crate::game::Time;

const WINDOW: Duration = Duration::from_secs(600);

#[derive(Debug, Default)]
pub struct Attempts(HashMap<String, (Time, u32)>);

impl Attempts {
    /// Counts an attempt under this key, or returns the wait if there have been `limit` already.
    pub fn count(&mut self, key: String, limit: u32, now: Time) -> Result<(), Duration> {
        self.0
            .retain(|_, (end, _)| now.until(*end).is_some_and(|left| left <= WINDOW));
        let (end, made) = self.0.entry(key).or_insert((now + WINDOW, 0));
        if *made >= limit {
            return Err(end.since(now));
        }
        *made += 1;
        Ok(())
    }

    pub fn forgive(&mut self, key: &str) {
        self.0.remove(key);
    }
}
