//! Card tables, one to a room.

use sqlx::{query, query_scalar};

use super::rules::Table;
use crate::chat::Room;
use crate::game::PersonId;
use crate::store::{Reader, Result, Store, decode, skip_damaged, undecodable};

impl Reader {
    /// A room's table. A new table is returned if there is none, or it cannot be decoded.
    pub async fn card_table(&mut self, room: &Room) -> Result<Table> {
        let table = query_scalar!(
            "SELECT cards FROM card_tables WHERE channel_key = ?",
            room.key()
        );
        let table = table.fetch_optional(self.db()).await?;
        let Some(json) = table else {
            return Ok(Table::default());
        };
        Ok(skip_damaged(decode(
            &json,
            format_args!("the card table of {}", room.name()),
        ))?
        .unwrap_or_default())
    }

    /// The keys of the rooms that have a table.
    pub async fn card_rooms(&mut self) -> Result<Vec<String>> {
        let keys = query_scalar!("SELECT channel_key FROM card_tables");
        Ok(keys.fetch_all(self.db()).await?)
    }

    /// The key of the room where this person sits.
    pub async fn seated_in(&mut self, id: PersonId) -> Result<Option<String>> {
        Ok(
            query_scalar!("SELECT channel_key FROM card_seats WHERE person = ?", id.0)
                .fetch_optional(self.db())
                .await?,
        )
    }

    pub async fn damaged_card_tables(&mut self) -> Result<Vec<String>> {
        let rows = query!(
            r#"SELECT 'the card table of ' || channel_key AS "what!: String", CAST(cards AS BLOB) AS "json!: Vec<u8>" FROM card_tables"#
        );
        let rows = rows.fetch_all(self.db()).await?;
        Ok(undecodable::<Table>(
            rows.into_iter().map(|row| (row.what, row.json)),
        ))
    }
}

impl Store {
    /// Deletes a room's table. `room_key` comes from [`Room::key`].
    pub async fn clear_card_table(&mut self, room_key: &str) -> Result<()> {
        self.execute(query!(
            "DELETE FROM card_seats WHERE channel_key = ?; DELETE FROM card_tables WHERE channel_key = ?",
            room_key,
            room_key
        )).await
    }

    pub async fn save_card_table(&mut self, room: &Room, table: &Table) -> Result<()> {
        self.execute(query!(
            "DELETE FROM card_seats WHERE channel_key = ?",
            room.key()
        ))
        .await?;
        self.execute(query!(
            "INSERT OR REPLACE INTO card_tables VALUES (?, ?)",
            room.key(),
            serde_json::to_string(table)?
        ))
        .await?;
        let players = serde_json::to_string(&table.players())?;
        self.execute(query!(
            "INSERT INTO card_seats SELECT value, ? FROM json_each(?)",
            room.key(),
            players
        ))
        .await
    }
}
