//! The record of finished brawls, and disputes over them.

use std::time::Duration;

use sqlx::{query, query_as, query_scalar};

use crate::features::brawls::rules::{Month, Outcome, Record, Tally};
use crate::game::Zone;
use crate::game::{PersonId, Time};
use crate::store::{Reader, Result, Store};

#[derive(Clone, Debug)]
pub struct Brawl {
    pub id: i64,
    pub record: Record,
    /// The names of the two sides. `None` for someone who has opted out.
    pub names: [Option<String>; 2],
}

impl Brawl {
    pub fn opponents_name(&self, id: PersonId) -> Option<&str> {
        self.record
            .sides
            .iter()
            .zip(&self.names)
            .find(|(side, _)| side.person != id)?
            .1
            .as_deref()
    }
}

pub struct Dispute {
    pub brawl: i64,
    pub name: String,
    pub reason: String,
}

/// What `!debug brawls` reports.
pub struct BrawlAudit {
    pub inactive: Vec<String>,
    pub banned: Vec<String>,
    /// The ids of records whose numbers are impossible.
    pub inconsistent: Vec<i64>,
    /// Whether the boards count as many wins as the records hold.
    pub boards_agree: bool,
}

impl Reader {
    pub async fn brawl(&mut self, id: i64) -> Result<Option<Brawl>> {
        let row = query!(
            r#"SELECT ended_at, duration_ms, outcome, winner, one, one_damage, one_turns, one_heals,
                      other, other_damage, other_turns, other_heals,
                      (SELECT name FROM shown WHERE id = one) AS "one_name?: String",
                      (SELECT name FROM shown WHERE id = other) AS "other_name?: String"
               FROM brawls WHERE id = ?"#,
            id
        );
        Ok(row.fetch_optional(self.db()).await?.map(|row| {
            let outcome = match (row.outcome.as_str(), row.winner.map(PersonId)) {
                ("wimpout", Some(winner)) => Outcome::Wimpout { winner },
                (_, Some(winner)) => Outcome::Knockout { winner },
                (_, None) => Outcome::Void,
            };
            let tally = |person, damage, turns, heals| Tally {
                person: PersonId(person),
                damage,
                turns,
                heals,
            };
            let sides = [
                tally(row.one, row.one_damage, row.one_turns, row.one_heals),
                tally(
                    row.other,
                    row.other_damage,
                    row.other_turns,
                    row.other_heals,
                ),
            ];
            let ended = Time(row.ended_at);
            let duration = Duration::from_millis(row.duration_ms.unsigned_abs());
            Brawl {
                id,
                record: Record {
                    ended,
                    duration,
                    outcome,
                    sides,
                },
                names: [row.one_name, row.other_name],
            }
        }))
    }

    pub async fn count_brawls(&mut self, id: PersonId) -> Result<i64> {
        let count = query_scalar!(
            r#"SELECT (SELECT count(*) FROM brawls WHERE one = ?1) + (SELECT count(*) FROM brawls WHERE other = ?1)
                   AS "count!: i64""#,
            id.0
        );
        Ok(count.fetch_one(self.db()).await?)
    }

    /// A person's brawls, latest first.
    pub async fn brawls_of(&mut self, id: PersonId, offset: i64, limit: i64) -> Result<Vec<Brawl>> {
        let ids = query_scalar!(
            r#"SELECT id AS "id!: i64" FROM brawls WHERE one = ?1 UNION ALL SELECT id FROM brawls WHERE other = ?1
               ORDER BY 1 DESC LIMIT ?2 OFFSET ?3"#,
            id.0,
            limit,
            offset
        );
        let mut brawls = Vec::new();
        for id in ids.fetch_all(self.db()).await? {
            brawls.extend(self.brawl(id).await?);
        }
        Ok(brawls)
    }

    /// The unresolved disputes, oldest first.
    pub async fn open_disputes(&mut self) -> Result<Vec<Dispute>> {
        let open = query_as!(
            Dispute,
            "SELECT brawl, name, reason FROM disputes JOIN people ON id = person WHERE is_open ORDER BY at, brawl"
        );
        Ok(open.fetch_all(self.db()).await?)
    }

    pub async fn audit_brawls(&mut self, active_since: Time, now: Time) -> Result<BrawlAudit> {
        let inactive = query_scalar!(
            "SELECT name FROM standings JOIN people ON id = person WHERE period = 0 AND last_at <= ? ORDER BY name_key",
            active_since.0
        );
        let banned = query_scalar!(
            "SELECT name FROM brawl_bans JOIN people ON id = person
             WHERE NOT is_address_only AND (until IS NULL OR until > ?) ORDER BY name_key",
            now.0
        );
        let inconsistent = query_scalar!(
            r#"SELECT id AS "id!" FROM brawls
               WHERE abs(one_turns - other_turns) > 1 OR one_heals > one_turns OR other_heals > other_turns
                  OR one_damage < one_turns - one_heals OR other_damage < other_turns - other_heals
                  OR month NOT IN (SELECT month FROM brawl_months)"#
        );
        let boards_agree = query_scalar!(
            r#"SELECT (SELECT count(winner) FROM brawls) * 2 = (SELECT coalesce(sum(wins), 0) FROM standings)
                   AS "agree!: bool""#
        );
        Ok(BrawlAudit {
            inactive: inactive.fetch_all(self.db()).await?,
            banned: banned.fetch_all(self.db()).await?,
            inconsistent: inconsistent.fetch_all(self.db()).await?,
            boards_agree: boards_agree.fetch_one(self.db()).await?,
        })
    }
}

impl Store {
    /// Returns the brawl's id.
    pub async fn add_brawl(&mut self, record: &Record, zone: Zone) -> Result<i64> {
        let [one, other] = record.sides;
        let month = self.current_month(record.ended, zone).await?;
        self.open_month(month, zone).await?;
        let added = query!(
            "INSERT INTO brawls VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            record.ended.0,
            month.0,
            record.duration.as_millis() as i64,
            record.outcome.to_string(),
            record.outcome.winner().map(|winner| winner.0),
            one.person.0,
            one.damage,
            one.turns,
            one.heals,
            other.person.0,
            other.damage,
            other.turns,
            other.heals
        )
        .execute(self.writer().await?)
        .await?;
        self.recount(record, month).await?;
        Ok(added.last_insert_rowid())
    }

    /// Sets a brawl's outcome, and closes its disputes.
    pub async fn amend_brawl(&mut self, brawl: &Brawl, outcome: Outcome) -> Result<()> {
        let winner = outcome.winner().map(|winner| winner.0);
        self.execute(query!(
            "UPDATE brawls SET outcome = ?, winner = ? WHERE id = ?",
            outcome.to_string(),
            winner,
            brawl.id
        ))
        .await?;
        self.execute(query!(
            "UPDATE disputes SET is_open = 0 WHERE brawl = ?",
            brawl.id
        ))
        .await?;
        let month = query_scalar!("SELECT month FROM brawls WHERE id = ?", brawl.id)
            .fetch_one(self.db())
            .await?;
        self.recount(&brawl.record, Month(month)).await
    }

    /// Files a dispute. Returns false if this person has already disputed this brawl.
    pub async fn dispute(
        &mut self,
        brawl: i64,
        id: PersonId,
        reason: &str,
        now: Time,
    ) -> Result<bool> {
        let added = query!(
            "INSERT OR IGNORE INTO disputes VALUES (?, ?, ?, ?, 1)",
            brawl,
            id.0,
            now.0,
            reason
        )
        .execute(self.writer().await?)
        .await?;
        Ok(added.rows_affected() == 1)
    }
}
