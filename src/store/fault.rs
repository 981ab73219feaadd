//! Failures of the storage, as opposed to refusals by the rules.

use std::fmt::Display;

use serde::de::DeserializeOwned;

const SQLITE_BUSY: i32 = 5;

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Sql(sqlx::Error),
    /// One row cannot be decoded. The rest of the database may be sound.
    #[error("{0}")]
    Damaged(String),
    #[error("a value cannot be stored: {0}")]
    Encoding(#[from] serde_json::Error),
    #[error("something that should exist does not")]
    Missing,
    #[error("an earlier failure stopped this batch")]
    Batch,
}

pub type Result<T, E = Fault> = std::result::Result<T, E>;

impl From<sqlx::Error> for Fault {
    fn from(error: sqlx::Error) -> Self {
        match error {
            sqlx::Error::ColumnDecode { .. } => Self::Damaged(error.to_string()),
            _ => Self::Sql(error),
        }
    }
}

impl Fault {
    /// Whether another program held the write lock for longer than we wait.
    pub(super) fn is_busy(&self) -> bool {
        matches!(self, Self::Sql(error) if primary_code(error) == Some(SQLITE_BUSY))
    }
}

/// See <https://sqlite.org/rescode.html#pve>.
pub(super) fn primary_code(error: &sqlx::Error) -> Option<i32> {
    let code: i32 = error.as_database_error()?.code()?.parse().ok()?;
    Some(code & 0xff)
}

/// Reads a JSON column. `what` names it in the error.
pub fn decode<T: DeserializeOwned>(json: &str, what: impl Display) -> Result<T> {
    serde_json::from_str(json)
        .map_err(|error| Fault::Damaged(format!("{what} cannot be decoded: {error}")))
}

/// Logs a damaged row and returns `None` for it, so that the other rows can still be used.
pub fn skip_damaged<T>(read: Result<T>) -> Result<Option<T>> {
    match read {
        Err(Fault::Damaged(why)) => {
            tracing::error!("{why}");
            Ok(None)
        }
        other => other.map(Some),
    }
}
