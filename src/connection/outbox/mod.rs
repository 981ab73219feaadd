//! The one queue that every outgoing line goes through: paced, in order of priority, and fair between senders.

mod bucket;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::time::{Duration, Instant};

pub use bucket::Bucket;
use irc::proto::Command;

use super::Flood;
use super::split::split;
use crate::chat::{Channel, Nick, Priority, Reply, Shape, Target, Ticket, Tone};

/// A line as others receive it, without its CR LF.
const LINE: usize = 510;
const LONGEST_TARGET: usize = 200;
const LONGEST_PREFIX: usize = 200;
const SEPARATOR: &str = " ◆ ";
/// With pacing off, the intake waits at this many replies.
const UNPACED_ROOM: usize = 1024;
const GREETING_LIFE: Duration = Duration::from_secs(30);
const PROTOCOL_ROOM: usize = 512;

struct Queued {
    reply: Reply,
    /// Each sender gets one reply into a round, and rounds go out in order.
    round: u64,
    since: Instant,
}

pub struct Outbox {
    bucket: Bucket,
    is_paced: bool,
    pongs: VecDeque<String>,
    /// Lines of the protocol itself, with the tokens that each costs.
    protocol: VecDeque<(String, u32)>,
    /// Sorted by priority, then by round.
    replies: VecDeque<Queued>,
    round: u64,
    /// Replies are held until we are registered.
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
            bucket: Bucket::new(flood.burst.into(), flood.interval, now),
            is_paced: flood.is_on(),
            pongs: VecDeque::new(),
            protocol: VecDeque::new(),
            replies: VecDeque::new(),
            round: 0,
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

    pub fn has_room(&self) -> bool {
        self.is_paced || !self.is_open || self.replies.len() < UNPACED_ROOM
    }

    /// Whether anything more urgent than a greeting is still to go out.
    pub fn has_news(&self) -> bool {
        self.is_open
            && self
                .replies
                .front()
                .is_some_and(|first| first.reply.priority < Priority::Greeting)
    }

    pub fn pong(&mut self, token: String) {
        if self.pongs.len() < PROTOCOL_ROOM {
            self.pongs.push_back(wire(&Command::PONG(token, None)));
        }
    }

    /// Servers charge some commands more than a message, and so does the bucket.
    pub fn send(&mut self, command: &Command) {
        let cost = match command {
            Command::NICK(_) if self.is_open => 4,
            Command::JOIN(..) | Command::WHOIS(..) => 2,
            _ => 1,
        };
        if self.protocol.len() < PROTOCOL_ROOM {
            self.protocol.push_back((wire(command), cost));
        }
    }

    pub fn say(&mut self, mut reply: Reply, now: Instant) {
        reply.text.retain(|letter| !letter.is_control());
        // A server rejects an empty message.
        if reply.text.is_empty() || !is_target(reply.to.as_str()) {
            return;
        }
        let start = self
            .replies
            .partition_point(|queued| queued.reply.priority < reply.priority);
        let end = self
            .replies
            .partition_point(|queued| queued.reply.priority <= reply.priority);
        if (self.is_paced || !self.is_open) && end - start >= room(reply.priority) {
            return tracing::debug!(priority = ?reply.priority, "the outbox is full, and a line was dropped");
        }
        // The round that is going out is closed, or a steady trickle of new senders would keep it open for ever.
        let mut round = self.round + 1;
        if self.is_paced {
            let own_last = self
                .replies
                .range(start..end)
                .rfind(|queued| queued.reply.ticket == reply.ticket);
            round = own_last.map_or(round, |last| round.max(last.round + 1));
        }
        let at = self.replies.partition_point(|queued| {
            (queued.reply.priority, queued.round) <= (reply.priority, round)
        });
        self.replies.insert(
            at,
            Queued {
                reply,
                round,
                since: now,
            },
        );
    }

    /// A private line follows its reader to a new nick, and is never left for a stranger who takes the old one.
    pub fn redirect(&mut self, from: &Nick, to: Option<&Nick>) {
        self.replies
            .retain_mut(|queued| match (&mut queued.reply.to, to) {
                (Target::Nick(nick), Some(to)) if nick == from => {
                    nick.clone_from(to);
                    is_target(to.as_str())
                }
                (Target::Nick(nick), None) => nick != from,
                _ => true,
            });
    }

    /// Servers start counting afresh once a client is registered.
    pub fn refill(&mut self, now: Instant) {
        self.bucket.refill(now);
    }

