//! Merges one person into another.

use sqlx::query;

use super::Store;
use super::fault::Result;
use crate::game::PersonId;

impl Store {
    /// Moves a person's password, identities and archived copies to `into`, and leaves `from` anonymous.
    /// On a conflict, `into` keeps its own.
    pub async fn merge(&mut self, from: PersonId, into: PersonId) -> Result<()> {
        self.execute(query!(
            "UPDATE people SET password = coalesce(nullif(password, '*'), (SELECT password FROM people WHERE id = ?), password)
             WHERE id = ?",
            from.0, into.0
        )).await?;
        self.execute(query!(
            "UPDATE OR IGNORE identities SET person = ? WHERE person = ?",
            into.0,
            from.0
        ))
        .await?;
        self.execute(query!(
            "UPDATE archive SET person = ? WHERE person = ?",
            into.0,
            from.0
        ))
        .await?;
        // The merge may have given `into` another owner.
        self.sign_out_everywhere(into).await?;
        self.rename_in_chronicle(from, into).await?;
        self.make_anonymous(from).await
    }

    /// Moves the history that would otherwise go when the character is deleted.
    pub async fn move_history(&mut self, from: PersonId, into: PersonId) -> Result<()> {
        self.execute(query!(
            "UPDATE chronicle SET person = ? WHERE person = ?",
            into.0,
            from.0
        ))
        .await?;
        self.execute(query!(
            "UPDATE OR IGNORE levels SET person = ? WHERE person = ?",
            into.0,
            from.0
        ))
        .await?;
        self.execute(query!(
            "UPDATE OR IGNORE visits SET person = ? WHERE person = ?",
            into.0,
            from.0
        ))
        .await
    }

    /// Updates the entries that name `from` as a victim, a companion or a friend. `instr` avoids parsing most rows.
    async fn rename_in_chronicle(&mut self, from: PersonId, into: PersonId) -> Result<()> {
        self.execute(query!(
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
        )).await
    }
}
