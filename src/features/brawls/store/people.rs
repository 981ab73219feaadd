//! Updates the brawl tables when a person is erased or merged, or an origin is renamed.

use sqlx::{query, query_scalar};

use crate::features::brawls::rules::Month;
use crate::game::{PersonId, Time};
use crate::store::{OriginChange, Result, Store};

impl Store {
    /// Erases a brawler. Their standings stay, hidden, since the boards are audited against the records.
    /// A ban that is still in force keeps their home address.
    pub async fn erase_brawler(&mut self, id: PersonId, now: Time) -> Result<()> {
        self.execute(query!(
            "DELETE FROM brawl_bans WHERE person = ? AND until <= ?",
            id.0,
            now.0
        ))
        .await?;
        self.execute(query!("UPDATE brawl_bans SET address = coalesce(address, (SELECT nullif(home, '') FROM people WHERE id = ?1))
             WHERE person = ?1", id.0)).await?;
        self.execute(query!("DELETE FROM brawlers WHERE person = ?", id.0))
            .await?;
        self.execute(query!("DELETE FROM disputes WHERE person = ?", id.0))
            .await
    }

    /// Merges two people's brawl records. Brawls between the two become void.
    pub async fn merge_brawlers(&mut self, from: PersonId, into: PersonId) -> Result<()> {
        self.execute(query!(
            "UPDATE OR IGNORE brawlers SET person = ? WHERE person = ?",
            into.0,
            from.0
        ))
        .await?;
        self.execute(query!(
            "UPDATE OR IGNORE brawl_bans SET person = ? WHERE person = ?",
            into.0,
            from.0
        ))
        .await?;
        self.execute(query!(
            "UPDATE OR IGNORE disputes SET person = ? WHERE person = ?",
            into.0,
            from.0
        ))
        .await?;
        let months = query_scalar!(
            r#"SELECT DISTINCT period AS "period!" FROM standings WHERE person IN (?, ?) AND period > 0"#,
            from.0,
            into.0
        );
        let months = months.fetch_all(self.db()).await?;
        self.count_as_one_opponent(from, into).await?;
        self.execute(query!("UPDATE brawls SET outcome = 'void', winner = NULL WHERE one IN (?1, ?2) AND other IN (?1, ?2)", from.0, into.0)).await?;
        self.execute(query!("UPDATE brawls SET one = ?2, winner = iif(winner = ?1, ?2, winner) WHERE one = ?1 AND other <> ?2", from.0, into.0)).await?;
        self.execute(query!("UPDATE brawls SET other = ?2, winner = iif(winner = ?1, ?2, winner) WHERE other = ?1 AND one <> ?2", from.0, into.0)).await?;
        self.execute(query!("DELETE FROM standings WHERE person = ?", from.0))
            .await?;
        self.recount_person(into, None).await?;
        for month in months {
            self.recount_champions(Month(month)).await?;
        }
        Ok(())
    }

    pub async fn move_brawls(&mut self, change: &OriginChange) -> Result<()> {
        let addresses = query_scalar!(
            r#"SELECT address AS "address!: String" FROM brawlers UNION SELECT address FROM brawl_bans WHERE address NOT NULL"#
        );
        let renaming =
            change.renaming(addresses.fetch_all(self.db()).await?, OriginChange::address)?;
        self.execute(query!(
            "UPDATE brawlers SET address = value FROM json_each(?) WHERE address = key",
            renaming
        ))
        .await?;
        self.execute(query!(
            "UPDATE brawl_bans SET address = value FROM json_each(?) WHERE address = key",
            renaming
        ))
        .await?;
        let rooms = query_scalar!("SELECT DISTINCT channel_key FROM challenges");
        let renaming = change.renaming(rooms.fetch_all(self.db()).await?, OriginChange::room)?;
        self.execute(query!(
            "UPDATE challenges SET channel_key = value FROM json_each(?) WHERE channel_key = key",
            renaming
        ))
        .await?;
        for mut bout in self.bouts().await? {
            if let Some(room) = change.room(&bout.room) {
                bout.room = room;
                self.save_bout(&bout).await?;
            }
        }
        Ok(())
    }
}
