//! A weighted fair queue of replies. Priorities share the output by weight, and senders within a priority equally.
//!
//! Each priority and sender has a `turn` in virtual time, which grows with what it sends. The lowest goes next.

use std::collections::VecDeque;
use std::time::Instant;

use strum::IntoEnumIterator;

use crate::chat::{Priority, Reply, SenderId, Ticket};

#[derive(Clone)]
pub struct Queued {
    pub reply: Reply,
    pub since: Instant,
    /// How many times the server has refused this reply.
    pub refusals: u32,
}

/// One sender's replies, in order.
struct Lane {
    sender: Option<SenderId>,
    turn: u64,
    replies: VecDeque<Queued>,
}

struct Class {
    priority: Priority,
    turn: u64,
    /// The turn that a new sender starts with.
    clock: u64,
    lanes: Vec<Lane>,
}

/// The position of a waiting reply, valid until the next [`Queue::tidy`].
#[derive(Clone, Copy)]
pub struct Slot {
    class: usize,
    lane: usize,
    index: usize,
}

pub struct Queue {
    classes: Vec<Class>,
    /// The turn that an idle priority resumes with.
    clock: u64,
    /// False with pacing off. Replies then go by priority, and then in order of arrival.
    is_fair: bool,
}

impl Class {
    fn len(&self) -> usize {
        self.lanes.iter().map(|lane| lane.replies.len()).sum()
    }

    fn weight(&self) -> u64 {
        match self.priority {
            Priority::Command | Priority::Answer | Priority::Announcement => 8,
            Priority::Greeting | Priority::Story | Priority::Debug => 1,
        }
    }
}

impl Queue {
    pub fn new(is_fair: bool) -> Self {
        let class = |priority| Class {
            priority,
            turn: 0,
            clock: 0,
            lanes: Vec::new(),
        };
        Self {
            classes: Priority::iter().map(class).collect(),
            clock: 0,
            is_fair,
        }
    }

    pub fn len(&self) -> usize {
        self.count(|_| true)
    }

    pub fn count(&self, is_counted: impl Fn(Priority) -> bool) -> usize {
        self.classes
            .iter()
            .filter(|class| is_counted(class.priority))
            .map(Class::len)
            .sum()
    }

    pub fn push(&mut self, queued: Queued) {
        let sender = queued
            .reply
            .ticket
            .as_ref()
            .filter(|_| self.is_fair)
            .map(Ticket::sender);
        let class = &mut self.classes[queued.reply.priority as usize];
        class.turn = class.turn.max(self.clock);
        match class.lanes.iter_mut().find(|lane| lane.sender == sender) {
            Some(lane) => lane.replies.push_back(queued),
            None => class.lanes.push(Lane {
                sender,
                turn: class.clock,
                replies: [queued].into(),
            }),
        }
    }

    /// The next reply in turn. `offer` picks a candidate from each sender's replies, or skips that sender.
    pub fn next(&self, offer: impl Fn(&VecDeque<Queued>) -> Option<usize>) -> Option<Slot> {
        let offers = self.classes.iter().enumerate().flat_map(|(class, own)| {
            let lanes = own
                .lanes
                .iter()
                .enumerate()
                .filter(|(_, lane)| !lane.replies.is_empty());
            lanes.map(move |(lane, its)| ((own.turn, class, its.turn), lane, its))
        });
        let offers =
            offers.filter_map(|(order, lane, its)| Some((order, lane, offer(&its.replies)?)));
        offers
            .min()
            .map(|((_, class, _), lane, index)| Slot { class, lane, index })
    }

    pub fn get(&self, slot: Slot) -> &Queued {
        &self.classes[slot.class].lanes[slot.lane].replies[slot.index]
    }

    pub fn take(&mut self, slot: Slot) -> Option<Queued> {
        let class = &mut self.classes[slot.class];
        self.clock = self.clock.max(class.turn);
        let lane = &mut class.lanes[slot.lane];
        class.clock = class.clock.max(lane.turn);
        lane.replies.remove(slot.index)
    }

    /// Requeues the rest of a reply that was too long for one line.
    pub fn put_back(&mut self, slot: Slot, queued: Queued) {
        self.classes[slot.class].lanes[slot.lane]
            .replies
            .insert(slot.index, queued);
    }

    /// Charges a slot's sender and priority for the bytes sent, which delays their next turns.
    pub fn charge(&mut self, slot: Slot, bytes: usize) {
        if self.is_fair {
            let class = &mut self.classes[slot.class];
            let cost = 1024 * bytes as u64;
            class.turn += cost / class.weight();
            // Without this, a steady trickle of new senders would always come first.
            class.clock += cost / class.lanes.len() as u64;
            class.lanes[slot.lane].turn += cost;
        }
    }

    /// Forgets the senders who have nothing waiting and owe nothing.
    pub fn tidy(&mut self) {
        for class in &mut self.classes {
            let is_idle = class.len() == 0;
            let clock = class.clock;
            class
                .lanes
                .retain(|lane| !is_idle && (!lane.replies.is_empty() || lane.turn > clock));
        }
        if self.classes.iter().all(|class| class.lanes.is_empty()) {
            self.clock = self
                .classes
                .iter()
                .map(|class| class.turn)
                .fold(self.clock, u64::max);
        }
    }

    pub fn retain(&mut self, mut is_kept: impl FnMut(&mut Queued) -> bool) {
        for lane in self.classes.iter_mut().flat_map(|class| &mut class.lanes) {
            lane.replies.retain_mut(&mut is_kept);
        }
    }
}
