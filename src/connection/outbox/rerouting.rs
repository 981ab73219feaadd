//! Finds another way for a reply that cannot arrive: its [`Fallback`], a notice, or a later try.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use hashlink::LruCache;

use super::Outbox;
use super::queue::Queued;
use super::receipts::Sent;
use crate::chat::{Fallback, Nick, Priority, Reply, Shape, Target};
use crate::connection::split::split;

const USUAL_WAIT: Duration = Duration::from_secs(15);
const LONGEST_WAIT: Duration = Duration::from_secs(300);
const MOST_REFUSALS: u32 = 8;
const MOST_POSTPONED: usize = 200;
const APOLOGY_EVERY: Duration = Duration::from_secs(3600);
const MOST_APOLOGIES: usize = 1000;
/// A private answer that goes to a channel is cut to about three lines, and to one when this many replies are waiting.
const CROWD: usize = 5;
const LONGEST_IN_CHANNEL: usize = 1100;
const LONGEST_IN_A_CROWD: usize = 380;

const VOICE_THE_BOT: &str = "the server limits how many people the bot may write to, so more is said in the channel; \
                             give the bot voice (+v) there";
const LOG_THE_BOT_IN: &str = "a player's user mode, such as +g or +R, stops the bot's private lines, so they are answered \
                              in the channel; for +R, log the bot in to services";

/// Why a line did not arrive.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Refusal {
    /// We have written to too many new targets. The server may say how long to wait.
    NoTargets(Option<Duration>),
    /// The person or the channel does not take our lines.
    Closed,
}

pub struct Rerouting {
    /// Refused lines, with the time to send each again.
    pub postponed: Vec<(Instant, Queued)>,
    /// When each person was last told that we cannot write to them.
    apologies: LruCache<Nick, Instant>,
    advice_given: HashSet<String>,
}

impl Rerouting {
    pub fn new() -> Self {
        Self {
            postponed: Vec::new(),
            apologies: LruCache::new(MOST_APOLOGIES),
            advice_given: HashSet::new(),
        }
    }

    fn advise_once(&mut self, advice: &str) {
        if self.advice_given.insert(advice.into()) {
            tracing::warn!("{advice}");
        }
    }

    fn may_apologise(&mut self, to: &Nick, now: Instant) -> bool {
        let is_due = self
            .apologies
            .peek(to)
            .is_none_or(|at| now >= *at + APOLOGY_EVERY);
        if is_due {
            self.apologies.insert(to.clone(), now);
        }
        is_due
    }

    fn postpone(&mut self, mut line: Queued, wait: Duration, now: Instant) {
        line.refusals += 1;
        if line.refusals <= MOST_REFUSALS && self.postponed.len() < MOST_POSTPONED {
            self.postponed.push((now + wait.min(LONGEST_WAIT), line));
        }
    }
}

impl Outbox {
    /// Takes an error that names a target, and returns whether it was about a line of ours.
    pub fn refuse(&mut self, to: &Target, refusal: Refusal, now: Instant) -> bool {
        let refused = self.receipts.take_refused(to, now);
        let is_ours = !refused.is_empty();
        for sent in refused {
            self.reroute(sent, refusal, now);
        }
        is_ours
    }

    /// Takes the echo of a line.
    pub fn confirm(&mut self, to: &Target, text: &str) {
        // InspIRCd also echoes some lines that it has just refused.
        if self.receipts.confirm(to, text) {
            self.reach.note_open(to);
        }
    }

    /// Call when someone writes to us in private, after which most servers let us answer.
    pub fn note_heard(&mut self, from: &Nick, now: Instant) {
        let from = Target::Nick(from.clone());
        self.reach.note_open(&from);
        for (due, line) in &mut self.rerouting.postponed {
            if line.reply.to == from {
                *due = now;
            }
        }
    }

