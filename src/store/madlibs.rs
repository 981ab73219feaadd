//! Mad Libs under way, and the stories that they became.

use sqlx::{query, query_scalar};

use super::fault::{Result, decode, skip_damaged};
use super::{Reader, Store};
use crate::chat::Room;
use crate::game::madlib::Madlib;
use crate::game::{Filter, PersonId, Time, Timer};

/// A story as a channel filled it in.
pub struct Telling<'a> {
    pub title: &'a str,
    pub text: String,
    pub authors: Vec<PersonId>,
    pub is_public: bool,
}

impl Reader {
    /// One that cannot be decoded counts as none.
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

    /// The keys of the rooms that have one under way.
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

    /// It reads every story.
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
}

impl Store {
    /// `due` is when silence ends it.
    pub async fn save_madlib(&mut self, room: &Room, madlib: &Madlib, due: Time) -> Result<()> {
        self.set_timer(&Timer::Madlib(room.key()), Some(due))
            .await?;
        query!(
            "INSERT OR REPLACE INTO madlibs VALUES (?, ?)",
            room.key(),
            serde_json::to_string(madlib)?
        )
        .execute(self.writer().await?)
        .await?;
        Ok(())
    }

    /// `room_key` is that of [`Room::key`].
    pub async fn end_madlib(&mut self, room_key: &str) -> Result<()> {
        query!("DELETE FROM madlibs WHERE channel_key = ?", room_key)
            .execute(self.writer().await?)
            .await?;
        self.set_timer(&Timer::Madlib(room_key.into()), None)
            .await?;
        Ok(())
    }

    pub async fn keep_story(
        &mut self,
        story: &Telling<'_>,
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
        query!(
            "INSERT OR IGNORE INTO story_authors SELECT ?, value FROM json_each(?)",
            id,
            serde_json::to_string(&story.authors)?
        )
        .execute(self.writer().await?)
        .await?;
        Ok(())
    }

    /// Withholds these stories from the site, and no others.
    pub async fn withhold_stories(&mut self, ids: &[i64]) -> Result<()> {
        query!(
            "UPDATE told_stories SET is_withheld = NOT is_withheld
             WHERE is_withheld <> (id IN (SELECT value FROM json_each(?)))",
            serde_json::to_string(ids)?
        )
        .execute(self.writer().await?)
        .await?;
        Ok(())
    }

    pub async fn unpublish(&mut self, id: i64) -> Result<()> {
        query!("UPDATE told_stories SET is_public = 0 WHERE id = ?", id)
            .execute(self.writer().await?)
            .await?;
        Ok(())
    }
}
