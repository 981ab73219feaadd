//! Opens a database: one writer at a time, and nothing is written to a file until it is known to be sound.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::{FileExt, MetadataExt, OpenOptionsExt, fchown};
use std::path::{Path, PathBuf};
use std::time::Duration;

use chrono::Utc;
use rustix::fs::{Access, access};
use rustix::process::geteuid;
use sqlx::migrate::{MigrateError, Migrator};
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqliteSynchronous};
use sqlx::{ConnectOptions, SqliteConnection};

use super::backup::latest_copy;
use super::batch::Batch;
use super::fault::{Fault, primary_code, skip_damaged};
use super::lock::Lock;
use super::watch::Watch;
use super::{Reader, Store, StoredOrigin};
use crate::game::Time;

static MIGRATIONS: Migrator = sqlx::migrate!();

/// How long a command waits for another program's write lock.
const BUSY_TIMEOUT: Duration = Duration::from_secs(2);
/// A commit that overwrites the log syncs faster than one that lengthens it, so the log is kept short.
const LOG_PAGES: &str = "128";
/// A burst or a long read lengthens it all the same, and then it is cut back to this.
const LOG_BYTES: &str = "1048576";
/// A byte of the header says whether a database has a write-ahead log.
/// See <https://sqlite.org/fileformat2.html#file_format_version_numbers>.
pub(super) const WAL_MARK_AT: u64 = 18;
pub(super) const WAL_MARK: u8 = 2;
const SQLITE_CORRUPT: i32 = 11;
const SQLITE_NOTADB: i32 = 26;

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

pub struct Inspection {
    /// What is wrong with each row that cannot be decoded.
    pub damage: Vec<String>,
    pub origins: Vec<StoredOrigin>,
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

impl Store {
    pub async fn in_memory() -> Result<Self, OpenError> {
        Self::migrated(options().in_memory(true)).await
    }

    /// Opens a file for writing, creating or upgrading it as needed.
    pub async fn open(path: &Path) -> Result<Self, OpenError> {
        Self::ensure_expected(path)?;
        // Two paths to one file must find one lock.
        let path = &fs::canonicalize(path).unwrap_or_else(|_| path.into());
        if path.exists() && !is_writable(path) {
            return Err(OpenError::ReadOnly);
        }
        let mut lock = Lock::take(path)?;
        let file = open_or_create(path)?;
        if file.metadata()?.len() > 0 {
            refuse_stale_log(path)?;
            let mut existing = Reader::open(path).await?;
            let version = existing.version().await?;
            if !lock.is_stamped()? {
                existing.verify().await?;
            }
            if (1..latest_version()).contains(&version) {
                let copy = beside(path, &format!(".format-{version}"));
                tracing::info!(
                    "upgrading the database; the old one is kept as {}",
                    copy.display()
                );
                existing.replace_copy(&copy).await?;
            }
            existing.close().await?;
        }
        lock.erase_stamp()?;
        if is_backup(&file) {
            // Before the file gets a log, which is all that tells it from a backup.
            let mut restored = Self::migrated(options().filename(path)).await?;
            restored.call_off_season_end().await?;
            restored.keep_step();
            restored.commit().await?;
            restored.reader.close().await?;
        }
        let writable = options()
            .filename(path)
            .pragma("wal_autocheckpoint", LOG_PAGES)
            .pragma("journal_size_limit", LOG_BYTES)
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Full);
        let mut store = Self::migrated(writable).await?;
        store.watch = Some(Watch::new(path, file)?);
        store.lock = Some(lock);
        store.path = Some(path.clone());
        Ok(store)
    }

    /// Whether a bot has ever run on this path.
    pub fn was_used(path: &Path) -> bool {
        Lock::path(path).exists()
    }

    /// Refuses a name that is no file's, and a new world beside the backups of one that has gone.
    pub fn ensure_expected(path: &Path) -> Result<(), OpenError> {
        if path.ends_with(":memory:") || path.to_string_lossy().starts_with("file:") {
            return Err(OpenError::NoFile);
        }
        if fs::metadata(path).is_ok_and(|file| file.len() > 0) {
            return Ok(());
        }
        latest_copy(path).map_or(Ok(()), |copy| Err(OpenError::Gone(copy)))
    }

    /// Folds the write-ahead log into the file. If all of it is sound, the next start skips its check.
    pub async fn close(mut self) -> Result<(), OpenError> {
        if self.rescue_if_displaced(Utc::now().into()).await {
            // Closing would fold our log into whatever file is there now.
            std::mem::forget(self);
            return Err(OpenError::Displaced);
        }
        // Closing folds the log too, but only where nothing else, such as a backup, has the file open. The cache is
        // emptied so that the check reads the disk.
        sqlx::query("PRAGMA wal_checkpoint(TRUNCATE); PRAGMA shrink_memory")
            .execute(self.db())
            .await?;
        let Some(mut lock) = self.lock else {
            return self.reader.close().await;
        };
        let verdict = self.reader.verify().await;
        self.reader.close().await?;
        verdict?;
        Ok(lock.stamp()?)
    }

