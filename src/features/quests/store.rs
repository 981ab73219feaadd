//! Quests under way, and who is on them.

use serde::{Deserialize, Serialize};
use sqlx::{query, query_scalar};

use super::rules::{Quest, QuestId};
use crate::game::{HOUR, PersonId, Rules, Time};
use crate::store::{Fault, OriginChange, Reader, Result, Store, decode};

pub struct Quester {
    pub name: String,
    pub place: String,
    /// When they are expected back. An earlier death is not revealed.
    pub due: Time,
    /// How many players are questing at that place.
    pub company: i64,
}

/// A timer's JSON is its key in the database, so keep the serialized names.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum QuestTimer {
    /// A quest ends, and its members come home.
    Quest(QuestId),
}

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

    /// One member of each of the latest few quests that can be joined at a time, and were started in a channel.
    pub async fn party_leaders(&mut self, at: Time, rules: &Rules) -> Result<Vec<PersonId>> {
        let leaders = query_scalar!(
            r#"SELECT (SELECT min(person) FROM quest_members WHERE quest = id) AS "person!: i64" FROM quests
               WHERE departed_at > ?1 AND (departed_at > ?2 OR departed_at + (hours - 1) * 3600000 > ?3)
                 AND (SELECT count(*) < ?4 AND count(venue) = count(*) FROM quest_members WHERE quest = id)
               ORDER BY departed_at DESC, id DESC LIMIT 8"#,
            (at - HOUR * rules.quest_max_hours as u32).0,
            (at - rules.party_join_time).0,
            at.0,
            rules.party_size
        );
        let leaders = leaders.fetch_all(self.db()).await?;
        Ok(leaders.into_iter().map(PersonId).collect())
    }

    /// A page of the questers at one place, or at each place, ordered by when they are due back.
    pub async fn questers(
        &mut self,
        place: Option<&str>,
        offset: i64,
        limit: i64,
    ) -> Result<Vec<Quester>> {
        let rows = query!(
            r#"SELECT name, place AS "place!: String", due AS "due!: i64", company AS "company!: i64" FROM (
                   SELECT person, place, due, count(*) OVER (PARTITION BY place) AS company,
                          row_number() OVER (PARTITION BY place ORDER BY due, person) AS number
                   FROM (
                       SELECT person, place ->> 'id' AS place, departed_at + hours * 3600000 AS due
                       FROM quest_members CROSS JOIN characters USING (person) CROSS JOIN quests ON quests.id = quest
                       WHERE is_listed
                   ) WHERE ?1 IS NULL OR place = ?1
               ) CROSS JOIN people ON id = person
               WHERE number > ?2 AND number <= ?2 + ?3 ORDER BY due, person"#,
            place,
            offset,
            limit
        );
        let rows = rows.fetch_all(self.db()).await?;
        let questers = rows.into_iter().map(|row| Quester {
            name: row.name,
            place: row.place,
            due: Time(row.due),
            company: row.company,
        });
        Ok(questers.collect())
    }

    /// A member's part in the quest that they are on.
    pub async fn quest(&mut self, member: PersonId) -> Result<Option<Quest>> {
        let json = query_scalar!(
            r#"SELECT json_object('departed', departed_at, 'hours', hours, 'tale', tale, 'venue', venue,
                                  'encounters', json(encounters), 'place', json(place), 'lot', json(lot),
                                  'party_hours', (SELECT max(json_array_length(fellow.encounters) + coalesce(fellow.lot ->> 'missed_hours', 0))
                                                  FROM quest_members fellow WHERE fellow.quest = quests.id)) AS "quest!: String"
               FROM quest_members JOIN quests ON quests.id = quest WHERE person = ?"#,
            member.0
        );
        let json = json.fetch_optional(self.db()).await?;
        json.map(|json| decode(&json, format_args!("the quest of person {}", member.0)))
            .transpose()
    }

    async fn all_questers(&mut self) -> Result<Vec<PersonId>> {
        let members = query_scalar!(r#"SELECT person AS "person!" FROM quest_members"#);
        Ok(members
            .fetch_all(self.db())
            .await?
            .into_iter()
            .map(PersonId)
            .collect())
    }

    pub async fn damaged_quests(&mut self) -> Result<Vec<String>> {
        let mut damage = Vec::new();
        for member in self.all_questers().await? {
            match self.quest(member).await {
                Err(Fault::Damaged(why)) => damage.push(why),
                read => drop(read?),
            }
        }
        Ok(damage)
    }
}

