//! Keeps the game's thread and its SQLite thread on one core, on Linux.
//!
//! The two take turns and hardly ever work at once. Left alone, each gets a core that falls asleep between turns, and
//! on a virtual machine waking it takes longer than the statement does.

#[cfg(target_os = "linux")]
pub use linux::{release, stay};

#[cfg(target_os = "linux")]
mod linux {
    use std::io;
    use std::sync::OnceLock;

    use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};

    /// The cores that the process was given.
    static GIVEN: OnceLock<CpuSet> = OnceLock::new();

    /// Keeps this thread on the core where it is now. Threads that it starts inherit that, until they [`release`].
    pub fn stay() {
        if let Err(error) = try_to_stay() {
            tracing::debug!(%error, "the game is not kept on one core");
        }
    }

    fn try_to_stay() -> io::Result<()> {
        let given = sched_getaffinity(None)?;
        GIVEN.get_or_init(|| given);
        let mut here = CpuSet::new();
        here.set(sched_getcpu());
        Ok(sched_setaffinity(None, &here)?)
    }

    /// Lets this thread, and those that it starts, use every core again.
    pub fn release() {
        if let Some(Err(error)) = GIVEN.get().map(|given| sched_setaffinity(None, given)) {
            tracing::debug!(%error, "a thread stays on the game's core");
        }
    }
}

#[cfg(not(target_os = "linux"))]
pub fn stay() {}

#[cfg(not(target_os = "linux"))]
pub fn release() {}
