//! Erases a person. An anonymous row stays, for other records to refer to.

use sqlx::{query, query_scalar};

use super::Store;
use super::fault::Result;
use crate::game::{Character, PersonId, Rules};

/// The name given to an erased person. It has a space, so it cannot clash with a nick.
pub const ERASED: &str = "a bystander";

/// The store's own columns that refer to a person, each of which [`Store::erase`] and [`Store::merge`] handle.
#[cfg(test)]
pub const PERSON_COLUMNS: &[&str] = &[
    "characters.person",
    "identities.person",
    "remembered_nicks.person",
    "relayed.person",
    "claims.person",
    "archive.person",
    "archive.copy",
    "chronicle.person",
    "levels.person",
    "visits.person",
    "browsers.person",
    "sign_in_links.person",
];

impl Store {
    /// Erases a person. `addresses` are all the addresses that they are known to have used.
    pub async fn erase(&mut self, id: PersonId, addresses: &[String], rules: &Rules) -> Result<()> {
        // People at these addresses who never played are usually the same person under a spare nick, so their home is
        // cleared too. Anyone with something to lose keeps their home, or the next stranger on their nick would become
        // the owner.
        self.execute(query!(
            "UPDATE people SET home = '' WHERE NOT has_played AND status = 'playing' AND home IN (SELECT value FROM json_each(?))
                 AND NOT EXISTS (SELECT 1 FROM characters WHERE person = id AND level > ?)",
            serde_json::to_string(addresses)?,
            rules.starting_level().get()
        )).await?;
        for archived in self.archived(id).await? {
            self.drop_archived(archived.copy).await?;
        }
        self.make_anonymous(id).await
    }

    pub(super) async fn make_anonymous(&mut self, id: PersonId) -> Result<()> {
        self.delete_character(id).await?;
        self.drop_claim(id).await?;
        self.sign_out_everywhere(id).await?;
        self.execute(query!("DELETE FROM identities WHERE person = ?", id.0))
            .await?;
        self.execute(query!(
            "DELETE FROM remembered_nicks WHERE person = ?",
            id.0
        ))
        .await?;
        self.execute(query!("DELETE FROM relayed WHERE person = ?", id.0))
            .await?;
        self.execute(query!(
            "UPDATE people SET name = ?, name_key = 'erased ' || id, home = '', password = NULL, status = 'erased', has_played = 0
             WHERE id = ?",
            ERASED, id.0
        )).await
    }

    /// The characters that may remember this person as a killer, an attacker or a victim.
    pub async fn characters_remembering(&mut self, id: PersonId) -> Result<Vec<Character>> {
        let ids = query_scalar!(
            r#"SELECT person AS "person!" FROM characters
               WHERE instr(memory, '"person":' || ?1) OR instr(memory, '"by":' || ?1) OR instr(bounties, '"victim":' || ?1)"#,
            id.0
        );
        let ids = ids.fetch_all(self.db()).await?;
        self.characters(ids.into_iter().map(PersonId)).await
    }
}
