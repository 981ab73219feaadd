//! Card tables, one to a channel.

use sqlx::{query, query_scalar};

use super::{Result, Store};
use crate::chat::Channel;
use crate::game::PersonId;
use crate::game::cards::Table;

impl Store {
    /// A channel that has never played has a fresh pack.
    pub async fn card_table(&mut self, channel: &Channel) -> Result<Table> {
        let table = query_scalar!(
            "SELECT cards FROM card_tables WHERE channel_key = ?",
            channel.key()
        );
        let table = table.fetch_optional(&mut self.db).await?;
        Ok(table
            .as_deref()
            .map(serde_json::from_str)
            .transpose()?
            .unwrap_or_default())
    }

    /// The folded name of the channel where this person sits.
    pub async fn seated_in(&mut self, id: PersonId) -> Result<Option<String>> {
        Ok(
            query_scalar!("SELECT channel_key FROM card_seats WHERE person = ?", id.0)
                .fetch_optional(&mut self.db)
                .await?,
        )
    }

    pub async fn save_card_table(&mut self, channel: &Channel, table: &Table) -> Result<()> {
        query!(
            "DELETE FROM card_seats WHERE channel_key = ?",
            channel.key()
        )
        .execute(self.write().await?)
        .await?;
        query!(
            "INSERT OR REPLACE INTO card_tables VALUES (?, ?)",
            channel.key(),
            serde_json::to_string(table)?
        )
        .execute(&mut self.db)
        .await?;
        let players = serde_json::to_string(&table.players())?;
        query!(
            "INSERT INTO card_seats SELECT value, ? FROM json_each(?)",
            channel.key(),
            players
        )
        .execute(&mut self.db)
        .await?;
        Ok(())
    }
}
