//! Characters.

use std::time::Duration;

use sqlx::{query, query_scalar};

use super::people::person_in;
use super::{Result, Store};
use crate::game::{Character, Juice, Person, PersonId, Shield, Stats, Time};

impl Store {
    /// The character as last saved; [`Character::settle`] brings it up to date.
    pub async fn character(&mut self, id: PersonId) -> Result<Option<Character>> {
        // Every command runs this. With a bare parameter, SQLite plans it afresh for each value, in case one of the
        // partial indexes would suit.
        let row = query!(
            r#"SELECT name, home, account_key, password IS NOT NULL AS "has_password!: bool",
                      is_monster AS "is_monster: bool", monster_tie, opted_out AS "opted_out: bool",
                      has_played AS "has_played: bool", attack, defense, crit, level, health, rested_at, juice,
                      idled_ms, present_since, cooldown_until, fightlag_until, free_rez_at, shield_until, training,
                      quest, quests_taken, bounties, profile,
                      EXISTS (SELECT 1 FROM bouts WHERE one = person)
                          OR EXISTS (SELECT 1 FROM bouts WHERE other = person) AS "is_brawling!: bool"
               FROM characters JOIN people ON id = person WHERE person = CAST(? AS INTEGER)"#,
            id.0
        )
        .fetch_optional(&mut self.db)
        .await?;
        let Some(row) = row else { return Ok(None) };
        Ok(Some(Character {
            person: person_in!(row, id),
            stats: Stats {
                attack: row.attack,
                defense: row.defense,
                crit: row.crit,
            },
            level: row.level,
            health: row.health,
            rested_at: Time(row.rested_at),
            juice: Juice::new(row.juice),
            idled: Duration::from_millis(row.idled_ms.unsigned_abs()),
            present_since: row.present_since.map(Time),
            cooldown_until: Time(row.cooldown_until),
            fightlag_until: Time(row.fightlag_until),
            free_rez_at: Time(row.free_rez_at),
            shield: row
                .shield_until
                .map_or(Shield::AfterRez, |end| Shield::Until(Time(end))),
            training: row
                .training
                .as_deref()
                .map(serde_json::from_str)
                .transpose()?,
            quest: row.quest.as_deref().map(serde_json::from_str).transpose()?,
            quests_taken: row.quests_taken,
            bounties: serde_json::from_str(&row.bounties)?,
            profile: serde_json::from_str(&row.profile)?,
            wielding: None,
            is_brawling: row.is_brawling,
        }))
    }

    /// Gives each of these people a copy of a new character.
    pub async fn add_characters(&mut self, ids: &[PersonId], new: &Character) -> Result<()> {
        query!(
            "INSERT INTO characters
                 (person, attack, defense, crit, level, health, rested_at, juice, present_since, is_listed)
             SELECT value, ?, ?, ?, ?, ?, ?, ?, ?, ? FROM json_each(?)",
            new.stats.attack,
            new.stats.defense,
            new.stats.crit,
            new.level,
            new.health,
            new.rested_at.0,
            new.juice.get(),
            new.present_since.map(|since| since.0),
            new.person.is_listed(),
            serde_json::to_string(ids)?
        )
        .execute(self.write().await?)
        .await?;
        Ok(())
    }

