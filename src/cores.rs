//! Keeps the game's thread and its SQLite thread on one core, on Linux.
//!
//! The two take turns and hardly ever work at once. Left alone, each gets a core that falls asleep between turns, and
//! on a virtual machine waking it takes longer than the statement does.

#[cfg(target_os = "linux")]
pub use linux::{release, stay};

#[cfg(target_os = "linux")]
mod linux {
    use std::sync::OnceLock;

    use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};

    struct Cores {
        /// All that the process was given.
        given: CpuSet,
        game: CpuSet,
    }

    static CORES: OnceLock<Cores> = OnceLock::new();

    /// Keeps this thread on the game's core, which is where the first call finds it. Threads that it starts inherit
    /// that, until they [`release`].
    pub fn stay() {
        let Ok(given) = sched_getaffinity(None) else {
            return;
        };
        let cores = CORES.get_or_init(|| {
            let mut game = CpuSet::new();
            game.set(sched_getcpu());
            Cores { given, game }
        });
        confine(&cores.game);
    }

    /// Lets this thread, and those that it starts, use every core again.
    pub fn release() {
        if let Some(cores) = CORES.get() {
            confine(&cores.given);
        }
    }

    fn confine(cores: &CpuSet) {
        if let Err(error) = sched_setaffinity(None, cores) {
            tracing::debug!(%error, "a thread's cores cannot be chosen");
        }
    }
}

#[cfg(not(target_os = "linux"))]
pub fn stay() {}

#[cfg(not(target_os = "linux"))]
pub fn release() {}
