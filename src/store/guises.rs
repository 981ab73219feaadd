//! Who plays what after a change of nick.

use sqlx::query;

use super::fault::Result;
use super::{Reader, Store};
use crate::chat::Origin;
use crate::game::PersonId;

impl Reader {
    /// By hostmask.
    pub async fn guises(&mut self, origin: &Origin) -> Result<Vec<(String, PersonId)>> {
        let rows = query!(
            r#"SELECT CAST(hostmask AS BLOB) AS "hostmask!: Vec<u8>", person FROM guises WHERE origin = ?"#,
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
    /// It replaces the person's last one, and anyone else's with this hostmask.
    pub async fn save_guise(
        &mut self,
        id: PersonId,
        origin: &Origin,
        hostmask: &str,
    ) -> Result<()> {
        query!(
            "INSERT OR REPLACE INTO guises VALUES (?, ?, ?)",
            origin.name(),
            hostmask,
            id.0
        )
        .execute(self.writer().await?)
        .await?;
        Ok(())
    }

    pub async fn forget_guise(&mut self, id: PersonId, origin: &Origin) -> Result<()> {
        query!(
            "DELETE FROM guises WHERE person = ? AND origin = ?",
            id.0,
            origin.name()
        )
        .execute(self.writer().await?)
        .await?;
        Ok(())
    }

    pub async fn forget_guises(&mut self, id: PersonId) -> Result<()> {
        query!("DELETE FROM guises WHERE person = ?", id.0)
            .execute(self.writer().await?)
            .await?;
        Ok(())
    }
}
