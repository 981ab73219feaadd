//! Detects that the open database has been deleted or replaced on disk, and makes a rescue copy.

use std::fs::{self, File, Metadata};
use std::io;
use std::os::unix::fs::{FileExt, MetadataExt};
use std::path::{Path, PathBuf};

use super::disk::{WAL_MARK, WAL_MARK_AT, beside};

/// A device and an inode.
type FileId = (u64, u64);

pub struct Watch {
    pub(super) path: PathBuf,
    /// Closing this file would drop SQLite's locks, so it must outlive the connection.
    pub(super) file: File,
    /// The ids of the database and of its write-ahead log.
    pub(super) ids: [FileId; 2],
    pub(super) is_displaced: bool,
    pub(super) is_rescued: bool,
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

    /// Whether `path` is missing or is a different file. Other errors, such as too many open files, prove nothing.
    pub(super) fn has_moved(path: &Path, id: FileId) -> bool {
        match fs::metadata(path) {
            Ok(file) => id_of(file) != id,
            Err(error) => error.kind() == io::ErrorKind::NotFound,
        }
    }

    pub(super) fn look(&mut self) -> bool {
        let [database, log] = self.ids;
        // Copying a backup over the file keeps the inode, but the header then says that there is no log.
        let mut mark = [0];
        let is_overwritten =
            self.file.read_at(&mut mark, WAL_MARK_AT).is_ok() && mark != [WAL_MARK];
        self.is_displaced |= is_overwritten
            || Self::has_moved(&self.path, database)
            || Self::has_moved(&beside(&self.path, "-wal"), log);
        self.is_displaced
    }

    /// Deletes our write-ahead log, which SQLite would otherwise apply to any database put at this path.
    pub(super) fn remove_log(&self) {
        let log = beside(&self.path, "-wal");
        if !Self::has_moved(&log, self.ids[1]) {
            fs::remove_file(log)
                .and(fs::remove_file(beside(&self.path, "-shm")))
                .ok();
        }
    }
}
