//! Decides which messages are live and meant for the bot: not history, not our own echo, not CTCP.

use std::collections::{HashMap, VecDeque};
use std::time::{Duration, Instant};

use chrono::{DateTime, TimeDelta, Utc};
use irc::proto::Message;

use super::Session;
use super::state::MessageFilter;
use super::tags::tag;
use crate::chat::{ChatEvent, Place, Sender, plain};
use crate::connection::outbox::Bucket;

const HISTORY_BATCHES: [&str; 3] = ["chathistory", "draft/chathistory", "znc.in/playback"];
const MOST_BATCHES: usize = 64;
const MOST_LABELS: usize = 64;
/// How far the server's clock is assumed to lag ours, when a message has no `time` tag.
const CLOCK_SLACK: TimeDelta = TimeDelta::seconds(30);

impl MessageFilter {
    pub fn new(now: Instant) -> Self {
        let ctcp_budget = Bucket::new(3, Duration::from_secs(10), now);
        Self {
            batches: HashMap::new(),
            arrived: DateTime::<Utc>::MIN_UTC,
            ctcp_budget,
            labels: VecDeque::new(),
        }
    }

    /// Call with the message that welcomes us to the server or to a channel.
    pub fn start_from(&mut self, message: &Message, date: DateTime<Utc>) {
        self.arrived = time_of(message).unwrap_or(date - CLOCK_SLACK);
    }

    /// Call with a message that is certainly live, in case the server's clock has stepped back.
    pub fn follow_clock(&mut self, message: &Message) {
        self.arrived = time_of(message).map_or(self.arrived, |time| time.min(self.arrived));
    }

    pub fn batch_of(&self, message: &Message) -> Option<&str> {
        self.batches.get(tag(message, "batch")?).map(String::as_str)
    }

    fn is_in_history(&self, message: &Message) -> bool {
        self.batch_of(message)
            .is_some_and(|kind| HISTORY_BATCHES.contains(&kind))
    }
}

impl Session {
    pub(super) fn is_replayed(&self, message: &Message) -> bool {
        self.hearing.is_in_history(message)
            && !matches!(message.command, irc::proto::Command::BATCH(..))
    }

    pub(super) fn on_batch(&mut self, message: &Message, reference: &str, kind: Option<&str>) {
        let kind = if self.hearing.is_in_history(message) {
            HISTORY_BATCHES[0]
        } else {
            kind.unwrap_or_default()
        };
        match reference.split_at_checked(1) {
            Some(("+", name)) if self.hearing.batches.len() < MOST_BATCHES => {
                self.hearing
                    .batches
                    .insert(name.into(), kind.to_ascii_lowercase());
            }
            Some(("-", name)) => drop(self.hearing.batches.remove(name)),
            _ => {}
        }
    }

    /// The sender and place of a live message from someone else. `None` for a message to part of a channel, such as
    /// `@#quest`, since the answer would reach more people than the message did.
    fn origin(&mut self, message: &Message, target: &str) -> Option<(Sender, Place)> {
        let who = self.sender(message).filter(|who| who.nick != self.me)?;
        let is_history = match time_of(message) {
            Some(time) => time < self.hearing.arrived,
            None => self
                .census(target)
                .is_some_and(|census| census.is_replaying),
        };
        let place = if self.is_me(target) {
            Place::Private
        } else {
            Place::Channel(self.joined(target)?)
        };
        (self.is_ready() && !is_history).then_some((who, place))
    }

    pub(super) fn on_privmsg(&mut self, message: &Message, target: &str, text: &str) {
        let Some((who, place)) = self.origin(message, target) else {
            self.confirm_if_ours(message, target, text);
            return self.note_echo(message, text);
        };
        if place == Place::Private {
            self.outbox.note_heard(&who.nick, self.now);
        }
        if who.nick.key() == "*status"
            && (text.starts_with("Disconnected from IRC") || text.contains("Reconnecting"))
        {
            return self.lose_channels();
        }
        // See <https://github.com/ircv3/ircv3-specifications/pull/417>.
        if let Some(via) = tag(message, "draft/relaymsg") {
            if let Place::Channel(channel) = place {
                self.emit(ChatEvent::Relayed {
                    via: self.nick(via),
                    name: who.nick.to_string(),
                    channel,
                    text: text.into(),
                });
            }
            return;
        }
        match text.strip_prefix('\x01') {
            Some(query) => self.answer_ctcp(&who, query.trim_end_matches('\x01')),
            None if !self.note_reaction(message, &who, &place) => self.emit(ChatEvent::Said {
                who,
                place,
                text: text.into(),
            }),
            None => {}
        }
    }

