//! Keeps the game's thread and its SQLite thread on one core, on Linux.
//!
//! The two take turns and hardly ever work at once. Left alone, each gets a core that falls asleep between turns, and
//! on a virtual machine waking it takes longer than the statement does. For the same reason, the best core is the one
//! that the disk interrupts when it has finished a write.

#[cfg(target_os = "linux")]
pub use linux::{choose, release, stay};

#[cfg(target_os = "linux")]
mod linux {
    use std::io::{self, Write};
    use std::path::Path;
    use std::sync::OnceLock;

    use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};

    struct Cores {
        /// All that the process was given.
        given: CpuSet,
        game: CpuSet,
    }

    static CORES: OnceLock<Cores> = OnceLock::new();

    /// Chooses the game's core, once: the one on which Linux wakes a thread that has waited for this file's disk.
    pub fn choose(database: &Path) {
        let Ok(given) = sched_getaffinity(None) else {
            return;
        };
        CORES.get_or_init(|| {
            if let Err(error) = wait_for_disk(&database.with_file_name(".")) {
                tracing::debug!(%error, "the disk's core is unknown");
            }
            let mut game = CpuSet::new();
            game.set(sched_getcpu());
            Cores { given, game }
        });
    }

    /// Keeps this thread on the game's core. Threads that it starts inherit that, until they [`release`].
    pub fn stay() {
        if let Some(cores) = CORES.get() {
            confine(&cores.game);
        }
    }

    /// Lets this thread, and those that it starts, use every core again.
    pub fn release() {
        if let Some(cores) = CORES.get() {
            confine(&cores.given);
        }
    }

    fn wait_for_disk(folder: &Path) -> io::Result<()> {
        let mut scratch = tempfile::tempfile_in(folder)?;
        scratch.write_all(b"sync")?;
        scratch.sync_data()
    }

    fn confine(cores: &CpuSet) {
        if let Err(error) = sched_setaffinity(None, cores) {
            tracing::debug!(%error, "a thread's cores cannot be chosen");
        }
    }
}

#[cfg(not(target_os = "linux"))]
pub fn choose(_database: &std::path::Path) {}

#[cfg(not(target_os = "linux"))]
pub fn stay() {}

#[cfg(not(target_os = "linux"))]
pub fn release() {}
