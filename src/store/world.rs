//! What belongs to the world as a whole: the heartbeat and the casemappings.

use sqlx::{query, query_scalar};

use super::fault::Result;
use super::{Reader, Store};
use crate::chat::{Casemapping, Origin};
use crate::game::Time;

pub struct Census {
    pub characters: i64,
    pub timers: i64,
    pub bytes: i64,
}

impl Reader {
    /// The last heartbeat.
    pub async fn alive_at(&mut self) -> Result<Time> {
        let at = query_scalar!("SELECT alive_at FROM world")
            .fetch_one(self.db())
            .await?;
        Ok(Time(at))
    }

    /// The casemapping by which an origin's names are folded.
    pub async fn casemapping(&mut self, origin: &Origin) -> Result<Casemapping> {
        let name = query_scalar!(
            "SELECT casemapping FROM origins WHERE name = ?",
            origin.name()
        )
        .fetch_optional(self.db())
        .await?;
        Ok(name.map_or_else(Casemapping::default, |name| Casemapping::named(&name)))
    }

    pub async fn casemappings(&mut self) -> Result<Vec<(Origin, Casemapping)>> {
        let rows = query!("SELECT name, casemapping FROM origins");
        let rows = rows.fetch_all(self.db()).await?;
        Ok(rows
            .iter()
            .map(|row| {
                (
                    Origin::named(&row.name),
                    Casemapping::named(&row.casemapping),
                )
            })
            .collect())
    }

    pub async fn census(&mut self) -> Result<Census> {
        let census = sqlx::query_as!(
            Census,
            r#"SELECT (SELECT count(*) FROM characters) - (SELECT count(*) FROM archive) AS "characters!: i64",
                      (SELECT count(*) FROM timers) AS "timers!: i64",
                      (SELECT page_count * page_size FROM pragma_page_count, pragma_page_size) AS "bytes!: i64""#
        );
        Ok(census.fetch_one(self.db()).await?)
    }
}

impl Store {
    /// Records that the bot is alive, and deletes the expired rations.
    pub async fn heartbeat(&mut self, now: Time) -> Result<()> {
        self.execute(query!(
            "UPDATE world SET alive_at = ?; DELETE FROM rations WHERE expires_at <= ?",
            now.0,
            now.0
        ))
        .await
    }

    pub async fn adopt_casemapping(
        &mut self,
        origin: &Origin,
        casemapping: Casemapping,
    ) -> Result<()> {
        if self.casemapping(origin).await? == casemapping {
            return Ok(());
        }
        self.execute(query!(
            "INSERT INTO origins (name, casemapping) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET casemapping = ?2",
            origin.name(),
            casemapping.name()
        )).await?;
        self.refold_names(origin, casemapping).await?;
        self.refold_accounts(origin, casemapping).await
    }
}
