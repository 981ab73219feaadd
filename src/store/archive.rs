//! Copies of characters that have retired or been deleted, from which an admin can restore them.

use std::time::Duration;

use sqlx::query;

use super::fault::Result;
use super::{ERASED, Reader, Store};
use crate::game::{ArchiveTimer, DAY, PersonId, Time};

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
    /// A person's archived copies, latest first.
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
    /// Copies a character as it was last saved, and returns the hidden person who holds the copy.
    pub async fn archive(&mut self, id: PersonId, loss: Loss, now: Time) -> Result<PersonId> {
        let holder = query!(
            "INSERT INTO people (name, name_key, home, status) SELECT ?, 'archived ' || (max(id) + 1), '', 'erased' FROM people",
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
        self.execute(query!(
            "INSERT INTO characters (
                 person, attack, defense, crit, level, health, rested_at, juice, idled_ms, cooldown_until, fightlag_until,
                 free_rez_at, shield_until, training, quests_taken, bounties, profile, present_ms, plan, memory, stars, achievements
             )
             SELECT ?, attack, defense, crit, level, health, rested_at, juice, idled_ms, cooldown_until, fightlag_until,
                    free_rez_at, shield_until, training, quests_taken, bounties, profile, present_ms, plan, memory, stars, achievements
             FROM characters WHERE person = ?;
             INSERT INTO archive VALUES (?, ?, ?, ?)",
            copy.0,
            id.0,
            copy.0,
            id.0,
            now.0,
            stars
        )).await?;
        self.set_timer(&ArchiveTimer { archive: copy }, Some(now + RESTORABLE_FOR))
            .await?;
        Ok(copy)
    }

    pub async fn drop_archived(&mut self, copy: PersonId) -> Result<()> {
        self.delete_character(copy).await?;
        self.execute(query!("DELETE FROM people WHERE id = ?", copy.0))
            .await?;
        self.set_timer(&ArchiveTimer { archive: copy }, None)
            .await?;
        Ok(())
    }

    /// Deletes the copies of retired characters. Used when everyone starts over, so that no old level can be restored.
    pub async fn drop_archived_retirements(&mut self) -> Result<()> {
        let rows = query!(r#"SELECT copy AS "copy!" FROM archive WHERE stars NOT NULL"#);
        for row in rows.fetch_all(self.db()).await? {
            self.drop_archived(PersonId(row.copy)).await?;
        }
        Ok(())
    }
}
