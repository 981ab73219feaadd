//! Scoreboards and champions, all counted from the brawl records.

use crate::features::brawls::rules::champions;
use crate::game::Zone;
use sqlx::{query, query_as, query_scalar};

use super::timer::BrawlTimer;
use crate::features::brawls::rules::{CHAMPIONS, Month, Record, Score, Standing};
use crate::game::{PersonId, Time};
use crate::store::{Reader, Result, Store};

/// Which board to show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Period {
    /// This month, without those who have quit or are inactive.
    Current,
    /// All time, without those who have quit or are inactive.
    All,
    /// One month, with everyone who took part.
    Month(Month),
}

impl Period {
    pub fn named(text: &str) -> Option<Self> {
        if text.eq_ignore_ascii_case("all") {
            Some(Self::All)
        } else {
            Month::parse(text).map(Self::Month)
        }
    }
}

struct Row {
    person: i64,
    name: String,
    wins: i64,
    beaten: i64,
    losses: i64,
    lost_to: i64,
    wimpouts: i64,
    fled_from: i64,
}

impl From<Row> for Standing {
    fn from(row: Row) -> Self {
        Self {
            person: PersonId(row.person),
            name: row.name,
            wins: Score {
                times: row.wins,
                opponents: row.beaten,
            },
            losses: Score {
                times: row.losses,
                opponents: row.lost_to,
            },
            wimpouts: Score {
                times: row.wimpouts,
                opponents: row.fled_from,
            },
        }
    }
}

impl Reader {
    /// The month whose board a brawl goes on now. A change of time zone does not open a closed one again.
    pub async fn current_month(&mut self, now: Time, zone: Zone) -> Result<Month> {
        let month = Month::of(now, zone);
        let closed = query_scalar!(
            "SELECT month FROM brawl_months WHERE month = ? AND closes_at IS NULL",
            month.0
        );
        Ok(if closed.fetch_optional(self.db()).await?.is_some() {
            month.next()
        } else {
            month
        })
    }

    /// A board's standings, unsorted. A brawler is active if they have had a brawl after `active_since`.
    pub async fn board(
        &mut self,
        period: Period,
        active_since: Time,
        current: Month,
    ) -> Result<Vec<Standing>> {
        let (period, active_since) = match period {
            Period::Current => (current.0, Some(active_since.0)),
            Period::All => (0, Some(active_since.0)),
            Period::Month(month) => (month.0, None),
        };
        let rows = query_as!(
            Row,
            "SELECT standings.person, name, wins, beaten, losses, lost_to, wimpouts, fled_from
             FROM standings JOIN shown ON id = standings.person LEFT JOIN brawlers USING (person)
             WHERE period = ?1 AND (?2 IS NULL OR (last_at > ?2 AND barred_until IS NULL))",
            period,
            active_since
        )
        .fetch_all(self.db())
        .await?;
        Ok(rows.into_iter().map(Standing::from).collect())
    }

    /// The standings that could be among a month's champions: those with the most distinct opponents beaten.
    async fn contenders(&mut self, month: Month) -> Result<Vec<Standing>> {
        let rows = query_as!(
            Row,
            r#"SELECT id AS "person!", name, wins, beaten, losses, lost_to, wimpouts, fled_from
             FROM standings JOIN people ON id = person
             WHERE period = ?1 AND beaten >= (
                 SELECT min(beaten) FROM (SELECT beaten FROM standings WHERE period = ?1 ORDER BY beaten DESC LIMIT ?2)
             )"#,
            month.0,
            CHAMPIONS as i64
        )
        .fetch_all(self.db()).await?;
        Ok(rows.into_iter().map(Standing::from).collect())
    }

    /// Each month's ranks and names, latest month first.
    pub async fn champions(&mut self) -> Result<Vec<(Month, Vec<(i64, String)>)>> {
        let rows = query!(
            "SELECT month, rank, name FROM champions JOIN shown ON id = person
             ORDER BY month DESC, rank"
        );
        let rows = rows.fetch_all(self.db()).await?;
        let months = rows
            .chunk_by(|a, b| a.month == b.month)
            .filter_map(|month| {
                Some((
                    Month(month.first()?.month),
                    month
                        .iter()
                        .map(|row| (row.rank, row.name.clone()))
                        .collect(),
                ))
            });
        Ok(months.collect())
    }

    /// The months that have a board, latest first.
    pub async fn brawl_months(&mut self) -> Result<Vec<Month>> {
        let months = query_scalar!(
            r#"SELECT month AS "month!" FROM brawl_months
               WHERE EXISTS (SELECT 1 FROM standings CROSS JOIN shown ON id = person WHERE period = month)
               ORDER BY 1 DESC"#
        );
        let months = months.fetch_all(self.db()).await?;
        Ok(months.into_iter().map(Month).collect())
    }
}

impl Store {
    /// Updates the boards and champions after a record has been added or changed.
    pub(super) async fn recount(&mut self, record: &Record, month: Month) -> Result<()> {
        for side in record.sides {
            self.recount_person(side.person, Some(month)).await?;
        }
        self.recount_champions(month).await
    }

