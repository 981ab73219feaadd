//! What has happened to each character: their journal, and together the world's chronicle.

use serde::Serialize;
use serde::de::DeserializeOwned;
use sqlx::{query, query_as};

use super::fault::Result;
use super::{Reader, Store};
use crate::game::{Level, PersonId, Time};

#[derive(Clone, Debug)]
pub struct Entry {
    /// Later entries have higher ids.
    pub id: i64,
    pub at: Time,
    /// The `kind` field of the JSON in `happening`.
    pub kind: String,
    happening: String,
    pub name: String,
    /// The victim of a kill or the friend in a tale, unless they are to be left out of lists.
    pub other: Option<String>,
    pub has_other_a_page: bool,
    pub missed: bool,
}

impl Entry {
    /// Decodes what happened, if it is a `T`. Each feature has its own type, tagged with `kind`.
    pub fn read<T: DeserializeOwned>(&self) -> Option<T> {
        serde_json::from_str(&self.happening).ok()
    }
}

impl Reader {
    /// Everything kept about one character, latest first.
    pub async fn journal(&mut self, id: PersonId) -> Result<Vec<Entry>> {
        let rows = query_as!(
            Entry,
            r#"SELECT id AS "id!", at, kind AS "kind!: String", happening, name, other AS "other?",
                      has_other_a_page AS "has_other_a_page!: bool", missed AS "missed: bool"
               FROM entries WHERE person = ? ORDER BY id DESC"#,
            id.0
        );
        Ok(rows.fetch_all(self.db()).await?)
    }

    /// A character's unread entries of one kind, oldest first.
    pub async fn missed_entries(
        &mut self,
        id: PersonId,
        kind: &str,
        limit: i64,
    ) -> Result<Vec<Entry>> {
        let rows = query_as!(
            Entry,
            r#"SELECT id AS "id!", at, kind AS "kind!: String", happening, name, other AS "other?",
                      has_other_a_page AS "has_other_a_page!: bool", missed AS "missed: bool"
               FROM entries WHERE person = ? AND kind = ? AND missed ORDER BY id LIMIT ?"#,
            id.0,
            kind,
            limit
        );
        Ok(rows.fetch_all(self.db()).await?)
    }

    /// The latest entries before the one with id `before`, for all characters that may be shown.
    /// Of trainings, only those that reached a multiple of `level_step` are included.
    pub async fn chronicle(
        &mut self,
        before: i64,
        limit: i64,
        level_step: i64,
    ) -> Result<Vec<Entry>> {
        let rows = query_as!(
            Entry,
            r#"SELECT id AS "id!", at, kind AS "kind!: String", happening, name, other AS "other?",
                      has_other_a_page AS "has_other_a_page!: bool", missed AS "missed: bool"
               FROM entries WHERE is_shown AND id < ? AND (kind <> 'trained' OR (happening ->> 'level') % ? = 0)
               ORDER BY id DESC LIMIT ?"#,
            before,
            level_step,
            limit
        );
        Ok(rows.fetch_all(self.db()).await?)
    }

    /// When a crowd does one deed together, as at the fall of a boss, only the first of them is included.
    pub async fn notable_chronicle(&mut self, limit: i64) -> Result<Vec<Entry>> {
        let rows = query_as!(
            Entry,
            r#"SELECT id AS "id!", at, kind AS "kind!: String", happening, name, other AS "other?",
                      has_other_a_page AS "has_other_a_page!: bool", missed AS "missed: bool"
               FROM entries WHERE is_shown AND is_notable AND NOT (kind = 'deed' AND EXISTS (
                   SELECT 1 FROM (
                       SELECT happening, at FROM chronicle earlier WHERE earlier.is_notable AND earlier.id < entries.id ORDER BY earlier.id DESC LIMIT 8
                   ) near WHERE near.happening = entries.happening AND entries.at - near.at < 60000
               )) ORDER BY id DESC LIMIT ?"#,
            limit
        );
        Ok(rows.fetch_all(self.db()).await?)
    }

    pub async fn all_entries(&mut self) -> Result<Vec<Entry>> {
        let rows = query_as!(
            Entry,
            r#"SELECT id AS "id!", at, kind AS "kind!: String", happening, name, other AS "other?",
                      has_other_a_page AS "has_other_a_page!: bool", missed AS "missed: bool"
               FROM entries"#
        );
        Ok(rows.fetch_all(self.db()).await?)
    }
}

impl Store {
    /// Adds a journal entry. `missed` means that the person was away when it happened.
    pub async fn add_entry(
        &mut self,
        id: PersonId,
        at: Time,
        happening: &impl Serialize,
        missed: bool,
    ) -> Result<()> {
        self.execute(query!(
            "INSERT INTO chronicle (person, at, happening, missed) VALUES (?, ?, ?, ?)",
            id.0,
            at.0,
            serde_json::to_string(happening)?,
            missed
        ))
        .await
    }

    pub async fn note_level(&mut self, id: PersonId, level: Level, at: Time) -> Result<()> {
        self.execute(query!(
            "INSERT OR REPLACE INTO levels VALUES (?, ?, ?)",
            id.0,
            level.get(),
            at.0
        ))
        .await
    }

    /// Marks a character's entries as read, up to and including entry `last`. With a `kind`, it marks only that kind.
    pub async fn mark_read(&mut self, id: PersonId, kind: Option<&str>, last: i64) -> Result<()> {
        self.execute(query!(
            "UPDATE chronicle SET missed = 0 WHERE person = ?1 AND missed AND (?2 IS NULL OR kind = ?2) AND id <= ?3",
            id.0,
            kind,
            last
        )).await
    }

    /// Deletes a character's entries of these kinds at one moment.
    pub async fn remove_entries(&mut self, id: PersonId, at: Time, kinds: &[&str]) -> Result<()> {
        self.execute(query!("DELETE FROM chronicle WHERE person = ? AND at = ? AND kind IN (SELECT value FROM json_each(?))", id.0, at.0, serde_json::to_string(kinds)?)).await
    }
}
