//! Consistent copies of a database, which may be in use meanwhile.

use std::path::{Path, PathBuf};
use std::{fs, io};

use chrono::NaiveDate;
use sqlx::Connection;
use tempfile::TempPath;

use super::open::beside;
use super::{OpenError, Store};

impl Store {
    /// Copies a database to a new file.
    pub async fn back_up(database: &Path, target: &Path) -> Result<(), OpenError> {
        let mut source = Self::read_only(database).await?;
        source.draft_copy(target).await?.persist_noclobber(target).map_err(io::Error::from)?;
        Ok(source.db.close().await?)
    }

    /// Makes the day's backup beside the database, unless it is there, and then drops all but the latest `keep`.
    pub async fn back_up_daily(
        database: &Path,
        day: NaiveDate,
        keep: usize,
    ) -> Result<Option<PathBuf>, OpenError> {
        let stem = std::path::absolute(beside(database, ".backup-"))?;
        let today = beside(&stem, &day.to_string());
        if today.exists() {
            return Ok(None);
        }
        Self::back_up(database, &today).await?;
        let is_backup = |path: &PathBuf| {
            let date =
                path.to_string_lossy().strip_prefix(&*stem.to_string_lossy()).map(str::parse::<NaiveDate>);
            // One dated later was made under a wrong clock, and must not push out the real ones.
            date.is_some_and(|date| date.is_ok_and(|date| date <= day))
        };
        let folder = fs::read_dir(stem.parent().unwrap_or(&stem))?;
        let mut backups: Vec<_> = folder.flatten().map(|entry| entry.path()).filter(is_backup).collect();
        backups.sort();
        backups.iter().rev().skip(keep).try_for_each(fs::remove_file)?;
        Ok(Some(today))
    }

    /// Copies the database over whatever is at `target`.
    pub(super) async fn replace_copy(&mut self, target: &Path) -> Result<(), OpenError> {
        Ok(self.draft_copy(target).await?.persist(target).map_err(io::Error::from)?)
    }

    /// A checked copy under a temporary name beside `target`, so that a partial one never passes for a backup.
    async fn draft_copy(&mut self, target: &Path) -> Result<TempPath, OpenError> {
        let target = std::path::absolute(target)?;
        let draft = tempfile::NamedTempFile::new_in(target.parent().unwrap_or(&target))?;
        sqlx::query("VACUUM INTO ?").bind(draft.path().to_string_lossy()).execute(&mut self.db).await?;
        draft.as_file().sync_all()?;
        let mut copy = Self::read_only(draft.path()).await?;
        copy.verify().await?;
        copy.db.close().await?;
        Ok(draft.into_temp_path())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn daily_backups_are_made_once_and_the_last_seven_are_kept() {
        let folder = tempfile::tempdir().unwrap();
        let database = folder.path().join("world.db");
        let _running = Store::open(&database).await.unwrap();
        fs::write(beside(&database, ".backup-mine"), "").unwrap();
        for day in (1..=10).map(|day| NaiveDate::from_ymd_opt(2026, 10, day).unwrap()) {
            Store::inspect(&Store::back_up_daily(&database, day, 7).await.unwrap().unwrap()).await.unwrap();
            assert_eq!(Store::back_up_daily(&database, day, 7).await.unwrap(), None);
        }
        let names = fs::read_dir(folder.path())
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let mut kept: Vec<_> = names
            .filter_map(|name| Some(name.strip_prefix("world.db.backup-")?.replace("2026-10-", "")))
            .collect();
        kept.sort();
        assert_eq!(kept, ["04", "05", "06", "07", "08", "09", "10", "mine"]);
    }
}
