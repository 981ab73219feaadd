//! What the next recap will choose from, and what past ones told.

use sqlx::query;
use strum::{EnumString, IntoStaticStr};

use super::fault::Result;
use super::{Reader, Store};
use crate::game::{PersonId, Time};

#[derive(Clone, Copy, Debug, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum HighlightKind {
    /// Scored by levels.
    Rise,
    /// Scored by its risk.
    Quest,
    /// Scored by the hours that it takes to turn up.
    Find,
}

pub struct Highlight {
    pub kind: HighlightKind,
    pub person: PersonId,
    pub name: String,
    pub score: i64,
    pub subject: String,
}

impl Reader {
    /// The best of a kind among listed players.
    pub async fn highlight(&mut self, kind: HighlightKind) -> Result<Option<Highlight>> {
        let best = query!(
            "SELECT person, name, score, subject FROM highlights CROSS JOIN people ON id = person
             WHERE kind = ? AND NOT opted_out AND NOT is_monster ORDER BY score DESC, person DESC LIMIT 1",
            <&str>::from(kind)
        );
        let best = best.fetch_optional(self.db()).await?;
        Ok(best.map(|row| Highlight {
            kind,
            person: PersonId(row.person),
            name: row.name,
            score: row.score,
            subject: row.subject,
        }))
    }

    /// The latest first, without what they told of people who are hidden now.
    pub async fn recaps(&mut self, limit: i64) -> Result<Vec<(Time, Vec<Highlight>)>> {
        let rows = query!(
            "SELECT at, kind, recaps.person, name, score, subject
             FROM recaps CROSS JOIN characters USING (person) CROSS JOIN people ON id = recaps.person
             WHERE is_listed AND at IN (SELECT DISTINCT at FROM recaps ORDER BY at DESC LIMIT ?) ORDER BY at DESC, kind DESC",
            limit
        );
        let mut recaps: Vec<(Time, Vec<Highlight>)> = Vec::new();
        for row in rows.fetch_all(self.db()).await? {
            let Ok(kind) = row.kind.parse() else { continue };
            let highlight = Highlight {
                kind,
                person: PersonId(row.person),
                name: row.name,
                score: row.score,
                subject: row.subject,
            };
            match recaps.last_mut() {
                Some((at, told)) if at.0 == row.at => told.push(highlight),
                _ => recaps.push((Time(row.at), vec![highlight])),
            }
        }
        Ok(recaps)
    }
}

impl Store {
    /// Levels add up. Of anything else, the best is kept.
    pub async fn note_highlight(
        &mut self,
        kind: HighlightKind,
        id: PersonId,
        score: i64,
        subject: &str,
    ) -> Result<()> {
        query!(
            "INSERT INTO highlights VALUES (?, ?, ?, ?)
             ON CONFLICT DO UPDATE SET score = excluded.score + iif(kind = 'rise', score, 0), subject = excluded.subject
             WHERE kind = 'rise' OR excluded.score > score",
            <&str>::from(kind), id.0, score, subject
        ).execute(self.writer().await?).await?;
        Ok(())
    }

    pub async fn add_to_recap(&mut self, highlight: &Highlight, at: Time) -> Result<()> {
        query!(
            "INSERT OR REPLACE INTO recaps SELECT ?, ?, person, ?, ? FROM characters WHERE person = ?",
            at.0,
            <&str>::from(highlight.kind),
            highlight.score,
            highlight.subject,
            highlight.person.0
        )
        .execute(self.writer().await?)
        .await?;
        Ok(())
    }

    pub async fn clear_highlights(&mut self) -> Result<()> {
        query!("DELETE FROM highlights")
            .execute(self.writer().await?)
            .await?;
        Ok(())
    }
}
