//! Mad Libs under way, and the stories that they became.

use sqlx::{query, query_scalar};

use super::fault::{Result, decode, skip_damaged};
use super::{Reader, Store};
use crate::chat::Room;
use crate::game::madlib::Madlib;
use crate::game::{Time, Timer};

impl Reader {
    /// One that cannot be decoded counts as none.
    pub async fn madlib(&mut self, room: &Room) -> Result<Option<Madlib>> {
        let madlib = query_scalar!(
            "SELECT madlib FROM madlibs WHERE channel_key = ?",
            room.key()
        )
        .fetch_optional(self.batch.read().await?)
        .await?;
        madlib.map_or(Ok(None), |json| {
            skip_damaged(decode(
                &json,
                format_args!("the Mad Lib of {}", room.name()),
            ))
        })
    }
}

impl Store {
    /// `due` is when silence ends it.
    pub async fn save_madlib(&mut self, room: &Room, madlib: &Madlib, due: Time) -> Result<()> {
        self.set_timer(&Timer::Madlib(room.key()), Some(due));
        query!(
            "INSERT OR REPLACE INTO madlibs VALUES (?, ?)",
            room.key(),
            serde_json::to_string(madlib)?
        )
        .execute(self.batch.write().await?)
        .await?;
        Ok(())
    }

    /// `room_key` is that of [`Room::key`].
    pub async fn end_madlib(&mut self, room_key: &str) -> Result<()> {
        query!("DELETE FROM madlibs WHERE channel_key = ?", room_key)
            .execute(self.batch.write().await?)
            .await?;
        self.set_timer(&Timer::Madlib(room_key.into()), None);
        Ok(())
    }

    pub async fn keep_story(
        &mut self,
        title: &str,
        lines: &[String],
        is_public: bool,
        now: Time,
    ) -> Result<()> {
        query!(
            "INSERT INTO told_stories VALUES (NULL, ?, ?, ?, ?)",
            now.0,
            title,
            lines.join("\n"),
            is_public
        )
        .execute(self.batch.write().await?)
        .await?;
        Ok(())
    }
}
