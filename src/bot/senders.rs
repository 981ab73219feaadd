//! Keeps any one sender from flooding the bot, or filling its outbox.

use std::collections::HashMap;
use std::time::Duration;

use crate::chat::{Backlog, Ticket};
use crate::game::{HOUR, Time};
use crate::settings::Limits;

/// A command runs only while fewer replies are waiting than `ROOM_EACH` for its sender, and `ROOM` in total.
const ROOM_EACH: usize = 12;
const ROOM: usize = 1000;
/// With this many replies waiting in total, each sender's limit drops to `ROOM_EACH_IN_A_CROWD`.
const CROWD: usize = 100;
const ROOM_EACH_IN_A_CROWD: usize = 2;

pub enum Admission {
    Run(Ticket),
    /// Over the rate limit for the first time, with this long to wait.
    Warn(Ticket, Duration),
    /// There is no room for an answer, and the sender has yet to be told.
    Busy(Ticket),
    Drop,
}

#[derive(Default)]
struct Meter {
    /// When the sender's full burst allowance will be restored.
    rested_at: Time,
    warned: bool,
    is_behind: bool,
    hinted_until: Time,
    backlog: Backlog,
}

pub struct Senders {
    meters: HashMap<String, Meter>,
    backlog: Backlog,
    paced: bool,
}

impl Senders {
    pub fn new(paced: bool) -> Self {
        Self {
            meters: HashMap::new(),
            backlog: Backlog::default(),
            paced,
        }
    }

    pub fn admit(&mut self, key: &str, limits: Limits, now: Time) -> Admission {
        let meter = self.meters.entry(key.into()).or_default();
        let own = meter.backlog.waiting();
        let all = self.backlog.waiting();
        // The "busy" reply queues behind the sender's others, so it covers every command dropped until it is sent.
        meter.is_behind &= own > 0;
        if meter.is_behind || (self.paced && all >= 2 * ROOM) {
            return Admission::Drop;
        }
        let ticket = meter.backlog.ticket(&self.backlog);
        let room_each = if all >= CROWD {
            ROOM_EACH_IN_A_CROWD
        } else {
            ROOM_EACH
        };
        if self.paced && (own >= room_each || all >= ROOM) {
            meter.is_behind = true;
            return Admission::Busy(ticket);
        }
        let Some(each) = Duration::from_secs(60).checked_div(limits.commands_per_minute as u32)
        else {
            return Admission::Run(ticket);
        };
        let burst = each * limits.burst as u32;
        // The upper bound matters only after the clock has stepped back.
        meter.rested_at = meter.rested_at.clamp(now, now + burst);
        // Warn again only after the allowance is fully restored, not after each command that gets through.
        meter.warned &= meter.rested_at > now;
        match (now + burst).until(meter.rested_at + each) {
            None => {
                meter.rested_at = meter.rested_at + each;
                Admission::Run(ticket)
            }
            Some(_) if std::mem::replace(&mut meter.warned, true) => Admission::Drop,
            Some(wait) => Admission::Warn(ticket, wait),
        }
    }

    pub fn may_hint(&self, key: &str, now: Time) -> bool {
        self.meters
            .get(key)
            .is_none_or(|meter| meter.hinted_until <= now)
    }

    /// Records whether a command was understood. Invalid ones get one hint an hour, and a valid one resets that.
    pub fn note_validity(&mut self, key: &str, made_sense: bool, now: Time) {
        if let Some(meter) = self.meters.get_mut(key) {
            meter.hinted_until = if made_sense { Time(0) } else { now + HOUR };
        }
    }

    pub fn forget_idle(&mut self, now: Time) {
        self.meters.retain(|_, meter| {
            meter.rested_at.max(meter.hinted_until) > now || meter.backlog.waiting() > 0
        });
    }
}
