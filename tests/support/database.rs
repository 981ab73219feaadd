//! Looks into the bot's database from outside, as an operator's `sqlite3` would.

use std::path::Path;

use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, Connection, Executor, SqliteConnection};
use tokio::runtime::{Builder, Runtime};

pub struct Database {
    runtime: Runtime,
    db: Option<SqliteConnection>,
}

impl Database {
    pub fn open(path: &Path) -> Self {
        Self::with(
            SqliteConnectOptions::new()
                .filename(path)
                .create_if_missing(true),
        )
    }

    /// Leaves a crashed bot's write-ahead log for the bot itself to recover.
    pub fn read_only(path: &Path) -> Self {
        Self::with(SqliteConnectOptions::new().filename(path).read_only(true))
    }

    fn with(options: SqliteConnectOptions) -> Self {
        let runtime = Builder::new_current_thread().enable_all().build().unwrap();
        Self {
            db: Some(runtime.block_on(options.connect()).unwrap()),
            runtime,
        }
    }

    pub fn execute(&mut self, sql: &'static str) {
        self.runtime
            .block_on(self.db.as_mut().unwrap().execute(sql))
            .unwrap();
    }

    pub fn number(&mut self, sql: &'static str) -> i64 {
        self.runtime
            .block_on(sqlx::query_scalar(sql).fetch_one(self.db.as_mut().unwrap()))
            .unwrap()
    }

    pub fn texts(&mut self, sql: &'static str) -> Vec<String> {
        self.runtime
            .block_on(sqlx::query_scalar(sql).fetch_all(self.db.as_mut().unwrap()))
            .unwrap()
    }

    #[track_caller]
    pub fn assert_sound(&mut self) {
        assert_eq!(self.texts("PRAGMA integrity_check"), ["ok"]);
        assert_eq!(
            self.number("SELECT count(*) FROM pragma_foreign_key_check"),
            0
        );
    }
}

/// Closes at once, so that the file has stopped changing when the test goes on.
impl Drop for Database {
    fn drop(&mut self) {
        let _ = self.db.take().map(|db| self.runtime.block_on(db.close()));
    }
}
