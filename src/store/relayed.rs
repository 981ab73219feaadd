//! What is remembered of relays and the people behind them.

use sqlx::{query, query_scalar};

use super::fault::Result;
use super::{Reader, Store};
use crate::chat::{Name, Room};
use crate::game::{PersonId, Time};

impl Reader {
    /// The bridged players who have been heard in a room after `since`, each with the time.
    pub async fn relayed_in(&mut self, room: &Room, since: Time) -> Result<Vec<(Name, Time)>> {
        let rows = query!(
            "SELECT name, heard_at FROM relayed CROSS JOIN people ON id = person WHERE room = ? AND heard_at > ?",
            room.key(),
            since.0
        );
        let rows = rows.fetch_all(self.db()).await?;
        Ok(rows
            .into_iter()
            .map(|row| (Name::parse(&row.name), Time(row.heard_at)))
            .collect())
    }
}

impl Store {
    pub async fn note_relayed(&mut self, room: &Room, id: PersonId, at: Time) -> Result<()> {
        self.execute(query!(
            "INSERT OR REPLACE INTO relayed VALUES (?, ?, ?)",
            room.key(),
            id.0,
            at.0
        ))
        .await
    }

    pub async fn forget_relayed(&mut self, until: Time) -> Result<()> {
        self.execute(query!("DELETE FROM relayed WHERE heard_at <= ?", until.0))
            .await
    }

    /// The first source (the far side of the bridge) that a relay has named. Records `source` if there is none yet.
    pub async fn first_source(&mut self, relay: &str, source: &str) -> Result<String> {
        let first = query_scalar!("SELECT source FROM relay_sources WHERE relay = ?", relay);
        if let Some(first) = first.fetch_optional(self.db()).await? {
            return Ok(first);
        }
        self.execute(query!(
            "INSERT INTO relay_sources VALUES (?, ?)",
            relay,
            source
        ))
        .await?;
        Ok(source.into())
    }
}