    async fn migrated(options: SqliteConnectOptions) -> Result<Self, OpenError> {
        let mut db = options.connect().await?;
        MIGRATIONS.run(&mut db).await?;
        Ok(Self::on(db))
    }

    fn on(db: SqliteConnection) -> Self {
        Self {
            reader: Reader {
                batch: Batch::for_writer(db),
                path: None,
                ration_key: None,
            },
            earliest: Some(Time(0)),
            lock: None,
            watch: None,
        }
    }
}

impl Reader {
    /// Opens a read-only connection of its own.
    pub async fn open(path: &Path) -> Result<Self, OpenError> {
        // SQLite's own word for a missing file is only that it cannot open it.
        fs::metadata(path)?;
        // SQLite would leave a log as read-only as the file, which would stop the bot even after the file was mended.
        let is_frozen = !is_writable(path) && !beside(path, "-wal").exists();
        let db = options()
            .filename(path)
            .read_only(true)
            .immutable(is_frozen)
            .connect()
            .await?;
        Ok(Self {
            batch: Batch::for_reader(db),
            path: Some(path.into()),
            ration_key: None,
        })
    }

    pub async fn close(self) -> Result<(), OpenError> {
        Ok(self.batch.close().await?)
    }

    /// Reads a whole file without changing it. Fails with what would stop the bot from using it.
    pub async fn inspect(path: &Path) -> Result<Inspection, OpenError> {
        refuse_stale_log(path)?;
        let mut reader = Self::open(path).await?;
        let version = reader.version().await?;
        reader.verify().await?;
        let inspection = if version == latest_version() {
            reader.inspection().await?
        } else {
            // Only today's format can be read, so a copy is upgraded.
            let scratch = tempfile::tempdir()?;
            let copy = scratch.path().join("copy.db");
            reader.replace_copy(&copy).await?;
            Store::migrated(options().filename(copy))
                .await?
                .inspection()
                .await?
        };
        reader.close().await?;
        Ok(inspection)
    }

    async fn inspection(&mut self) -> Result<Inspection, Fault> {
        Ok(Inspection {
            damage: self.damaged_rows().await?,
            origins: skip_damaged(self.origins().await)?.unwrap_or_default(),
        })
    }

    /// The format version, which is zero for an empty database.
    async fn version(&mut self) -> Result<i64, OpenError> {
        let tables: Vec<String> =
            sqlx::query_scalar("SELECT name FROM sqlite_schema WHERE type = 'table'")
                .fetch_all(self.db())
                .await?;
        let has = |name: &str| tables.iter().any(|table| table == name);
        if tables.iter().all(|table| table == "_sqlx_migrations") {
            return Ok(0);
        }
        if !has("_sqlx_migrations") || !has("characters") {
            return Err(OpenError::Foreign);
        }
        let applied: Vec<(i64, Vec<u8>)> =
            sqlx::query_as("SELECT version, checksum FROM _sqlx_migrations ORDER BY version")
                .fetch_all(self.db())
                .await?;
        let are_ours = applied
            .iter()
            .zip(MIGRATIONS.iter())
            .all(|((_, checksum), ours)| **checksum == *ours.checksum);
        match applied.last().map_or(0, |(version, _)| *version) {
            version if version > latest_version() => Err(OpenError::Newer(version)),
            version if are_ours => Ok(version),
            _ => Err(OpenError::Foreign),
        }
    }

    pub(super) async fn verify(&mut self) -> Result<(), OpenError> {
        let verdict: String = sqlx::query_scalar("PRAGMA integrity_check(1)")
            .fetch_one(self.db())
            .await?;
        if verdict == "ok" {
            Ok(())
        } else {
            Err(OpenError::Damaged(verdict.replace('\n', " ")))
        }
    }
}

fn options() -> SqliteConnectOptions {
    SqliteConnectOptions::new()
        .foreign_keys(true)
        .busy_timeout(BUSY_TIMEOUT)
        .statement_cache_capacity(200)
        .row_buffer_size(1024)
        .pragma("temp_store", "MEMORY")
        // What is erased must not linger in the file's free space.
        .pragma("secure_delete", "ON")
        .disable_statement_logging()
}

fn is_writable(path: &Path) -> bool {
    access(path, Access::WRITE_OK).is_ok()
}

fn latest_version() -> i64 {
    MIGRATIONS
        .iter()
        .map(|migration| migration.version)
        .max()
        .unwrap_or(0)
}

pub(super) fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Opens a file for reading and writing. A new one is private, since the database holds addresses and password hashes.
/// If root makes it, it goes to the owner of its folder, as whom the service will run.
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

/// A backup's header says that it has no write-ahead log, and that of a database in use never does.
fn is_backup(file: &File) -> bool {
    let mut mark = [0];
    file.read_at(&mut mark, WAL_MARK_AT).is_ok() && mark == [1]
}

/// SQLite would apply any log that it found beside a backup.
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

#[cfg(test)]
impl Store {
    /// A new file as an older version would have made it.
    pub async fn at_format(path: &Path, version: i64) -> Self {
        let mut db = options()
            .filename(path)
            .create_if_missing(true)
            .connect()
            .await
            .unwrap();
        MIGRATIONS.run_to(version, &mut db).await.unwrap();
        Self::on(db)
    }
}
