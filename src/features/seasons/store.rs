//! The number of the season, and how near its end is.

use sqlx::query;

use crate::game::Time;
use crate::store::{Reader, Result, Store};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Season {
    pub number: i64,
    /// The time from which the season's length is counted, if it has a length.
    pub timed_from: Option<Time>,
    /// Set while the end of the season is waiting for the backup.
    pub is_ending: bool,
}

impl Reader {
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
    pub async fn save_season(&mut self, season: Season) -> Result<()> {
        self.execute(query!(
            "UPDATE world SET season = ?, season_timed_from = ?, season_is_ending = ?",
            season.number,
            season.timed_from.map(|from| from.0),
            season.is_ending
        ))
        .await
    }
}