    pub(super) fn reroute(&mut self, sent: Sent, refusal: Refusal, now: Instant) {
        let mut rerouted = Vec::new();
        for part in sent.parts {
            match refusal {
                Refusal::NoTargets(wait) => rerouted.extend(self.try_again(part, wait, now)),
                Refusal::Closed => {
                    self.note_closed(&part.reply.to, now);
                    rerouted.push(part.reply);
                }
            }
        }
        self.fall_back(rerouted, now);
    }

    /// Handles a reply for which there was no target left, and returns it if it should take its fallback.
    fn try_again(
        &mut self,
        mut part: Queued,
        wait: Option<Duration>,
        now: Instant,
    ) -> Option<Reply> {
        let reply = &mut part.reply;
        let is_private = matches!(reply.to, Target::Nick(_));
        // OFTC's server counts only PRIVMSG against its limit. A monster's command cannot be a notice.
        if is_private && reply.priority != Priority::Command && !reply.shape.is_notice() {
            reply.shape = Shape::Notice;
            self.replies.push(part);
            return None;
        }
        self.rerouting.advise_once(VOICE_THE_BOT);
        self.reach.note_no_targets(&reply.to, now);
        let rerouted = is_private.then(|| reply.clone());
        if !is_private || matches!(reply.fallback, None | Some(Fallback::Apology(..))) {
            self.rerouting
                .postpone(part, wait.unwrap_or(USUAL_WAIT), now);
        }
        rerouted
    }

    fn note_closed(&mut self, to: &Target, now: Instant) {
        self.reach.note_closed(to, now);
        match to {
            Target::Nick(_) => self.rerouting.advise_once(LOG_THE_BOT_IN),
            Target::Channel(channel) if self.reach.moderated.contains(channel) => {}
            Target::Channel(channel) => self.rerouting.advise_once(&format!(
                "{channel} does not take the bot's lines, so answers go by notice; give the bot voice (+v), or lift its ban or quiet"
            )),
        }
    }

    /// Replaces each queued reply that cannot be delivered with its fallback.
    pub(super) fn divert(&mut self, now: Instant) {
        let mut diverted = Vec::new();
        self.replies.retain(|Queued { reply, .. }| {
            let is_diverted = self.reach.should_divert(reply, now);
            diverted.extend(is_diverted.then(|| reply.clone()));
            !is_diverted
        });
        let is_private = |reply: &Reply| matches!(reply.to, Target::Nick(_));
        if self.reach.is_short_of_targets() && diverted.iter().any(is_private) {
            self.rerouting.advise_once(VOICE_THE_BOT);
        }
        self.fall_back(diverted, now);
    }

    fn fall_back(&mut self, replies: Vec<Reply>, now: Instant) {
        let longest = if self.replies.len() + replies.len() >= CROWD {
            LONGEST_IN_A_CROWD
        } else {
            LONGEST_IN_CHANNEL
        };
        for mut reply in replies {
            let (to, text) = match (reply.fallback.take(), &reply.to) {
                (Some(Fallback::Notice(nick)), _) => (Target::Nick(nick), reply.text),
                (Some(Fallback::Overflow(channel)), _) => (Target::Channel(channel), reply.text),
                (Some(Fallback::Channel(channel, text)), _) => {
                    (Target::Channel(channel), shortened(&text, longest))
                }
                (Some(Fallback::Apology(channel, text)), Target::Nick(nick))
                    if self.rerouting.may_apologise(nick, now) =>
                {
                    (Target::Channel(channel), text)
                }
                _ => continue,
            };
            let shape = match to {
                Target::Nick(_) => Shape::Aside,
                Target::Channel(_) => Shape::Sentence,
            };
            self.say(
                Reply {
                    to,
                    text,
                    shape,
                    ..reply
                },
                now,
            );
        }
    }
}

fn shortened(text: &str, longest: usize) -> String {
    match split(text, longest) {
        (whole, "") => whole.into(),
        (start, _) => format!("{start} …"),
    }
}
