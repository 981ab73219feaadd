//! What the next recap will choose from, and what past ones told.

use sqlx::query;
use strum::{EnumString, IntoStaticStr};

use crate::game::{PersonId, Time};
use crate::store::{Reader, Result, Store};

#[derive(Clone, Copy, Debug, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum HighlightKind {
    /// Levels gained. The score is their number.
    Rise,
    /// A quest survived. The score is its risk.
    Quest,
    /// A keepsake found. The score is the average hours of questing needed to find it.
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
            "SELECT person, name, score, subject FROM highlights CROSS JOIN shown ON id = person
             WHERE kind = ? AND NOT is_monster ORDER BY score DESC, person DESC LIMIT 1",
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

    /// Past recaps, latest first, leaving out highlights about people who are hidden.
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
    /// Records a highlight. Levels gained are added up; for the other kinds, each person's best is kept.
    pub async fn note_highlight(
        &mut self,
        kind: HighlightKind,
        id: PersonId,
        score: i64,
        subject: &str,
    ) -> Result<()> {
        self.execute(query!(
            "INSERT INTO highlights VALUES (?, ?, ?, ?)
             ON CONFLICT DO UPDATE SET score = excluded.score + iif(kind = 'rise', score, 0), subject = excluded.subject
             WHERE kind = 'rise' OR excluded.score > score",
            <&str>::from(kind), id.0, score, subject
        )).await
    }

    pub async fn add_to_recap(&mut self, highlight: &Highlight, at: Time) -> Result<()> {
        self.execute(query!(
            "INSERT OR REPLACE INTO recaps SELECT ?, ?, person, ?, ? FROM characters WHERE person = ?",
            at.0,
            <&str>::from(highlight.kind),
            highlight.score,
            highlight.subject,
            highlight.person.0
        )).await
    }

    pub async fn clear_highlights(&mut self) -> Result<()> {
        self.execute(query!("DELETE FROM highlights")).await
    }

    pub async fn merge_highlights(&mut self, from: PersonId, into: PersonId) -> Result<()> {
        self.execute(query!("INSERT INTO highlights SELECT kind, ?, score, subject FROM highlights WHERE person = ?
             ON CONFLICT DO UPDATE SET score = excluded.score + iif(kind = 'rise', score, 0), subject = excluded.subject
             WHERE kind = 'rise' OR excluded.score > score", into.0, from.0)).await
    }

    pub async fn erase_highlights(&mut self, id: PersonId) -> Result<()> {
        self.execute(query!("DELETE FROM highlights WHERE person = ?", id.0))
            .await
    }

    pub async fn move_recaps(&mut self, from: PersonId, into: PersonId) -> Result<()> {
        self.execute(query!(
            "UPDATE recaps SET person = ? WHERE person = ?",
            into.0,
            from.0
        ))
        .await
    }
}
