//! Bosses, and the strikers who have yet to be paid.

use serde::{Deserialize, Serialize};
use sqlx::{query, query_as, query_scalar};

use super::rules::{Boss, BossId, Striker};
use crate::game::{Health, Level, PersonId, Time};
use crate::store::{Excerpt, Reader, Result, Store, decode, skip_damaged, undecodable};

/// A boss that has ended.
pub struct PastBoss {
    pub boss: Boss,
    pub ended: Time,
    /// The name of the best striker, unless they are hidden from lists.
    pub champion: Option<String>,
}

struct StrikerRow {
    person: i64,
    strikes: i64,
    damage: i64,
    struck_at: i64,
    level: i64,
}

/// A timer's JSON is its key in the database, so keep the serialized names.
#[derive(Serialize, Deserialize)]
pub enum BossTimer {
    /// The week's boss arrives.
    #[serde(rename = "boss")]
    Arrival,
    /// The current boss falls or escapes.
    #[serde(rename = "boss_end")]
    End,
    /// Some more of this boss's strikers are paid.
    #[serde(rename = "boss_pay")]
    Pay(BossId),
}

impl From<StrikerRow> for Striker {
    fn from(row: StrikerRow) -> Self {
        Self {
            person: PersonId(row.person),
            strikes: row.strikes,
            damage: Health::new(row.damage),
            struck_at: Time(row.struck_at),
            level: Level::new(row.level),
        }
    }
}

impl Reader {
    pub async fn boss(&mut self, id: BossId) -> Result<Boss> {
        let json = query_scalar!("SELECT boss FROM bosses WHERE id = ?", id.0);
        decode(&json.fetch_one(self.db()).await?, "a boss")
    }

    /// The boss that is being fought. A row that cannot be decoded counts as no boss.
    pub async fn current_boss(&mut self) -> Result<Option<Boss>> {
        let json = query_scalar!(
            "SELECT boss FROM bosses WHERE id = (SELECT max(id) FROM bosses) AND ended_at IS NULL"
        );
        match json.fetch_optional(self.db()).await? {
            Some(json) => skip_damaged(decode(&json, "the boss")),
            None => Ok(None),
        }
    }

    pub async fn last_boss(&mut self) -> Result<Option<PastBoss>> {
        Ok(self.past_bosses(1).await?.pop())
    }

    /// The bosses that have ended, latest first, skipping any that cannot be decoded.
    pub async fn past_bosses(&mut self, limit: i64) -> Result<Vec<PastBoss>> {
        let rows = query!(
            r#"SELECT boss, ended_at AS "ended_at!", name AS "champion?"
               FROM bosses LEFT JOIN shown ON shown.id = champion
               WHERE ended_at NOT NULL ORDER BY bosses.id DESC LIMIT ?"#,
            limit
        );
        let mut past = Vec::new();
        for row in rows.fetch_all(self.db()).await? {
            let boss = skip_damaged(decode(&row.boss, "a past boss"))?;
            past.extend(boss.map(|boss| PastBoss {
                boss,
                ended: Time(row.ended_at),
                champion: row.champion,
            }));
        }
        Ok(past)
    }

