//! Quests under way, and who is on them. A member's own part is loaded with their character.

use sqlx::{query, query_scalar};

use super::fault::Result;
use super::{Reader, Store};
use crate::game::quest::{Quest, QuestId};
use crate::game::{PersonId, Time, Timer};

impl Reader {
    pub async fn quest_members(&mut self, quest: QuestId) -> Result<Vec<PersonId>> {
        let members = query_scalar!(
            r#"SELECT person AS "person!" FROM quest_members WHERE quest = ? ORDER BY 1"#,
            quest.0
        )
        .fetch_all(self.db())
        .await?;
        Ok(members.into_iter().map(PersonId).collect())
    }

    pub async fn quest_of(&mut self, member: PersonId) -> Result<Option<QuestId>> {
        let quest = query_scalar!("SELECT quest FROM quest_members WHERE person = ?", member.0)
            .fetch_optional(self.db())
            .await?;
        Ok(quest.map(QuestId))
    }

    /// For the latest few quests that began since then and have room: a member who set out in public.
    pub async fn party_leaders(&mut self, since: Time, party_size: i64) -> Result<Vec<PersonId>> {
        let leaders = query_scalar!(
            r#"SELECT min(person) AS "person!: i64" FROM quest_members
               WHERE quest IN (SELECT id FROM quests WHERE departed_at > ? ORDER BY departed_at DESC LIMIT 3)
               GROUP BY quest HAVING count(*) < ? AND count(venue) = count(*) ORDER BY quest DESC"#,
            since.0,
            party_size
        );
        let leaders = leaders.fetch_all(self.db()).await?;
        Ok(leaders.into_iter().map(PersonId).collect())
    }
}

impl Store {
    /// Starts a quest with one member, and its timer.
    pub async fn add_quest(&mut self, member: PersonId, quest: &Quest) -> Result<()> {
        let place = quest
            .place
            .as_ref()
            .map(serde_json::to_string)
            .transpose()?;
        let id = query!(
            "INSERT INTO quests (departed_at, hours, tale, place) VALUES (?, ?, ?, ?)",
            quest.departed.0,
            quest.hours,
            quest.tale as i64,
            place
        )
        .execute(self.writer().await?)
        .await?
        .last_insert_rowid();
        self.save_member(QuestId(id), member, quest).await?;
        self.set_timer(&Timer::Quest(QuestId(id)), Some(quest.end()))
            .await?;
        Ok(())
    }

    /// Adds a member's part, or saves it anew. [`Self::time_quest`] must follow.
    pub async fn save_member(
        &mut self,
        id: QuestId,
        member: PersonId,
        quest: &Quest,
    ) -> Result<()> {
        query!(
            "INSERT OR REPLACE INTO quest_members (person, quest, encounters, venue, lot) VALUES (?, ?, ?, ?, ?)",
            member.0,
            id.0,
            serde_json::to_string(&quest.encounters)?,
            quest.venue.0,
            serde_json::to_string(&quest.lot)?
        )
        .execute(self.writer().await?)
        .await?;
        Ok(())
    }

    /// Sets a quest's timer by the member who lasts longest. A quest goes with its last member.
    pub async fn time_quest(&mut self, id: QuestId) -> Result<()> {
        let end = query_scalar!(
            r#"SELECT max(departed_at + 3600000 * json_array_length(encounters)) AS "end?: i64"
               FROM quest_members JOIN quests ON quests.id = quest WHERE quest = ?"#,
            id.0
        );
        let end = end.fetch_one(self.db()).await?;
        if end.is_none() {
            query!("DELETE FROM quests WHERE id = ?", id.0)
                .execute(self.writer().await?)
                .await?;
        }
        self.set_timer(&Timer::Quest(id), end.map(Time)).await?;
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
        .execute(self.writer().await?)
        .await?;
        self.time_quest(id).await
    }

    /// Takes someone off their quest, if they are on one.
    pub async fn leave_quest(&mut self, member: PersonId) -> Result<()> {
        match self.quest_of(member).await? {
            Some(id) => self.disband(id, &[member]).await,
            None => Ok(()),
        }
    }

    /// Takes these members off a quest.
    pub async fn disband(&mut self, id: QuestId, members: &[PersonId]) -> Result<()> {
        query!(
            "DELETE FROM quest_members WHERE person IN (SELECT value FROM json_each(?))",
            serde_json::to_string(members)?
        )
        .execute(self.writer().await?)
        .await?;
        self.time_quest(id).await
    }
}
