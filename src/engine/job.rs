//! Slow work, which is done off the game's thread.

use std::any::Any;

pub struct Job(Box<dyn FnOnce() -> Box<dyn Any + Send> + Send>);

/// The result of a job.
pub struct Answer(Option<Box<dyn Any + Send>>);

impl Job {
    pub fn new<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self(Box::new(|| Box::new(work())))
    }

    /// Runs the job. Even a panic gives an answer, since the sender's later commands are waiting for one.
    pub async fn run(self) -> Answer {
        Answer(tokio::task::spawn_blocking(self.0).await.ok())
    }
}

impl Answer {
    /// The job's result, or `None` if it panicked or the result is not a `T`.
    pub fn take<T: 'static>(self) -> Option<T> {
        Some(*self.0?.downcast().ok()?)
    }
}