    /// Counts someone's standings afresh, for all time and for one month or every month.
    pub(super) async fn recount_person(
        &mut self,
        PersonId(id): PersonId,
        only: Option<Month>,
    ) -> Result<()> {
        let only = only.map(|month| month.0);
        self.execute(query!(
            "DELETE FROM standings WHERE person = ?1 AND (?2 IS NULL OR period IN (0, ?2))",
            id,
            only
        ))
        .await?;
        self.execute(query!(
                "INSERT INTO standings
                 WITH fought AS MATERIALIZED (
                     SELECT month, ended_at, other AS foe, iif(winner = ?1, 'win', outcome) AS result
                     FROM brawls WHERE one = ?1 AND winner NOT NULL
                     UNION ALL SELECT month, ended_at, one, iif(winner = ?1, 'win', outcome)
                     FROM brawls WHERE other = ?1 AND winner NOT NULL
                 )
                 SELECT month, ?1,
                        sum(result = 'win'), count(DISTINCT iif(result = 'win', foe, NULL)),
                        sum(result = 'knockout'), count(DISTINCT iif(result = 'knockout', foe, NULL)),
                        sum(result = 'wimpout'), count(DISTINCT iif(result = 'wimpout', foe, NULL)),
                        max(ended_at)
                 FROM (SELECT * FROM fought WHERE ?2 IS NULL OR month = ?2
                       UNION ALL SELECT 0, ended_at, foe, result FROM fought)
                 GROUP BY month",
                id,
                only
            )).await
    }

    /// Call before merging two people's records. Anyone who had the same result against both loses one distinct
    /// opponent. This is faster than recounting everyone who fought both.
    pub(super) async fn count_as_one_opponent(
        &mut self,
        from: PersonId,
        into: PersonId,
    ) -> Result<()> {
        self.execute(query!(
            "WITH fought AS MATERIALIZED (
                 SELECT one AS side, other AS foe, month, iif(winner = other, 'win', outcome) AS result
                 FROM brawls WHERE one IN (?1, ?2) AND winner NOT NULL
                 UNION ALL SELECT other, one, month, iif(winner = one, 'win', outcome)
                 FROM brawls WHERE other IN (?1, ?2) AND winner NOT NULL
             ), twice AS (
                 SELECT foe, month, result FROM (SELECT * FROM fought UNION ALL SELECT side, foe, 0, result FROM fought)
                 GROUP BY foe, month, result HAVING min(side) <> max(side)
             )
             UPDATE standings SET beaten = beaten - won, lost_to = lost_to - lost, fled_from = fled_from - fled
             FROM (
                 SELECT foe, month, sum(result = 'win') AS won, sum(result = 'knockout') AS lost, sum(result = 'wimpout') AS fled
                 FROM twice GROUP BY foe, month
             )
             WHERE person = foe AND period = month",
            from.0,
            into.0
        )).await
    }

    /// Gives a month a board, unless it has one.
    pub(super) async fn open_month(&mut self, month: Month, zone: Zone) -> Result<()> {
        self.execute(query!(
            "INSERT OR IGNORE INTO brawl_months VALUES (?, ?)",
            month.0,
            month.end(zone).0
        ))
        .await
    }

    /// Moves the ends of the open months to midnight in a zone.
    pub async fn move_month_ends(&mut self, zone: Zone) -> Result<()> {
        let open = query!(
            r#"SELECT month AS "month!", closes_at AS "closes_at!" FROM brawl_months WHERE closes_at NOT NULL"#
        );
        for row in open.fetch_all(self.db()).await? {
            let end = Month(row.month).end(zone);
            if end.0 != row.closes_at {
                self.execute(query!(
                    "UPDATE brawl_months SET closes_at = ? WHERE month = ?",
                    end.0,
                    row.month
                ))
                .await?;
                self.set_timer(&BrawlTimer::MonthEnd(Month(row.month)), Some(end))
                    .await?;
            }
        }
        Ok(())
    }

    /// Recomputes the champions of a closed month. For an open month, only sets the timer that closes it.
    pub(super) async fn recount_champions(&mut self, month: Month) -> Result<()> {
        let closes_at = query_scalar!(
            "SELECT closes_at FROM brawl_months WHERE month = ?",
            month.0
        );
        match closes_at.fetch_one(self.db()).await? {
            Some(at) => {
                self.set_timer(&BrawlTimer::MonthEnd(month), Some(Time(at)))
                    .await?
            }
            None => self.close_month(month).await?,
        }
        Ok(())
    }

    /// Closes a month and stores its champions, including any who have opted out.
    pub async fn close_month(&mut self, month: Month) -> Result<()> {
        let before = query_scalar!(
            "SELECT person FROM champions WHERE month = ? ORDER BY rank",
            month.0
        );
        let before = before.fetch_all(self.db()).await?;
        let before: Vec<_> = before.into_iter().map(PersonId).collect();
        let best = champions(self.contenders(month).await?, &before);
        self.execute(query!(
            "UPDATE brawl_months SET closes_at = NULL WHERE month = ?",
            month.0
        ))
        .await?;
        self.execute(query!("DELETE FROM champions WHERE month = ?", month.0))
            .await?;
        for (champion, rank) in best.iter().zip(1_i64..) {
            self.execute(query!(
                "INSERT INTO champions VALUES (?, ?, ?)",
                month.0,
                rank,
                champion.person.0
            ))
            .await?;
        }
        Ok(())
    }
}
