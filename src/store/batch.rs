//! The connection, and the transaction that all SQL shares.
//!
//! Work comes in *batches*, which commit together. A batch is made of *steps*, each of which can be undone alone.

use std::collections::HashMap;
use std::mem::replace;

use sqlx::{Connection, SqliteConnection, query};

use super::fault::{Fault, Result};
use crate::game::{Character, PersonId};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Transaction {
    None,
    /// The step in progress has written. If it is the first to do so, undoing it ends the transaction.
    InStep {
        is_first: bool,
    },
    /// Earlier steps have written, and the step in progress has not.
    BetweenSteps,
    /// Another program has the write lock. Later steps fail at once instead of each waiting for it.
    Locked,
    /// What earlier steps changed is lost, so none of them can be acknowledged.
    Lost,
}

pub struct Batch {
    db: SqliteConnection,
    transaction: Transaction,
    /// Caches the characters that this batch has loaded or saved, because several features look at each.
    /// `None` for a reader, which cannot know when they change.
    pub(super) loaded: Option<HashMap<PersonId, Character>>,
}

impl Batch {
    pub fn for_writer(db: SqliteConnection) -> Self {
        Self {
            loaded: Some(HashMap::new()),
            ..Self::for_reader(db)
        }
    }

    pub fn for_reader(db: SqliteConnection) -> Self {
        Self {
            db,
            transaction: Transaction::None,
            loaded: None,
        }
    }

    /// The connection, for a query that changes none of the game's rows.
    pub fn read(&mut self) -> &mut SqliteConnection {
        &mut self.db
    }

    /// The connection, for a statement that must be undone if its step is.
    pub async fn write(&mut self) -> Result<&mut SqliteConnection> {
        self.forget_characters();
        self.write_keeping_cache().await
    }

    /// Like [`Self::write`], for a caller that keeps [`Self::loaded`] right by itself.
    pub(super) async fn write_keeping_cache(&mut self) -> Result<&mut SqliteConnection> {
        match self.transaction {
            Transaction::None => {
                self.transaction = Transaction::InStep { is_first: true };
                query!("BEGIN IMMEDIATE; SAVEPOINT step")
                    .execute(&mut self.db)
                    .await?;
            }
            Transaction::BetweenSteps => {
                // Until the new savepoint exists, a rollback to its name would undo the previous step.
                self.transaction = Transaction::Lost;
                query!("RELEASE step; SAVEPOINT step")
                    .execute(&mut self.db)
                    .await?;
                self.transaction = Transaction::InStep { is_first: false };
            }
            Transaction::InStep { .. } => {}
            Transaction::Locked | Transaction::Lost => return Err(Fault::Batch),
        }
        Ok(&mut self.db)
    }

    pub fn keep_step(&mut self) {
        if let Transaction::InStep { .. } = self.transaction {
            self.transaction = Transaction::BetweenSteps;
        }
    }

    pub async fn undo_step(&mut self, fault: Option<&Fault>) {
        self.forget_characters();
        self.transaction = match self.transaction {
            Transaction::InStep { is_first: true } if fault.is_some_and(Fault::is_busy) => {
                Transaction::Locked
            }
            Transaction::InStep { is_first: true } => {
                self.roll_back().await;
                Transaction::None
            }
            Transaction::InStep { is_first: false } => {
                match query!("ROLLBACK TO step").execute(&mut self.db).await {
                    Ok(_) => Transaction::BetweenSteps,
                    Err(_) => Transaction::Lost,
                }
            }
            // Even a failed read can end a transaction. SQLite accepts BEGIN only if ours has ended.
            Transaction::BetweenSteps if fault.is_some() => {
                match query!("BEGIN").execute(&mut self.db).await {
                    Ok(_) => Transaction::Lost,
                    Err(_) => Transaction::BetweenSteps,
                }
            }
            unchanged => unchanged,
        };
    }

    /// Commits the batch, and returns whether anything was written.
    pub async fn commit(&mut self) -> Result<bool> {
        self.forget_characters();
        let committed = match replace(&mut self.transaction, Transaction::None) {
            Transaction::None | Transaction::Locked => return Ok(false),
            Transaction::Lost => Err(Fault::Batch),
            Transaction::InStep { .. } | Transaction::BetweenSteps => query!("COMMIT")
                .execute(&mut self.db)
                .await
                .map_err(Fault::from),
        };
        if committed.is_err() {
            self.roll_back().await;
        }
        committed.map(|_| true)
    }

    pub async fn close(self) -> sqlx::Result<()> {
        self.db.close().await
    }

    fn forget_characters(&mut self) {
        self.loaded.iter_mut().for_each(HashMap::clear);
    }

    async fn roll_back(&mut self) {
        // A full disk makes SQLite roll back by itself, and then there is nothing left to do.
        if let Err(error) = query!("ROLLBACK").execute(&mut self.db).await {
            tracing::debug!(%error, "nothing to roll back");
        }
    }
}
