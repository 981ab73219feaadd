//! The keepsakes and trophies that each character owns.

use sqlx::{query, query_as, query_scalar};

use super::rules::Keepsake;
use crate::game::{PersonId, Time};
use crate::store::{Reader, Result, Store};

pub struct Kept {
    pub id: String,
    /// The name that the keepsake had when it was last found.
    pub name: String,
    pub copies: i64,
}

impl Reader {
    /// A character's keepsakes, most recently found first.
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
    /// Adds a keepsake, and returns whether it is the character's first copy.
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

    pub async fn move_keepsakes(&mut self, from: PersonId, into: PersonId) -> Result<()> {
        self.execute(query!("INSERT INTO keepsakes SELECT ?, keepsake, name, copies, at FROM keepsakes WHERE person = ?
             ON CONFLICT DO UPDATE SET copies = copies + excluded.copies", into.0, from.0)).await
    }
}
