//! What admins may look up about people.

use sqlx::{query, query_scalar};

use super::Reader;
use super::fault::Result;
use crate::chat::{Name, Origin, UserHost};
use crate::game::{PersonId, Time};

/// A player as the lists know them, for matching masks and filters against.
pub struct KnownPlayer {
    pub id: PersonId,
    pub name: Name,
    pub home: UserHost,
    /// The player's account on the origin that was asked about.
    pub account: Option<String>,
}

impl Reader {
    /// Every player who has typed a command. Slow, since it reads a row for each.
    pub async fn known_players(&mut self, origin: &Origin) -> Result<Vec<KnownPlayer>> {
        let rows = query!(
            r#"SELECT id AS "id!", name, home, subject AS "account?" FROM people
               LEFT JOIN identities ON person = id AND proof = 'account' AND origin = ?
               WHERE has_played AND NOT is_monster ORDER BY id"#,
            origin.name()
        );
        let rows = rows.fetch_all(self.db()).await?;
        let register = rows.into_iter().map(|row| KnownPlayer {
            id: PersonId(row.id),
            name: Name::parse(&row.name),
            home: UserHost::parse(&row.home),
            account: row.account,
        });
        Ok(register.collect())
    }

    /// The names of the others whose home is one of these addresses.
    pub async fn neighbours(
        &mut self,
        id: PersonId,
        addresses: &[String],
        limit: i64,
    ) -> Result<Vec<String>> {
        let names = query_scalar!(
            "SELECT name FROM people WHERE home IN (SELECT value FROM json_each(?)) AND id <> ? ORDER BY id DESC LIMIT ?",
            serde_json::to_string(addresses)?,
            id.0,
            limit
        );
        Ok(names.fetch_all(self.db()).await?)
    }

    /// The hostmasks that have logged in to this person with a password, latest first.
    pub async fn logins(&mut self, id: PersonId) -> Result<Vec<(Origin, String)>> {
        let rows = query!(
            "SELECT origin, subject FROM identities WHERE person = ? AND proof = 'login' ORDER BY at DESC",
            id.0
        );
        let rows = rows.fetch_all(self.db()).await?;
        Ok(rows
            .into_iter()
            .map(|row| (Origin::named(&row.origin), row.subject))
            .collect())
    }

    /// When the person last typed a command, to within an hour.
    pub async fn last_visit(&mut self, id: PersonId) -> Result<Option<Time>> {
        let at = query_scalar!("SELECT at FROM visits WHERE person = ?", id.0);
        Ok(at.fetch_optional(self.db()).await?.map(Time))
    }
}
