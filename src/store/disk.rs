//! The database as a file, before SQLite has it open.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::{FileExt, MetadataExt, OpenOptionsExt, fchown};
use std::path::{Path, PathBuf};

use rustix::fs::{Access, access};
use rustix::process::geteuid;

use super::open_error::OpenError;

/// A byte of the header says whether a database has a write-ahead log.
/// See <https://sqlite.org/fileformat2.html#file_format_version_numbers>.
pub(super) const WAL_MARK_AT: u64 = 18;

pub(super) const WAL_MARK: u8 = 2;

pub(super) fn is_writable(path: &Path) -> bool {
    access(path, Access::WRITE_OK).is_ok()
}

pub(super) fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Opens a file for reading and writing. A new file is private, since the database holds addresses and password hashes.
/// If root creates it, it is given to the owner of its folder, who is the user that will run the service.
pub(super) fn open_or_create(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    options.read(true).write(true).mode(0o600);
    let file = match options.clone().create_new(true).open(path) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
            return options.create(true).open(path);
        }
        created => created?,
    };
    if geteuid().is_root() {
        let path = std::path::absolute(path)?;
        let folder = fs::metadata(path.parent().unwrap_or(&path))?;
        fchown(&file, Some(folder.uid()), Some(folder.gid()))?;
    }
    Ok(file)
}

/// Whether the header says that the file has no write-ahead log, which is true of a backup and never of a live
/// database.
pub(super) fn is_backup(file: &File) -> bool {
    let mut mark = [0];
    file.read_at(&mut mark, WAL_MARK_AT).is_ok() && mark == [1]
}

/// Refuses a restored backup with an old log beside it, since SQLite would apply that log.
///
/// Closing a file drops the process's locks on it, so call this only before SQLite has it open.
pub(super) fn refuse_stale_log(path: &Path) -> Result<(), OpenError> {
    let has_log = fs::metadata(beside(path, "-wal")).is_ok_and(|log| log.len() > 0);
    if is_backup(&File::open(path)?) && has_log {
        Err(OpenError::StaleLog)
    } else {
        Ok(())
    }
}
