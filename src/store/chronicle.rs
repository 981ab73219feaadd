//! What has happened to each character: their journal, and together the world's chronicle.

use sqlx::{query, query_as};

use super::fault::{Result, decode, skip_damaged};
use super::{Reader, Store};
use crate::game::{Happening, Level, PersonId, Time};

#[derive(Clone, Debug)]
pub struct Entry {
    /// Later entries have higher ones.
    pub id: i64,
    pub at: Time,
    pub happening: Happening,
    pub name: String,
    /// The victim of a kill, unless they are to be left out of lists.
    pub other: Option<String>,
    pub has_other_a_page: bool,
    pub missed: bool,
}

struct Row {
    id: i64,
    at: i64,
    happening: String,
    name: String,
    other: Option<String>,
    has_other_a_page: bool,
    missed: bool,
}

/// Passes over those that cannot be decoded.
fn entries(rows: Vec<Row>) -> Result<Vec<Entry>> {
    let mut entries = Vec::new();
    for row in rows {
        let decoded = decode(
            &row.happening,
            format_args!("an entry in the journal of {}", row.name),
        );
        if let Some(happening) = skip_damaged(decoded)? {
            entries.push(Entry {
                id: row.id,
                at: Time(row.at),
                happening,
                name: row.name,
                other: row.other,
                has_other_a_page: row.has_other_a_page,
                missed: row.missed,
            });
        }
    }
    Ok(entries)
}

impl Reader {
    /// Everything kept about one character, latest first.
    pub async fn journal(&mut self, id: PersonId) -> Result<Vec<Entry>> {
        let rows = query_as!(
            Row,
            r#"SELECT id AS "id!", at, happening, name, other AS "other?",
                      has_other_a_page AS "has_other_a_page!: bool", missed AS "missed: bool"
               FROM entries WHERE person = ? ORDER BY id DESC"#,
            id.0
        );
        entries(rows.fetch_all(self.db()).await?)
    }

    /// The latest happenings before the entry with this id, of everyone who may be shown.
    pub async fn chronicle(&mut self, before: i64, limit: i64) -> Result<Vec<Entry>> {
        let rows = query_as!(
            Row,
            r#"SELECT id AS "id!", at, happening, name, other AS "other?",
                      has_other_a_page AS "has_other_a_page!: bool", missed AS "missed: bool"
               FROM entries WHERE is_shown AND id < ? ORDER BY id DESC LIMIT ?"#,
            before,
            limit
        );
        entries(rows.fetch_all(self.db()).await?)
    }

    pub async fn notable_chronicle(&mut self, limit: i64) -> Result<Vec<Entry>> {
        let rows = query_as!(
            Row,
            r#"SELECT id AS "id!", at, happening, name, other AS "other?",
                      has_other_a_page AS "has_other_a_page!: bool", missed AS "missed: bool"
               FROM entries WHERE is_shown AND is_notable ORDER BY id DESC LIMIT ?"#,
            limit
        );
        entries(rows.fetch_all(self.db()).await?)
    }
}

impl Store {
    /// `missed` says that the person was away.
    pub async fn add_entry(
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
        .execute(self.writer().await?)
        .await?;
        Ok(())
    }

    pub async fn note_level(&mut self, id: PersonId, level: Level, at: Time) -> Result<()> {
        query!(
            "INSERT OR REPLACE INTO levels VALUES (?, ?, ?)",
            id.0,
            level.get(),
            at.0
        )
        .execute(self.writer().await?)
        .await?;
        Ok(())
    }

    pub async fn mark_journal_read(&mut self, id: PersonId) -> Result<()> {
        query!(
            "UPDATE chronicle SET missed = 0 WHERE person = ? AND missed",
            id.0
        )
        .execute(self.writer().await?)
        .await?;
        Ok(())
    }
}
