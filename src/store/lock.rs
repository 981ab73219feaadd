//! The lock file, which keeps a second bot out and remembers when the database was last known to be sound.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use super::OpenError;
use super::disk::{beside, open_or_create};

/// Held until it is dropped, or the process ends.
pub struct Lock {
    file: File,
    database: PathBuf,
}

impl Lock {
    pub fn path(database: &Path) -> PathBuf {
        beside(database, ".lock")
    }

    pub fn take(database: &Path) -> Result<Self, OpenError> {
        let file = open_or_create(&Self::path(database))?;
        match file.try_lock() {
            Ok(()) => Ok(Self {
                file,
                database: database.into(),
            }),
            Err(TryLockError::WouldBlock) => Err(OpenError::InUse),
            Err(TryLockError::Error(error)) => Err(error.into()),
        }
    }

    /// Whether the database's size and date are unchanged since it was last stamped as sound.
    /// If so, startup skips the integrity check, which takes time in proportion to the size.
    pub fn is_stamped(&mut self) -> io::Result<bool> {
        let mut stamp = Vec::new();
        self.file.read_to_end(&mut stamp)?;
        Ok(stamp == self.fingerprint()?.as_bytes())
    }

    /// Marks the database as unchecked, until a full check stamps it again.
    pub fn erase_stamp(&mut self) -> io::Result<()> {
        self.file.set_len(0)?;
        self.file.rewind()
    }

    pub fn stamp(&mut self) -> io::Result<()> {
        self.file.write_all(self.fingerprint()?.as_bytes())
    }

    fn fingerprint(&self) -> io::Result<String> {
        let file = fs::metadata(&self.database)?;
        Ok(format!("{} {:?}\n", file.len(), file.modified()?))
    }
}
