//! Erases a person, or merges them into another. An anonymous row stays, for other records to refer to.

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
        query!(
            "UPDATE people SET home = '' WHERE NOT has_played AND status = 'playing' AND home IN (SELECT value FROM json_each(?))
                 AND NOT EXISTS (SELECT 1 FROM characters WHERE person = id AND level > ?)",
            serde_json::to_string(addresses)?,
            rules.starting_level().get()
        )
        .execute(self.writer().await?)
        .await?;
        for archived in self.archived(id).await? {
            self.drop_archived(archived.copy).await?;
        }
        self.make_anonymous(id).await
    }

    async fn make_anonymous(&mut self, id: PersonId) -> Result<()> {
        self.delete_character(id).await?;
        self.drop_claim(id).await?;
        self.sign_out_everywhere(id).await?;
        let db = self.writer().await?;
        query!("DELETE FROM identities WHERE person = ?", id.0)
            .execute(&mut *db)
            .await?;
        query!("DELETE FROM remembered_nicks WHERE person = ?", id.0)
            .execute(&mut *db)
            .await?;
        query!("DELETE FROM relayed WHERE person = ?", id.0)
            .execute(&mut *db)
            .await?;
        query!(
            "UPDATE people SET name = ?, name_key = 'erased ' || id, home = '', password = NULL, status = 'erased', has_played = 0
             WHERE id = ?",
            ERASED, id.0
        ).execute(db).await?;
        Ok(())
    }

    /// Moves a person's password, identities and archived copies to `into`, and leaves `from` anonymous.
    /// On a conflict, `into` keeps its own.
    pub async fn merge(&mut self, from: PersonId, into: PersonId) -> Result<()> {
        let db = self.writer().await?;
        query!(
            "UPDATE people SET password = coalesce(nullif(password, '*'), (SELECT password FROM people WHERE id = ?), password)
             WHERE id = ?",
            from.0, into.0
        ).execute(&mut *db).await?;
        query!(
            "UPDATE OR IGNORE identities SET person = ? WHERE person = ?",
            into.0,
            from.0
        )
        .execute(&mut *db)
        .await?;
        query!(
            "UPDATE archive SET person = ? WHERE person = ?",
            into.0,
            from.0
        )
        .execute(db)
        .await?;
        // The merge may have given `into` another owner.
        self.sign_out_everywhere(into).await?;
        self.rename_in_chronicle(from, into).await?;
        self.make_anonymous(from).await
    }

    /// Moves the history that would otherwise go when the character is deleted.
    pub async fn move_history(&mut self, from: PersonId, into: PersonId) -> Result<()> {
        let db = self.writer().await?;
        query!(
            "UPDATE chronicle SET person = ? WHERE person = ?",
            into.0,
            from.0
        )
        .execute(&mut *db)
        .await?;
        query!(
            "UPDATE OR IGNORE levels SET person = ? WHERE person = ?",
            into.0,
            from.0
        )
        .execute(&mut *db)
        .await?;
        query!(
            "UPDATE OR IGNORE visits SET person = ? WHERE person = ?",
            into.0,
            from.0
        )
        .execute(db)
        .await?;
        Ok(())
    }

    /// Updates the entries that name `from` as a victim, a companion or a friend. `instr` avoids parsing most rows.
    async fn rename_in_chronicle(&mut self, from: PersonId, into: PersonId) -> Result<()> {
        query!(
            r#"UPDATE chronicle SET happening = json_set(happening, mention.path, CAST(?2 AS INTEGER))
               FROM (
                   SELECT chronicle.id, fullkey AS path FROM chronicle, json_tree(happening)
                   WHERE (instr(happening, '"victim":' || ?1) OR instr(happening, '"person":' || ?1)
                          OR instr(happening, '"friend":' || ?1))
                     AND key IN ('victim', 'person', 'friend') AND atom = CAST(?1 AS INTEGER)
               ) mention
               WHERE chronicle.id = mention.id"#,
            from.0,
            into.0
        )
        .execute(self.writer().await?)
        .await?;
        Ok(())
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
