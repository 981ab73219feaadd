//! Mad Libs under way, and the stories that they became.

use sqlx::{query, query_scalar};

use super::{Result, Store};
use crate::chat::Channel;
use crate::game::Time;
use crate::game::madlib::Madlib;

impl Store {
    pub async fn madlib(&mut self, channel: &Channel) -> Result<Option<Madlib>> {
        let madlib = query_scalar!(
            "SELECT madlib FROM madlibs WHERE channel_key = ?",
            channel.key()
        );
        Ok(madlib
            .fetch_optional(&mut self.db)
            .await?
            .as_deref()
            .map(serde_json::from_str)
            .transpose()?)
    }

    /// `due` is when silence ends it.
    pub async fn save_madlib(
        &mut self,
        channel: &Channel,
        madlib: &Madlib,
        due: Time,
    ) -> Result<()> {
        self.note_deadline(Some(due));
        query!(
            "INSERT OR REPLACE INTO madlibs VALUES (?, ?, ?)",
            channel.key(),
            serde_json::to_string(madlib)?,
            due.0
        )
        .execute(self.write().await?)
        .await?;
        Ok(())
    }

    pub async fn end_madlib(&mut self, channel: &Channel) -> Result<()> {
        query!("DELETE FROM madlibs WHERE channel_key = ?", channel.key())
            .execute(self.write().await?)
            .await?;
        Ok(())
    }

    /// The folded names of the channels whose Mad Lib has been silent for too long.
    pub async fn madlibs_due(&mut self, now: Time) -> Result<Vec<String>> {
        Ok(
            query_scalar!("SELECT channel_key FROM madlibs WHERE due_at <= ?", now.0)
                .fetch_all(&mut self.db)
                .await?,
        )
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
        .execute(self.write().await?)
        .await?;
        Ok(())
    }
}
