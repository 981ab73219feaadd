//! Adds people who are imported from another game.

use sqlx::{query, query_scalar};

use super::Store;
use super::fault::Result;
use crate::chat::{Nick, Origin};
use crate::game::{PersonId, Time};

impl Store {
    /// Adds a person who counts as having played. If the name is taken, that person's home and password are replaced.
    pub async fn import_person(&mut self, name: &Nick, home: &str, hash: &str) -> Result<PersonId> {
        let ids = query_scalar!(
            r#"INSERT INTO people (name, name_key, home, password, has_played) VALUES (?1, ?2, ?3, ?4, 1)
               ON CONFLICT DO UPDATE SET name = ?1, home = ?3, password = ?4, has_played = 1
               RETURNING id AS "id!: i64""#,
            name.as_str(),
            name.key(),
            home,
            hash
        );
        let ids = ids.fetch_all(self.writer().await?).await?;
        Ok(PersonId(ids.into_iter().sum()))
    }

    /// Records a login for a hostmask, so that it needs no password. Does not replace a login to another person.
    pub async fn import_login(
        &mut self,
        id: PersonId,
        origin: &Origin,
        hostmask: &str,
        now: Time,
    ) -> Result<()> {
        self.execute(query!(
            "INSERT OR IGNORE INTO identities (person, proof, origin, subject, at) VALUES (?, 'login', ?, ?, ?);
             DELETE FROM remembered_nicks WHERE origin = ? AND hostmask = ?",
            id.0, origin.name(), hostmask, now.0, origin.name(), hostmask
        )).await
    }
}
