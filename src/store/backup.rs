//! Makes consistent copies of a database, even while it is in use.

use std::path::{Path, PathBuf};
use std::{fs, io};

use chrono::NaiveDate;
use tempfile::TempPath;

use super::disk::{beside, refuse_stale_log};
use super::{OpenError, Reader};

const DRAFT: &str = ".draft";

impl Reader {
    /// Copies a database that this process does not have open to a new file.
    pub async fn back_up(database: &Path, target: &Path) -> Result<(), OpenError> {
        refuse_stale_log(database)?;
        Self::copy(database, target).await
    }

    async fn copy(database: &Path, target: &Path) -> Result<(), OpenError> {
        let mut source = Self::open(database).await?;
        // Copying rebuilds the file, so a copy of a damaged database could look sound while missing rows.
        source.verify().await?;
        source
            .draft_copy(target)
            .await?
            .persist_noclobber(target)
            .map_err(io::Error::from)?;
        source.close().await
    }

    /// Makes the day's backup beside the database, unless it exists, and then deletes all but the latest `keep`.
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
        Self::copy(database, &today).await?;
        let folder = stem.parent().unwrap_or(&stem);
        // The new backup must be on the disk before any old one is deleted.
        fs::File::open(folder)?.sync_all()?;
        let mut backups = Vec::new();
        for path in fs::read_dir(folder)?.flatten().map(|entry| entry.path()) {
            match path
                .to_string_lossy()
                .strip_prefix(&*stem.to_string_lossy())
            {
                // A draft is left over from a crash during an earlier backup.
                Some(ending) if ending.contains(DRAFT) => fs::remove_file(&path)?,
                // A backup dated in the future was made under a wrong clock, and must not push out the real ones.
                Some(ending) if ending.parse::<NaiveDate>().is_ok_and(|date| date <= day) => {
                    backups.push(path.clone())
                }
                _ => {}
            }
        }
        backups.sort();
        backups
            .iter()
            .rev()
            .skip(keep)
            .try_for_each(fs::remove_file)?;
        Ok(Some(today))
    }

    /// Copies a database that is in use to a file beside it, whose name has this ending.
    pub async fn back_up_beside(database: &Path, ending: &str) -> Result<PathBuf, OpenError> {
        let target = std::path::absolute(beside(database, ending))?;
        let mut source = Self::open(database).await?;
        source.verify().await?;
        source.replace_copy(&target).await?;
        source.close().await?;
        fs::File::open(target.parent().unwrap_or(&target))?.sync_all()?;
        Ok(target)
    }

    /// Copies the database over whatever is at `target`.
    pub(super) async fn replace_copy(&mut self, target: &Path) -> Result<(), OpenError> {
        Ok(self
            .draft_copy(target)
            .await?
            .persist(target)
            .map_err(io::Error::from)?)
    }

    /// Makes and verifies a copy under a temporary name beside `target`, so that a partial copy is never mistaken for a
    /// backup.
    async fn draft_copy(&mut self, target: &Path) -> Result<TempPath, OpenError> {
        let target = std::path::absolute(target)?;
        let draft = tempfile::NamedTempFile::with_prefix_in(
            draft_prefix(&target),
            target.parent().unwrap_or(&target),
        )?;
        sqlx::query("VACUUM INTO ?")
            .bind(draft.path().to_string_lossy())
            .execute(self.db())
            .await?;
        draft.as_file().sync_all()?;
        let mut copy = Self::open(draft.path()).await?;
        copy.verify().await?;
        copy.close().await?;
        Ok(draft.into_temp_path())
    }
}

/// The newest daily backup or rescue copy beside a database.
pub(super) fn latest_copy(database: &Path) -> Option<PathBuf> {
    let stem = glob::Pattern::escape(&database.to_string_lossy());
    let found = ["backup-????-??-??", "rescue-????-??-??T??????"]
        .map(|ending| glob::glob(&format!("{stem}.{ending}")));
    let date = |path: &PathBuf| Some(path.extension()?.to_str()?.split_once('-')?.1.to_owned());
    found
        .into_iter()
        .flatten()
        .flatten()
        .flatten()
        .max_by_key(date)
}

fn draft_prefix(target: &Path) -> PathBuf {
    beside(Path::new(target.file_name().unwrap_or_default()), DRAFT)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn daily_backups_are_made_once_and_the_last_seven_are_kept() {
        let folder = tempfile::tempdir().unwrap();
        let database = folder.path().join("world.db");
        let _running = crate::store::Store::open(&database).await.unwrap();
        fs::write(beside(&database, ".backup-mine"), "").unwrap();
        fs::write(beside(&database, ".backup-2026-09-30.draftAbc123"), "").unwrap();
        for day in (1..=10).map(|day| NaiveDate::from_ymd_opt(2026, 10, day).unwrap()) {
            Reader::inspect(
                &Reader::back_up_daily(&database, day, 7)
                    .await
                    .unwrap()
                    .unwrap(),
                async |_| Ok(()),
            )
            .await
            .unwrap();
            assert_eq!(
                Reader::back_up_daily(&database, day, 7).await.unwrap(),
                None
            );
        }
        let names = fs::read_dir(folder.path())
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let mut kept: Vec<_> = names
            .filter_map(|name| {
                Some(
                    name.strip_prefix("world.db.backup-")?
                        .replace("2026-10-", ""),
                )
            })
            .collect();
        kept.sort();
        assert_eq!(kept, ["04", "05", "06", "07", "08", "09", "10", "mine"]);
    }
}
