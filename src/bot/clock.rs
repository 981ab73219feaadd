//! The game's clock. It follows monotonic time, and drifts towards the system clock instead of jumping with it.

use std::time::{Duration, Instant};

use crate::game::{DAY, Time};

/// The game's clock runs fast or slow by at most 1/`SLEW` to meet the system clock.
const SLEW: u32 = 100;
/// How often the reference point moves. Moving it at every reading would accumulate rounding errors.
const SET_EVERY: Duration = Duration::from_secs(10);
/// A larger difference from the system clock counts as a jump.
const JUMP: Duration = Duration::from_secs(300);
/// A forward jump that lasts this long is accepted, as is right after a suspend or a first time synchronisation.
const PATIENCE: Duration = Duration::from_secs(600);

pub struct Clock {
    set_to: Time,
    set_at: Instant,
    /// Since when the system clock has differed by more than [`JUMP`].
    system_off_since: Option<Instant>,
}

impl Clock {
    /// Starts from the system clock, or from the last heartbeat if that is later by at most a day.
    pub fn new(system: Time, last_heartbeat: Time, at: Instant) -> Self {
        let is_near = last_heartbeat.since(system) <= DAY;
        Self {
            set_to: if is_near {
                system.max(last_heartbeat)
            } else {
                system
            },
            set_at: at,
            system_off_since: None,
        }
    }

    pub fn read(&mut self, system: Time, at: Instant) -> Time {
        let elapsed = at - self.set_at;
        let expected = self.set_to + elapsed;
        let mut now = system.clamp(expected - elapsed / SLEW, expected + elapsed / SLEW);
        if system.since(now).max(now.since(system)) <= JUMP {
            self.system_off_since = None;
        } else if let Some(since) = self.system_off_since {
            if system > now && at >= since + PATIENCE {
                tracing::warn!(
                    "the system's clock is still ahead, so the game follows it, as after downtime"
                );
                now = system;
            }
        } else {
            tracing::warn!(
                "the system's clock says {}, but by the time that has passed it is {}",
                system.date(),
                now.date()
            );
            self.system_off_since = Some(at);
        }
        if elapsed >= SET_EVERY || now > expected + JUMP {
            self.set_to = now;
            self.set_at = at;
        }
        now
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::HOUR;

    const NOON: Time = Time(1_800_000_000_000);
    const MINUTE: Duration = Duration::from_secs(60);

    /// The game's time after each minute, in seconds from noon, if the system clock starts at `system`.
    fn minutes(system: Time, count: u32) -> Vec<u64> {
        let start = Instant::now();
        let mut clock = Clock::new(NOON, Time(0), start);
        let read = |minute| {
            clock
                .read(system + MINUTE * minute, start + MINUTE * minute)
                .since(NOON)
                .as_secs()
        };
        (1..=count).map(read).collect()
    }

    #[test]
    fn a_step_back_stalls_nothing_and_is_made_up_for_slowly() {
        let read = minutes(NOON - HOUR, 6000);
        assert_eq!(read[..2], [59, 118]);
        assert_eq!(read[5999], 6000 * 60 - 3600);
    }

    #[test]
    fn a_jump_forward_is_followed_only_once_it_has_lasted() {
        let read = minutes(NOON + 30 * DAY, 12);
        assert_eq!(read[9], 606);
        assert_eq!(read[11], 30 * 86_400 + 720);
    }

    #[test]
    fn a_start_goes_on_from_a_heartbeat_that_is_a_little_ahead() {
        let start = Instant::now();
        let first = |heartbeat| Clock::new(NOON, heartbeat, start).read(NOON, start);
        assert_eq!(
            [NOON - HOUR, NOON + HOUR, NOON + 30 * DAY].map(first),
            [NOON, NOON + HOUR, NOON]
        );
    }
}
