//! Keeps any one sender from flooding the bot, or filling its outbox.

use std::collections::HashMap;
use std::time::Duration;

use crate::chat::{Backlog, Ticket};
use crate::commands::Limits;
use crate::game::{HOUR, Time};

/// A command is run only while fewer replies than these are waiting, in all and for its sender.
const ROOM: usize = 200;
const ROOM_EACH: usize = 12;

pub enum Admission {
    Run(Ticket),
    /// Over the rate limit for the first time, with this long to wait.
    Warn(Ticket, Duration),
    Drop,
}

#[derive(Default)]
struct Record {
    /// When the sender's allowance will be whole again.
    rested_at: Time,
    warned: bool,
    hinted_until: Time,
    backlog: Backlog,
}

pub struct Senders {
    records: HashMap<String, Record>,
    backlog: Backlog,
    paced: bool,
}

impl Senders {
    pub fn new(paced: bool) -> Self {
        Self {
            records: HashMap::new(),
            backlog: Backlog::default(),
            paced,
        }
    }

    pub fn admit(&mut self, key: &str, limits: Limits, now: Time) -> Admission {
        if self.paced && self.backlog.waiting() >= ROOM {
            return Admission::Drop;
        }
        let record = self.records.entry(key.into()).or_default();
        if self.paced && record.backlog.waiting() >= ROOM_EACH {
            return Admission::Drop;
        }
        let ticket = record.backlog.ticket(&self.backlog);
        let Some(each) = Duration::from_secs(60).checked_div(limits.commands_per_minute as u32)
        else {
            return Admission::Run(ticket);
        };
        let burst = each * limits.burst as u32;
        // The upper bound matters only after the clock has stepped back.
        record.rested_at = record.rested_at.clamp(now, now + burst);
        // Someone who keeps pressing on the limit is not warned anew with each command that gets through.
        record.warned &= record.rested_at > now;
        match (now + burst).until(record.rested_at + each) {
            None => {
                record.rested_at = record.rested_at + each;
                Admission::Run(ticket)
            }
            Some(_) if std::mem::replace(&mut record.warned, true) => Admission::Drop,
            Some(wait) => Admission::Warn(ticket, wait),
        }
    }

    pub fn may_hint(&self, key: &str, now: Time) -> bool {
        self.records
            .get(key)
            .is_none_or(|record| record.hinted_until <= now)
    }

    /// Nonsense gets one hint an hour, or one more after each real command.
    pub fn note_sense(&mut self, key: &str, made_sense: bool, now: Time) {
        if let Some(record) = self.records.get_mut(key) {
            record.hinted_until = if made_sense { Time(0) } else { now + HOUR };
        }
    }

    pub fn forget_idle(&mut self, now: Time) {
        (self.records).retain(|_, record| {
            record.rested_at.max(record.hinted_until) > now || record.backlog.waiting() > 0
        });
    }
}
