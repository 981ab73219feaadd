//! Notices that the open database is no longer the file at its path, and saves what it holds.

use std::fs::{self, File, Metadata};
use std::io;
use std::os::unix::fs::{FileExt, MetadataExt};
use std::path::{Path, PathBuf};

use super::open::{WAL_MARK, WAL_MARK_AT, beside};
use super::{OpenError, Store};
use crate::game::Time;

/// A device and an inode.
type FileId = (u64, u64);

pub struct Watch {
    path: PathBuf,
    /// Closing it would drop SQLite's locks, so it must outlive the connection.
    file: File,
    /// Of the database and of its log.
    ids: [FileId; 2],
    is_displaced: bool,
    is_rescued: bool,
}

fn id_of(file: Metadata) -> FileId {
    (file.dev(), file.ino())
}

impl Watch {
    /// Call once SQLite has the file open.
    pub fn new(path: &Path, file: File) -> io::Result<Self> {
        Ok(Self {
            ids: [
                id_of(file.metadata()?),
                id_of(fs::metadata(beside(path, "-wal"))?),
            ],
            path: path.into(),
            file,
            is_displaced: false,
            is_rescued: false,
        })
    }

    /// An error such as too many open files says nothing about where a file is.
    fn has_moved(path: &Path, id: FileId) -> bool {
        match fs::metadata(path) {
            Ok(file) => id_of(file) != id,
            Err(error) => error.kind() == io::ErrorKind::NotFound,
        }
    }

    fn look(&mut self) -> bool {
        let [database, log] = self.ids;
        // A backup that is copied over the file keeps its inode, but says that it has no log.
        let mut mark = [0];
        let is_overwritten =
            self.file.read_at(&mut mark, WAL_MARK_AT).is_ok() && mark != [WAL_MARK];
        self.is_displaced |= is_overwritten
            || Self::has_moved(&self.path, database)
            || Self::has_moved(&beside(&self.path, "-wal"), log);
        self.is_displaced
    }

    /// SQLite would apply our log to whatever database is put in this one's place.
    fn remove_log(&self) {
        let log = beside(&self.path, "-wal");
        if !Self::has_moved(&log, self.ids[1]) {
            fs::remove_file(log)
                .and(fs::remove_file(beside(&self.path, "-shm")))
                .ok();
        }
    }
}

impl Store {
    /// Says whether the file has been deleted or replaced. If so, it makes a copy of what is open, and refuses every
    /// later change, which would go nowhere. Call it between batches.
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
