//! The one table of deadlines.

use std::borrow::Cow;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use sqlx::{query, query_scalar};

use super::fault::Result;
use super::{Reader, Store};
use crate::game::Time;

/// A stored timer, which can be postponed even if it cannot be decoded.
#[derive(Clone, Debug)]
pub struct Deadline {
    key: Vec<u8>,
    pub due: Time,
}

impl Deadline {
    /// Decodes the timer, if it is a `T` and encodes back to the same key.
    /// Timers are cancelled by key, so one stored under a different spelling would fire for ever.
    pub fn read<T: Serialize + DeserializeOwned>(&self) -> Option<T> {
        let timer = serde_json::from_slice(&self.key).ok()?;
        (key_of(&timer).as_bytes() == self.key).then_some(timer)
    }

    pub fn name(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.key)
    }
}

impl Reader {
    /// When a timer falls due, if it is set.
    pub async fn due(&mut self, timer: &impl Serialize) -> Result<Option<Time>> {
        let due = query_scalar!("SELECT due_at FROM timers WHERE timer = ?", key_of(timer));
        let due = due.fetch_optional(self.db()).await?;
        Ok(due.flatten().map(Time))
    }

    pub async fn deadlines(&mut self) -> Result<Vec<Deadline>> {
        let rows = query!(r#"SELECT CAST(timer AS BLOB) AS "key!: Vec<u8>", due_at FROM timers"#)
            .fetch_all(self.db())
            .await?;
        let deadlines = rows.into_iter().map(|row| Deadline {
            key: row.key,
            due: Time(row.due_at.unwrap_or_default()),
        });
        Ok(deadlines.collect())
    }
}

impl Store {
    /// Sets, moves or, with `None`, cancels a timer.
    pub async fn set_timer(&mut self, timer: &impl Serialize, due: Option<Time>) -> Result<()> {
        let key = key_of(timer);
        let Some(due) = due else {
            self.execute(query!("DELETE FROM timers WHERE timer = ?", key))
                .await?;
            return Ok(());
        };
        self.wake_by(due);
        self.execute(query!(
            "INSERT OR REPLACE INTO timers VALUES (?, ?)",
            key,
            due.0
        ))
        .await
    }

    pub(super) fn wake_by(&mut self, due: Time) {
        self.earliest = Some(self.earliest.map_or(due, |earliest| earliest.min(due)));
    }

    pub async fn drop_deadline(&mut self, deadline: &Deadline) -> Result<()> {
        self.execute(query!(
            "DELETE FROM timers WHERE timer = CAST(? AS TEXT)",
            deadline.key
        ))
        .await
    }

    pub async fn put_off(&mut self, deadline: &Deadline, until: Time) -> Result<()> {
        self.execute(query!(
            "UPDATE timers SET due_at = ? WHERE timer = CAST(? AS TEXT)",
            until.0,
            deadline.key
        ))
        .await
    }

    /// A lower bound on the next deadline: the bot need not wake before this.
    pub fn earliest_deadline(&self) -> Option<Time> {
        self.earliest
    }

    /// The deadline that comes first. Call it between steps, when no change to a timer can still be undone.
    pub async fn next_deadline(&mut self) -> Result<Option<Deadline>> {
        let next = query!(
            r#"SELECT CAST(timer AS BLOB) AS "key!: Vec<u8>", due_at AS "due_at!" FROM timers WHERE due_at NOT NULL ORDER BY due_at, timer LIMIT 1"#
        )
        .fetch_optional(self.db())
        .await?
        .map(|row| Deadline { key: row.key, due: Time(row.due_at) });
        self.earliest = next.as_ref().map(|next| next.due);
        Ok(next)
    }
}

fn key_of(timer: &impl Serialize) -> String {
    json!(timer).to_string()
}
