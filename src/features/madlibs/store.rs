//! Mad Libs under way, and the stories that they became.

use serde::{Deserialize, Serialize};
use sqlx::{query, query_as, query_scalar};

use super::rules::Madlib;
use crate::chat::Room;
use crate::game::{Filter, PersonId, Time};
use crate::store::{Reader, Result, Store, decode, skip_damaged, undecodable};

/// A story as a channel filled it in.
pub struct FinishedStory<'a> {
    pub title: &'a str,
    pub text: String,
    pub authors: Vec<PersonId>,
    pub is_public: bool,
}

pub struct ToldStory {
    pub id: i64,
    pub at: i64,
    pub title: String,
    pub text: String,
}

/// A timer's JSON is its key in the database, so keep the serialized names.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MadlibTimer {
    /// The story in the room with this key has had no answer for too long.
    #[serde(rename = "madlib")]
    Silence(String),
}

impl Reader {
    /// The Mad Lib under way in a room. A row that cannot be decoded counts as none.
    pub async fn madlib(&mut self, room: &Room) -> Result<Option<Madlib>> {
        let madlib = query_scalar!(
            "SELECT madlib FROM madlibs WHERE channel_key = ?",
            room.key()
        )
        .fetch_optional(self.db())
        .await?;
        madlib.map_or(Ok(None), |json| {
            skip_damaged(decode(
                &json,
                format_args!("the Mad Lib of {}", room.name()),
            ))
        })
    }

    /// The keys of the rooms that have a Mad Lib under way.
    pub async fn madlib_rooms(&mut self) -> Result<Vec<String>> {
        Ok(query_scalar!("SELECT channel_key FROM madlibs")
            .fetch_all(self.db())
            .await?)
    }

    pub async fn published_title(&mut self, id: i64) -> Result<Option<String>> {
        let title = query_scalar!(
            "SELECT title FROM told_stories WHERE id = ? AND is_public",
            id
        );
        Ok(title.fetch_optional(self.db()).await?)
    }

    /// The ids of the stories that the filter matches. Slow, since it reads every story.
    pub async fn stories_caught_by(&mut self, filter: &Filter) -> Result<Vec<i64>> {
        let stories = query!("SELECT id, text FROM told_stories")
            .fetch_all(self.db())
            .await?;
        Ok(stories
            .iter()
            .filter(|story| filter.catches(&story.text))
            .map(|story| story.id)
            .collect())
    }

    pub async fn told_story(&mut self, id: i64) -> Result<Option<ToldStory>> {
        let told = query_as!(
            ToldStory,
            "SELECT id, at, title, text FROM told_stories WHERE id = ? AND is_public AND NOT is_withheld",
            id
        );
        Ok(told.fetch_optional(self.db()).await?)
    }

    pub async fn count_stories(&mut self) -> Result<i64> {
        Ok(
            query_scalar!("SELECT count(*) FROM told_stories WHERE is_public AND NOT is_withheld")
                .fetch_one(self.db())
                .await?,
        )
    }

    /// The published stories, latest first.
    pub async fn told_stories(&mut self, offset: i64, limit: i64) -> Result<Vec<ToldStory>> {
        let told = query_as!(
            ToldStory,
            "SELECT id, at, title, text FROM told_stories WHERE is_public AND NOT is_withheld ORDER BY id DESC LIMIT ? OFFSET ?",
            limit,
            offset
        );
        Ok(told.fetch_all(self.db()).await?)
    }

    pub async fn damaged_madlibs(&mut self) -> Result<Vec<String>> {
        let rows = query!(
            r#"SELECT 'the Mad Lib of ' || channel_key AS "what!: String", CAST(madlib AS BLOB) AS "json!: Vec<u8>" FROM madlibs"#
        );
        let rows = rows.fetch_all(self.db()).await?;
        Ok(undecodable::<Madlib>(
            rows.into_iter().map(|row| (row.what, row.json)),
        ))
    }
}

impl Store {
    /// Saves a Mad Lib, and sets it to time out at `due`.
    pub async fn save_madlib(&mut self, room: &Room, madlib: &Madlib, due: Time) -> Result<()> {
        self.set_timer(&MadlibTimer::Silence(room.key()), Some(due))
            .await?;
        self.execute(query!(
            "INSERT OR REPLACE INTO madlibs VALUES (?, ?)",
            room.key(),
            serde_json::to_string(madlib)?
        ))
        .await
    }

    /// Deletes a room's Mad Lib and its timer. `room_key` comes from [`Room::key`].
    pub async fn end_madlib(&mut self, room_key: &str) -> Result<()> {
        self.execute(query!(
            "DELETE FROM madlibs WHERE channel_key = ?",
            room_key
        ))
        .await?;
        self.set_timer(&MadlibTimer::Silence(room_key.into()), None)
            .await?;
        Ok(())
    }

    pub async fn keep_story(
        &mut self,
        story: &FinishedStory<'_>,
        filter: &Filter,
        now: Time,
    ) -> Result<()> {
        let added = query!(
            "INSERT INTO told_stories (at, title, text, is_public, is_withheld) VALUES (?, ?, ?, ?, ?)",
            now.0,
            story.title,
            story.text,
            story.is_public,
            filter.catches(&story.text)
        );
        let id = added
            .execute(self.writer().await?)
            .await?
            .last_insert_rowid();
        self.execute(query!(
            "INSERT OR IGNORE INTO story_authors SELECT ?, value FROM json_each(?)",
            id,
            serde_json::to_string(&story.authors)?
        ))
        .await
    }

    /// Hides exactly these stories from the site, and unhides any others that the filter had hidden.
    pub async fn withhold_stories(&mut self, ids: &[i64]) -> Result<()> {
        self.execute(query!(
            "UPDATE told_stories SET is_withheld = NOT is_withheld
             WHERE is_withheld <> (id IN (SELECT value FROM json_each(?)))",
            serde_json::to_string(ids)?
        ))
        .await
    }

    pub async fn unpublish(&mut self, id: i64) -> Result<()> {
        self.execute(query!(
            "UPDATE told_stories SET is_public = 0 WHERE id = ?",
            id
        ))
        .await
    }

    pub async fn erase_stories_by(&mut self, id: PersonId) -> Result<()> {
        self.execute(query!("DELETE FROM told_stories WHERE id IN (SELECT story FROM story_authors WHERE person = ?)", id.0)).await
    }

    pub async fn merge_authors(&mut self, from: PersonId, into: PersonId) -> Result<()> {
        self.execute(query!(
            "UPDATE OR IGNORE story_authors SET person = ? WHERE person = ?",
            into.0,
            from.0
        ))
        .await?;
        self.execute(query!("DELETE FROM story_authors WHERE person = ?", from.0))
            .await
    }
}
