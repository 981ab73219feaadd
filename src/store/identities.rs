//! Who may play a person: accounts, passwords, and the logins made with those.

use sqlx::{query, query_scalar};

use super::fault::Result;
use super::{Reader, Store};
use crate::chat::{Casemapping, Nick, Origin};
use crate::game::{Person, PersonId, Time};

const REMEMBERED_LOGINS: i64 = 10;

impl Reader {
    pub async fn person_with_account(
        &mut self,
        origin: &Origin,
        account: &Nick,
    ) -> Result<Option<Person>> {
        let id = query_scalar!(
            r#"SELECT person AS "person!" FROM identities WHERE proof = 'account' AND origin = ? AND subject = ?"#,
            origin.name(),
            account.key()
        )
        .fetch_optional(self.db())
        .await?;
        self.found(id).await
    }

    pub async fn person_logged_in(
        &mut self,
        origin: &Origin,
        hostmask: &str,
    ) -> Result<Option<Person>> {
        let id = query_scalar!(
            r#"SELECT person AS "person!" FROM identities WHERE proof = 'login' AND origin = ? AND subject = ?"#,
            origin.name(),
            hostmask
        )
        .fetch_optional(self.db())
        .await?;
        self.found(id).await
    }

    pub async fn monster_tied_to(
        &mut self,
        origin: &Origin,
        subject: &str,
    ) -> Result<Option<Person>> {
        let id = query_scalar!(
            r#"SELECT id AS "id!" FROM people CROSS JOIN identities ON person = id
               WHERE is_monster AND proof = 'monster' AND origin = ? AND subject = ?"#,
            origin.name(),
            subject
        )
        .fetch_optional(self.db())
        .await?;
        self.found(id).await
    }

    pub async fn password_hash(&mut self, id: PersonId) -> Result<Option<String>> {
        let hash = query_scalar!("SELECT password FROM people WHERE id = ?", id.0);
        Ok(hash.fetch_one(self.db()).await?)
    }
}

impl Store {
    /// Sets the password, and forgets every login made with the old one.
    pub async fn set_password(&mut self, id: PersonId, hash: Option<&str>) -> Result<()> {
        self.rehash(id, hash).await?;
        self.execute(query!(
            "DELETE FROM identities WHERE person = ? AND proof = 'login'",
            id.0
        ))
        .await?;
        self.sign_out_everywhere(id).await?;
        self.forget_nicks(id).await
    }

    /// Changes the hash, and keeps the logins.
    pub async fn rehash(&mut self, id: PersonId, hash: Option<&str>) -> Result<()> {
        self.execute(query!(
            "UPDATE people SET password = ? WHERE id = ?",
            hash,
            id.0
        ))
        .await
    }

    pub async fn remember_login(
        &mut self,
        id: PersonId,
        origin: &Origin,
        hostmask: &str,
        now: Time,
    ) -> Result<()> {
        self.execute(query!(
            "INSERT OR REPLACE INTO identities (person, proof, origin, subject, at) VALUES (?, 'login', ?, ?, ?)",
            id.0,
            origin.name(),
            hostmask,
            now.0
        )).await?;
        self.execute(query!(
            "DELETE FROM identities WHERE person = ?1 AND proof = 'login' AND (origin, subject) IN (
                 SELECT origin, subject FROM identities WHERE person = ?1 AND proof = 'login'
                 ORDER BY at DESC LIMIT -1 OFFSET ?2
             )",
            id.0,
            REMEMBERED_LOGINS
        ))
        .await
    }

    pub async fn forget_login(&mut self, origin: &Origin, hostmask: &str) -> Result<()> {
        self.execute(query!(
            "DELETE FROM identities WHERE proof = 'login' AND origin = ? AND subject = ?",
            origin.name(),
            hostmask
        ))
        .await
    }

    /// Case-folds an origin's accounts under a new casemapping. If two collide, the later one keeps its old form.
    pub(super) async fn refold_accounts(
        &mut self,
        origin: &Origin,
        casemapping: Casemapping,
    ) -> Result<()> {
        let unusual = query!(
            "SELECT subject FROM identities
             WHERE proof = 'account' AND origin = ? AND subject GLOB '*[^0-9a-z_-]*' ORDER BY person",
            origin.name()
        )
        .fetch_all(self.db())
        .await?;
        for row in unusual {
            self.execute(query!(
                "UPDATE OR IGNORE identities SET subject = ? WHERE subject = ? AND proof = 'account' AND origin = ?", casemapping.fold(&row.subject), row.subject,
                origin.name()
            )).await?;
        }
        Ok(())
    }
}
