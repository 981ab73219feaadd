//! Saves a copy of a database that has been deleted or replaced under the running bot.

use std::fs;
use std::path::Path;

use super::Store;
use super::disk::beside;
use super::open_error::OpenError;
use crate::game::Time;

impl Store {
    /// Returns whether the file has been deleted or replaced.
    /// If so, makes a rescue copy and refuses all later writes, which would be lost. Call it between batches.
    pub async fn rescue_if_displaced(&mut self, now: Time) -> bool {
        let Some(watch) = &mut self.watch else {
            return false;
        };
        if !watch.look() || watch.is_rescued {
            return watch.is_displaced;
        }
        let path = watch.path.clone();
        let copy = beside(
            &path,
            &now.date().format(".rescue-%Y-%m-%dT%H%M%S").to_string(),
        );
        let outcome = match self.rescue(&copy).await {
            Ok(()) => {
                self.watch.iter_mut().for_each(|watch| {
                    watch.is_rescued = true;
                    watch.remove_log();
                });
                format!(
                    "The whole game is in {}: stop the bot, and restore that",
                    copy.display()
                )
            }
            Err(error) => format!(
                "A rescue copy failed, and will be tried again for as long as the bot runs: {error}"
            ),
        };
        tracing::error!(
            "{} has been deleted or replaced, so nothing more can be saved. {outcome}",
            path.display()
        );
        true
    }

    async fn rescue(&mut self, copy: &Path) -> Result<(), OpenError> {
        sqlx::query("PRAGMA query_only = OFF")
            .execute(self.db())
            .await?;
        let copied = match copy.parent().map(fs::create_dir_all) {
            Some(Err(error)) => Err(error.into()),
            _ => self.replace_copy(copy).await,
        };
        sqlx::query("PRAGMA query_only = ON")
            .execute(self.db())
            .await?;
        copied
    }
}
