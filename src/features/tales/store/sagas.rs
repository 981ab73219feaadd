//! Sagas, their steps, and the landmarks that they have left.

use std::collections::BTreeMap;

use sqlx::{query, query_scalar};

use crate::features::tales::rules::Landmark;
use crate::features::tales::text::Retelling;
use crate::game::{PersonId, Time};
use crate::store::{Reader, Result, Store, decode, skip_damaged};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct SagaId(pub i64);

pub struct Saga {
    pub id: SagaId,
    pub name: String,
    pub steps: Vec<Step>,
    pub landmark: Option<PlacedLandmark>,
}

/// The names are `None` for people who are not to be named.
pub struct Step {
    pub told: Retelling,
    pub hero: Option<String>,
    pub friend: Option<String>,
    pub at: Time,
}

/// A landmark that stands on the map.
pub struct PlacedLandmark {
    pub saga: SagaId,
    pub saga_name: String,
    /// The id of its place.
    pub place: String,
    pub name: String,
    pub text: String,
    pub at: Time,
}

impl Reader {
    /// When each saga last began, by the id of its first tale.
    pub async fn saga_openings(&mut self) -> Result<BTreeMap<String, Time>> {
        let rows = query!("SELECT opening, started_at FROM sagas ORDER BY id")
            .fetch_all(self.db())
            .await?;
        Ok(rows
            .into_iter()
            .map(|row| (row.opening, Time(row.started_at)))
            .collect())
    }

    pub async fn running_saga(&mut self) -> Result<Option<SagaId>> {
        let saga = query_scalar!(r#"SELECT saga AS "saga!" FROM road WHERE saga NOT NULL"#);
        Ok(saga.fetch_optional(self.db()).await?.map(SagaId))
    }

    pub async fn saga(&mut self, id: SagaId) -> Result<Option<Saga>> {
        let name = query_scalar!("SELECT name FROM sagas WHERE id = ?", id.0);
        let Some(name) = name.fetch_optional(self.db()).await? else {
            return Ok(None);
        };
        let rows = query!(
            r#"SELECT line, at, hero.name AS "hero?", friend.name AS "friend?" FROM saga_steps
               LEFT JOIN shown hero ON hero.id = person LEFT JOIN shown friend ON friend.id = saga_steps.friend
               WHERE saga = ? ORDER BY saga_steps.id"#,
            id.0
        );
        let mut steps = Vec::new();
        for row in rows.fetch_all(self.db()).await? {
            let told = skip_damaged(decode(&row.line, "a step of a saga"))?;
            steps.extend(told.map(|told| Step {
                told,
                hero: row.hero,
                friend: row.friend,
                at: Time(row.at),
            }));
        }
        let landmark = self
            .landmarks(None)
            .await?
            .into_iter()
            .find(|landmark| landmark.saga == id);
        Ok(Some(Saga {
            id,
            name,
            steps,
            landmark,
        }))
    }

    /// The landmarks of one place or of all, latest first.
    pub async fn landmarks(&mut self, place: Option<&str>) -> Result<Vec<PlacedLandmark>> {
        let rows = query!(
            "SELECT saga, sagas.name AS saga_name, place, landmarks.name, text, at
             FROM landmarks CROSS JOIN sagas ON id = saga WHERE ?1 IS NULL OR place = ?1 ORDER BY saga DESC",
            place
        );
        let landmarks = rows
            .fetch_all(self.db())
            .await?
            .into_iter()
            .map(|row| PlacedLandmark {
                saga: SagaId(row.saga),
                saga_name: row.saga_name,
                place: row.place,
                name: row.name,
                text: row.text,
                at: Time(row.at),
            });
        Ok(landmarks.collect())
    }
}

impl Store {
    pub async fn add_saga(&mut self, opening: &str, name: &str, at: Time) -> Result<SagaId> {
        let added = query!(
            "INSERT INTO sagas (opening, name, started_at) VALUES (?, ?, ?)",
            opening,
            name,
            at.0
        )
        .execute(self.writer().await?)
        .await?;
        Ok(SagaId(added.last_insert_rowid()))
    }

    pub async fn add_saga_step(
        &mut self,
        saga: SagaId,
        hero: PersonId,
        friend: Option<PersonId>,
        told: &Retelling,
        at: Time,
    ) -> Result<()> {
        self.execute(query!(
            "INSERT INTO saga_steps (saga, person, friend, at, line) VALUES (?, ?, ?, ?, ?)",
            saga.0,
            hero.0,
            friend.map(|friend| friend.0),
            at.0,
            serde_json::to_string(told)?
        ))
        .await
    }

    pub async fn add_landmark(
        &mut self,
        saga: SagaId,
        landmark: &Landmark,
        at: Time,
    ) -> Result<()> {
        self.execute(query!(
            "INSERT OR REPLACE INTO landmarks VALUES (?, ?, ?, ?, ?)",
            saga.0,
            landmark.place,
            landmark.name.0,
            landmark.text.0,
            at.0
        ))
        .await
    }

    pub async fn merge_saga_steps(&mut self, from: PersonId, into: PersonId) -> Result<()> {
        self.execute(query!(
            "UPDATE saga_steps SET person = ? WHERE person = ?",
            into.0,
            from.0
        ))
        .await?;
        self.execute(query!(
            "UPDATE saga_steps SET friend = ? WHERE friend = ?",
            into.0,
            from.0
        ))
        .await
    }
}
