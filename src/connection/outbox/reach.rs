//! Whom the server will let us write to, as far as we can tell.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use hashlink::LruCache;

use super::bucket::Bucket;
use crate::chat::{Channel, Fallback, Nick, Priority, Reply, Target};

/// Solanum gives a client without voice ten new targets and then one a minute, and remembers the last ten.
const TARGETS: u32 = 10;
const NEW_TARGET_EVERY: Duration = Duration::from_secs(60);
/// Answers leave this many targets for channels and secrets, which have no other way to go.
const LEFT_BY_ANSWERS: usize = 2;
const LEFT_BY_NEWS: usize = 6;
/// How long someone who has refused a line is answered in the channel without another try.
const BLOCKED_FOR: Duration = Duration::from_secs(60);
/// How long a channel that has refused a line counts as muted, unless it takes another.
const MUTED_FOR: Duration = Duration::from_secs(300);
const MOST_BLOCKED: usize = 1000;

pub struct Reach {
    /// Whether the server is known to limit new targets.
    pub limits_targets: bool,
    /// Whether we have voice or better in every channel, which lifts that limit.
    pub is_voiced: bool,
    targets: Bucket,
    recent: LruCache<Target, ()>,
    /// The people who have refused a line, and when.
    blocked: LruCache<Nick, Instant>,
    /// The channels in which only those with voice are heard, while we have none.
    pub moderated: Vec<Channel>,
    /// The channels that refused our last line, and when.
    pub refusing: HashMap<Channel, Instant>,
}

impl Reach {
    pub fn new(now: Instant) -> Self {
        Self {
            limits_targets: false,
            is_voiced: false,
            targets: Bucket::new(TARGETS, NEW_TARGET_EVERY, now),
            recent: LruCache::new(TARGETS as usize),
            blocked: LruCache::new(MOST_BLOCKED),
            moderated: Vec::new(),
            refusing: HashMap::new(),
        }
    }

    pub fn is_muted(&self, now: Instant) -> bool {
        let mut suspects = self.moderated.iter().chain(self.refusing.keys());
        suspects.any(|channel| self.is_muted_in(channel, now))
    }

    pub fn is_muted_in(&self, channel: &Channel, now: Instant) -> bool {
        self.moderated.contains(channel)
            || self
                .refusing
                .get(channel)
                .is_some_and(|at| now < *at + MUTED_FOR)
    }

    pub fn is_short_of_targets(&self) -> bool {
        self.limits_targets && !self.is_voiced
    }

    /// Whether [`Self::should_divert`] could be true of any reply.
    pub fn has_obstacles(&self) -> bool {
        self.is_short_of_targets() || !self.blocked.is_empty() || !self.moderated.is_empty()
    }

    /// Whether a reply should take its fallback without being tried.
    pub fn should_divert(&self, reply: &Reply, now: Instant) -> bool {
        let nick = match &reply.to {
            // A channel that has refused one line may have filtered only that text, so it is always tried again.
            Target::Channel(channel) => {
                return reply.fallback.is_some() && self.moderated.contains(channel);
            }
            Target::Nick(nick) => nick,
        };
        let may_go_elsewhere = match &reply.fallback {
            Some(
                Fallback::Channel(channel, _)
                | Fallback::Overflow(channel)
                | Fallback::Covered(channel),
            ) => !self.is_muted_in(channel, now),
            Some(Fallback::Apology(..) | Fallback::Notice(_)) => false,
            None => reply.priority > Priority::Announcement,
        };
        let left = if reply.priority == Priority::Answer {
            LEFT_BY_ANSWERS
        } else {
            LEFT_BY_NEWS
        };
        let is_too_dear = self.is_short_of_targets()
            && !self.recent.contains_key(&reply.to)
            && self.targets.tokens(now) <= left;
        let is_blocked = self
            .blocked
            .peek(nick)
            .is_some_and(|at| now < *at + BLOCKED_FOR);
        may_go_elsewhere && (is_too_dear || is_blocked)
    }

    pub fn note_sent(&mut self, to: &Target, now: Instant) {
        if self.is_short_of_targets()
            && self.recent.insert(to.clone(), ()).is_none()
            && self.targets.tokens(now) > 0
        {
            self.targets.spend(1, now);
        }
    }

    /// Records that the server has no new target for us just now.
    pub fn note_no_targets(&mut self, to: &Target, now: Instant) {
        self.limits_targets = true;
        self.recent.remove(to);
        self.targets.spend(self.targets.tokens(now) as u32, now);
    }

    pub fn note_closed(&mut self, to: &Target, now: Instant) {
        match to {
            Target::Nick(nick) => drop(self.blocked.insert(nick.clone(), now)),
            Target::Channel(channel) => drop(self.refusing.insert(channel.clone(), now)),
        }
    }

    /// Forgets a refusal, after a line has arrived or something has changed.
    pub fn note_open(&mut self, to: &Target) {
        match to {
            Target::Nick(nick) => drop(self.blocked.remove(nick)),
            Target::Channel(channel) => drop(self.refusing.remove(channel)),
        }
    }
}
