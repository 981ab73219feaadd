//! The connection, and the transaction that all SQL shares.
//!
//! Work comes in *batches*, which commit together, made of *steps*, each of which can be undone alone. Every
//! statement is a trip to SQLite's thread and back, so a batch remembers the characters that it has loaded, and
//! changes wait in memory until some SQL might see them. The commit forgets it all, so nothing can go stale.

use std::collections::HashMap;
use std::mem::take;
use std::sync::Arc;

use sqlx::{Connection, SqliteConnection};

use super::changes::Changes;
use super::fault::{Fault, Result};
use crate::game::{Character, PersonId};

const BEGIN: &str = "BEGIN IMMEDIATE";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Transaction {
    None,
    /// The step in progress began the transaction, so undoing it is a plain rollback.
    FirstStep,
    /// Earlier steps have written. `savepoint` says whether the last of them left a savepoint open.
    Between {
        savepoint: bool,
    },
    /// The step in progress has written, under a savepoint.
    LaterStep,
    /// Another program has the write lock. Later steps fail at once instead of each waiting for it.
    Refused,
    /// What earlier steps changed is lost, so none of them can be acknowledged.
    Lost,
}

pub struct Batch {
    db: SqliteConnection,
    /// Only the writer sees every change, so only it may remember characters.
    is_writer: bool,
    transaction: Transaction,
    /// Characters as the database has them.
    loaded: HashMap<PersonId, Arc<Character>>,
    /// Characters that earlier steps changed, and that have not been written yet.
    kept: Changes,
    /// What the step in progress has changed and not written yet.
    step: Changes,
    pub trips: u64,
}

impl Batch {
    pub fn for_writer(db: SqliteConnection) -> Self {
        Self {
            is_writer: true,
            ..Self::for_reader(db)
        }
    }

    pub fn for_reader(db: SqliteConnection) -> Self {
        Self {
            db,
            is_writer: false,
            transaction: Transaction::None,
            loaded: HashMap::new(),
            kept: Changes::default(),
            step: Changes::default(),
            trips: 0,
        }
    }

    /// The connection for one query, once it would see every change so far.
    pub async fn read(&mut self) -> Result<&mut SqliteConnection> {
        self.write_kept().await?;
        if !self.step.is_empty() {
            self.write_step().await?;
        }
        Ok(self.trip())
    }

    /// The connection for one statement that writes, once that could be undone.
    pub async fn write(&mut self) -> Result<&mut SqliteConnection> {
        if !self.step_has_written() || !self.step.is_empty() {
            self.write_step().await?;
        }
        Ok(self.trip())
    }

    /// The connection for loading a character that [`Self::character`] does not have.
    pub async fn load(&mut self) -> Result<&mut SqliteConnection> {
        if self.step_has_written() {
            self.read().await
        } else {
            Ok(self.trip())
        }
    }

    /// The connection for SQL that has nothing to do with the game's rows.
    pub fn trip(&mut self) -> &mut SqliteConnection {
        self.trips += 1;
        &mut self.db
    }

    /// A character from memory. SQL may change the rows that are loaded with one, so a step that has written gets none.
    pub fn character(&self, id: PersonId) -> Option<&Arc<Character>> {
        if self.step_has_written() {
            return None;
        }
        self.step
            .characters
            .get(&id)
            .or(self.kept.characters.get(&id))
            .or(self.loaded.get(&id))
    }

    pub fn remember(&mut self, hero: &Arc<Character>) {
        if self.is_writer && !self.step_has_written() {
            self.loaded.insert(hero.id(), hero.clone());
        }
    }

    pub fn save(&mut self, hero: &Character) {
        self.step
            .characters
            .insert(hero.id(), Arc::new(hero.clone()));
    }

    /// Adds a row for a statement that reads a JSON array from its one parameter.
    pub fn defer(&mut self, statement: &'static str, row: serde_json::Value) {
        self.step.rows.entry(statement).or_default().push(row);
    }

    /// A step that changed only characters leaves them for the commit. Any other is written now, so that if it
    /// fails, it fails alone.
    pub async fn keep_step(&mut self) -> Result<()> {
        let may_wait = matches!(
            self.transaction,
            Transaction::None | Transaction::Between { .. }
        );
        if may_wait && self.step.rows.is_empty() {
            // `append` would rebuild the whole map each time.
            self.kept.characters.extend(take(&mut self.step.characters));
        } else if !self.step.is_empty() {
            self.write_step().await?;
        }
        if self.step_has_written() {
            self.transaction = Transaction::Between {
                savepoint: self.transaction == Transaction::LaterStep,
            };
        }
        Ok(())
    }

