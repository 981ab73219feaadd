//! Changes that wait in memory, so that one trip to the database can write them all.

use std::collections::BTreeMap;

use serde::Serialize;
use sqlx::{AssertSqlSafe, SqliteConnection};

use super::fault::Result;
use crate::game::combat::Bounty;
use crate::game::{
    Character, Health, Juice, Level, PersonId, Profile, Shield, Stats, Time, Training,
};

const SAVE_CHARACTERS: &str = "
    UPDATE characters
    SET attack = value ->> 'attack', defense = value ->> 'defense', crit = value ->> 'crit',
        level = value ->> 'level', health = value ->> 'health', rested_at = value ->> 'rested_at',
        juice = value ->> 'juice', idled_ms = value ->> 'idled_ms', present_since = value ->> 'present_since',
        cooldown_until = value ->> 'cooldown_until', fightlag_until = value ->> 'fightlag_until',
        free_rez_at = value ->> 'free_rez_at', shield_until = value ->> 'shield_until',
        training = value ->> 'training', quests_taken = value ->> 'quests_taken',
        bounties = value ->> 'bounties', profile = value ->> 'profile'
    FROM jsonb_each(?) WHERE person = value ->> 'person'";

#[derive(Serialize)]
struct CharacterRow<'a> {
    person: PersonId,
    #[serde(flatten)]
    stats: Stats,
    level: Level,
    health: Health,
    rested_at: Time,
    juice: Juice,
    idled_ms: i64,
    present_since: Option<Time>,
    cooldown_until: Time,
    fightlag_until: Time,
    free_rez_at: Time,
    shield_until: Option<Time>,
    training: &'a Option<Training>,
    quests_taken: i64,
    bounties: &'a [Bounty],
    profile: &'a Profile,
}

impl<'a> From<&'a Character> for CharacterRow<'a> {
    fn from(hero: &'a Character) -> Self {
        Self {
            person: hero.id(),
            stats: hero.stats,
            level: hero.level,
            health: hero.health,
            rested_at: hero.rested_at,
            juice: hero.juice,
            idled_ms: hero.idling.unpaid.as_millis() as i64,
            present_since: hero.idling.since,
            cooldown_until: hero.cooldown_until,
            fightlag_until: hero.fightlag_until,
            free_rez_at: hero.free_rez_at,
            shield_until: match hero.shield {
                Shield::Until(end) => Some(end),
                Shield::AfterRez => None,
            },
            training: &hero.training,
            quests_taken: hero.quests_taken,
            bounties: &hero.bounties,
            profile: &hero.profile,
        }
    }
}

#[derive(Default)]
pub struct Changes {
    pub characters: BTreeMap<PersonId, Character>,
    /// Other rows, under the statement that writes them from a JSON array.
    pub rows: BTreeMap<&'static str, Vec<serde_json::Value>>,
}

impl Changes {
    pub fn is_empty(&self) -> bool {
        self.characters.is_empty() && self.rows.is_empty()
    }

    /// Writes everything as one script, between two pieces of transaction control, either of which may be empty.
    pub async fn write(&self, db: &mut SqliteConnection, before: &str, after: &str) -> Result<()> {
        let mut statements = vec![before];
        let mut arrays = Vec::new();
        if !self.characters.is_empty() {
            let rows: Vec<_> = self.characters.values().map(CharacterRow::from).collect();
            statements.push(SAVE_CHARACTERS);
            arrays.push(serde_json::to_string(&rows)?);
        }
        for (statement, rows) in &self.rows {
            statements.push(statement);
            arrays.push(serde_json::to_string(rows)?);
        }
        statements.push(after);
        statements.retain(|statement| !statement.is_empty());

        // The script is made of constants alone. Every value is bound.
        let mut script = sqlx::query(AssertSqlSafe(statements.join(";")));
        for array in arrays {
            script = script.bind(array);
        }
        script.execute(db).await?;
        Ok(())
    }
}
