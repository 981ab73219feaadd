//! The one loop that fires every feature's timers.

use std::time::Duration;

use super::batch::Engine;
use super::stop::Handled;
use crate::store::Deadline;

/// After a long absence the rest wait for the next batch, so that commands get in between.
const MOST_IN_A_BATCH: usize = 16;
/// How long a timer that failed is out of the others' way.
const SET_ASIDE_FOR: Duration = Duration::from_secs(600);

impl Engine {
    /// Fires what is due, earliest first, each as a step of its own. Fails only if the database as a whole does.
    pub async fn fire_timers(&mut self) -> Handled {
        while self.timers_fired < MOST_IN_A_BATCH {
            let next = self.store.next_deadline().await;
            let Some(deadline) = self
                .end_step(next)
                .await?
                .filter(|next| next.due <= self.now)
            else {
                break;
            };
            self.timers_fired += 1;
            let fired = self.fire(&deadline).await;
            if self.end_step(fired).await.is_err() {
                self.set_aside(&deadline).await?;
            }
        }
        Ok(())
    }

    async fn fire(&mut self, deadline: &Deadline) -> Handled {
        let timer = deadline.timer()?;
        self.store.set_deadline(&deadline.key, None);
        (self.features.on_timer)(&mut self.scene(), timer).await
    }

    async fn set_aside(&mut self, deadline: &Deadline) -> Handled {
        self.store
            .set_deadline(&deadline.key, Some(self.now + SET_ASIDE_FOR));
        self.end_step(Handled::Ok(())).await?;
        let wait = humantime::format_duration(SET_ASIDE_FOR);
        tracing::error!(
            "the timer {} failed, and is set aside for {wait}",
            deadline.key
        );
        Ok(())
    }
}
