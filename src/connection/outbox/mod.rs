//! The one queue that every outgoing line goes through: paced, and fair between priorities and between senders.

mod bucket;
mod compose;
mod queue;
mod reach;
mod receipts;
mod rerouting;
#[cfg(test)]
mod tests;
mod window;

use std::collections::VecDeque;
use std::time::{Duration, Instant};

pub use bucket::Bucket;
use irc::proto::Command;
pub use rerouting::Refusal;

use self::queue::{Queue, Queued};
use self::reach::Reach;
use self::receipts::Receipts;
use self::rerouting::Rerouting;
use self::window::Window;
use super::Flood;
use crate::chat::{Channel, Fallback, Nick, Priority, Reply, Target};

/// A line as others receive it, without its CR LF.
const LINE: usize = 510;
const LONGEST_TARGET: usize = 200;
/// With pacing off, no more orders are taken while this many replies are waiting.
const UNPACED_ROOM: usize = 1024;
const PROTOCOL_ROOM: usize = 512;

pub struct Outbox {
    flood: Flood,
    bucket: Bucket,
    window: Window,
    /// Tokens owed for the window's PINGs. They are spent after the burst, so as not to shorten it.
    owed: u32,
    /// Whether pacing is configured. The client relies on that, so [`Self::slow_down`] does not change it.
    is_paced: bool,
    pongs: VecDeque<String>,
    /// Lines of the protocol itself, with the tokens that each costs.
    protocol: VecDeque<(String, u32)>,
    replies: Queue,
    pub receipts: Receipts,
    pub reach: Reach,
    rerouting: Rerouting,
    /// Set once we are registered. Replies are held until then.
    pub is_open: bool,
    /// The length of the `:nick!user@host ` that the server puts before our lines.
    pub prefix_length: usize,
    colour: bool,
    /// The channels known to allow colour.
    pub colourful: Vec<Channel>,
    /// The text of labelled lines that have gone out, for the session to find their echoes.
    pub labels: VecDeque<(String, i64)>,
}

