//! Why a database cannot be used.

use std::io;
use std::path::PathBuf;

use sqlx::migrate::MigrateError;

use super::fault::{Fault, primary_code};

pub(super) const SQLITE_CORRUPT: i32 = 11;

pub(super) const SQLITE_NOTADB: i32 = 26;

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error(
        "another idlequest is using it; stop that one, or give this one its own file with --db"
    )]
    InUse,
    #[error("it is damaged ({0}) and has been left untouched; restore a backup")]
    Damaged(String),
    #[error(
        "it was written by a newer idlequest (format {0}) and has been left untouched; upgrade"
    )]
    Newer(i64),
    #[error(
        "it is a restored backup, but the old database's -wal and -shm files are still beside it; move them away"
    )]
    StaleLog,
    #[error("it is missing or empty, but {} is a copy of it; copy that into its place, or move the copies away to start a new world", .0.display())]
    Gone(PathBuf),
    #[error("it was deleted or replaced while the bot ran; the log says where the rescue copy is")]
    Displaced,
    #[error(
        "it is read-only for this user, and has been left untouched; see its owner and permissions"
    )]
    ReadOnly,
    #[error(
        "it must be the path of a file, since backups and the site open it too; `idlequest play` without --db keeps a world in memory"
    )]
    NoFile,
    #[error(transparent)]
    Fault(#[from] Fault),
    #[error(
        "it belongs to some other program, or to a modified idlequest, and has been left untouched"
    )]
    Foreign,
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("{0}")]
    Sql(sqlx::Error),
    #[error("it could not be upgraded")]
    Migration(#[from] MigrateError),
}

impl From<sqlx::Error> for OpenError {
    fn from(error: sqlx::Error) -> Self {
        match (primary_code(&error), error.as_database_error()) {
            (Some(SQLITE_CORRUPT | SQLITE_NOTADB), Some(cause)) => {
                Self::Damaged(cause.message().into())
            }
            _ => Self::Sql(error),
        }
    }
}