    pub async fn next_boss_id(&mut self) -> Result<BossId> {
        let id = query_scalar!(r#"SELECT coalesce(max(id), 0) + 1 AS "id!: i64" FROM bosses"#);
        Ok(BossId(id.fetch_one(self.db()).await?))
    }

    /// A player's strikes at a boss so far, which may be none.
    pub async fn striker(&mut self, boss: BossId, id: PersonId) -> Result<Striker> {
        let row = query_as!(
            StrikerRow,
            "SELECT person, strikes, damage, struck_at, strikers.level FROM strikers WHERE boss = ? AND person = ?",
            boss.0,
            id.0
        );
        let row = row.fetch_optional(self.db()).await?;
        Ok(row.map_or(Striker::new(id), Striker::from))
    }

    /// The listed player who has dealt the most; among equals, whoever got there first.
    pub async fn best_striker(&mut self, boss: BossId) -> Result<Option<Striker>> {
        let row = query_as!(
            StrikerRow,
            r#"SELECT person AS "person!", strikes, damage, struck_at, strikers.level FROM strikers CROSS JOIN characters USING (person)
             WHERE boss = ? AND is_listed ORDER BY damage DESC, struck_at LIMIT 1"#,
            boss.0
        );
        Ok(row.fetch_optional(self.db()).await?.map(Striker::from))
    }

    pub async fn unpaid_strikers(&mut self, boss: BossId, limit: i64) -> Result<Vec<Striker>> {
        let rows = query_as!(
            StrikerRow,
            "SELECT person, strikes, damage, struck_at, strikers.level FROM strikers WHERE boss = ? ORDER BY person LIMIT ?",
            boss.0,
            limit
        );
        let rows = rows.fetch_all(self.db()).await?;
        Ok(rows.into_iter().map(Striker::from).collect())
    }

    /// The names of those who have struck a boss hardest, and their damage.
    pub async fn top_strikers(
        &mut self,
        boss: BossId,
        limit: i64,
    ) -> Result<Excerpt<(String, i64)>> {
        let total = query_scalar!(
            "SELECT count(*) FROM strikers CROSS JOIN characters USING (person) WHERE boss = ? AND is_listed",
            boss.0
        );
        let best = query!(
            "SELECT name, damage FROM strikers CROSS JOIN characters USING (person) CROSS JOIN people ON id = person
             WHERE boss = ? AND is_listed ORDER BY damage DESC, struck_at LIMIT ?",
            boss.0,
            limit
        );
        let best = best.fetch_all(self.db()).await?;
        Ok(Excerpt {
            total: total.fetch_one(self.db()).await?,
            items: best.into_iter().map(|row| (row.name, row.damage)).collect(),
        })
    }

    pub async fn damaged_bosses(&mut self) -> Result<Vec<String>> {
        let rows = query!(
            r#"SELECT 'boss ' || id AS "what!: String", CAST(boss AS BLOB) AS "json!: Vec<u8>" FROM bosses"#
        );
        let rows = rows.fetch_all(self.db()).await?;
        Ok(undecodable::<Boss>(
            rows.into_iter().map(|row| (row.what, row.json)),
        ))
    }
}

impl Store {
    /// Saves the current boss, and sets the timer for its end.
    pub async fn save_boss(&mut self, boss: &Boss) -> Result<()> {
        self.execute(query!(
            "INSERT INTO bosses (id, boss) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET boss = ?2",
            boss.id.0,
            serde_json::to_string(boss)?
        ))
        .await?;
        self.set_timer(&BossTimer::End, Some(boss.due())).await?;
        Ok(())
    }

    /// Saves a boss that has ended, sets the timer that pays its strikers, and returns how many there were.
    pub async fn end_boss(
        &mut self,
        boss: &Boss,
        champion: Option<PersonId>,
        now: Time,
    ) -> Result<i64> {
        let strikers = query_scalar!(
            r#"UPDATE bosses SET boss = ?2, ended_at = ?3, champion = ?4,
                                 strikers = (SELECT count(*) FROM strikers CROSS JOIN shown ON shown.id = person
                                             WHERE strikers.boss = ?1)
               WHERE id = ?1 RETURNING strikers AS "strikers!: i64""#,
            boss.id.0,
            serde_json::to_string(boss)?,
            now.0,
            champion.map(|id| id.0)
        );
        let strikers = strikers.fetch_all(self.writer().await?).await?;
        self.set_timer(&BossTimer::End, None).await?;
        self.set_timer(&BossTimer::Pay(boss.id), Some(now)).await?;
        Ok(strikers.into_iter().sum())
    }

    pub async fn save_striker(&mut self, boss: BossId, striker: &Striker) -> Result<()> {
        self.execute(query!(
            "INSERT OR REPLACE INTO strikers VALUES (?, ?, ?, ?, ?, ?)",
            boss.0,
            striker.person.0,
            striker.strikes,
            striker.damage.get(),
            striker.struck_at.0,
            striker.level.get()
        ))
        .await
    }

    pub async fn drop_striker(&mut self, boss: BossId, id: PersonId) -> Result<()> {
        self.execute(query!(
            "DELETE FROM strikers WHERE boss = ? AND person = ?",
            boss.0,
            id.0
        ))
        .await
    }

    pub async fn merge_strikers(&mut self, from: PersonId, into: PersonId) -> Result<()> {
        self.execute(query!("INSERT INTO strikers SELECT boss, ?, strikes, damage, struck_at, level FROM strikers WHERE person = ?
             ON CONFLICT DO UPDATE SET strikes = strikes + excluded.strikes, damage = damage + excluded.damage", into.0, from.0)).await?;
        self.execute(query!(
            "UPDATE bosses SET champion = ? WHERE champion = ?",
            into.0,
            from.0
        ))
        .await
    }
}