impl Outbox {
    pub fn new(flood: Flood, colour: bool, now: Instant) -> Self {
        Self {
            flood,
            bucket: Bucket::new(flood.burst.into(), flood.interval, now),
            window: Window::new(flood.is_on(), now),
            owed: 0,
            is_paced: flood.is_on(),
            pongs: VecDeque::new(),
            protocol: VecDeque::new(),
            replies: Queue::new(flood.is_on()),
            receipts: Receipts::default(),
            reach: Reach::new(now),
            rerouting: Rerouting::new(),
            is_open: false,
            prefix_length: 0,
            colour,
            colourful: Vec::new(),
            labels: VecDeque::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.protocol.len() + self.replies.len()
    }

    /// The time that a line takes, once the burst is spent.
    pub fn interval(&self) -> Duration {
        self.flood.interval
    }

    pub fn has_room(&self) -> bool {
        self.is_paced || !self.is_open || self.replies.len() < UNPACED_ROOM
    }

    /// Whether anything more urgent than a greeting is still to go out.
    pub fn has_news(&self) -> bool {
        self.is_open && self.replies.count(|priority| priority < Priority::Greeting) > 0
    }

    pub fn pong(&mut self, token: String) {
        if self.pongs.len() < PROTOCOL_ROOM {
            self.pongs
                .push_back(wire(&String::from(&Command::PONG(token, None))));
        }
    }

    /// Takes a PONG, and returns whether it answers one of the outbox's own PINGs.
    pub fn acknowledge(&mut self, token: &str, now: Instant) -> bool {
        let Some(lost) = self.receipts.take_lost(token) else {
            return self.window.acknowledge(token, now);
        };
        for sent in lost {
            self.reroute(sent, Refusal::Closed, now);
        }
        true
    }

    /// Queues a protocol command. Servers charge more for some commands than for a message, so the bucket does too.
    pub fn send(&mut self, command: &Command) {
        let cost = match command {
            Command::NICK(_) if self.is_open => 4,
            Command::JOIN(..) | Command::WHOIS(..) => 2,
            _ => 1,
        };
        self.send_line(&String::from(command), cost);
    }

    pub fn send_line(&mut self, line: &str, cost: u32) {
        if self.protocol.len() < PROTOCOL_ROOM {
            self.protocol.push_back((wire(line), cost));
        }
    }

    pub fn say(&mut self, mut reply: Reply, now: Instant) {
        reply.text.retain(|letter| !letter.is_control());
        // A server rejects an empty message.
        if reply.text.is_empty() || !is_target(reply.to.as_str()) {
            return;
        }
        if (self.is_paced || !self.is_open)
            && self.replies.count(|priority| priority == reply.priority) >= room(reply.priority)
        {
            return tracing::debug!(priority = ?reply.priority, "the outbox is full, and a line was dropped");
        }
        self.replies.push(Queued {
            reply,
            since: now,
            refusals: 0,
        });
    }

    /// Readdresses private lines after a nick change, or drops them after a quit, so that no stranger gets them.
    pub fn redirect(&mut self, from: &Nick, to: Option<&Nick>) {
        let follows = |reply: &mut Reply| {
            if matches!(&reply.fallback, Some(Fallback::Notice(nick)) if nick == from) {
                reply.fallback = to.cloned().map(Fallback::Notice);
            }
            match (&mut reply.to, to) {
                (Target::Nick(nick), Some(to)) if nick == from => {
                    nick.clone_from(to);
                    is_target(to.as_str())
                }
                (Target::Nick(nick), None) => nick != from,
                _ => true,
            }
        };
        self.replies.retain(|queued| follows(&mut queued.reply));
        self.rerouting
            .postponed
            .retain_mut(|(_, queued)| follows(&mut queued.reply));
        self.receipts.retain(follows);
        self.reach.note_open(&Target::Nick(from.clone()));
    }

    /// Call on registration, when servers reset their flood count.
    pub fn refill(&mut self, now: Instant) {
        self.bucket.refill(now);
    }

    /// Slows the pace for the rest of this run, after a server has dropped us for flooding. Returns the new pace.
    pub fn slow_down(&mut self, now: Instant) -> Flood {
        self.flood = self.flood.slower();
        self.bucket = Bucket::new(self.flood.burst.into(), self.flood.interval, now);
        self.window.distrust();
        self.flood
    }

    /// After a disconnection only lines for channels are kept, since nicks may change hands meanwhile.
    pub fn reset(&mut self, now: Instant) {
        self.is_open = false;
        self.pongs.clear();
        self.protocol.clear();
        self.colourful.clear();
        self.labels.clear();
        self.replies.retain(|Queued { reply, .. }| {
            reply.fallback = None;
            matches!(reply.to, Target::Channel(_))
        });
        self.replies.tidy();
        self.receipts = Receipts::default();
        self.reach = Reach::new(now);
        self.rerouting.postponed.clear();
        self.window.reset(self.is_paced, now);
        self.refill(now);
    }

    /// When [`Self::next_line`] will next have something, unless a PONG comes first.
    pub fn ready_at(&self, now: Instant) -> Option<Instant> {
        let waiting = self.waiting_length(now);
        let ready = waiting.map(|bytes| {
            self.bucket
                .ready_at(self.tokens_needed(), now)
                .max(self.fits_at(bytes, now))
        });
        let postponed = self.rerouting.postponed.iter().map(|(due, _)| *due);
        ready
            .into_iter()
            .chain(postponed)
            .chain(self.receipts.probe_at())
            .min()
    }

    /// The next line that may go out now, without its CR LF.
    pub fn next_line(&mut self, now: Instant) -> Option<String> {
        // A PONG is sent at once, but its cost delays later lines.
        if let Some(pong) = self.pongs.pop_front() {
            return Some(self.pay_for(pong, 1, now));
        }
        if let Some(probe) = self.receipts.probe(now) {
            self.send_line(&probe, 1);
        }
        for (_, again) in self
            .rerouting
            .postponed
            .extract_if(.., |(due, _)| *due <= now)
        {
            self.replies.push(again);
        }
        if self.reach.has_obstacles() {
            self.divert(now);
        }
        if self.is_paced && self.bucket.tokens(now) > 0 {
            self.review(now);
        }
        if self.fits_at(self.waiting_length(now)?, now) > now {
            return self.window.probe(now).inspect(|_| self.owed += 1);
        }
        if self.bucket.ready_at(self.tokens_needed(), now) > now {
            return None;
        }
        let (line, cost) = self
            .protocol
            .pop_front()
            .or_else(|| Some((self.compose(now)?, 1)))?;
        Some(self.pay_for(line, cost, now))
    }

    fn pay_for(&mut self, line: String, cost: u32, now: Instant) -> String {
        self.bucket.spend(cost, now);
        self.window.note(&line, now);
        if self.owed > 0 && (self.len() == 0 || self.bucket.tokens(now) == 0) {
            self.bucket.spend(std::mem::take(&mut self.owed), now);
        }
        line
    }

    /// The length of the line that is waiting, if one is.
    fn waiting_length(&self, now: Instant) -> Option<usize> {
        match self.protocol.front() {
            Some((line, _)) => Some(line.len() + "\r\n".len()),
            None if self.is_open => self.next_length(now),
            None => None,
        }
    }

    /// When the window has room for a line. Before registration it is not used, as a server need not answer PING.
    fn fits_at(&self, bytes: usize, now: Instant) -> Instant {
        if self.is_open {
            self.window.fits_at(bytes, now)
        } else {
            now
        }
    }

    /// Story and debug lines leave a token in the bucket, so that an answer can still go out at once.
    fn tokens_needed(&self) -> u32 {
        if self.protocol.is_empty()
            && self.replies.count(|priority| priority < Priority::Story) == 0
        {
            2
        } else {
            1
        }
    }
}

/// How many replies of a priority may wait. The bot stops running commands long before answers reach their limit.
fn room(priority: Priority) -> usize {
    match priority {
        Priority::Greeting | Priority::Debug => 40,
        Priority::Command | Priority::Answer | Priority::Announcement | Priority::Story => 2048,
    }
}

/// Whether a name is safe to send to. A malformed one could end the line, add targets, or leave no room for text.
fn is_target(name: &str) -> bool {
    name.len() <= LONGEST_TARGET && !name.contains(['\r', '\n', '\0', ' ', ','])
}

/// Removes CR, LF and NUL and truncates the line, so that no parameter can end it early or make it too long.
fn wire(line: &str) -> String {
    let mut line = line.replace(['\r', '\n', '\0'], "");
    line.truncate(line.floor_char_boundary(LINE));
    line
}
