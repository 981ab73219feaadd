//! Slow work for a command. The first call stops the command, which runs again from the top when the result is ready.

use tokio::runtime;

use super::context::Context;
use super::job::Job;
use super::stop::{Handled, Stop, Wait};
use crate::store::{Reader, Reads, Result};
use crate::text::msg;

impl<S: Reads> Context<'_, S> {
    /// Whether the command is running again with the result of its background job.
    pub fn has_waited(&self) -> bool {
        self.cause.answer.is_some()
    }

    pub fn offload<T: Send + 'static>(
        &mut self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Handled<T> {
        let Some(answer) = self.cause.answer.take() else {
            return Err(Stop::Wait(Wait::Job(Job::new(work))));
        };
        answer.take().ok_or_else(|| {
            tracing::error!("the slow work for {}'s command panicked", self.nick());
            msg!(general.fault).into()
        })
    }

    /// Runs a long read on a separate connection and thread.
    /// An in-memory database has only one connection, and is read directly.
    pub async fn read_in_background<T: Send + 'static>(
        &mut self,
        read: impl AsyncFnOnce(&mut Reader) -> Result<T> + Send + 'static,
    ) -> Handled<T> {
        let Some(path) = self.store.reader().path().map(ToOwned::to_owned) else {
            return Ok(read(self.store.reader()).await?);
        };
        let found = self.offload(move || {
            runtime::Handle::current().block_on(async {
                let mut reader = Reader::open(&path).await.map_err(|why| why.to_string())?;
                read(&mut reader).await.map_err(|why| why.to_string())
            })
        })?;
        // The game's own connection has not failed, so this is reported as a refusal and not as a fault.
        found.map_err(|why| {
            tracing::error!(
                "the database could not be read for {}'s command: {why}",
                self.nick()
            );
            msg!(general.fault).into()
        })
    }
}
