//! Opens a database: one writer at a time, and nothing is written to a file until it is known to be sound.

use std::fs;
use std::path::Path;
use std::time::Duration;

use chrono::Utc;
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqliteSynchronous};
use sqlx::{ConnectOptions, SqliteConnection};

use super::backup::latest_copy;
use super::batch::Batch;
use super::disk::{beside, is_backup, is_writable, open_or_create, refuse_stale_log};
use super::fault::Fault;
use super::lock::Lock;
use super::migrations::{MIGRATIONS, latest_version};
use super::open_error::OpenError;
use super::watch::Watch;
use super::{Reader, Store};
use crate::game::Time;

/// How long a command waits for another program's write lock.
const BUSY_TIMEOUT: Duration = Duration::from_secs(2);
/// A commit that overwrites the log syncs faster than one that lengthens it, so the log is kept short.
const LOG_PAGES: &str = "128";
/// A burst of writes or a long read can still grow the log, which is then truncated to this size.
const LOG_BYTES: &str = "1048576";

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
            // Do this before the file switches to a write-ahead log, since after that it cannot be told from a live
            // database.
            let mut restored = Self::migrated(options().filename(path)).await?;
            // The backup may have been made just as a season ended, and that season must not end again.
            sqlx::query!(r#"UPDATE world SET season_is_ending = 0; DELETE FROM timers WHERE timer = '"season_end"'"#)
                .execute(restored.writer().await?)
                .await?;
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

    /// Refuses a path that is not a file path, or a missing or empty database that has backups beside it.
    pub fn ensure_expected(path: &Path) -> Result<(), OpenError> {
        if path.ends_with(":memory:") || path.to_string_lossy().starts_with("file:") {
            return Err(OpenError::NoFile);
        }
        if fs::metadata(path).is_ok_and(|file| file.len() > 0) {
            return Ok(());
        }
        latest_copy(path).map_or(Ok(()), |copy| Err(OpenError::Gone(copy)))
    }

    /// Checkpoints the write-ahead log and closes the database. If the file is sound, the next start skips its check.
    pub async fn close(mut self) -> Result<(), OpenError> {
        if self.rescue_if_displaced(Utc::now().into()).await {
            // Closing would write our log into whatever file has replaced the database.
            std::mem::forget(self);
            return Err(OpenError::Displaced);
        }
        // Closing checkpoints the log too, but only if nothing else, such as a backup, has the file open.
        // The cache is emptied so that the check reads the disk.
        sqlx::raw_sql("PRAGMA wal_checkpoint(TRUNCATE); PRAGMA shrink_memory")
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
        // For a missing file, SQLite would say only that it cannot open it.
        fs::metadata(path)?;
        // SQLite would create a log with the file's read-only permissions, which would stop the bot even after the file
        // was made writable.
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

    /// Verifies a database and runs `look` on it, without changing the file.
    /// Returns an error if the bot could not use it.
    pub async fn inspect<T>(
        path: &Path,
        look: impl AsyncFnOnce(&mut Reader) -> Result<T, Fault>,
    ) -> Result<T, OpenError> {
        refuse_stale_log(path)?;
        let mut reader = Self::open(path).await?;
        let version = reader.version().await?;
        reader.verify().await?;
        let inspection = if version == latest_version() {
            look(&mut reader).await?
        } else {
            // Only the latest format can be read, so a copy is upgraded.
            let scratch = tempfile::tempdir()?;
            let copy = scratch.path().join("copy.db");
            reader.replace_copy(&copy).await?;
            let mut upgraded = Store::migrated(options().filename(copy)).await?;
            look(&mut upgraded).await?
        };
        reader.close().await?;
        Ok(inspection)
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
