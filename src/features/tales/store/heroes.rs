//! Each hero's waiting tale, the tales that they have met, and their memories.

use sqlx::{query, query_scalar};

use super::road::{RoadId, RoadItem};
use crate::features::tales::rules::{History, Question};
use crate::game::{PersonId, Time};
use crate::store::{Reader, Result, Store, decode, undecodable};

pub struct Waiting {
    pub question: Question,
    /// Set if the tale came from the road.
    pub item: Option<RoadItem>,
}

impl Reader {
    pub async fn has_waiting_tale(&mut self, id: PersonId) -> Result<bool> {
        let row = query_scalar!("SELECT person FROM waiting_tales WHERE person = ?", id.0);
        Ok(row.fetch_optional(self.db()).await?.is_some())
    }

    pub async fn waiting_tale(&mut self, id: PersonId) -> Result<Option<Waiting>> {
        let row = query!(
            "SELECT road, question FROM waiting_tales WHERE person = ?",
            id.0
        );
        let Some(row) = row.fetch_optional(self.db()).await? else {
            return Ok(None);
        };
        let question = decode(&row.question, format_args!("the tale of person {}", id.0))?;
        Ok(Some(Waiting {
            question,
            item: match row.road {
                Some(road) => Some(self.road_item(RoadId(road)).await?),
                None => None,
            },
        }))
    }

    pub async fn tale_history(&mut self, id: PersonId) -> Result<History> {
        let seen = query!("SELECT tale, at FROM tales_seen WHERE person = ?", id.0);
        let seen = seen.fetch_all(self.db()).await?;
        let memories = query_scalar!("SELECT memory FROM tale_memories WHERE person = ?", id.0);
        Ok(History {
            seen: seen
                .into_iter()
                .map(|row| (row.tale, Time(row.at)))
                .collect(),
            memories: memories.fetch_all(self.db()).await?.into_iter().collect(),
        })
    }

    pub async fn damaged_questions(&mut self) -> Result<Vec<String>> {
        let rows = query!(
            r#"SELECT 'the tale of person ' || person AS "what!: String", CAST(question AS BLOB) AS "json!: Vec<u8>"
               FROM waiting_tales"#
        );
        let rows = rows.fetch_all(self.db()).await?;
        Ok(undecodable::<Question>(
            rows.into_iter().map(|row| (row.what, row.json)),
        ))
    }
}

impl Store {
    /// Gives a hero a tale. If it is from the road, whoever held it before loses it.
    pub async fn set_waiting_tale(
        &mut self,
        id: PersonId,
        road: Option<RoadId>,
        question: &Question,
        at: Time,
    ) -> Result<()> {
        self.execute(query!(
            "INSERT OR REPLACE INTO waiting_tales VALUES (?, ?, ?)",
            id.0,
            road.map(|road| road.0),
            serde_json::to_string(question)?
        ))
        .await?;
        self.execute(query!(
            "INSERT OR REPLACE INTO tales_seen VALUES (?, ?, ?)",
            id.0,
            question.tale,
            at.0
        ))
        .await
    }

    pub async fn drop_waiting_tale(&mut self, id: PersonId) -> Result<()> {
        self.execute(query!("DELETE FROM waiting_tales WHERE person = ?", id.0))
            .await
    }

    pub async fn change_memories(
        &mut self,
        id: PersonId,
        remember: Option<&str>,
        forget: Option<&str>,
    ) -> Result<()> {
        if let Some(memory) = forget {
            self.execute(query!(
                "DELETE FROM tale_memories WHERE person = ? AND memory = ?",
                id.0,
                memory
            ))
            .await?;
        }
        if let Some(memory) = remember {
            self.execute(query!(
                "INSERT OR IGNORE INTO tale_memories VALUES (?, ?)",
                id.0,
                memory
            ))
            .await?;
        }
        Ok(())
    }

    /// If both have a tale waiting, `into` keeps its own. A dropped tale from the road is available again when its hold ends.
    pub async fn move_tales(&mut self, from: PersonId, into: PersonId) -> Result<()> {
        self.execute(query!(
            "UPDATE OR IGNORE waiting_tales SET person = ? WHERE person = ?",
            into.0,
            from.0
        ))
        .await?;
        self.execute(query!(
            "UPDATE OR IGNORE tales_seen SET person = ? WHERE person = ?",
            into.0,
            from.0
        ))
        .await?;
        self.execute(query!(
            "UPDATE OR IGNORE tale_memories SET person = ? WHERE person = ?",
            into.0,
            from.0
        ))
        .await
    }
}
