//! Changes that wait in memory, so that one trip to the database can write them all.

use std::collections::BTreeMap;
use std::sync::Arc;

use sqlx::query::Query;
use sqlx::sqlite::SqliteArguments;
use sqlx::{AssertSqlSafe, Sqlite, SqliteConnection};

use super::fault::Result;
use crate::game::{Character, PersonId, Shield};

/// A trip writes at most this many characters, which keeps the different scripts few enough to stay prepared.
const CHARACTERS_A_TRIP: usize = 2;

/// The level is saved apart and only when it changes, since setting it writes a page of the ranking's index.
const SAVE_CHARACTER: &str = "
    UPDATE characters
    SET attack = ?, defense = ?, crit = ?, health = ?, rested_at = ?, juice = ?, idled_ms = ?, present_since = ?,
        cooldown_until = ?, fightlag_until = ?, free_rez_at = ?, shield_until = ?, training = ?, quests_taken = ?,
        bounties = ?, profile = ?, present_ms = ?, plan = ?, marks = ?, stars = ?, feats = ?
    WHERE person = CAST(? AS INTEGER)";

type Script<'a> = Query<'a, Sqlite, SqliteArguments>;

#[derive(Default)]
pub struct Changes {
    pub characters: BTreeMap<PersonId, Arc<Character>>,
    /// Other rows, under the statement that writes them from a JSON array.
    pub rows: BTreeMap<&'static str, Vec<serde_json::Value>>,
}

impl Changes {
    pub fn is_empty(&self) -> bool {
        self.characters.is_empty() && self.rows.is_empty()
    }

    /// Takes out as much as one trip can write.
    pub fn take_a_trip(&mut self) -> Self {
        Self {
            characters: std::iter::from_fn(|| self.characters.pop_first())
                .take(CHARACTERS_A_TRIP)
                .collect(),
            rows: std::mem::take(&mut self.rows),
        }
    }

    /// Writes everything as one script, between two pieces of transaction control, either of which may be empty.
    pub async fn write(&self, db: &mut SqliteConnection, before: &str, after: &str) -> Result<()> {
        let mut statements = vec![before];
        statements.extend(self.characters.values().map(|_| SAVE_CHARACTER));
        statements.extend(self.rows.keys());
        statements.push(after);
        statements.retain(|statement| !statement.is_empty());

        // The script is made of constants alone. Every value is bound.
        let mut script = sqlx::query(AssertSqlSafe(statements.join(";")));
        for hero in self.characters.values() {
            script = bind_character(script, hero)?;
        }
        for rows in self.rows.values() {
            script = script.bind(serde_json::to_string(rows)?);
        }
        script.execute(db).await?;
        Ok(())
    }
}

fn bind_character<'a>(script: Script<'a>, hero: &Character) -> Result<Script<'a>> {
    let shield_until = match hero.shield {
        Shield::Until(end) => Some(end.0),
        Shield::AfterRez => None,
    };
    Ok(script
        .bind(hero.stats.attack.get())
        .bind(hero.stats.defense.get())
        .bind(hero.stats.crit.get())
        .bind(hero.health.get())
        .bind(hero.rested_at.0)
        .bind(hero.juice.get())
        .bind(hero.idling.unpaid.as_millis() as i64)
        .bind(hero.idling.since.map(|since| since.0))
        .bind(hero.cooldown_until.0)
        .bind(hero.fightlag_until.0)
        .bind(hero.free_rez_at.0)
        .bind(shield_until)
        .bind(
            hero.training
                .as_ref()
                .map(serde_json::to_string)
                .transpose()?,
        )
        .bind(hero.quests_taken)
        .bind(serde_json::to_string(&hero.bounties)?)
        .bind(serde_json::to_string(&hero.profile)?)
        .bind(hero.idling.total.as_millis() as i64)
        .bind(serde_json::to_string(&hero.plan)?)
        .bind(serde_json::to_string(&hero.marks)?)
        .bind(hero.stars)
        .bind(serde_json::to_string(&hero.feats)?)
        .bind(hero.id().0))
}
