//! The reads that only the site makes. None of them shows someone who is not listed.

use sqlx::{query, query_as, query_scalar};

use super::Reader;
use super::fault::Result;
use crate::game::brawl::Month;
use crate::game::{Character, Time};

pub struct ToldStory {
    pub id: i64,
    pub at: i64,
    pub title: String,
    pub text: String,
}

impl Reader {
    pub async fn count_listed(&mut self) -> Result<i64> {
        Ok(
            query_scalar!("SELECT count(*) FROM characters WHERE is_listed")
                .fetch_one(self.db())
                .await?,
        )
    }

    /// Oldest first, and thinned to some hundreds of points.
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

    /// The months that have a board, latest first.
    pub async fn brawl_months(&mut self) -> Result<Vec<Month>> {
        let months = query_scalar!(
            r#"SELECT month AS "month!" FROM brawl_months
               WHERE EXISTS (SELECT 1 FROM standings CROSS JOIN people ON id = person WHERE period = month AND NOT opted_out)
               ORDER BY 1 DESC"#
        );
        let months = months.fetch_all(self.db()).await?;
        Ok(months.into_iter().map(Month).collect())
    }

    /// The names that are on a board or in the hall of fame but have no page.
    pub async fn names_without_page(&mut self) -> Result<Vec<String>> {
        let names = query_scalar!(
            "SELECT name FROM people
             WHERE id IN (SELECT person FROM standings WHERE period = 0 UNION SELECT person FROM fame
                          UNION SELECT champion FROM bosses)
               AND NOT EXISTS (SELECT 1 FROM characters WHERE person = id AND is_listed)"
        );
        Ok(names.fetch_all(self.db()).await?)
    }

    pub async fn told_story(&mut self, id: i64) -> Result<Option<ToldStory>> {
        let told = query_as!(
            ToldStory,
            "SELECT id, at, title, text FROM told_stories WHERE id = ? AND is_public AND NOT is_withheld",
            id
        );
        Ok(told.fetch_optional(self.db()).await?)
    }

    pub async fn count_stories(&mut self) -> Result<i64> {
        Ok(
            query_scalar!("SELECT count(*) FROM told_stories WHERE is_public AND NOT is_withheld")
                .fetch_one(self.db())
                .await?,
        )
    }

    /// Latest first.
    pub async fn told_stories(&mut self, offset: i64, limit: i64) -> Result<Vec<ToldStory>> {
        let told = query_as!(
            ToldStory,
            "SELECT id, at, title, text FROM told_stories WHERE is_public AND NOT is_withheld ORDER BY id DESC LIMIT ? OFFSET ?",
            limit,
            offset
        );
        Ok(told.fetch_all(self.db()).await?)
    }
}
