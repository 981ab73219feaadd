//! Remembers which character a hostmask plays, so that a player keeps it after changing nick.

use sqlx::query;

use super::fault::Result;
use super::{Reader, Store};
use crate::chat::Origin;
use crate::game::PersonId;

impl Reader {
    /// Each remembered hostmask on this origin, with the person that it plays.
    pub async fn remembered_nicks(&mut self, origin: &Origin) -> Result<Vec<(String, PersonId)>> {
        let rows = query!(
            r#"SELECT CAST(hostmask AS BLOB) AS "hostmask!: Vec<u8>", person FROM remembered_nicks WHERE origin = ?"#,
            origin.name()
        );
        let rows = rows.fetch_all(self.db()).await?;
        Ok(rows
            .into_iter()
            .map(|row| {
                (
                    String::from_utf8_lossy(&row.hostmask).into(),
                    PersonId(row.person),
                )
            })
            .collect())
    }
}

impl Store {
    /// Remembers a hostmask for a person, replacing their previous one and anyone else's use of it.
    pub async fn save_remembered_nick(
        &mut self,
        id: PersonId,
        origin: &Origin,
        hostmask: &str,
    ) -> Result<()> {
        self.execute(query!(
            "INSERT OR REPLACE INTO remembered_nicks VALUES (?, ?, ?)",
            origin.name(),
            hostmask,
            id.0
        ))
        .await
    }

    pub async fn forget_nick(&mut self, id: PersonId, origin: &Origin) -> Result<()> {
        self.execute(query!(
            "DELETE FROM remembered_nicks WHERE person = ? AND origin = ?",
            id.0,
            origin.name()
        ))
        .await
    }

    pub async fn forget_nicks(&mut self, id: PersonId) -> Result<()> {
        self.execute(query!(
            "DELETE FROM remembered_nicks WHERE person = ?",
            id.0
        ))
        .await
    }
}
