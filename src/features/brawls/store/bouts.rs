//! Who may brawl, who has challenged whom, and the brawls in progress.

use sqlx::{query, query_scalar};

use super::timer::BrawlTimer;
use crate::chat::Room;
use crate::features::brawls::rules::{Ban, Bout, Brawler};
use crate::game::{PersonId, Time};
use crate::store::{Reader, Result, Store, decode, skip_damaged, undecodable};

impl Reader {
    pub async fn brawler(&mut self, id: PersonId) -> Result<Option<Brawler>> {
        let row = query!(
            "SELECT address, barred_until FROM brawlers WHERE person = ?",
            id.0
        );
        let row = row.fetch_optional(self.db()).await?;
        Ok(row.map(|row| Brawler {
            address: row.address,
            barred_until: row.barred_until.map(Time),
        }))
    }

    /// The longest ban in force on this person or this address.
    pub async fn ban(&mut self, id: PersonId, address: &str, now: Time) -> Result<Option<Ban>> {
        let until = query_scalar!(
            "SELECT until FROM brawl_bans WHERE ((person = ? AND NOT is_address_only) OR address = ?)
               AND (until IS NULL OR until > ?)
             ORDER BY until DESC NULLS FIRST LIMIT 1",
            id.0,
            address,
            now.0
        );
        Ok(until
            .fetch_optional(self.db())
            .await?
            .map(|until| until.map_or(Ban::ForLife, |at| Ban::Until(Time(at)))))
    }

    /// The people with an open challenge to this person in this room, latest first.
    pub async fn challengers(
        &mut self,
        id: PersonId,
        room: &Room,
        now: Time,
    ) -> Result<Vec<PersonId>> {
        let ids = query_scalar!(
            r#"SELECT challenger AS "challenger!" FROM challenges
               WHERE challenged = ? AND channel_key = ? AND expires_at > ? ORDER BY expires_at DESC"#,
            id.0,
            room.key(),
            now.0
        );
        Ok(ids
            .fetch_all(self.db())
            .await?
            .into_iter()
            .map(PersonId)
            .collect())
    }

    /// This person's brawl in progress. A row that cannot be decoded is skipped, here and in [`Self::bouts`].
    pub async fn bout_of(&mut self, id: PersonId) -> Result<Option<Bout>> {
        let bout = query_scalar!("SELECT bout FROM bouts WHERE one = ?1 OR other = ?1", id.0)
            .fetch_optional(self.db())
            .await?;
        bout.map_or(Ok(None), |json| skip_damaged(decode(&json, "a brawl")))
    }

    pub async fn bouts(&mut self) -> Result<Vec<Bout>> {
        let rows = query_scalar!("SELECT bout FROM bouts ORDER BY one")
            .fetch_all(self.db())
            .await?;
        let mut bouts = Vec::new();
        for json in rows {
            bouts.extend(skip_damaged(decode::<Bout>(&json, "a brawl"))?);
        }
        Ok(bouts)
    }

    pub async fn damaged_bouts(&mut self) -> Result<Vec<String>> {
        let rows = query!(
            r#"SELECT 'the brawl of ' || (SELECT group_concat(name, ' and ') FROM people WHERE id IN (one, other)) AS "what!: String", CAST(bout AS BLOB) AS "json!: Vec<u8>" FROM bouts"#
        );
        let rows = rows.fetch_all(self.db()).await?;
        Ok(undecodable::<Bout>(
            rows.into_iter().map(|row| (row.what, row.json)),
        ))
    }
}

impl Store {
    pub async fn save_brawler(&mut self, id: PersonId, brawler: &Brawler) -> Result<()> {
        let barred_until = brawler.barred_until.map(|until| until.0);
        self.execute(query!(
            "INSERT OR REPLACE INTO brawlers VALUES (?, ?, ?)",
            id.0,
            brawler.address,
            barred_until
        ))
        .await
    }

    /// Saves a brawl ban. With `is_address_only`, it applies to the address and not to the person.
    pub async fn save_ban(
        &mut self,
        id: PersonId,
        address: Option<&str>,
        is_address_only: bool,
        ban: Ban,
    ) -> Result<()> {
        let until = if let Ban::Until(end) = ban {
            Some(end.0)
        } else {
            None
        };
        self.execute(query!(
            "INSERT OR REPLACE INTO brawl_bans VALUES (?, ?, ?, ?)",
            id.0,
            address,
            until,
            is_address_only
        ))
        .await
    }

    /// Lifts the person's own ban, and frees their address from anyone else's.
    pub async fn lift_ban(&mut self, id: PersonId, address: &str) -> Result<()> {
        self.execute(query!("DELETE FROM brawl_bans WHERE person = ?", id.0))
            .await?;
        self.execute(query!(
            "UPDATE brawl_bans SET address = NULL WHERE address = ?",
            address
        ))
        .await
    }

    /// Saves a challenge, replacing any earlier one by the same challenger.
    pub async fn challenge(
        &mut self,
        from: PersonId,
        to: PersonId,
        room: &Room,
        expires: Time,
    ) -> Result<()> {
        self.execute(query!(
            "INSERT OR REPLACE INTO challenges VALUES (?, ?, ?, ?)",
            from.0,
            to.0,
            room.key(),
            expires.0
        ))
        .await
    }

    pub async fn withdraw_challenge(&mut self, id: PersonId) -> Result<()> {
        self.execute(query!("DELETE FROM challenges WHERE challenger = ?", id.0))
            .await
    }

    /// Saves a brawl and sets its timer. Any other brawl of either side, which must be a damaged row, is deleted.
    pub async fn save_bout(&mut self, bout: &Bout) -> Result<()> {
        let [one, other] = bout.people();
        self.execute(query!(
            "DELETE FROM bouts WHERE one = ? OR other = ?",
            other.0,
            one.0
        ))
        .await?;
        self.execute(query!(
            "INSERT OR REPLACE INTO bouts VALUES (?, ?, ?)",
            one.0,
            other.0,
            serde_json::to_string(bout)?
        ))
        .await?;
        self.set_timer(&BrawlTimer::Brawl(one), bout.due()).await?;
        Ok(())
    }

    pub async fn delete_bout(&mut self, bout: &Bout) -> Result<()> {
        let [one, _] = bout.people();
        self.execute(query!("DELETE FROM bouts WHERE one = ?", one.0))
            .await?;
        self.set_timer(&BrawlTimer::Brawl(one), None).await?;
        Ok(())
    }

    /// Frees both sides of a brawl that cannot be decoded.
    pub async fn drop_bout_of(&mut self, id: PersonId) -> Result<()> {
        self.execute(query!(
            "DELETE FROM bouts WHERE one = ?1 OR other = ?1",
            id.0
        ))
        .await
    }
}
