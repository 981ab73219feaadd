//! Makes the backups that features ask for, off the game's thread.

use tokio::runtime;

use super::Bot;
use super::state::Backup;
use crate::engine::{Answer, Handled, Job};
use crate::identity::Lifecycle;
use crate::store::Reader;

impl Bot {
    /// Does nothing while another backup is running. An in-memory database counts as backed up.
    pub(super) fn start_backup(&mut self, name: String) {
        if self.backup.is_some() {
            return;
        }
        let database = self.engine.store.path().map(ToOwned::to_owned);
        let ending = format!(".{name}");
        let job = self.start_job(Job::new(move || {
            let Some(database) = database else {
                return true;
            };
            runtime::Handle::current()
                .block_on(Reader::back_up_beside(&database, &ending))
                .inspect(|path| tracing::info!("backed up to {}", path.display()))
                .inspect_err(|error| tracing::error!("the backup failed: {error}"))
                .is_ok()
        }));
        self.backup = Some(Backup { job, name });
    }

    pub(super) async fn finish_backup(&mut self, answer: Answer) {
        if let Some(Backup { name, .. }) = self.backup.take() {
            let is_made = answer.take() == Some(true);
            self.engine
                .scene()
                .notify(Lifecycle::BackedUp { name, is_made });
            // A failure has been logged, and the feature that asked for the backup has a timer to ask again.
            self.engine.end_step(Handled::Ok(())).await.ok();
        }
    }
}