    /// Saves the character, but not the person.
    pub async fn save(&mut self, hero: &Character) -> Result<()> {
        let shield_until = match hero.shield {
            Shield::Until(end) => Some(end.0),
            Shield::AfterRez => None,
        };
        self.note_deadline(hero.next_due());
        query!(
            "UPDATE characters
             SET attack = ?, defense = ?, crit = ?, level = ?, health = ?, rested_at = ?, juice = ?, idled_ms = ?,
                 present_since = ?, cooldown_until = ?, fightlag_until = ?, free_rez_at = ?, shield_until = ?,
                 training = ?, quest = ?, quests_taken = ?, bounties = ?, profile = ?, due_at = ?
             WHERE person = ?",
            hero.stats.attack,
            hero.stats.defense,
            hero.stats.crit,
            hero.level,
            hero.health,
            hero.rested_at.0,
            hero.juice.get(),
            hero.idled.as_millis() as i64,
            hero.present_since.map(|since| since.0),
            hero.cooldown_until.0,
            hero.fightlag_until.0,
            hero.free_rez_at.0,
            shield_until,
            hero.training.as_ref().map(serde_json::to_string).transpose()?,
            hero.quest.as_ref().map(serde_json::to_string).transpose()?,
            hero.quests_taken,
            serde_json::to_string(&hero.bounties)?,
            serde_json::to_string(&hero.profile)?,
            hero.next_due().map(|due| due.0),
            hero.id().0
        )
        .execute(self.write().await?)
        .await?;
        Ok(())
    }

    /// Saves only the player's own words, which touches no index.
    pub async fn save_profile(&mut self, hero: &Character) -> Result<()> {
        let profile = serde_json::to_string(&hero.profile)?;
        query!(
            "UPDATE characters SET profile = ? WHERE person = ?",
            profile,
            hero.id().0
        )
        .execute(self.write().await?)
        .await?;
        Ok(())
    }

    pub async fn delete_character(&mut self, id: PersonId) -> Result<()> {
        query!("DELETE FROM characters WHERE person = ?", id.0)
            .execute(self.write().await?)
            .await?;
        Ok(())
    }

    /// Those whose training or quest has ended, earliest first.
    pub async fn characters_due(&mut self, now: Time, limit: i64) -> Result<Vec<PersonId>> {
        let due = query_scalar!(
            r#"SELECT person AS "person!" FROM characters WHERE due_at <= ? ORDER BY due_at LIMIT ?"#,
            now.0,
            limit
        );
        Ok(due
            .fetch_all(&mut self.db)
            .await?
            .into_iter()
            .map(PersonId)
            .collect())
    }

    /// Listed characters, from the highest level down; the older comes first among equals.
    pub async fn ranking(&mut self, offset: i64, limit: i64) -> Result<Vec<Character>> {
        let ids = query_scalar!(
            r#"SELECT person AS "person!" FROM characters WHERE is_listed
               ORDER BY level DESC, person LIMIT ? OFFSET ?"#,
            limit,
            offset
        )
        .fetch_all(&mut self.db)
        .await?;
        self.characters(ids).await
    }

    /// The monsters that are in a channel, weakest first.
    pub async fn monsters_present(&mut self) -> Result<Vec<PersonId>> {
        let ids = query_scalar!(
            r#"SELECT id AS "id!" FROM people CROSS JOIN characters ON person = id
               WHERE is_monster AND present_since IS NOT NULL ORDER BY level, id LIMIT 50"#
        )
        .fetch_all(&mut self.db)
        .await?;
        Ok(ids.into_iter().map(PersonId).collect())
    }

    pub(super) async fn characters(&mut self, ids: Vec<i64>) -> Result<Vec<Character>> {
        let mut characters = Vec::new();
        for id in ids {
            characters.extend(self.character(PersonId(id)).await?);
        }
        Ok(characters)
    }

    /// Stops one character's idle income.
    pub async fn mark_absent(&mut self, id: PersonId, now: Time) -> Result<()> {
        query!(
            "UPDATE characters SET idled_ms = idled_ms + max(0, ? - present_since), present_since = NULL
             WHERE person = ? AND present_since IS NOT NULL",
            now.0,
            id.0
        )
        .execute(self.write().await?)
        .await?;
        Ok(())
    }

    /// Stops everyone's idle income as of the last heartbeat.
    pub async fn mark_all_absent(&mut self) -> Result<()> {
        query!(
            "UPDATE characters
             SET idled_ms = idled_ms + max(0, (SELECT alive_at FROM world) - present_since), present_since = NULL
             WHERE present_since IS NOT NULL"
        )
        .execute(self.write().await?)
        .await?;
        Ok(())
    }
}
