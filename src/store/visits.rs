//! Who has played lately.

use sqlx::{query, query_scalar};

use super::fault::Result;
use super::{Reader, Store};
use crate::game::{PersonId, Time};

impl Reader {
    /// How many listed players have typed a command after `since`. With `by_home`, players who share a home count once.
    pub async fn count_visitors(&mut self, since: Time, by_home: bool) -> Result<i64> {
        let count = query_scalar!(
            r#"SELECT count(DISTINCT iif(? AND home <> '', home, person)) AS "count!: i64"
               FROM visits CROSS JOIN characters USING (person) CROSS JOIN people ON id = person WHERE at > ? AND is_listed"#,
            by_home,
            since.0
        );
        Ok(count.fetch_one(self.db()).await?)
    }

    /// The listed players who have typed a command after `since`, most recent first.
    pub async fn latest_visitors(&mut self, since: Time, limit: i64) -> Result<Vec<PersonId>> {
        let ids = query_scalar!(
            r#"SELECT person AS "person!" FROM visits CROSS JOIN characters USING (person)
               WHERE at > ? AND is_listed ORDER BY at DESC, person DESC LIMIT ?"#,
            since.0,
            limit
        );
        Ok(ids
            .fetch_all(self.db())
            .await?
            .into_iter()
            .map(PersonId)
            .collect())
    }

    /// The players who have typed a command after `since` and are present and alive, most recent first.
    pub async fn visitors_present(&mut self, since: Time, limit: i64) -> Result<Vec<PersonId>> {
        let ids = query_scalar!(
            r#"SELECT person AS "person!" FROM visits CROSS JOIN characters USING (person)
               WHERE at > ? AND is_listed AND present_since NOT NULL AND health > 0 ORDER BY at DESC, person DESC LIMIT ?"#,
            since.0,
            limit
        );
        let ids = ids.fetch_all(self.db()).await?;
        Ok(ids.into_iter().map(PersonId).collect())
    }
}

impl Store {
    pub async fn note_visit(&mut self, id: PersonId, at: Time) -> Result<()> {
        self.execute(query!(
            "INSERT OR REPLACE INTO visits VALUES (?, ?)",
            id.0,
            at.0
        ))
        .await
    }
}
