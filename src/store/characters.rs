//! Loads, saves and lists characters.

use std::time::Duration;

use sqlx::{query, query_scalar};

use super::fault::{Result, decode, skip_damaged};
use super::people::person_in;
use super::{Reader, Store};
use crate::game::{
    Character, Engagement, Filter, Health, Idling, Juice, Level, PersonId, Profile, RezTimer,
    Rules, Shield, Stats, Status, Time, TrainingTimer,
};

/// A line of the ranking.
pub struct Ranked {
    pub id: PersonId,
    pub name: String,
    pub level: Level,
    pub stars: i64,
}

impl Reader {
    /// The character as last saved, without its filtered words. [`Character::settle`] brings it up to date.
    pub async fn character(&mut self, id: PersonId) -> Result<Option<Character>> {
        if let Some(hero) = self.loaded(id) {
            return Ok(Some(hero.clone()));
        }
        let hero = self.load_character(id).await?;
        if let (Some(loaded), Some(hero)) = (&mut self.batch.loaded, &hero) {
            loaded.insert(id, hero.clone());
        }
        Ok(hero)
    }

    fn loaded(&self, id: PersonId) -> Option<&Character> {
        self.batch.loaded.as_ref()?.get(&id)
    }

    async fn load_character(&mut self, id: PersonId) -> Result<Option<Character>> {
        // Every command runs this. With a bare parameter, SQLite plans it afresh for each value, in case one of the
        // partial indexes would suit. `engagements` is scanned whole unless it is asked by the parameter, and not by `people.id`.
        let row = query!(
            r#"SELECT people.name, people.home, people.password NOT NULL AS "has_password!: bool",
                      people.is_monster AS "is_monster: bool", people.status, people.has_played AS "has_played: bool",
                      (SELECT json_group_array(json_object('origin', origin, 'proof', proof, 'subject', subject))
                       FROM identities WHERE person = people.id AND proof <> 'login') AS "identities!: String",
                      attack, defense, crit, level, health, rested_at, juice, idled_ms, present_since, cooldown_until,
                      fightlag_until, free_rez_at, shield_until, training, quests_taken, bounties, profile,
                      present_ms, plan, memory, stars, achievements,
                      (SELECT group_concat(word, ' ') FROM filtered_words WHERE NOT people.is_monster) AS "filter?: String",
                      (SELECT until FROM engagements WHERE engagements.person = CAST(?1 AS INTEGER)) AS "away_until?: i64",
                      foe.id AS "foe?: i64", foe.name AS "foe_name?: String"
               FROM characters JOIN people ON people.id = person
               LEFT JOIN people foe ON foe.id = (SELECT foe FROM engagements WHERE engagements.person = CAST(?1 AS INTEGER))
               WHERE person = CAST(?1 AS INTEGER)"#,
            id.0
        )
        .fetch_optional(self.db())
        .await?;
        let Some(row) = row else { return Ok(None) };
        let person = person_in!(row, id);
        let what = format_args!("the character {}", person.name);
        let away = row
            .away_until
            .map(|until| Engagement::Away { until: Time(until) });
        let duel = row
            .foe
            .zip(row.foe_name)
            .map(|(foe, nick)| Engagement::Duel {
                foe: PersonId(foe),
                nick,
            });
        let mut profile: Profile = decode(&row.profile, what)?;
        profile.screen(&Filter(
            row.filter
                .iter()
                .flat_map(|words| words.split(' '))
                .map(Into::into)
                .collect(),
        ));
        Ok(Some(Character {
            stats: Stats::new(row.attack, row.defense, row.crit),
            level: Level::new(row.level),
            health: Health::new(row.health),
            rested_at: Time(row.rested_at),
            juice: Juice::new(row.juice),
            idling: idling(row.idled_ms, row.present_ms, row.present_since),
            cooldown_until: Time(row.cooldown_until),
            fightlag_until: Time(row.fightlag_until),
            free_rez_at: Time(row.free_rez_at),
            shield: row
                .shield_until
                .map_or(Shield::AfterRez, |end| Shield::Until(Time(end))),
            training: row.training.map(|json| decode(&json, what)).transpose()?,
            plan: decode(&row.plan, what)?,
            memory: decode(&row.memory, what)?,
            stars: row.stars,
            achievements: decode(&row.achievements, what)?,
            quests_taken: row.quests_taken,
            bounties: decode(&row.bounties, what)?,
            profile,
            engagement: away.or(duel),
            wielding: None,
            title: None,
            person,
        }))
    }