    pub(super) fn on_notice(&mut self, message: &Message, target: &str, text: &str) {
        self.confirm_if_ours(message, target, text);
        if let Some((who, Place::Private)) = self.origin(message, target) {
            if self.is_service(who.nick.as_str()) {
                self.on_service_notice(text);
            }
            self.emit(ChatEvent::Noticed {
                who,
                text: text.into(),
            });
        } else if message.source_nickname().is_none()
            && let Some(census) = self.census(target)
        {
            census.is_replaying |= text.to_ascii_lowercase().contains("history");
        }
    }

    pub(super) fn on_tagmsg(&mut self, message: &Message, args: &[String]) {
        if let Some((who, place)) = args.first().and_then(|target| self.origin(message, target)) {
            self.note_reaction(message, &who, &place);
        }
    }

    /// An echo that went only to a channel's operators names `@#channel`, and so confirms nothing.
    fn confirm_if_ours(&mut self, message: &Message, target: &str, text: &str) {
        if message
            .source_nickname()
            .is_some_and(|nick| self.is_me(nick))
        {
            let target = self.target(target);
            self.outbox.confirm(&target, text);
        }
    }

    /// Records the message id of a labelled line from its echo, in which the server may have stripped the colours.
    /// See <https://ircv3.net/specs/extensions/echo-message>.
    fn note_echo(&mut self, message: &Message, text: &str) {
        if message
            .source_nickname()
            .is_some_and(|nick| self.is_me(nick))
            && let Some(id) = tag(message, "msgid")
            && let echoed = plain(text)
            && let Some(index) = self
                .outbox
                .labels
                .iter()
                .rposition(|(sent, _)| plain(sent) == echoed)
            && let Some((_, label)) = self.outbox.labels.remove(index)
        {
            self.hearing.labels.truncate(MOST_LABELS - 1);
            self.hearing.labels.push_front((id.into(), label));
        }
    }

    /// Emits a reaction to a labelled line, and returns whether the message was one.
    /// See <https://ircv3.net/specs/client-tags/react>.
    fn note_reaction(&mut self, message: &Message, who: &Sender, place: &Place) -> bool {
        let either = |names: [&str; 2]| names.into_iter().find_map(|name| tag(message, name));
        let id = either(["+draft/react", "+react"]).and(either(["+draft/reply", "+reply"]));
        let label = self
            .hearing
            .labels
            .iter()
            .find(|(known, _)| Some(known.as_str()) == id);
        let (Some(&(_, label)), Place::Channel(channel)) = (label, place) else {
            return false;
        };
        self.emit(ChatEvent::Reacted {
            who: who.clone(),
            channel: channel.clone(),
            label,
        });
        true
    }

    fn answer_ctcp(&mut self, who: &Sender, query: &str) {
        let answer = match query
            .split(' ')
            .next()
            .unwrap_or_default()
            .to_ascii_uppercase()
            .as_str()
        {
            "VERSION" => concat!("VERSION idlequest ", env!("CARGO_PKG_VERSION")),
            "PING" if query.len() <= 100 && !query.contains(char::is_control) => query,
            _ => return,
        };
        if self.hearing.ctcp_budget.tokens(self.now) > 0 {
            self.hearing.ctcp_budget.spend(1, self.now);
            self.raw("NOTICE", &[who.nick.as_str(), &format!("\x01{answer}\x01")]);
        }
    }
}

fn time_of(message: &Message) -> Option<DateTime<Utc>> {
    Some(
        DateTime::parse_from_rfc3339(tag(message, "time")?)
            .ok()?
            .to_utc(),
    )
}
