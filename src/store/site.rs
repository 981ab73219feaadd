//! The reads that only the site makes. None of them shows someone who is not listed.

use sqlx::{query, query_scalar};

use super::fault::Result;
use super::{Reader, Store};
use crate::chat::{Origin, Room};
use crate::game::{Character, Level, PersonId, Time};

impl Reader {
    pub async fn count_listed(&mut self) -> Result<i64> {
        Ok(
            query_scalar!("SELECT count(*) FROM characters WHERE is_listed")
                .fetch_one(self.db())
                .await?,
        )
    }

    /// The channels of a network that were public when the bot last saw them.
    pub async fn public_channels(&mut self, origin: &Origin) -> Result<Vec<String>> {
        let channels = query_scalar!(
            "SELECT channel FROM public_channels WHERE origin = ?",
            origin.name()
        );
        Ok(channels.fetch_all(self.db()).await?)
    }

    /// When a hero last came to a level.
    pub async fn reached_level_at(&mut self, id: PersonId, level: Level) -> Result<Option<Time>> {
        let at = query_scalar!(
            "SELECT at FROM levels WHERE person = ? AND level = ?",
            id.0,
            level.get()
        );
        Ok(at.fetch_optional(self.db()).await?.map(Time))
    }

    /// How many levels a hero has gained since a time. None count if they have started over meanwhile.
    pub async fn levels_gained(&mut self, hero: &Character, since: Time) -> Result<i64> {
        let count = query_scalar!(
            "SELECT count(*) FROM levels WHERE person = ?1 AND at > ?2 AND level <= ?3
               AND (SELECT at FROM levels WHERE person = ?1 ORDER BY level LIMIT 1) <= ?2",
            hero.id().0,
            since.0,
            hero.level.get()
        );
        Ok(count.fetch_one(self.db()).await?)
    }

    /// A hero's levels over time, oldest first, thinned to at most 300 points.
    pub async fn level_history(&mut self, hero: &Character) -> Result<Vec<(Time, i64)>> {
        let history = query!(
            "SELECT at, level FROM levels WHERE person = ?1 AND level <= ?2 AND (?2 - level) % (?2 / 300 + 1) = 0
             ORDER BY at, level",
            hero.id().0,
            hero.level.get()
        );
        Ok(history
            .fetch_all(self.db())
            .await?
            .into_iter()
            .map(|row| (Time(row.at), row.level))
            .collect())
    }

    /// Those of these names that have no page, because their characters were deleted.
    pub async fn names_without_page(&mut self, names: &[&str]) -> Result<Vec<String>> {
        let names = query_scalar!(
            "SELECT name FROM people WHERE name IN (SELECT value FROM json_each(?))
               AND NOT EXISTS (SELECT 1 FROM characters WHERE person = id AND is_listed)",
            serde_json::to_string(names)?
        );
        Ok(names.fetch_all(self.db()).await?)
    }
}

impl Store {
    pub async fn save_publicity(&mut self, room: &Room, is_public: bool) -> Result<()> {
        let origin = room.origin.name();
        let known = self.public_channels(&room.origin).await?;
        match (known.iter().find(|name| room.channel.is(name)), is_public) {
            (None, true) => {
                query!(
                    "INSERT INTO public_channels VALUES (?, ?)",
                    origin,
                    room.channel.as_str()
                )
                .execute(self.writer().await?)
                .await?
            }
            (Some(name), false) => {
                query!(
                    "DELETE FROM public_channels WHERE origin = ? AND channel = ?",
                    origin,
                    name
                )
                .execute(self.writer().await?)
                .await?
            }
            _ => return Ok(()),
        };
        Ok(())
    }
}
