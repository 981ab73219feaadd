//! Slow work, which is done off the game's thread.

use std::any::Any;

pub struct Job(Box<dyn FnOnce() -> Box<dyn Any + Send> + Send>);

/// What a job came to.
pub struct Answer(Option<Box<dyn Any + Send>>);

impl Job {
    pub fn new<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self(Box::new(|| Box::new(work())))
    }

    /// Even a job that panics gives an answer, since its sender's later commands are waiting behind it.
    pub async fn run(self) -> Answer {
        Answer(tokio::task::spawn_blocking(self.0).await.ok())
    }
}

impl Answer {
    /// `None` if the job panicked, or was one that makes something else.
    pub fn take<T: 'static>(self) -> Option<T> {
        Some(*self.0?.downcast().ok()?)
    }
}
