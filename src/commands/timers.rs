//! Ends the trainings and quests that have fallen due, and tells each once.

use super::World;
use crate::chat::{Priority, Tone};
use crate::game::{Happening, PersonId};
use crate::store::Result;
use crate::text::tale;

/// After a long absence the rest wait for the next batch, so that commands get in between.
const AT_ONCE: i64 = 64;

impl World {
    /// Each character is a step of its own. Returns false if the database failed.
    pub async fn fire_timers(&mut self) -> bool {
        let due = self.store.characters_due(self.now, AT_ONCE).await;
        let Some(due) = self.end_step(due).await else {
            return false;
        };
        let mut all_well = true;
        for id in due {
            let advanced = self.advance(id).await;
            all_well &= self.end_step(advanced).await.is_some();
        }
        let refereed = self.fire_brawl_timers().await;
        all_well &= self.end_step(refereed).await.is_some();
        let ended = self.end_silent_madlibs().await;
        all_well &= self.end_step(ended).await.is_some();
        let refreshed = self.store.refresh_deadline().await;
        self.end_step(refreshed).await.is_some() && all_well
    }

    async fn advance(&mut self, id: PersonId) -> Result<()> {
        let Some(mut hero) = self.unsettled(id).await? else {
            return Ok(());
        };
        let ended = hero.advance(&self.settings.rules, self.now);
        self.store.save(&hero).await?;
        for (at, venue, happening) in ended {
            self.record(id, at, &happening).await?;
            let fell = matches!(&happening, Happening::Quest(quest) if quest.purse().is_none());
            if let Some(audience) = self.audience(id, &venue).filter(|_| !hero.person.opted_out) {
                let told = tale::happening(&hero.person.nick, &happening, None).voiced(&hero);
                self.tell(audience, told, Priority::Announcement).tone =
                    if fell { Tone::Bad } else { Tone::Good };
            }
        }
        Ok(())
    }
}