    /// Loads these characters as last saved, skipping any that are missing or damaged.
    pub async fn characters(
        &mut self,
        ids: impl IntoIterator<Item = PersonId>,
    ) -> Result<Vec<Character>> {
        let mut characters = Vec::new();
        for id in ids {
            characters.extend(skip_damaged(self.character(id).await)?.flatten());
        }
        Ok(characters)
    }

    /// Listed characters, from the highest level down; the older comes first among equals.
    pub async fn ranking(&mut self, offset: i64, limit: i64) -> Result<Vec<Ranked>> {
        let rows = query!(
            r#"SELECT id AS "id!", CAST(name AS BLOB) AS "name!: Vec<u8>", level, stars FROM people JOIN (
                   SELECT person, level, stars FROM characters WHERE is_listed ORDER BY level DESC, person LIMIT ? OFFSET ?
               ) ON id = person ORDER BY level DESC, person"#,
            limit,
            offset
        )
        .fetch_all(self.db())
        .await?;
        let ranked = rows.into_iter().map(|row| Ranked {
            id: PersonId(row.id),
            name: String::from_utf8_lossy(&row.name).into(),
            level: Level::new(row.level),
            stars: row.stars,
        });
        Ok(ranked.collect())
    }

    /// The monsters that are in a channel, weakest first.
    pub async fn monsters_present(&mut self) -> Result<Vec<PersonId>> {
        let ids = query_scalar!(
            r#"SELECT id AS "id!" FROM people CROSS JOIN characters ON person = id
               WHERE is_monster AND present_since IS NOT NULL ORDER BY level, id LIMIT 50"#
        )
        .fetch_all(self.db())
        .await?;
        Ok(ids.into_iter().map(PersonId).collect())
    }

    /// The idle time of everyone who is stored as present.
    pub async fn idlers(&mut self) -> Result<Vec<(PersonId, Idling)>> {
        let rows = query!(r#"SELECT person AS "person!", idled_ms, present_ms, present_since FROM characters WHERE present_since NOT NULL"#)
            .fetch_all(self.db())
            .await?;
        let idlers = rows.into_iter().map(|row| {
            (
                PersonId(row.person),
                idling(row.idled_ms, row.present_ms, row.present_since),
            )
        });
        Ok(idlers.collect())
    }

    /// Everyone who has a character, other than monsters. That includes the holders of archived copies.
    pub async fn players(&mut self) -> Result<Vec<PersonId>> {
        let ids = query_scalar!(
            r#"SELECT id AS "id!" FROM characters JOIN people ON id = person WHERE NOT is_monster"#
        );
        Ok(ids
            .fetch_all(self.db())
            .await?
            .into_iter()
            .map(PersonId)
            .collect())
    }
}

impl Store {
    /// Gives each of these people a copy of a new character.
    pub async fn add_characters(
        &mut self,
        ids: &[PersonId],
        new: &Character,
        rules: &Rules,
    ) -> Result<()> {
        self.execute(query!(
            "INSERT INTO characters
                 (person, attack, defense, crit, level, health, rested_at, juice, present_since, is_listed)
             SELECT value, ?, ?, ?, ?, ?, ?, ?, ?, ? FROM json_each(?)",
            new.stats.attack.get(),
            new.stats.defense.get(),
            new.stats.crit.get(),
            new.level.get(),
            new.health.get(),
            new.rested_at.0,
            new.juice.get(),
            new.idling.since.map(|since| since.0),
            new.person.is_listed(),
            serde_json::to_string(ids)?
        )).await?;
        if let Some(due) = new.training_deadline(rules) {
            for &id in ids {
                self.set_timer(&TrainingTimer { training: id }, Some(due))
                    .await?;
            }
        }
        Ok(())
    }

    /// Saves the character and sets its training and rez timers.
    /// Its person is saved separately, by [`Self::save_person`].
    pub async fn save(&mut self, hero: &Character, rules: &Rules) -> Result<()> {
        let id = hero.id();
        let before = self.loaded(id);
        let training_was_due = before.map(|before| before.training_deadline(rules));
        let rez_was_due = before.map(|before| before.rez_due(rules));
        self.write_character(hero).await?;
        // An archived copy neither trains nor rezzes.
        if hero.person.status == Status::Erased {
            return Ok(());
        }

        let training_due = hero.training_deadline(rules);
        // An overdue training may have no timer, if the rules have changed since the last save.
        if training_was_due != Some(training_due)
            || training_due.is_some_and(|due| due <= hero.rested_at)
        {
            self.set_timer(&TrainingTimer { training: id }, training_due)
                .await?;
        }
        if rez_was_due != Some(hero.rez_due(rules)) {
            self.set_timer(&RezTimer { rez: id }, hero.rez_due(rules))
                .await?;
        }
        Ok(())
    }

