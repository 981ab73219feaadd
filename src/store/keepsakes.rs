//! The keepsakes and trophies that each character owns.

use sqlx::{query_as, query_scalar};

use super::fault::Result;
use super::{Reader, Store};
use crate::game::{Keepsake, PersonId, Time};

pub struct Kept {
    pub id: String,
    /// As it was when last found.
    pub name: String,
    pub copies: i64,
}

impl Reader {
    /// Latest first.
    pub async fn keepsakes(&mut self, id: PersonId) -> Result<Vec<Kept>> {
        let kept = query_as!(
            Kept,
            "SELECT keepsake AS id, name, copies FROM keepsakes WHERE person = ? ORDER BY at DESC, keepsake",
            id.0
        );
        Ok(kept.fetch_all(self.db()).await?)
    }
}

impl Store {
    /// Says whether it is the first of its kind.
    pub async fn add_keepsake(
        &mut self,
        id: PersonId,
        keepsake: &Keepsake,
        at: Time,
    ) -> Result<bool> {
        let copies = query_scalar!(
            r#"INSERT INTO keepsakes VALUES (?1, ?2, ?3, 1, ?4)
               ON CONFLICT DO UPDATE SET copies = copies + 1, name = ?3, at = ?4 RETURNING copies AS "copies!: i64""#,
            id.0,
            keepsake.id,
            keepsake.name,
            at.0
        );
        Ok(copies.fetch_all(self.writer().await?).await? == [1])
    }
}
