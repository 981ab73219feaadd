//! Takes a person out of the database, or folds them into another. Their row stays, empty, for others' records to point at.
//!
//! `query!` cannot check a script whose statements share a parameter, so the tests do.

use sqlx::{query, query_scalar};

use super::Store;
use super::fault::Result;
use crate::game::brawl::Month;
use crate::game::{Character, Measure, PersonId, Rules, Time};

/// What an erased person is called. No nick has a space.
pub const ERASED: &str = "a bystander";

impl Store {
    /// `addresses` are all that they are known to have used. A running ban from brawls keeps their home.
    pub async fn erase(
        &mut self,
        id: PersonId,
        addresses: &[String],
        rules: &Rules,
        now: Time,
    ) -> Result<()> {
        let addresses = serde_json::to_string(addresses)?;
        // Those who never typed at one of the addresses are mostly the same person under a spare nick. One who has
        // something to lose keeps their home, or the next stranger on their nick would become the owner.
        let script = "DELETE FROM told_stories WHERE id IN (SELECT story FROM story_authors WHERE person = ?1);
             DELETE FROM brawl_bans WHERE person = ?1 AND until <= ?3;
             UPDATE brawl_bans SET address = coalesce(address, (SELECT nullif(home, '') FROM people WHERE id = ?1))
             WHERE person = ?1;
             UPDATE people SET home = '' WHERE NOT has_played AND NOT opted_out AND home IN (SELECT value FROM json_each(?2))
                 AND NOT EXISTS (SELECT 1 FROM characters WHERE person = id AND level > ?4)";
        sqlx::query(script)
            .bind(id.0)
            .bind(addresses)
            .bind(now.0)
            .bind(rules.starting_level().get())
            .execute(self.writer().await?)
            .await?;
        for archived in self.archived(id).await? {
            self.drop_archived(archived.copy).await?;
        }
        self.vacate(id).await
    }

    /// Standings stay, hidden, since the boards are audited against the records.
    async fn vacate(&mut self, id: PersonId) -> Result<()> {
        self.delete_character(id).await?;
        self.drop_claim(id).await?;
        let script = "DELETE FROM identities WHERE person = ?1;
             DELETE FROM guises WHERE person = ?1;
             DELETE FROM relayed WHERE person = ?1;
             DELETE FROM brawlers WHERE person = ?1;
             DELETE FROM disputes WHERE person = ?1;
             DELETE FROM relic_allowances WHERE person = ?1;
             DELETE FROM highlights WHERE person = ?1;
             DELETE FROM fame WHERE person = ?1;
             DELETE FROM story_authors WHERE person = ?1;
             UPDATE people SET name = ?2, name_key = 'erased ' || id, home = '', password = NULL, opted_out = 1, has_played = 0
             WHERE id = ?1";
        sqlx::query(script)
            .bind(id.0)
            .bind(ERASED)
            .execute(self.writer().await?)
            .await?;
        Ok(())
    }

    /// Moves all that is not part of the character's own row. Where only one can stay, it is that of `into`.
    pub async fn merge(&mut self, from: PersonId, into: PersonId) -> Result<()> {
        self.move_belongings(from, into).await?;
        let script = "UPDATE people SET password = coalesce(nullif(password, '*'), (SELECT password FROM people WHERE id = ?1), password)
             WHERE id = ?2;
             UPDATE OR IGNORE identities SET person = ?2 WHERE person = ?1;
             UPDATE archive SET person = ?2 WHERE person = ?1;
             UPDATE OR IGNORE relic_allowances SET person = ?2 WHERE person = ?1;
             INSERT INTO strikers SELECT boss, ?2, strikes, damage, struck_at, level FROM strikers WHERE person = ?1
             ON CONFLICT DO UPDATE SET strikes = strikes + excluded.strikes, damage = damage + excluded.damage;
             UPDATE bosses SET champion = ?2 WHERE champion = ?1;
             UPDATE fame SET person = ?2 WHERE person = ?1;
             INSERT INTO highlights SELECT kind, ?2, score, subject FROM highlights WHERE person = ?1
             ON CONFLICT DO UPDATE SET score = excluded.score + iif(kind = 'rise', score, 0), subject = excluded.subject
             WHERE kind = 'rise' OR excluded.score > score;
             UPDATE OR IGNORE story_authors SET person = ?2 WHERE person = ?1;
             UPDATE OR IGNORE brawlers SET person = ?2 WHERE person = ?1;
             UPDATE OR IGNORE brawl_bans SET person = ?2 WHERE person = ?1;
             UPDATE OR IGNORE disputes SET person = ?2 WHERE person = ?1";
        sqlx::query(script)
            .bind(from.0)
            .bind(into.0)
            .execute(self.writer().await?)
            .await?;
        self.rename_in_chronicle(from, into).await?;
        self.merge_brawls(from, into).await?;
        self.vacate(from).await
    }