    pub async fn undo_step(&mut self, fault: Option<&Fault>) {
        self.step = Changes::default();
        self.transaction = match self.transaction {
            Transaction::FirstStep if fault.is_some_and(Fault::is_busy) => Transaction::Refused,
            Transaction::FirstStep => {
                self.roll_back().await;
                Transaction::None
            }
            Transaction::LaterStep => match self.control("ROLLBACK TO step").await {
                Ok(()) => Transaction::Between { savepoint: true },
                Err(_) => Transaction::Lost,
            },
            // Even a failed read can end a transaction. SQLite accepts BEGIN only if ours has ended.
            between @ Transaction::Between { .. } if fault.is_some() => {
                match self.control("BEGIN").await {
                    Ok(()) => Transaction::Lost,
                    Err(_) => between,
                }
            }
            unchanged => unchanged,
        };
    }

    /// Says whether anything was written.
    pub async fn commit(&mut self) -> Result<bool> {
        self.loaded.clear();
        let kept = take(&mut self.kept);
        let written = match std::mem::replace(&mut self.transaction, Transaction::None) {
            Transaction::None | Transaction::Refused if kept.is_empty() => return Ok(false),
            // One statement is a transaction by itself.
            Transaction::None if kept.characters.len() == 1 => self.send(kept, "", "").await,
            Transaction::None => self.send(kept, BEGIN, "COMMIT").await,
            Transaction::Refused | Transaction::Lost => Err(Fault::Batch),
            _ => self.send(kept, "", "COMMIT").await,
        };
        if written.is_err() {
            self.roll_back().await;
        }
        written.map(|()| true)
    }

    pub async fn close(self) -> sqlx::Result<()> {
        self.db.close().await
    }

    fn step_has_written(&self) -> bool {
        matches!(
            self.transaction,
            Transaction::FirstStep | Transaction::LaterStep
        )
    }

    /// Earlier steps' changes go in before this step's savepoint, so that undoing this step spares them.
    async fn write_kept(&mut self) -> Result<()> {
        if self.kept.is_empty() {
            return Ok(());
        }
        let (opening, after) = match self.transaction {
            Transaction::None => (BEGIN, Transaction::Between { savepoint: false }),
            open => ("", open),
        };
        let kept = take(&mut self.kept);
        self.transaction = Transaction::Lost;
        self.loaded.clear();
        self.send(kept, opening, "").await?;
        self.transaction = after;
        Ok(())
    }

    async fn write_step(&mut self) -> Result<()> {
        self.write_kept().await?;
        let (opening, after) = match self.transaction {
            Transaction::None => (BEGIN, Transaction::FirstStep),
            // Until the new savepoint stands, a rollback to its name would undo the step before.
            Transaction::Between { savepoint } => {
                self.control(if savepoint {
                    "RELEASE step; SAVEPOINT step"
                } else {
                    "SAVEPOINT step"
                })
                .await?;
                ("", Transaction::LaterStep)
            }
            open @ (Transaction::FirstStep | Transaction::LaterStep) => ("", open),
            Transaction::Refused | Transaction::Lost => return Err(Fault::Batch),
        };
        self.transaction = after;
        self.loaded.clear();
        let step = take(&mut self.step);
        if step.is_empty() && opening.is_empty() {
            return Ok(());
        }
        self.send(step, opening, "").await
    }

    /// Writes changes in as few trips as they allow, with `before` in the first and `after` in the last.
    async fn send(&mut self, mut changes: Changes, mut before: &str, after: &str) -> Result<()> {
        loop {
            let part = changes.take_a_trip();
            if changes.is_empty() {
                return part.write(self.trip(), before, after).await;
            }
            part.write(self.trip(), take(&mut before), "").await?;
        }
    }

    /// As a query, which unlike bare text is prepared only once.
    async fn control(&mut self, statement: &'static str) -> sqlx::Result<()> {
        sqlx::query(statement).execute(self.trip()).await.map(drop)
    }

    async fn roll_back(&mut self) {
        // A full disk makes SQLite roll back by itself, and then there is nothing left to do.
        if let Err(error) = self.control("ROLLBACK").await {
            tracing::debug!(%error, "nothing to roll back");
        }
    }
}