    /// Resets the level, stats and juice of a character whose row cannot be decoded, and ends its training.
    pub async fn reset_damaged(&mut self, id: PersonId, rules: &Rules, now: Time) -> Result<()> {
        let new = Character::new(self.person(id).await?, rules, now);
        self.execute(query!(
            "UPDATE characters SET attack = ?, defense = ?, crit = ?, level = ?, health = ?, juice = ?, training = NULL
             WHERE person = ?",
            new.stats.attack.get(),
            new.stats.defense.get(),
            new.stats.crit.get(),
            new.level.get(),
            new.health.get(),
            new.juice.get(),
            id.0
        )).await
    }

    async fn write_character(&mut self, hero: &Character) -> Result<()> {
        let shield_until = match hero.shield {
            Shield::Until(end) => Some(end.0),
            Shield::AfterRez => None,
        };
        query!(
            "UPDATE characters
             SET attack = ?, defense = ?, crit = ?, health = ?, rested_at = ?, juice = ?, idled_ms = ?, present_since = ?,
                 cooldown_until = ?, fightlag_until = ?, free_rez_at = ?, shield_until = ?, training = ?, quests_taken = ?,
                 bounties = ?, profile = ?, present_ms = ?, plan = ?, memory = ?, stars = ?, achievements = ?
             WHERE person = CAST(? AS INTEGER)",
            hero.stats.attack.get(),
            hero.stats.defense.get(),
            hero.stats.crit.get(),
            hero.health.get(),
            hero.rested_at.0,
            hero.juice.get(),
            hero.idling.unpaid.as_millis() as i64,
            hero.idling.since.map(|since| since.0),
            hero.cooldown_until.0,
            hero.fightlag_until.0,
            hero.free_rez_at.0,
            shield_until,
            hero.training.as_ref().map(serde_json::to_string).transpose()?,
            hero.quests_taken,
            serde_json::to_string(&hero.bounties)?,
            serde_json::to_string(&hero.profile)?,
            hero.idling.total.as_millis() as i64,
            serde_json::to_string(&hero.plan)?,
            serde_json::to_string(&hero.memory)?,
            hero.stars,
            serde_json::to_string(&hero.achievements)?,
            hero.id().0
        )
        .execute(self.batch.write_keeping_cache().await?)
        .await?;
        // The level is set only when it changes, since setting it writes a page of the ranking's index.
        if self
            .loaded(hero.id())
            .is_none_or(|before| before.level != hero.level)
        {
            query!(
                "UPDATE characters SET level = ? WHERE person = ?",
                hero.level.get(),
                hero.id().0
            )
            .execute(self.batch.write_keeping_cache().await?)
            .await?;
        }
        self.update_cache(hero);
        Ok(())
    }

    /// Makes the cached character what loading it would now give.
    fn update_cache(&mut self, saved: &Character) {
        let cache = self.batch.loaded.as_mut();
        if let Some(cached) = cache.and_then(|cache| cache.get_mut(&saved.id())) {
            *cached = Character {
                person: cached.person.clone(),
                engagement: cached.engagement.take(),
                wielding: None,
                title: None,
                ..saved.clone()
            };
        }
    }

    /// Saves many people's idle time at once.
    pub async fn save_idlers(&mut self, idlers: &[(PersonId, Idling)]) -> Result<()> {
        let rows: Vec<_> = idlers
            .iter()
            .map(|(id, idling)| {
                (
                    id,
                    idling.unpaid.as_millis() as i64,
                    idling.total.as_millis() as i64,
                    idling.since,
                )
            })
            .collect();
        self.execute(query!(
            "UPDATE characters SET idled_ms = value ->> 1, present_ms = value ->> 2, present_since = value ->> 3
             FROM json_each(?) WHERE person = value ->> 0",
            serde_json::to_string(&rows)?
        )).await
    }

    pub async fn delete_character(&mut self, id: PersonId) -> Result<()> {
        self.execute(query!("DELETE FROM characters WHERE person = ?", id.0))
            .await?;
        self.set_timer(&TrainingTimer { training: id }, None)
            .await?;
        self.set_timer(&RezTimer { rez: id }, None).await?;
        Ok(())
    }
}

fn idling(idled_ms: i64, present_ms: i64, present_since: Option<i64>) -> Idling {
    Idling {
        unpaid: Duration::from_millis(idled_ms.unsigned_abs()),
        total: Duration::from_millis(present_ms.unsigned_abs()),
        since: present_since.map(Time),
    }
}
