//! The one loop that fires every feature's timers.

use std::time::Duration;

use super::steps::Engine;
use super::stop::{Handled, Stop};
use crate::store::{Deadline, Fault};

/// Limits the timers fired in one batch, so that commands still run while the bot catches up after downtime.
const MOST_IN_A_BATCH: usize = 16;
/// How long a failed timer is postponed, so that it does not block the others.
const AFTER_FAILURE: Duration = Duration::from_secs(10);
/// The delay after a damaged row is longer, since only an operator can repair it.
const AFTER_DAMAGE: Duration = Duration::from_secs(600);

impl Engine {
    /// Fires the due timers, earliest first, each in its own step. Fails only if the whole database is failing.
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
            match self.end_step(fired).await {
                Ok(()) => {}
                Err(Stop::Fault(Fault::Damaged(_))) => {
                    self.set_aside(&deadline, AFTER_DAMAGE).await?
                }
                Err(_) => self.set_aside(&deadline, AFTER_FAILURE).await?,
            }
        }
        Ok(())
    }

    async fn fire(&mut self, deadline: &Deadline) -> Handled {
        let timer = self.settings.timer(deadline)?;
        self.store.drop_deadline(deadline).await?;
        timer.fire(&mut self.scene()).await
    }

    async fn set_aside(&mut self, deadline: &Deadline, wait: Duration) -> Handled {
        let put_off = self.store.put_off(deadline, self.now + wait).await;
        self.end_step(put_off).await?;
        let wait = humantime::format_duration(wait);
        tracing::error!(
            "the timer {} failed, and is set aside for {wait}",
            deadline.name()
        );
        Ok(())
    }
}
