//! The hall of fame, and the seasons whose ends fill it.

use sqlx::{query, query_as, query_scalar};

use super::fault::Result;
use super::{Reader, Store};
use crate::game::{Character, Time, Timer};

/// So many of a season's standings are kept.
const STANDINGS: i64 = 100;

pub struct Famous {
    pub name: String,
    pub level: i64,
    /// `None` for a hero who retired.
    pub season: Option<i64>,
    pub rank: Option<i64>,
    pub at: i64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Season {
    pub number: i64,
    /// From when its length is counted, if it has one.
    pub timed_from: Option<Time>,
    /// Its end waits only for the backup.
    pub is_ending: bool,
}

impl Reader {
    pub async fn count_retired(&mut self) -> Result<i64> {
        let count = query_scalar!(
            "SELECT count(*) FROM fame CROSS JOIN people ON people.id = person WHERE season IS NULL AND NOT opted_out"
        );
        Ok(count.fetch_one(self.db()).await?)
    }

    /// Highest first.
    pub async fn retired_heroes(&mut self, offset: i64, limit: i64) -> Result<Vec<Famous>> {
        let best = query_as!(
            Famous,
            "SELECT name, level, season, rank, at FROM fame CROSS JOIN people ON people.id = person
             WHERE season IS NULL AND NOT opted_out ORDER BY level DESC, fame.id LIMIT ? OFFSET ?",
            limit,
            offset
        );
        Ok(best.fetch_all(self.db()).await?)
    }

    /// The best three of each season, the latest first.
    pub async fn season_winners(&mut self, limit: i64) -> Result<Vec<Famous>> {
        let winners = query_as!(
            Famous,
            "SELECT name, level, season, rank, at FROM fame CROSS JOIN people ON people.id = person
             WHERE season NOT NULL AND rank <= 3 AND NOT opted_out ORDER BY season DESC, rank LIMIT ?",
            limit
        );
        Ok(winners.fetch_all(self.db()).await?)
    }

    pub async fn season(&mut self) -> Result<Season> {
        let world = query!(
            r#"SELECT season, season_timed_from, season_is_ending AS "is_ending: bool" FROM world"#
        );
        let world = world.fetch_one(self.db()).await?;
        Ok(Season {
            number: world.season,
            timed_from: world.season_timed_from.map(Time),
            is_ending: world.is_ending,
        })
    }
}

impl Store {
    /// Enters a hero who is about to retire.
    pub async fn add_to_fame(&mut self, hero: &Character, now: Time) -> Result<()> {
        query!(
            "INSERT INTO fame (person, at, level, attack, defense, crit, stars) VALUES (?, ?, ?, ?, ?, ?, ?)",
            hero.id().0,
            now.0,
            hero.level.get(),
            hero.stats.attack.get(),
            hero.stats.defense.get(),
            hero.stats.crit.get(),
            hero.stars
        )
        .execute(self.writer().await?)
        .await?;
        Ok(())
    }

    pub async fn save_season(&mut self, season: Season) -> Result<()> {
        query!(
            "UPDATE world SET season = ?, season_timed_from = ?, season_is_ending = ?",
            season.number,
            season.timed_from.map(|from| from.0),
            season.is_ending
        )
        .execute(self.writer().await?)
        .await?;
        Ok(())
    }

    /// For a restored backup, which may be of the very moment when a season ended. One that has a length is timed
    /// anew, with a day's notice.
    pub(super) async fn call_off_season_end(&mut self) -> Result<()> {
        let season = self.season().await?;
        self.set_timer(&Timer::SeasonEnd, None).await?;
        self.save_season(Season {
            is_ending: false,
            ..season
        })
        .await
    }

    pub async fn add_standings_to_fame(&mut self, season: i64, now: Time) -> Result<()> {
        query!(
            "INSERT INTO fame (person, at, season, rank, level, attack, defense, crit, stars)
             SELECT person, ?, ?, row_number() OVER (ORDER BY level DESC, person), level, attack, defense, crit, stars
             FROM (SELECT * FROM characters WHERE is_listed ORDER BY level DESC, person LIMIT ?)",
            now.0,
            season,
            STANDINGS
        )
        .execute(self.writer().await?)
        .await?;
        Ok(())
    }

    /// Makes every player's character a new one in all that retiring would, and calls off every quest.
    pub async fn start_everyone_over(&mut self, new: &Character, now: Time) -> Result<()> {
        self.drop_archived_retirements().await?;
        query!(
            "UPDATE characters
             SET attack = ?1, defense = ?2, crit = ?3, level = ?4, health = ?5, juice = ?6, rested_at = ?7, idled_ms = 0,
                 present_ms = present_ms + coalesce(max(?7 - present_since, 0), 0),
                 present_since = iif(present_since IS NULL, NULL, ?7),
                 shield_until = 0, training = NULL, bounties = '[]',
                 plan = json_set(json_remove(plan, '$.queue'), '$.ready_since', ?7),
                 marks = json_remove(marks, '$.killer', '$.death', '$.debt', '$.is_victim', '$.has_attacked_player'),
                 feats = json_set(feats, '$.tally.level', max(level, coalesce(feats ->> '$.tally.level', 0)))
             WHERE person NOT IN (SELECT id FROM people WHERE is_monster)",
            new.stats.attack.get(),
            new.stats.defense.get(),
            new.stats.crit.get(),
            new.level.get(),
            new.health.get(),
            new.juice.get(),
            now.0
        )
        .execute(self.writer().await?)
        .await?;
        // A training's timer that fires with nothing to do sets itself right.
        query!(
            "DELETE FROM timers WHERE timer IN (SELECT json_object('quest', id) FROM quests);
             DELETE FROM quest_members;
             DELETE FROM quests;
             INSERT OR REPLACE INTO levels SELECT person, level, ? FROM characters WHERE is_listed;
             INSERT OR REPLACE INTO timers
             SELECT json_object('training', person), ? FROM characters WHERE present_since NOT NULL OR plan ->> '$.auto.on' NOT NULL",
            now.0,
            now.0
        )
        .execute(self.writer().await?)
        .await?;
        self.set_timer(&Timer::SeasonEnd, None).await?;
        self.wake_by(now);
        Ok(())
    }
}
