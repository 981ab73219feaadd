//! The tales and packs that lie on the road.

use sqlx::{query, query_as};

use super::SagaId;
use crate::game::{PersonId, Time};
use crate::store::{Reader, Result, Store};

#[derive(Clone, Copy)]
pub struct RoadId(pub(super) i64);

/// A tale to be left on the road.
pub struct NewRoadItem<'a> {
    pub tale: &'a str,
    /// `None` for the opening of a saga.
    pub friend: Option<PersonId>,
    pub saga: Option<SagaId>,
    pub place: &'a str,
}

/// Something that lies on the road.
pub struct RoadItem {
    pub id: RoadId,
    /// `None` for a pack.
    pub tale: Option<String>,
    pub friend: Option<PersonId>,
    pub saga: Option<SagaId>,
    /// For a pack, the juice that bringing it home gives its owner.
    pub pack: Option<i64>,
    pub place: String,
    pub left_at: Time,
}

struct Row {
    id: i64,
    tale: Option<String>,
    friend: Option<i64>,
    saga: Option<i64>,
    pack: Option<i64>,
    place: String,
    left_at: i64,
}

impl From<Row> for RoadItem {
    fn from(row: Row) -> Self {
        Self {
            id: RoadId(row.id),
            tale: row.tale,
            friend: row.friend.map(PersonId),
            saga: row.saga.map(SagaId),
            pack: row.pack,
            place: row.place,
            left_at: Time(row.left_at),
        }
    }
}

impl Reader {
    pub(super) async fn road_item(&mut self, id: RoadId) -> Result<RoadItem> {
        let row = query_as!(
            Row,
            "SELECT id, tale, friend, saga, pack, place, left_at FROM road WHERE id = ?",
            id.0
        );
        Ok(row.fetch_one(self.db()).await?.into())
    }

    /// The first few things that nobody holds, oldest first.
    pub async fn available_road_items(&mut self, now: Time) -> Result<Vec<RoadItem>> {
        let rows = query_as!(
            Row,
            r#"SELECT id AS "id!", tale, friend, saga, pack, place, left_at FROM road WHERE open_at <= ? ORDER BY open_at LIMIT 32"#,
            now.0
        );
        Ok(rows
            .fetch_all(self.db())
            .await?
            .into_iter()
            .map(RoadItem::from)
            .collect())
    }
}

impl Store {
    pub async fn leave_on_road(&mut self, left: &NewRoadItem<'_>, at: Time) -> Result<RoadItem> {
        let added = query!(
            "INSERT INTO road (tale, friend, saga, place, left_at, open_at) VALUES (?1, ?2, ?3, ?4, ?5, ?5)",
            left.tale,
            left.friend.map(|friend| friend.0),
            left.saga.map(|saga| saga.0),
            left.place,
            at.0
        )
        .execute(self.writer().await?)
        .await?;
        self.road_item(RoadId(added.last_insert_rowid())).await
    }

    /// Leaves a hero's pack on the road, unless one of theirs is there already.
    pub async fn drop_pack(
        &mut self,
        owner: PersonId,
        juice: i64,
        place: &str,
        at: Time,
    ) -> Result<()> {
        self.execute(query!(
            "INSERT INTO road (friend, pack, place, left_at, open_at) SELECT ?1, ?2, ?3, ?4, ?4
             WHERE NOT EXISTS (SELECT 1 FROM road WHERE friend = ?1 AND pack NOT NULL)",
            owner.0,
            juice,
            place,
            at.0
        ))
        .await
    }

    pub async fn hold_on_road(&mut self, id: RoadId, until: Time) -> Result<()> {
        self.execute(query!(
            "UPDATE road SET open_at = ? WHERE id = ?",
            until.0,
            id.0
        ))
        .await
    }

    pub async fn clear_from_road(&mut self, id: RoadId) -> Result<()> {
        self.execute(query!("DELETE FROM road WHERE id = ?", id.0))
            .await
    }

    /// Deletes every pack and every waiting tale, since their juice was set by levels that have been reset.
    /// A waiting tale that came from the road can be met there again.
    pub async fn drop_packs_and_waiting_tales(&mut self, now: Time) -> Result<()> {
        self.execute(query!("DELETE FROM waiting_tales")).await?;
        self.execute(query!("DELETE FROM road WHERE pack NOT NULL"))
            .await?;
        self.execute(query!("UPDATE road SET open_at = min(open_at, ?)", now.0))
            .await
    }

    pub async fn merge_road(&mut self, from: PersonId, into: PersonId) -> Result<()> {
        self.execute(query!(
            "UPDATE road SET friend = ? WHERE friend = ?",
            into.0,
            from.0
        ))
        .await
    }
}