impl Store {
    /// Starts a quest with one member, and its timer.
    pub async fn add_quest(&mut self, member: PersonId, quest: &Quest) -> Result<()> {
        let place = serde_json::to_string(&quest.place)?;
        let id = query!(
            "INSERT INTO quests (departed_at, hours, tale, place) VALUES (?, ?, ?, ?)",
            quest.departed.0,
            quest.hours,
            quest.wording as i64,
            place
        )
        .execute(self.writer().await?)
        .await?
        .last_insert_rowid();
        self.save_member(QuestId(id), member, quest).await?;
        self.set_timer(&QuestTimer::Quest(QuestId(id)), Some(quest.end()))
            .await?;
        Ok(())
    }

    /// Adds or updates a member's part. Call [`Self::time_quest`] afterwards.
    pub async fn save_member(
        &mut self,
        id: QuestId,
        member: PersonId,
        quest: &Quest,
    ) -> Result<()> {
        self.execute(query!(
            "INSERT OR REPLACE INTO quest_members (person, quest, encounters, venue, lot) VALUES (?, ?, ?, ?, ?)",
            member.0,
            id.0,
            serde_json::to_string(&quest.encounters)?,
            quest.venue.0,
            serde_json::to_string(&quest.own)?
        )).await
    }

    /// Sets a quest's timer by the member who lasts longest. Deletes the quest if it has no members left.
    pub async fn time_quest(&mut self, id: QuestId) -> Result<()> {
        let end = query_scalar!(
            r#"SELECT max(departed_at + 3600000 * (json_array_length(encounters) + coalesce(lot ->> 'missed_hours', 0))) AS "end?: i64"
               FROM quest_members JOIN quests ON quests.id = quest WHERE quest = ?"#,
            id.0
        );
        let end = end.fetch_one(self.db()).await?;
        if end.is_none() {
            self.execute(query!("DELETE FROM quests WHERE id = ?", id.0))
                .await?;
        }
        self.set_timer(&QuestTimer::Quest(id), end.map(Time))
            .await?;
        Ok(())
    }

    /// Shifts the whole of this member's quest in time.
    pub async fn delay_quest(&mut self, member: PersonId, milliseconds: i64) -> Result<()> {
        let Some(id) = self.quest_of(member).await? else {
            return Ok(());
        };
        self.execute(query!(
            "UPDATE quests SET departed_at = departed_at + ? WHERE id = ?",
            milliseconds,
            id.0
        ))
        .await?;
        self.time_quest(id).await
    }

    /// Takes someone off their quest, if they are on one.
    pub async fn leave_quest(&mut self, member: PersonId) -> Result<()> {
        match self.quest_of(member).await? {
            Some(id) => self.remove_members(id, &[member]).await,
            None => Ok(()),
        }
    }

    /// Takes these members off a quest.
    pub async fn remove_members(&mut self, id: QuestId, members: &[PersonId]) -> Result<()> {
        self.execute(query!(
            "DELETE FROM quest_members WHERE person IN (SELECT value FROM json_each(?))",
            serde_json::to_string(members)?
        ))
        .await?;
        self.time_quest(id).await
    }

    pub async fn call_off_quests(&mut self) -> Result<()> {
        for member in self.all_questers().await? {
            self.leave_quest(member).await?;
        }
        Ok(())
    }

    /// Renames the rooms where the ends of quests are announced.
    pub async fn move_quests(&mut self, change: &OriginChange) -> Result<()> {
        let rooms = query_scalar!(
            r#"SELECT DISTINCT venue AS "venue!" FROM quest_members WHERE venue NOT NULL"#
        );
        let renaming = change.renaming(rooms.fetch_all(self.db()).await?, OriginChange::room)?;
        self.execute(query!(
            "UPDATE quest_members SET venue = value FROM json_each(?) WHERE venue = key",
            renaming
        ))
        .await
    }
}
