//! What has happened to each character: their journal, and together the world's chronicle.

use sqlx::{query, query_as};

use super::{Result, Store};
use crate::game::{Happening, PersonId, Time};

#[derive(Clone, Debug)]
pub struct Entry {
    pub at: Time,
    pub happening: Happening,
    pub name: String,
    /// The victim of a kill, unless they are to be left out of lists.
    pub other: Option<String>,
    pub missed: bool,
}

struct Row {
    at: i64,
    happening: String,
    name: String,
    other: Option<String>,
    missed: bool,
}

impl Row {
    fn into_entry(self) -> Result<Entry> {
        let Self {
            at,
            happening,
            name,
            other,
            missed,
        } = self;
        Ok(Entry {
            at: Time(at),
            happening: serde_json::from_str(&happening)?,
            name,
            other,
            missed,
        })
    }
}

impl Store {
    pub async fn record(
        &mut self,
        id: PersonId,
        at: Time,
        happening: &Happening,
        missed: bool,
    ) -> Result<()> {
        query!(
            "INSERT INTO chronicle (person, at, happening, missed) VALUES (?, ?, ?, ?)",
            id.0,
            at.0,
            serde_json::to_string(happening)?,
            missed
        )
        .execute(self.write().await?)
        .await?;
        if let Happening::Trained { level, .. } = happening {
            self.record_level(id, *level, at).await?;
        }
        Ok(())
    }

    pub async fn record_level(&mut self, id: PersonId, level: i64, at: Time) -> Result<()> {
        query!(
            "INSERT OR REPLACE INTO levels VALUES (?, ?, ?)",
            id.0,
            level,
            at.0
        )
        .execute(self.write().await?)
        .await?;
        Ok(())
    }

    /// Everything kept about one character, latest first.
    pub async fn journal(&mut self, id: PersonId) -> Result<Vec<Entry>> {
        let rows = query_as!(
            Row,
            r#"SELECT at, happening, hero.name, other.name AS "other?", missed AS "missed: bool"
               FROM chronicle JOIN people hero ON hero.id = person
               LEFT JOIN people other
                   ON other.id = happening ->> 'victim' AND other.has_played AND NOT other.opted_out
               WHERE person = ? ORDER BY chronicle.id DESC"#,
            id.0
        );
        rows.fetch_all(&mut self.db)
            .await?
            .into_iter()
            .map(Row::into_entry)
            .collect()
    }

    /// The latest happenings of everyone who may be shown.
    pub async fn chronicle(&mut self, limit: i64) -> Result<Vec<Entry>> {
        let rows = query_as!(
            Row,
            r#"SELECT at, happening, hero.name, other.name AS "other?", missed AS "missed: bool"
               FROM chronicle CROSS JOIN people hero ON hero.id = person
               LEFT JOIN people other
                   ON other.id = happening ->> 'victim' AND other.has_played AND NOT other.opted_out
               WHERE hero.has_played AND NOT hero.opted_out ORDER BY chronicle.id DESC LIMIT ?"#,
            limit
        );
        rows.fetch_all(&mut self.db)
            .await?
            .into_iter()
            .map(Row::into_entry)
            .collect()
    }

    pub async fn mark_journal_read(&mut self, id: PersonId) -> Result<()> {
        query!(
            "UPDATE chronicle SET missed = 0 WHERE person = ? AND missed",
            id.0
        )
        .execute(self.write().await?)
        .await?;
        Ok(())
    }
}
