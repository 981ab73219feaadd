//! What belongs to the world as a whole: the heartbeat, the casemapping, and the switches that admins set.

use sqlx::{query, query_scalar};

use super::{Result, Store};
use crate::chat::{Casemapping, Mask};
use crate::game::Time;

/// A greeting or a farewell.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Salute {
    #[default]
    Off,
    /// The theme's line.
    Default,
    Custom(String),
}

impl Salute {
    pub fn new(text: &str) -> Self {
        match text.to_ascii_lowercase().as_str() {
            "off" => Self::Off,
            "default" => Self::Default,
            _ => Self::Custom(text.into()),
        }
    }

    pub fn as_str(&self) -> &str {
        match self {
            Self::Off => "off",
            Self::Default => "default",
            Self::Custom(text) => text,
        }
    }
}

/// Read once and after each change, since every command consults them.
#[derive(Clone, Debug, Default)]
pub struct Switches {
    pub greeting: Salute,
    pub farewell: Salute,
    pub ignored: Vec<Mask>,
    /// The identities of the admins who have debugging on.
    pub debuggers: Vec<String>,
}

pub struct Census {
    pub characters: i64,
    pub timers: i64,
    pub bytes: i64,
}

impl Store {
    pub async fn heartbeat(&mut self, now: Time) -> Result<()> {
        query!("UPDATE world SET alive_at = ?", now.0)
            .execute(self.write().await?)
            .await?;
        Ok(())
    }

    pub async fn casemapping(&mut self) -> Result<Casemapping> {
        Ok(Casemapping::named(
            &query_scalar!("SELECT casemapping FROM world")
                .fetch_one(&mut self.db)
                .await?,
        ))
    }

    pub async fn adopt_casemapping(&mut self, casemapping: Casemapping) -> Result<()> {
        if self.casemapping().await? != casemapping {
            query!("UPDATE world SET casemapping = ?", casemapping.name())
                .execute(self.write().await?)
                .await?;
            self.refold_names(casemapping).await?;
        }
        Ok(())
    }

    pub async fn switches(&mut self) -> Result<Switches> {
        let world = query!("SELECT greeting, farewell FROM world")
            .fetch_one(&mut self.db)
            .await?;
        let ignored = query_scalar!("SELECT mask FROM ignored")
            .fetch_all(&mut self.db)
            .await?;
        Ok(Switches {
            greeting: Salute::new(&world.greeting),
            farewell: Salute::new(&world.farewell),
            ignored: ignored
                .iter()
                .filter_map(|mask| mask.parse().ok())
                .collect(),
            debuggers: query_scalar!("SELECT identity FROM debuggers")
                .fetch_all(&mut self.db)
                .await?,
        })
    }

    pub async fn save_switches(&mut self, switches: &Switches) -> Result<()> {
        query!(
            "UPDATE world SET greeting = ?, farewell = ?",
            switches.greeting.as_str(),
            switches.farewell.as_str()
        )
        .execute(self.write().await?)
        .await?;
        query!("DELETE FROM ignored").execute(&mut self.db).await?;
        for mask in &switches.ignored {
            query!("INSERT INTO ignored VALUES (?)", mask.to_string())
                .execute(&mut self.db)
                .await?;
        }
        query!("DELETE FROM debuggers")
            .execute(&mut self.db)
            .await?;
        for identity in &switches.debuggers {
            query!("INSERT INTO debuggers VALUES (?)", identity)
                .execute(&mut self.db)
                .await?;
        }
        Ok(())
    }

    pub async fn census(&mut self) -> Result<Census> {
        let census = sqlx::query_as!(
            Census,
            r#"SELECT (SELECT count(*) FROM characters) AS "characters!: i64",
                      (SELECT count(training) + count(quest) FROM characters WHERE due_at IS NOT NULL)
                          AS "timers!: i64",
                      (SELECT page_count * page_size FROM pragma_page_count, pragma_page_size) AS "bytes!: i64""#
        );
        Ok(census.fetch_one(&mut self.db).await?)
    }
}
