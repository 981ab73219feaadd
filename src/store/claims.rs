//! Stores claims: requests to protect a character, made from somewhere other than its home address.

use sqlx::{query, query_scalar};

use super::fault::Result;
use super::{Reader, Store};
use crate::chat::{Nick, Origin, UserHost};
use crate::game::{Claim, ClaimState, ClaimTimer, Person, PersonId, Time};

impl Reader {
    pub async fn claim_on(&mut self, id: PersonId) -> Result<ClaimState> {
        let row = query!(
            "SELECT origin, hostmask, account, password, due_at FROM claims WHERE person = ?",
            id.0
        );
        let Some(row) = row.fetch_optional(self.db()).await? else {
            return Ok(ClaimState::Unclaimed);
        };
        let Some(due_at) = row.due_at else {
            return Ok(ClaimState::Contested);
        };
        Ok(ClaimState::Waiting(Claim {
            origin: Origin::named(&row.origin),
            hostmask: row.hostmask,
            account: row.account,
            password_hash: row.password,
            due: Time(due_at),
        }))
    }

    pub async fn person_claimed_by(
        &mut self,
        origin: &Origin,
        account: &Nick,
    ) -> Result<Option<Person>> {
        let id = query_scalar!(
            r#"SELECT person AS "person!" FROM claims WHERE origin = ? AND account = ?"#,
            origin.name(),
            account.key()
        );
        let id = id.fetch_optional(self.db()).await?;
        self.found(id).await
    }

    /// Each person who is claimed or contested, with their home.
    pub async fn claimed_homes(&mut self) -> Result<Vec<(PersonId, UserHost)>> {
        let rows =
            query!(r#"SELECT id AS "id!", home FROM claims CROSS JOIN people ON id = person"#);
        let rows = rows.fetch_all(self.db()).await?;
        Ok(rows
            .into_iter()
            .map(|row| (PersonId(row.id), UserHost::parse(&row.home)))
            .collect())
    }
}

impl Store {
    /// Saves a claim, and sets the timer that grants it.
    pub async fn save_claim(&mut self, id: PersonId, claim: &Claim) -> Result<()> {
        self.execute(query!(
            "INSERT OR REPLACE INTO claims VALUES (?, ?, ?, ?, ?, ?)",
            id.0,
            claim.origin.name(),
            claim.hostmask,
            claim.account,
            claim.password_hash,
            claim.due.0
        ))
        .await?;
        self.set_timer(&ClaimTimer { claim: id }, Some(claim.due))
            .await?;
        Ok(())
    }

    pub async fn mark_contested(&mut self, id: PersonId) -> Result<()> {
        self.execute(query!(
            "INSERT OR REPLACE INTO claims (person, origin, hostmask) VALUES (?, '', '')",
            id.0
        ))
        .await?;
        self.set_timer(&ClaimTimer { claim: id }, None).await?;
        Ok(())
    }

    /// Removes a waiting claim, or clears the contested state.
    pub async fn drop_claim(&mut self, id: PersonId) -> Result<()> {
        self.execute(query!("DELETE FROM claims WHERE person = ?", id.0))
            .await?;
        self.set_timer(&ClaimTimer { claim: id }, None).await?;
        Ok(())
    }
}