    /// After a disconnection only lines for channels are kept, since nicks may change hands meanwhile.
    pub fn reset(&mut self, now: Instant) {
        self.is_open = false;
        self.pongs.clear();
        self.protocol.clear();
        self.colourful.clear();
        self.labels.clear();
        self.replies
            .retain(|queued| matches!(queued.reply.to, Target::Channel(_)));
        self.refill(now);
    }

    /// When [`Self::next_line`] will next have something.
    pub fn ready_at(&self, now: Instant) -> Option<Instant> {
        let is_waiting = !self.protocol.is_empty() || (self.is_open && !self.replies.is_empty());
        is_waiting.then(|| self.bucket.ready_at(self.tokens_needed(), now))
    }

    /// What can wait leaves a token in the bucket, so that an answer in the middle of a story goes out at once.
    fn tokens_needed(&self) -> u32 {
        let can_wait = self
            .replies
            .front()
            .is_some_and(|next| next.reply.priority >= Priority::Story);
        if can_wait && self.protocol.is_empty() {
            2
        } else {
            1
        }
    }

    /// The next line that may go out now, without its CR LF.
    pub fn next_line(&mut self, now: Instant) -> Option<String> {
        // A PONG never waits, but what follows it does.
        let (line, cost) = match self.pongs.pop_front() {
            Some(pong) => (pong, 1),
            None if self.bucket.ready_at(self.tokens_needed(), now) > now => return None,
            None => self
                .protocol
                .pop_front()
                .or_else(|| Some((self.next_reply(now)?, 1)))?,
        };
        self.bucket.spend(cost, now);
        Some(line)
    }

    fn next_reply(&mut self, now: Instant) -> Option<String> {
        if !self.is_open {
            return None;
        }
        if self.is_paced {
            let is_stale = |queued: &Queued| {
                queued.reply.priority == Priority::Greeting && now > queued.since + GREETING_LIFE
            };
            self.replies.retain(|queued| !is_stale(queued));
        }
        let is_backlog = self.replies.len() > self.bucket.tokens(now);
        let mut first = self.replies.pop_front()?;
        if first.reply.priority == Priority::Answer {
            self.round = first.round;
        }
        let verb = if matches!(first.reply.shape, Shape::Notice | Shape::Aside) {
            "NOTICE"
        } else {
            "PRIVMSG"
        };
        let head = format!("{verb} {} :", first.reply.to.as_str());
        let limit = LINE.saturating_sub(self.prefix_length.min(LONGEST_PREFIX) + head.len());

        // Room is kept for the invisible character and the colour codes that may go around the text.
        let (start, rest) = split(&first.reply.text, limit.saturating_sub(8));
        let mut text = self.paint(&first.reply.opening(start), &first.reply);
        if let Shape::Labelled(label) = first.reply.shape {
            self.labels.truncate(15);
            self.labels.push_front((text.clone(), label));
        }
        if !rest.is_empty() {
            first.reply.text = rest.into();
            self.replies.push_front(first);
        } else if is_backlog && first.reply.shape == Shape::Sentence {
            self.merge(&mut text, &first.reply.to, limit);
        }
        Some(head + &text)
    }

    /// Fills the line with other sentences for the same target, keeping each sender's in order.
    fn merge(&mut self, text: &mut String, to: &Target, limit: usize) {
        let mut passed_over: Vec<(Priority, Option<Ticket>)> = Vec::new();
        for queued in std::mem::take(&mut self.replies) {
            let reply = &queued.reply;
            if reply.to == *to {
                let lane = (reply.priority, reply.ticket.clone());
                let piece = self.paint(&reply.text, reply);
                if !passed_over.contains(&lane) {
                    if reply.shape == Shape::Sentence
                        && text.len() + SEPARATOR.len() + piece.len() <= limit
                    {
                        text.extend([SEPARATOR, &piece]);
                        continue;
                    }
                    passed_over.push(lane);
                }
            }
            self.replies.push_back(queued);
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

/// How many replies of each kind may wait. The bot stops running commands long before answers reach theirs.
fn room(priority: Priority) -> usize {
    match priority {
        Priority::Greeting | Priority::Debug => 40,
        Priority::Command | Priority::Answer | Priority::Announcement | Priority::Story => 2048,
    }
}

/// A name comes from the server, and a broken one could end the line, reach others, or leave no room for text.
fn is_target(name: &str) -> bool {
    name.len() <= LONGEST_TARGET && !name.contains(['\r', '\n', '\0', ' ', ','])
}

/// No parameter can end the line early or make it too long, whoever it came from.
fn wire(command: &Command) -> String {
    let mut line = String::from(command).replace(['\r', '\n', '\0'], "");
    line.truncate(line.floor_char_boundary(LINE));
    line
}
