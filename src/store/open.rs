//! Opens a database: one writer at a time, and nothing is written to a file until it is known to be sound.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use sqlx::migrate::{MigrateError, Migrator};
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqliteSynchronous};
use sqlx::{ConnectOptions, Connection};

use super::Store;

static MIGRATIONS: Migrator = sqlx::migrate!();

/// How long a command waits for another program's write lock.
const BUSY_TIMEOUT: Duration = Duration::from_secs(2);
const SQLITE_CORRUPT: i32 = 11;
const SQLITE_NOTADB: i32 = 26;

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("another idlequest is using it; stop that one, or give this one its own file with --db")]
    InUse,
    #[error("it is damaged ({0}) and has been left untouched; restore a backup")]
    Damaged(String),
    #[error("it was written by a newer idlequest (format {0}) and has been left untouched; upgrade")]
    Newer(i64),
    #[error("it belongs to some other program and has been left untouched")]
    Foreign,
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("{0}")]
    Sql(sqlx::Error),
    #[error("it could not be upgraded: {0}")]
    Migration(#[from] MigrateError),
}

impl From<sqlx::Error> for OpenError {
    fn from(error: sqlx::Error) -> Self {
        let Some(cause) = error.as_database_error() else { return Self::Sql(error) };
        match cause.code().and_then(|code| code.parse::<i32>().ok()).map(|code| code & 0xff) {
            Some(SQLITE_CORRUPT | SQLITE_NOTADB) => Self::Damaged(cause.message().into()),
            _ => Self::Sql(error),
        }
    }
}

impl Store {
    pub async fn in_memory() -> Result<Self, OpenError> {
        Self::migrated(options().in_memory(true)).await
    }

    /// Opens a file for writing, creating or upgrading it as needed.
    pub async fn open(path: &Path) -> Result<Self, OpenError> {
        // Two paths to one file must find one lock.
        let path = &fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let mut lock = take_lock(path)?;
        if path.exists() {
            let mut existing = Self::read_only(path).await?;
            let version = existing.version().await?;
            if !is_stamped(&mut lock, path)? {
                existing.verify().await?;
            }
            if (1..latest_version()).contains(&version) {
                let copy = beside(path, &format!(".format-{version}"));
                tracing::info!("upgrading the database; the old one is kept as {}", copy.display());
                existing.replace_copy(&copy).await?;
            }
            existing.db.close().await?;
        } else {
            // It will hold addresses and password hashes.
            File::options().write(true).create_new(true).mode(0o600).open(path)?;
        }
        let writable = options().filename(path);
        let mut store = Self::migrated(
            writable.journal_mode(SqliteJournalMode::Wal).synchronous(SqliteSynchronous::Full),
        )
        .await?;
        stamp(&mut lock, path)?;
        store.lock = Some((lock, path.clone()));
        Ok(store)
    }

    pub async fn read_only(path: &Path) -> Result<Self, OpenError> {
        // SQLite's own word for a missing file is only that it cannot open it.
        fs::metadata(path)?;
        Ok(Self::new(options().filename(path).read_only(true).connect().await?))
    }

    /// Reads a whole file without changing it, and says what would stop the bot from using it.
    pub async fn inspect(path: &Path) -> Result<(), OpenError> {
        let mut store = Self::read_only(path).await?;
        store.version().await?;
        store.verify().await?;
        Ok(store.db.close().await?)
    }

    /// Folds the write-ahead log into the file, and lets the next start skip its check.
    pub async fn close(self) -> Result<(), OpenError> {
        self.db.close().await?;
        Ok(self.lock.map_or(Ok(()), |(mut lock, path)| stamp(&mut lock, &path))?)
    }

    async fn migrated(options: SqliteConnectOptions) -> Result<Self, OpenError> {
        let mut db = options.connect().await?;
        MIGRATIONS.run(&mut db).await?;
        Ok(Self::new(db))
    }

    /// The format version, which is zero for an empty database.
    async fn version(&mut self) -> Result<i64, OpenError> {
        let tables: Vec<String> = sqlx::query_scalar("SELECT name FROM sqlite_schema WHERE type = 'table'")
            .fetch_all(&mut self.db)
            .await?;
        let has = |name: &str| tables.iter().any(|table| table == name);
        if tables.iter().all(|table| table == "_sqlx_migrations") {
            return Ok(0);
        }
        if !has("_sqlx_migrations") || !has("characters") {
            return Err(OpenError::Foreign);
        }
        let version =
            sqlx::query_scalar("SELECT max(version) FROM _sqlx_migrations").fetch_one(&mut self.db).await?;
        if version > latest_version() { Err(OpenError::Newer(version)) } else { Ok(version) }
    }

    pub(super) async fn verify(&mut self) -> Result<(), OpenError> {
        let verdict: String = sqlx::query_scalar("PRAGMA quick_check(1)").fetch_one(&mut self.db).await?;
        if verdict == "ok" { Ok(()) } else { Err(OpenError::Damaged(verdict.replace('\n', " "))) }
    }
}

fn options() -> SqliteConnectOptions {
    SqliteConnectOptions::new()
        .foreign_keys(true)
        .busy_timeout(BUSY_TIMEOUT)
        .statement_cache_capacity(200)
        .row_buffer_size(1024)
        .pragma("temp_store", "MEMORY")
        .disable_statement_logging()
}

fn latest_version() -> i64 {
    MIGRATIONS.iter().map(|migration| migration.version).max().unwrap_or(0)
}

pub(super) fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

fn take_lock(path: &Path) -> Result<File, OpenError> {
    let lock =
        File::options().read(true).write(true).create(true).truncate(false).open(beside(path, ".lock"))?;
    match lock.try_lock() {
        Ok(()) => Ok(lock),
        Err(TryLockError::WouldBlock) => Err(OpenError::InUse),
        Err(TryLockError::Error(error)) => Err(error.into()),
    }
}

/// Checking a file takes time in proportion to its size. So the lock file records the size and date at which the
/// database was last known to be sound, and a start checks it only if those have changed.
fn fingerprint(path: &Path) -> io::Result<String> {
    let file = fs::metadata(path)?;
    Ok(format!("{} {:?}\n", file.len(), file.modified()?))
}

fn is_stamped(lock: &mut File, path: &Path) -> io::Result<bool> {
    let mut stamp = Vec::new();
    lock.read_to_end(&mut stamp)?;
    Ok(stamp == fingerprint(path)?.as_bytes())
}

fn stamp(lock: &mut File, path: &Path) -> io::Result<()> {
    lock.set_len(0)?;
    lock.rewind()?;
    lock.write_all(fingerprint(path)?.as_bytes())
}

#[cfg(test)]
impl Store {
    /// A new file as an older version would have made it.
    pub async fn at_format(path: &Path, version: i64) -> Self {
        let mut db = options().filename(path).create_if_missing(true).connect().await.unwrap();
        MIGRATIONS.run_to(version, &mut db).await.unwrap();
        Self::new(db)
    }
}
