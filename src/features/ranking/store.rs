//! The hall of fame.

use sqlx::{query, query_as, query_scalar};

use crate::game::{Character, PersonId, Time};
use crate::store::{Reader, Result, Store};

/// How many of a season's top players are recorded.
const STANDINGS: i64 = 100;

pub struct Famous {
    pub name: String,
    pub level: i64,
    /// `None` for a hero who retired.
    pub season: Option<i64>,
    pub rank: Option<i64>,
    pub at: i64,
}

impl Reader {
    pub async fn count_retired(&mut self) -> Result<i64> {
        let count = query_scalar!(
            "SELECT count(*) FROM fame CROSS JOIN shown ON shown.id = person WHERE season IS NULL"
        );
        Ok(count.fetch_one(self.db()).await?)
    }

    /// The retired heroes, highest level first.
    pub async fn retired_heroes(&mut self, offset: i64, limit: i64) -> Result<Vec<Famous>> {
        let best = query_as!(
            Famous,
            "SELECT name, level, season, rank, at FROM fame CROSS JOIN shown ON shown.id = person
             WHERE season IS NULL ORDER BY level DESC, fame.id LIMIT ? OFFSET ?",
            limit,
            offset
        );
        Ok(best.fetch_all(self.db()).await?)
    }

    /// The best three of each season, the latest first.
    pub async fn season_winners(&mut self, limit: i64) -> Result<Vec<Famous>> {
        let winners = query_as!(
            Famous,
            "SELECT name, level, season, rank, at FROM fame CROSS JOIN shown ON shown.id = person
             WHERE season NOT NULL AND rank <= 3 ORDER BY season DESC, rank LIMIT ?",
            limit
        );
        Ok(winners.fetch_all(self.db()).await?)
    }
}

impl Store {
    /// Adds a hero who is about to retire to the hall of fame.
    pub async fn add_to_fame(&mut self, hero: &Character, now: Time) -> Result<()> {
        self.execute(query!(
            "INSERT INTO fame (person, at, level, attack, defense, crit, stars) VALUES (?, ?, ?, ?, ?, ?, ?)",
            hero.id().0,
            now.0,
            hero.level.get(),
            hero.stats.attack.get(),
            hero.stats.defense.get(),
            hero.stats.crit.get(),
            hero.stars
        )).await
    }

    pub async fn add_standings_to_fame(&mut self, season: i64, now: Time) -> Result<()> {
        self.execute(query!(
            "INSERT INTO fame (person, at, season, rank, level, attack, defense, crit, stars)
             SELECT person, ?, ?, row_number() OVER (ORDER BY level DESC, person), level, attack, defense, crit, stars
             FROM (SELECT * FROM characters WHERE is_listed ORDER BY level DESC, person LIMIT ?)",
            now.0,
            season,
            STANDINGS
        )).await
    }

    /// Takes out a retirement that has been undone.
    pub async fn remove_from_fame(&mut self, id: PersonId, at: Time) -> Result<()> {
        self.execute(query!("DELETE FROM fame WHERE id = (SELECT max(id) FROM fame WHERE person = ? AND at = ? AND season IS NULL)", id.0, at.0)).await
    }

    pub async fn merge_fame(&mut self, from: PersonId, into: PersonId) -> Result<()> {
        self.execute(query!(
            "UPDATE fame SET person = ? WHERE person = ?",
            into.0,
            from.0
        ))
        .await
    }

    pub async fn erase_fame(&mut self, id: PersonId) -> Result<()> {
        self.execute(query!("DELETE FROM fame WHERE person = ?", id.0))
            .await
    }
}
