//! The database, and the tables that all games share. A feature adds the methods for its own tables.
//!
//! A [`Reader`] can only read; a [`Store`] can also write.

mod admin;
mod admin_settings;
mod archive;
mod backup;
mod batch;
mod browsers;
mod characters;
mod chronicle;
mod claims;
mod directory;
mod disk;
mod erasure;
mod fault;
mod identities;
mod imports;
mod lock;
mod lookups;
mod merging;
mod migrations;
mod moving;
mod open;
mod open_error;
mod origins;
mod people;
mod rations;
mod relayed;
mod remembered_nicks;
mod rescue;
mod site;
mod soundness;
mod timers;
mod visits;
mod watch;
mod world;

use std::ops::{Deref, DerefMut};
use std::path::{Path, PathBuf};

use sqlx::query::Query;
use sqlx::sqlite::SqliteArguments;
use sqlx::{Sqlite, SqliteConnection};

pub use admin::AdminAction;
pub use admin_settings::{AdminSettings, ChannelChange, Greeting};
pub use archive::{Loss, RESTORABLE_FOR};
pub use browsers::{Browser, LINK_LASTS, SIGN_IN_LASTS, Token, TokenHash};
pub use chronicle::Entry;
pub use directory::{Excerpt, Search};
pub use erasure::ERASED;
#[cfg(test)]
pub use erasure::PERSON_COLUMNS;
pub use fault::{Fault, Result, decode, skip_damaged};
pub use lookups::KnownPlayer;
pub use moving::OriginChange;
pub use open_error::OpenError;
pub use origins::{OriginKind, StoredOrigin};
pub use people::Stranger;
pub use soundness::undecodable;
pub use timers::Deadline;

use self::batch::Batch;
use crate::game::Time;

pub struct Reader {
    batch: Batch,
    /// `None` for a database in memory.
    path: Option<PathBuf>,
    /// The key for hashing addresses in `rations`. Loaded on first use, and never changes.
    ration_key: Option<ring::hmac::Key>,
}

/// The database's one writer.
pub struct Store {
    reader: Reader,
    /// No timer is due before this.
    earliest: Option<Time>,
    /// Keeps any other writer out.
    lock: Option<lock::Lock>,
    watch: Option<watch::Watch>,
}

/// A [`Reader`] or a [`Store`], for code that only reads.
pub trait Reads {
    fn reader(&mut self) -> &mut Reader;
}

impl Reads for Reader {
    fn reader(&mut self) -> &mut Reader {
        self
    }
}

impl Reads for Store {
    fn reader(&mut self) -> &mut Reader {
        &mut self.reader
    }
}

impl Deref for Store {
    type Target = Reader;

    fn deref(&self) -> &Reader {
        &self.reader
    }
}

impl DerefMut for Store {
    fn deref_mut(&mut self) -> &mut Reader {
        &mut self.reader
    }
}

impl Reader {
    /// The connection, for a query.
    pub fn db(&mut self) -> &mut SqliteConnection {
        self.batch.read()
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }
}

impl Store {
    /// The connection, for a statement that changes something. It is undone if its step is.
    pub async fn writer(&mut self) -> Result<&mut SqliteConnection> {
        self.batch.write().await
    }

    /// Runs a `query!` that changes something, when its result is not needed.
    pub async fn execute(&mut self, statement: Query<'_, Sqlite, SqliteArguments>) -> Result<()> {
        statement.execute(self.writer().await?).await?;
        Ok(())
    }

    /// Ends a step, keeping its changes.
    pub fn keep_step(&mut self) {
        self.batch.keep_step();
    }

    /// Ends a step, undoing its changes.
    pub async fn undo_step(&mut self, fault: Option<&Fault>) {
        self.batch.undo_step(fault).await;
    }

    /// Ends the batch, and says whether anything was written. On failure nothing of it remains.
    pub async fn commit(&mut self) -> Result<bool> {
        let outcome = self.batch.commit().await;
        if outcome.is_err() {
            // Timers that fired in the batch are due again.
            self.earliest = Some(Time(0));
        }
        outcome
    }
}

#[cfg(test)]
impl Store {
    /// For tests that break the database on purpose.
    pub async fn execute_unchecked(&mut self, sql: &'static str) {
        sqlx::query(sql).execute(self.batch.read()).await.unwrap();
        self.batch.commit().await.unwrap();
        self.earliest = Some(Time(0));
    }
}
