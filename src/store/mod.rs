//! All SQL, a file per subject. This file holds the transaction that they share.
//!
//! Work comes in *batches*, which commit together, made of *steps*, each of which can be undone alone. Nothing
//! begins until something is written, so reading costs no more than its own statements.

mod admin;
mod backup;
mod boards;
mod bouts;
mod brawls;
mod cards;
mod characters;
mod chronicle;
mod lock;
mod madlibs;
mod open;
mod people;
mod relics;
mod site;
mod world;

use sqlx::SqliteConnection;

pub use admin::AdminAction;
pub use boards::Period;
pub use bouts::{Ban, Brawler};
pub use brawls::Brawl;
pub use chronicle::Entry;
pub use open::OpenError;
pub use world::{Salute, Switches};

use crate::game::Time;

/// A failure of the storage, as opposed to a refusal by the rules.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Sql(#[from] sqlx::Error),
    #[error("a stored value is malformed: {0}")]
    Malformed(#[from] serde_json::Error),
    #[error("something that should exist does not")]
    Missing,
    #[error("an earlier failure stopped this batch")]
    Batch,
}

pub type Result<T, E = Fault> = std::result::Result<T, E>;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Batch {
    Unwritten,
    /// The step in progress began the transaction, so undoing it is a plain rollback.
    FirstStep,
    /// Earlier steps have written. `savepoint` says whether any step has needed one yet.
    Between {
        savepoint: bool,
    },
    /// The step in progress has written, under a savepoint.
    LaterStep,
    /// The database would not be written. Later steps fail at once instead of each waiting for it.
    Refused,
    /// SQLite may have rolled back the earlier steps, so none of them can be acknowledged.
    Lost,
}

pub struct Store {
    db: SqliteConnection,
    batch: Batch,
    /// No deadline is earlier than this.
    earliest: Option<Time>,
    /// Held for as long as this is the database's one writer.
    lock: Option<lock::Lock>,
}

impl Store {
    fn new(db: SqliteConnection) -> Self {
        Self {
            db,
            batch: Batch::Unwritten,
            earliest: Some(Time(0)),
            lock: None,
        }
    }

    /// As a query, which unlike bare text is prepared only once.
    async fn control(&mut self, statement: &'static str) -> sqlx::Result<()> {
        sqlx::query(statement).execute(&mut self.db).await.map(drop)
    }

    /// The connection, once whatever is about to be written can be undone.
    async fn write(&mut self) -> Result<&mut SqliteConnection> {
        match self.batch {
            Batch::Unwritten => {
                self.batch = Batch::Refused;
                self.control("BEGIN IMMEDIATE").await?;
                self.batch = Batch::FirstStep;
            }
            Batch::Between { savepoint } => {
                self.control(if savepoint {
                    "RELEASE step; SAVEPOINT step"
                } else {
                    "SAVEPOINT step"
                })
                .await?;
                self.batch = Batch::LaterStep;
            }
            Batch::FirstStep | Batch::LaterStep => {}
            Batch::Refused | Batch::Lost => return Err(Fault::Batch),
        }
        Ok(&mut self.db)
    }

    /// Ends a step, keeping what it wrote.
    pub fn keep_step(&mut self) {
        if matches!(self.batch, Batch::FirstStep | Batch::LaterStep) {
            self.batch = Batch::Between {
                savepoint: self.batch == Batch::LaterStep,
            };
        }
    }

    /// Ends a step, undoing what it wrote.
    pub async fn undo_step(&mut self, after_fault: bool) {
        let before = self.batch;
        self.batch = match before {
            Batch::FirstStep => {
                self.roll_back().await;
                Batch::Unwritten
            }
            Batch::LaterStep => match self.control("ROLLBACK TO step").await {
                Ok(()) => Batch::Between { savepoint: true },
                Err(_) => Batch::Lost,
            },
            // Even a failed read can end a transaction. BEGIN is refused only while ours still stands.
            Batch::Between { .. } if after_fault && self.control("BEGIN").await.is_ok() => {
                Batch::Lost
            }
            unchanged => unchanged,
        };
    }

    /// Ends the batch, and says whether anything was written. On failure nothing of it remains.
    pub async fn commit(&mut self) -> Result<bool> {
        let outcome = match std::mem::replace(&mut self.batch, Batch::Unwritten) {
            Batch::Unwritten | Batch::Refused => return Ok(false),
            Batch::Lost => Err(Fault::Batch),
            _ => self
                .control("COMMIT")
                .await
                .map(|()| true)
                .map_err(Fault::from),
        };
        if outcome.is_err() {
            self.roll_back().await;
            self.earliest = Some(Time(0));
        }
        outcome
    }

    async fn roll_back(&mut self) {
        // A full disk makes SQLite roll back by itself, and then there is nothing left to do.
        if let Err(error) = self.control("ROLLBACK").await {
            tracing::debug!(%error, "nothing to roll back");
        }
    }

    /// The bot need not wake before this. It may be early, and is never late.
    pub fn earliest_deadline(&self) -> Option<Time> {
        self.earliest
    }

    fn note_deadline(&mut self, deadline: Option<Time>) {
        self.earliest = self.earliest.into_iter().chain(deadline).min();
    }

    /// Finds the true earliest deadline, after those that were due have been dealt with.
    pub async fn refresh_deadline(&mut self) -> Result<()> {
        let earliest = sqlx::query_scalar!(
            r#"SELECT min(due_at) AS "due_at: i64" FROM (
                   SELECT min(due_at) AS due_at FROM characters WHERE due_at IS NOT NULL
                   UNION ALL SELECT min(due_at) FROM bouts
                   UNION ALL SELECT min(due_at) FROM madlibs
                   UNION ALL SELECT min(closes_at) FROM brawl_months
               )"#
        );
        self.earliest = earliest.fetch_one(&mut self.db).await?.map(Time);
        Ok(())
    }
}

#[cfg(test)]
impl Store {
    /// For tests that break the database on purpose.
    pub async fn execute(&mut self, sql: &'static str) {
        self.control(sql).await.unwrap();
    }
}
