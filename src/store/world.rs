//! What belongs to the world as a whole: the heartbeat, the casemappings, and the switches that admins set.

use sqlx::{query, query_scalar};

use super::fault::Result;
use super::{Reader, Store};
use crate::chat::{Casemapping, Chatter, Mask, Origin};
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
    /// The subjects of the admins who have debugging on.
    pub debuggers: Vec<String>,
    /// By the name of the room.
    pub chatter: Vec<(String, Chatter)>,
}

pub struct Census {
    pub characters: i64,
    pub timers: i64,
    pub bytes: i64,
}

impl Reader {
    /// The last heartbeat.
    pub async fn alive_at(&mut self) -> Result<Time> {
        let at = query_scalar!("SELECT alive_at FROM world")
            .fetch_one(self.batch.read().await?)
            .await?;
        Ok(Time(at))
    }

    /// The casemapping by which an origin's names are folded.
    pub async fn casemapping(&mut self, origin: &Origin) -> Result<Casemapping> {
        let name = query_scalar!(
            "SELECT casemapping FROM origins WHERE name = ?",
            origin.name()
        )
        .fetch_optional(self.batch.read().await?)
        .await?;
        Ok(name.map_or_else(Casemapping::default, |name| Casemapping::named(&name)))
    }

    pub async fn switches(&mut self) -> Result<Switches> {
        let world = query!("SELECT greeting, farewell FROM world")
            .fetch_one(self.batch.read().await?)
            .await?;
        let ignored = query_scalar!("SELECT mask FROM ignored")
            .fetch_all(self.batch.read().await?)
            .await?;
        let chatter = query!("SELECT room, chatter FROM room_chatter")
            .fetch_all(self.batch.read().await?)
            .await?;
        Ok(Switches {
            chatter: chatter
                .into_iter()
                .filter_map(|row| Some((row.room, row.chatter.parse().ok()?)))
                .collect(),
            greeting: Salute::new(&world.greeting),
            farewell: Salute::new(&world.farewell),
            ignored: ignored
                .iter()
                .filter_map(|mask| mask.parse().ok())
                .collect(),
            debuggers: query_scalar!("SELECT identity FROM debuggers")
                .fetch_all(self.batch.read().await?)
                .await?,
        })
    }

    pub async fn census(&mut self) -> Result<Census> {
        let census = sqlx::query_as!(
            Census,
            r#"SELECT (SELECT count(*) FROM characters) AS "characters!: i64",
                      (SELECT count(*) FROM timers) AS "timers!: i64",
                      (SELECT page_count * page_size FROM pragma_page_count, pragma_page_size) AS "bytes!: i64""#
        );
        Ok(census.fetch_one(self.batch.read().await?).await?)
    }
}

impl Store {
    pub async fn heartbeat(&mut self, now: Time) -> Result<()> {
        query!("UPDATE world SET alive_at = ?", now.0)
            .execute(self.batch.write().await?)
            .await?;
        Ok(())
    }

    pub async fn adopt_casemapping(
        &mut self,
        origin: &Origin,
        casemapping: Casemapping,
    ) -> Result<()> {
        if self.casemapping(origin).await? == casemapping {
            return Ok(());
        }
        query!(
            "INSERT OR REPLACE INTO origins VALUES (?, ?)",
            origin.name(),
            casemapping.name()
        )
        .execute(self.batch.write().await?)
        .await?;
        self.refold_names(origin, casemapping).await?;
        self.refold_accounts(origin, casemapping).await
    }

    pub async fn save_switches(&mut self, switches: &Switches) -> Result<()> {
        query!(
            "UPDATE world SET greeting = ?, farewell = ?",
            switches.greeting.as_str(),
            switches.farewell.as_str()
        )
        .execute(self.batch.write().await?)
        .await?;
        query!("DELETE FROM ignored")
            .execute(self.batch.write().await?)
            .await?;
        for mask in &switches.ignored {
            query!("INSERT INTO ignored VALUES (?)", mask.to_string())
                .execute(self.batch.write().await?)
                .await?;
        }
        query!("DELETE FROM room_chatter")
            .execute(self.batch.write().await?)
            .await?;
        for (room, chatter) in &switches.chatter {
            query!(
                "INSERT INTO room_chatter VALUES (?, ?)",
                room,
                chatter.to_string()
            )
            .execute(self.batch.write().await?)
            .await?;
        }
        query!("DELETE FROM debuggers")
            .execute(self.batch.write().await?)
            .await?;
        for identity in &switches.debuggers {
            query!("INSERT INTO debuggers VALUES (?)", identity)
                .execute(self.batch.write().await?)
                .await?;
        }
        Ok(())
    }
}
