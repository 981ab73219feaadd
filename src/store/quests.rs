//! Quests under way, and who is on them. A member's own part is loaded with their character.

use sqlx::{query, query_scalar};

use super::fault::Result;
use super::{Reader, Store};
use crate::game::quest::{Quest, QuestId};
use crate::game::{PersonId, Timer};

impl Reader {
    pub async fn quest_members(&mut self, quest: QuestId) -> Result<Vec<PersonId>> {
        let members = query_scalar!(
            r#"SELECT person AS "person!" FROM quest_members WHERE quest = ? ORDER BY 1"#,
            quest.0
        )
        .fetch_all(self.batch.read().await?)
        .await?;
        Ok(members.into_iter().map(PersonId).collect())
    }

    async fn quest_of(&mut self, member: PersonId) -> Result<Option<QuestId>> {
        let quest = query_scalar!("SELECT quest FROM quest_members WHERE person = ?", member.0)
            .fetch_optional(self.batch.read().await?)
            .await?;
        Ok(quest.map(QuestId))
    }
}

impl Store {
    /// Starts a quest with one member, and its timer.
    pub async fn add_quest(&mut self, member: PersonId, quest: &Quest) -> Result<()> {
        let id = query!(
            "INSERT INTO quests (departed_at, hours, tale, venue) VALUES (?, ?, ?, ?)",
            quest.departed.0,
            quest.hours,
            quest.tale as i64,
            quest.venue.0
        )
        .execute(self.batch.write().await?)
        .await?
        .last_insert_rowid();
        query!(
            "INSERT INTO quest_members VALUES (?, ?, ?)",
            member.0,
            id,
            serde_json::to_string(&quest.encounters)?
        )
        .execute(self.batch.write().await?)
        .await?;
        self.set_timer(&Timer::Quest(QuestId(id)), Some(quest.end()));
        Ok(())
    }

    /// Saves a new time of departure for this member's quest, and so a new end.
    pub async fn move_quest(&mut self, member: PersonId, quest: &Quest) -> Result<()> {
        let Some(id) = self.quest_of(member).await? else {
            return Ok(());
        };
        query!(
            "UPDATE quests SET departed_at = ? WHERE id = ?",
            quest.departed.0,
            id.0
        )
        .execute(self.batch.write().await?)
        .await?;
        self.set_timer(&Timer::Quest(id), Some(quest.end()));
        Ok(())
    }

    /// Takes someone off their quest, if they are on one. A quest goes with its last member.
    pub async fn leave_quest(&mut self, member: PersonId) -> Result<()> {
        let Some(id) = self.quest_of(member).await? else {
            return Ok(());
        };
        query!("DELETE FROM quest_members WHERE person = ?", member.0)
            .execute(self.batch.write().await?)
            .await?;
        let ended = query!("DELETE FROM quests WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM quest_members WHERE quest = ?1)", id.0)
            .execute(self.batch.write().await?)
            .await?;
        if ended.rows_affected() > 0 {
            self.set_timer(&Timer::Quest(id), None);
        }
        Ok(())
    }
}
