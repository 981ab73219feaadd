//! Relics on offer, relics owned, and what each person has used up.

use std::collections::BTreeMap;

use sqlx::{query, query_as, query_scalar};

use super::rules::{Allowance, Holder, Relic, RelicSet};
use crate::chat::Room;
use crate::game::{PersonId, Time};
use crate::store::{
    Excerpt, OriginChange, Reader, Result, Store, decode, skip_damaged, undecodable,
};

const RATION: &str = "relics";

pub struct Roll {
    pub id: i64,
    pub relic: String,
}

pub struct Holding {
    pub relic: String,
    /// The name that the relic had when it was last claimed.
    pub name: String,
    pub copies: i64,
}

pub struct Collector {
    pub name: String,
    pub kinds: i64,
    pub score: i64,
}

impl Reader {
    pub async fn allowance(&mut self, holder: &Holder) -> Result<Allowance> {
        let id = match holder {
            Holder::Person(id) => id,
            Holder::Address(address) => {
                return Ok(self.ration(RATION, address).await?.unwrap_or_default());
            }
        };
        let used = query_scalar!(
            "SELECT allowance FROM relic_allowances WHERE person = ?",
            id.0
        );
        let used = used.fetch_optional(self.db()).await?;
        let Some(json) = used else {
            return Ok(Allowance::default());
        };
        Ok(skip_damaged(decode(&json, "an allowance of relics"))?.unwrap_or_default())
    }

    /// The rolls that can still be claimed in a room, latest first.
    pub async fn open_rolls(&mut self, room: &Room, now: Time) -> Result<Vec<Roll>> {
        let open = query_as!(
            Roll,
            "SELECT id, relic FROM relic_rolls WHERE channel_key = ? AND expires_at > ? ORDER BY id DESC",
            room.key(),
            now.0
        );
        Ok(open.fetch_all(self.db()).await?)
    }

    /// A person's relics, rarest first, under their current names if they are still in the set.
    pub async fn collection(&mut self, id: PersonId, set: &RelicSet) -> Result<Vec<Holding>> {
        let held = query_as!(
            Holding,
            "SELECT relic, name, copies FROM relic_copies WHERE person = ?",
            id.0
        );
        let mut held = held.fetch_all(self.db()).await?;
        for holding in &mut held {
            set.with_id(&holding.relic)
                .inspect(|relic| holding.name.clone_from(&relic.name));
        }
        held.sort_by_key(|holding| set.with_id(&holding.relic).map(|relic| relic.weight));
        Ok(held)
    }

    /// The best collectors. Each distinct relic scores the N of its "1 in N".
    pub async fn collectors(&mut self, set: &RelicSet, limit: i64) -> Result<Vec<Collector>> {
        let scores: BTreeMap<_, _> = set
            .current()
            .map(|relic| (&relic.id, set.one_in(relic).map(f64::round)))
            .collect();
        let best = query_as!(
            Collector,
            r#"SELECT name AS "name!", kinds AS "kinds!: i64", score AS "score!: i64" FROM (
                   SELECT person, count(*) AS kinds, CAST(sum(value) AS INTEGER) AS score
                   FROM json_each(?) CROSS JOIN relic_copies ON relic = key GROUP BY person
               ) JOIN shown ON id = person WHERE NOT is_monster ORDER BY score DESC, id LIMIT ?"#,
            serde_json::to_string(&scores)?,
            limit
        );
        Ok(best.fetch_all(self.db()).await?)
    }

    /// The names of a relic's owners, the oldest characters first.
    pub async fn owners(
        &mut self,
        relic: &str,
        offset: i64,
        limit: i64,
    ) -> Result<Excerpt<String>> {
        let total = query_scalar!(
            "SELECT count(*) FROM relic_copies JOIN characters USING (person) WHERE relic = ? AND is_listed",
            relic
        );
        let names = query_scalar!(
            "SELECT name FROM people WHERE id IN (
                 SELECT person FROM relic_copies JOIN characters USING (person) WHERE relic = ? AND is_listed
                 ORDER BY person LIMIT ? OFFSET ?
             )",
            relic,
            limit,
            offset
        );
        Ok(Excerpt {
            total: total.fetch_one(self.db()).await?,
            items: names.fetch_all(self.db()).await?,
        })
    }

    pub async fn count_relics(&mut self, id: PersonId) -> Result<i64> {
        Ok(
            query_scalar!("SELECT count(*) FROM relic_copies WHERE person = ?", id.0)
                .fetch_one(self.db())
                .await?,
        )
    }

    pub async fn damaged_allowances(&mut self) -> Result<Vec<String>> {
        let rows = query!(
            r#"SELECT 'the relic allowance of ' || name AS "what!: String", CAST(allowance AS BLOB) AS "json!: Vec<u8>" FROM relic_allowances JOIN people ON id = person"#
        );
        let rows = rows.fetch_all(self.db()).await?;
        Ok(undecodable::<Allowance>(
            rows.into_iter().map(|row| (row.what, row.json)),
        ))
    }
}

