//! How many fortunes of each kind have been told.

use sqlx::query_scalar;

use crate::store::{Result, Store};

impl Store {
    /// Counts a fortune, and returns how many of its kind were told before it.
    pub async fn count_fortune(&mut self, kind: &str) -> Result<usize> {
        let told = query_scalar!(
            r#"INSERT INTO fortunes VALUES (?, 1) ON CONFLICT DO UPDATE SET told = told + 1 RETURNING told - 1 AS "told!: i64""#,
            kind
        );
        let told = told.fetch_all(self.writer().await?).await?;
        Ok(told.first().map_or(0, |&told| told as usize))
    }
}
