//! The one table of deadlines.

use serde_json::json;
use sqlx::query;

use super::Store;
use super::fault::{Result, decode};
use crate::game::{Time, Timer};

/// The later of two rows for one timer wins.
const SET_TIMERS: &str = "
    INSERT OR REPLACE INTO timers SELECT value ->> 'timer', value ->> 'due_at' FROM jsonb_each(?);
    DELETE FROM timers WHERE due_at IS NULL";

/// A row of the table, which can be moved or removed even if it cannot be decoded.
#[derive(Clone, Debug)]
pub struct Deadline {
    pub key: String,
    pub due: Time,
}

impl Deadline {
    pub fn timer(&self) -> Result<Timer> {
        decode(&self.key, "the timer")
    }
}

impl Store {
    /// Sets, moves or, with `None`, cancels a timer.
    pub fn set_timer(&mut self, timer: &Timer, due: Option<Time>) {
        self.set_deadline(&json!(timer).to_string(), due);
    }

    pub fn set_deadline(&mut self, key: &str, due: Option<Time>) {
        self.earliest = self.earliest.into_iter().chain(due).min();
        self.batch
            .defer(SET_TIMERS, json!({ "timer": key, "due_at": due }));
    }

    /// The bot need not wake before this. It may be early, and is never late.
    pub fn earliest_deadline(&self) -> Option<Time> {
        self.earliest
    }

    /// The deadline that comes first. Call it between steps, when no change to a timer can still be undone.
    pub async fn next_deadline(&mut self) -> Result<Option<Deadline>> {
        let next = query!(
            r#"SELECT timer, due_at AS "due_at!" FROM timers WHERE due_at NOT NULL ORDER BY due_at, timer LIMIT 1"#
        )
        .fetch_optional(self.batch.read().await?)
        .await?
        .map(|row| Deadline { key: row.timer, due: Time(row.due_at) });
        self.earliest = next.as_ref().map(|next| next.due);
        Ok(next)
    }
}