impl Store {
    pub async fn save_allowance(&mut self, holder: &Holder, allowance: &Allowance) -> Result<()> {
        let id = match holder {
            Holder::Person(id) => id,
            Holder::Address(address) => {
                return self
                    .save_ration(RATION, address, allowance, allowance.replenished_at())
                    .await;
            }
        };
        self.execute(query!(
            "INSERT OR REPLACE INTO relic_allowances VALUES (?, ?)",
            id.0,
            serde_json::to_string(allowance)?
        ))
        .await
    }

    /// Returns the roll's id.
    pub async fn add_roll(
        &mut self,
        room: &Room,
        relic: &Relic,
        now: Time,
        expires: Time,
    ) -> Result<i64> {
        self.execute(query!(
            "DELETE FROM relic_rolls WHERE expires_at <= ?",
            now.0
        ))
        .await?;
        let added = query!(
            "INSERT INTO relic_rolls VALUES (NULL, ?, ?, ?)",
            room.key(),
            relic.id,
            expires.0
        );
        Ok(added
            .execute(self.writer().await?)
            .await?
            .last_insert_rowid())
    }

    /// Turns a roll into a copy, and returns how many the person now has.
    pub async fn claim(&mut self, roll: i64, id: PersonId, relic: &Relic) -> Result<i64> {
        self.execute(query!("DELETE FROM relic_rolls WHERE id = ?", roll))
            .await?;
        let copies = query_scalar!(
            r#"INSERT INTO relic_copies VALUES (?1, ?2, ?3, 1)
               ON CONFLICT DO UPDATE SET copies = copies + 1, name = ?3 RETURNING copies AS "copies!: i64""#,
            id.0,
            relic.id,
            relic.name
        );
        Ok(copies
            .fetch_all(self.writer().await?)
            .await?
            .pop()
            .unwrap_or(1))
    }

    pub async fn move_relics(&mut self, from: PersonId, into: PersonId) -> Result<()> {
        self.execute(query!("INSERT INTO relic_copies SELECT ?, relic, name, copies FROM relic_copies WHERE person = ?
             ON CONFLICT DO UPDATE SET copies = copies + excluded.copies", into.0, from.0)).await
    }

    pub async fn merge_allowances(&mut self, from: PersonId, into: PersonId) -> Result<()> {
        self.execute(query!(
            "UPDATE OR IGNORE relic_allowances SET person = ? WHERE person = ?",
            into.0,
            from.0
        ))
        .await
    }

    pub async fn erase_allowance(&mut self, id: PersonId) -> Result<()> {
        self.execute(query!(
            "DELETE FROM relic_allowances WHERE person = ?",
            id.0
        ))
        .await
    }

    pub async fn move_rolls(&mut self, change: &OriginChange) -> Result<()> {
        let rooms = query_scalar!("SELECT DISTINCT channel_key FROM relic_rolls");
        let renaming = change.renaming(rooms.fetch_all(self.db()).await?, OriginChange::room)?;
        self.execute(query!(
            "UPDATE relic_rolls SET channel_key = value FROM json_each(?) WHERE channel_key = key",
            renaming
        ))
        .await
    }
}
