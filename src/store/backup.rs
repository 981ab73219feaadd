//! Consistent copies of a database, which may be in use meanwhile.

use std::io;
use std::path::Path;

use sqlx::Connection;
use tempfile::TempPath;

use super::{OpenError, Store};

impl Store {
    /// Copies the database over whatever is at `target`.
    pub(super) async fn replace_copy(&mut self, target: &Path) -> Result<(), OpenError> {
        Ok(self.draft_copy(target).await?.persist(target).map_err(io::Error::from)?)
    }

    /// A checked copy under a temporary name beside `target`, so that a partial one never passes for a backup.
    async fn draft_copy(&mut self, target: &Path) -> Result<TempPath, OpenError> {
        let target = std::path::absolute(target)?;
        let draft = tempfile::NamedTempFile::new_in(target.parent().unwrap_or(&target))?;
        sqlx::query("VACUUM INTO ?").bind(draft.path().to_string_lossy()).execute(&mut self.db).await?;
        draft.as_file().sync_all()?;
        let mut copy = Self::read_only(draft.path()).await?;
        copy.verify().await?;
        copy.db.close().await?;
        Ok(draft.into_temp_path())
    }
}