    /// Moves the collection and the history, which would otherwise go when the character is deleted.
    pub(super) async fn move_belongings(&mut self, from: PersonId, into: PersonId) -> Result<()> {
        let script = "INSERT INTO relic_copies SELECT ?2, relic, name, copies FROM relic_copies WHERE person = ?1
             ON CONFLICT DO UPDATE SET copies = copies + excluded.copies;
             INSERT INTO keepsakes SELECT ?2, keepsake, name, copies, at FROM keepsakes WHERE person = ?1
             ON CONFLICT DO UPDATE SET copies = copies + excluded.copies;
             UPDATE chronicle SET person = ?2 WHERE person = ?1;
             UPDATE OR IGNORE levels SET person = ?2 WHERE person = ?1;
             UPDATE OR IGNORE visits SET person = ?2 WHERE person = ?1;
             UPDATE recaps SET person = ?2 WHERE person = ?1";
        sqlx::query(script)
            .bind(from.0)
            .bind(into.0)
            .execute(self.writer().await?)
            .await?;
        Ok(())
    }

    /// Others' entries name a victim or a companion by id. `instr` spares most of them the parsing.
    async fn rename_in_chronicle(&mut self, from: PersonId, into: PersonId) -> Result<()> {
        query!(
            r#"UPDATE chronicle SET happening = json_set(happening, mention.path, CAST(?2 AS INTEGER))
               FROM (
                   SELECT chronicle.id, fullkey AS path FROM chronicle, json_tree(happening)
                   WHERE (instr(happening, '"victim":' || ?1) OR instr(happening, '"person":' || ?1))
                     AND key IN ('victim', 'person') AND atom = CAST(?1 AS INTEGER)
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
               WHERE instr(marks, '"person":' || ?1) OR instr(marks, '"by":' || ?1) OR instr(bounties, '"victim":' || ?1)"#,
            id.0
        );
        let ids = ids.fetch_all(self.db()).await?;
        self.characters(ids.into_iter().map(PersonId)).await
    }

    /// Raises the counts of different keepsakes and relics to what the collection holds.
    pub async fn recount_collection(&mut self, hero: &mut Character) -> Result<()> {
        let counts = query!(
            r#"SELECT (SELECT count(*) FROM keepsakes WHERE person = ?1) AS "keepsakes!: i64",
                      (SELECT count(*) FROM relic_copies WHERE person = ?1) AS "relics!: i64""#,
            hero.id().0
        );
        let counts = counts.fetch_one(self.db()).await?;
        hero.feats.raise(Measure::Keepsakes, counts.keepsakes);
        hero.feats.raise(Measure::Relics, counts.relics);
        Ok(())
    }

    /// Brawls between the two become void.
    async fn merge_brawls(&mut self, from: PersonId, into: PersonId) -> Result<()> {
        let months = query_scalar!(
            r#"SELECT DISTINCT period AS "period!" FROM standings WHERE person IN (?, ?) AND period > 0"#,
            from.0,
            into.0
        );
        let months = months.fetch_all(self.db()).await?;
        self.count_as_one_opponent(from, into).await?;
        let script = "UPDATE brawls SET outcome = 'void', winner = NULL WHERE one IN (?1, ?2) AND other IN (?1, ?2);
             UPDATE brawls SET one = ?2, winner = iif(winner = ?1, ?2, winner) WHERE one = ?1 AND other <> ?2;
             UPDATE brawls SET other = ?2, winner = iif(winner = ?1, ?2, winner) WHERE other = ?1 AND one <> ?2;
             DELETE FROM standings WHERE person = ?1";
        sqlx::query(script)
            .bind(from.0)
            .bind(into.0)
            .execute(self.writer().await?)
            .await?;
        self.recount_person(into, None).await?;
        for month in months {
            self.recount_champions(Month(month)).await?;
        }
        Ok(())
    }
}
