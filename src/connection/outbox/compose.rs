//! Makes the next line out of the replies whose turn it is: splits a long one, and joins short ones under a backlog.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::queue::{Queued, Slot};
use super::receipts::Sent;
use super::{LINE, Outbox};
use crate::chat::{Fallback, Priority, Reply, Shape, Target, Tone};
use crate::connection::split::split;

const LONGEST_PREFIX: usize = 200;
const SEPARATOR: &str = " ◆ ";
/// Bytes reserved for the zero-width space and the colour codes that may be added to a text.
const DECORATION_BYTES: usize = 8;
const GREETING_LIFE: Duration = Duration::from_secs(30);
/// Private news moves to its channel after waiting `NEWS_WAIT`, or when the backlog exceeds `NEWS_BEHIND` lines.
const NEWS_WAIT: Duration = Duration::from_secs(3);
const NEWS_BEHIND: usize = 3;

impl Outbox {
    /// Drops stale greetings, and moves waiting private news to its channel, where it can share a line.
    pub(super) fn review(&mut self, now: Instant) {
        let urgent = self
            .replies
            .count(|priority| priority <= Priority::Announcement);
        let is_crowded = urgent > self.bucket.tokens(now).saturating_add(NEWS_BEHIND);
        self.replies.retain(|Queued { reply, since, .. }| {
            if let Some(Fallback::Overflow(channel)) = &reply.fallback
                && (is_crowded || now >= *since + NEWS_WAIT)
                && !self.reach.is_muted_in(channel, now)
            {
                reply.to = Target::Channel(channel.clone());
                reply.fallback = None;
                reply.shape = Shape::Sentence;
            }
            reply.priority != Priority::Greeting || now <= *since + GREETING_LIFE
        });
    }

    /// The most bytes that [`Self::compose`] would now give, with the line's ending.
    pub(super) fn next_length(&self, now: Instant) -> Option<usize> {
        let reply = &self.replies.get(self.replies.next(|_| Some(0))?).reply;
        let longest = LINE - self.prefix_length.min(LONGEST_PREFIX);
        let alone = head(reply).len() + reply.text.len() + DECORATION_BYTES;
        Some(
            if self.may_merge(reply, now) {
                longest
            } else {
                alone.min(longest)
            } + "\r\n".len(),
        )
    }

    pub(super) fn compose(&mut self, now: Instant) -> Option<String> {
        let slot = self.replies.next(|_| Some(0))?;
        let may_merge = self.may_merge(&self.replies.get(slot).reply, now);
        let mut first = self.replies.take(slot)?;
        let head = head(&first.reply);
        let limit = LINE.saturating_sub(self.prefix_length.min(LONGEST_PREFIX) + head.len());
        let whole = std::mem::take(&mut first.reply.text);
        let (start, rest) = split(&whole, limit.saturating_sub(DECORATION_BYTES));
        let mut text = self.paint(&first.reply.opening(start), &first.reply);
        if let Shape::Labelled(label) = first.reply.shape {
            self.labels.truncate(15);
            self.labels.push_front((text.clone(), label));
        }
        let mut parts = vec![(slot, text.len())];
        self.replies.charge(slot, text.len());
        if !rest.is_empty() {
            let mut later = first.clone();
            later.reply.text = rest.into();
            later.reply.fallback = later.reply.fallback.map(Fallback::for_the_rest);
            self.replies.put_back(slot, later);
        }
        first.reply.text = start.into();
        let to = first.reply.to.clone();
        let mut replies = Vec::new();
        if rest.is_empty() && may_merge {
            replies = self.merge(&first.reply, &mut text, limit, &mut parts);
        }
        replies.insert(0, first);
        // A server counts lines, not bytes, so the replies in a line also share the cost of its unused space.
        for (slot, bytes) in parts {
            self.replies.charge(
                slot,
                LINE.saturating_sub(text.len()) * bytes / text.len().max(1),
            );
        }
        self.replies.tidy();
        // A line that has gone out no longer counts against its sender.
        for queued in &mut replies {
            queued.reply.ticket = None;
        }
        // Without echoes, a channel counts as open again until it refuses this line too.
        if !self.receipts.expects_echoes && matches!(to, Target::Channel(_)) {
            self.reach.note_open(&to);
        }
        self.reach.note_sent(&to, now);
        let line = head + &text;
        self.receipts.note(Sent {
            at: now,
            to,
            text,
            parts: replies,
        });
        Some(line)
    }

    fn may_merge(&self, reply: &Reply, now: Instant) -> bool {
        matches!(reply.shape, Shape::Sentence | Shape::Aside)
            && self.replies.len() > self.bucket.tokens(now)
    }

    /// Fills the line with other replies of its shape and target, keeping each sender's in order, and returns them.
    fn merge(
        &mut self,
        line: &Reply,
        text: &mut String,
        limit: usize,
        parts: &mut Vec<(Slot, usize)>,
    ) -> Vec<Queued> {
        let mut merged = Vec::new();
        loop {
            let room = limit.saturating_sub(text.len() + SEPARATOR.len());
            let fitting = |replies: &VecDeque<Queued>| {
                let index = replies
                    .iter()
                    .position(|queued| queued.reply.to == line.to)?;
                let reply = &replies.get(index)?.reply;
                (reply.shape == line.shape && self.paint(&reply.text, reply).len() <= room)
                    .then_some(index)
            };
            let Some(slot) = self.replies.next(fitting) else {
                return merged;
            };
            let Some(queued) = self.replies.take(slot) else {
                return merged;
            };
            let piece = SEPARATOR.to_owned() + &self.paint(&queued.reply.text, &queued.reply);
            self.replies.charge(slot, piece.len());
            parts.push((slot, piece.len()));
            text.push_str(&piece);
            merged.push(queued);
        }
    }

    fn paint(&self, text: &str, reply: &Reply) -> String {
        let is_welcome = match &reply.to {
            Target::Channel(channel) => self.colour && self.colourful.contains(channel),
            Target::Nick(_) => self.colour,
        };
        match reply.tone {
            Tone::Good if is_welcome => format!("\x0303{text}\x0f"),
            Tone::Bad if is_welcome => format!("\x0304{text}\x0f"),
            _ => text.into(),
        }
    }
}

fn head(reply: &Reply) -> String {
    let verb = if reply.shape.is_notice() {
        "NOTICE"
    } else {
        "PRIVMSG"
    };
    format!("{verb} {} :", reply.to.as_str())
}
