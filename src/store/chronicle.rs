//! What has happened to each character: their journal, and together the world's chronicle.

use serde_json::json;
use sqlx::{query, query_as};

use super::fault::{Result, decode, skip_damaged};
use super::{Reader, Store};
use crate::game::{Happening, Level, PersonId, Time};

const ADD_ENTRIES: &str = "
    INSERT INTO chronicle (person, at, happening, missed)
    SELECT value ->> 'person', value ->> 'at', value ->> 'happening', value ->> 'missed' FROM jsonb_each(?)";
const NOTE_LEVELS: &str = "
    INSERT OR REPLACE INTO levels SELECT value ->> 'person', value ->> 'level', value ->> 'at' FROM jsonb_each(?)";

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

/// Passes over those that cannot be decoded.
fn entries(rows: Vec<Row>) -> Result<Vec<Entry>> {
    let mut entries = Vec::new();
    for Row {
        at,
        happening,
        name,
        other,
        missed,
    } in rows
    {
        let decoded = decode(
            &happening,
            format_args!("an entry in the journal of {name}"),
        );
        if let Some(happening) = skip_damaged(decoded)? {
            entries.push(Entry {
                at: Time(at),
                happening,
                name,
                other,
                missed,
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
            r#"SELECT at, happening, hero.name, other.name AS "other?", missed AS "missed: bool"
               FROM chronicle JOIN people hero ON hero.id = person
               LEFT JOIN people other
                   ON other.id = happening ->> 'victim' AND other.has_played AND NOT other.opted_out
               WHERE person = ? ORDER BY chronicle.id DESC"#,
            id.0
        );
        entries(rows.fetch_all(self.batch.read().await?).await?)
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
        entries(rows.fetch_all(self.batch.read().await?).await?)
    }
}

impl Store {
    /// `missed` says that the person was away.
    pub fn add_entry(&mut self, id: PersonId, at: Time, happening: &Happening, missed: bool) {
        let row = json!({ "person": id, "at": at, "happening": happening, "missed": missed });
        self.batch.defer(ADD_ENTRIES, row);
    }

    pub fn note_level(&mut self, id: PersonId, level: Level, at: Time) {
        self.batch.defer(
            NOTE_LEVELS,
            json!({ "person": id, "level": level, "at": at }),
        );
    }

    pub async fn mark_journal_read(&mut self, id: PersonId) -> Result<()> {
        query!(
            "UPDATE chronicle SET missed = 0 WHERE person = ? AND missed",
            id.0
        )
        .execute(self.batch.write().await?)
        .await?;
        Ok(())
    }
}
