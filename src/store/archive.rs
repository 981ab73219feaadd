//! Copies of characters that have retired or been deleted, from which an admin can restore them.

use std::time::Duration;

use sqlx::query;

use super::fault::Result;
use super::{ERASED, Reader, Store};
use crate::game::{DAY, PersonId, Time, Timer};

/// How long a copy is kept.
pub const RESTORABLE_FOR: Duration = DAY.saturating_mul(30);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Loss {
    Retirement { stars: i64 },
    Deletion,
}

pub struct Archived {
    /// The hidden person who holds the copy.
    pub copy: PersonId,
    pub at: Time,
    pub loss: Loss,
}

impl Reader {
    /// Latest first.
    pub async fn archived(&mut self, id: PersonId) -> Result<Vec<Archived>> {
        let rows = query!(
            r#"SELECT copy AS "copy!", at, stars FROM archive WHERE person = ? ORDER BY at DESC, copy DESC"#,
            id.0
        );
        let rows = rows.fetch_all(self.db()).await?;
        let archived = rows.into_iter().map(|row| Archived {
            copy: PersonId(row.copy),
            at: Time(row.at),
            loss: row
                .stars
                .map_or(Loss::Deletion, |stars| Loss::Retirement { stars }),
        });
        Ok(archived.collect())
    }
}

impl Store {
    /// Copies a character as it was last saved. For a deletion, its collection and history move to the copy.
    pub async fn archive(&mut self, id: PersonId, loss: Loss, now: Time) -> Result<()> {
        let holder = query!(
            "INSERT INTO people (name, name_key, home, opted_out) SELECT ?, 'archived ' || (max(id) + 1), '', 1 FROM people",
            ERASED
        );
        let copy = PersonId(
            holder
                .execute(self.writer().await?)
                .await?
                .last_insert_rowid(),
        );
        let stars = match loss {
            Loss::Retirement { stars } => Some(stars),
            Loss::Deletion => None,
        };
        query!(
            "INSERT INTO characters (
                 person, attack, defense, crit, level, health, rested_at, juice, idled_ms, cooldown_until, fightlag_until,
                 free_rez_at, shield_until, training, quests_taken, bounties, profile, present_ms, plan, marks, stars, feats
             )
             SELECT ?, attack, defense, crit, level, health, rested_at, juice, idled_ms, cooldown_until, fightlag_until,
                    free_rez_at, shield_until, training, quests_taken, bounties, profile, present_ms, plan, marks, stars, feats
             FROM characters WHERE person = ?;
             INSERT INTO archive VALUES (?, ?, ?, ?)",
            copy.0,
            id.0,
            copy.0,
            id.0,
            now.0,
            stars
        )
        .execute(self.writer().await?)
        .await?;
        self.set_timer(&Timer::Archive(copy), Some(now + RESTORABLE_FOR))
            .await?;
        if loss == Loss::Deletion {
            self.move_belongings(id, copy).await?;
        }
        Ok(())
    }

    /// Gives a person what moved to a copy, takes a retirement out of their record, and drops the copy.
    pub async fn unarchive(&mut self, id: PersonId, archived: &Archived) -> Result<()> {
        self.move_belongings(archived.copy, id).await?;
        if archived.loss != Loss::Deletion {
            query!(
                "DELETE FROM fame WHERE id = (SELECT max(id) FROM fame WHERE person = ? AND at = ? AND season IS NULL);
                 DELETE FROM chronicle WHERE person = ? AND at = ? AND kind IN ('retired', 'deed')",
                id.0,
                archived.at.0,
                id.0,
                archived.at.0
            )
            .execute(self.writer().await?)
            .await?;
        }
        self.drop_archived(archived.copy).await
    }

    pub async fn drop_archived(&mut self, copy: PersonId) -> Result<()> {
        self.delete_character(copy).await?;
        query!("DELETE FROM people WHERE id = ?", copy.0)
            .execute(self.writer().await?)
            .await?;
        self.set_timer(&Timer::Archive(copy), None).await?;
        Ok(())
    }

    /// For a season's end, after which there is no level to go back to.
    pub(super) async fn drop_archived_retirements(&mut self) -> Result<()> {
        let rows = query!(r#"SELECT copy AS "copy!" FROM archive WHERE stars NOT NULL"#);
        for row in rows.fetch_all(self.db()).await? {
            self.drop_archived(PersonId(row.copy)).await?;
        }
        Ok(())
    }
}
