//! Getting into our channels, learning who is there, and getting back in.

use std::collections::{HashMap, HashSet};
use std::time::{Duration, Instant};

use chrono::{DateTime, Utc};
use irc::proto::{ChannelMode, Command, Message, Mode};

use super::Session;
use crate::chat::{Channel, ChatEvent, Sender};
use crate::connection::Secret;

const FIRST_DELAY: Duration = Duration::from_secs(2);
const LONGEST_DELAY: Duration = Duration::from_secs(300);
const JOIN_WAIT: Duration = Duration::from_secs(60);
const WHO_WAIT: Duration = Duration::from_secs(15);
/// Marks the answers to our own WHOX. See <https://ircv3.net/specs/extensions/whox>.
const WHOX_TOKEN: &str = "42";
const MOST_HELD: usize = 1000;

pub struct Room {
    name: Channel,
    key: Option<Secret>,
    state: State,
    /// The wait before the next try.
    delay: Duration,
}

enum State {
    Out { retry_at: Instant },
    Joining { give_up_at: Instant },
    Syncing(Census),
    In { since: Instant },
}

/// Between our JOIN and the end of WHO.
pub struct Census {
    give_up_at: Instant,
    names: Vec<Sender>,
    /// The server has said that history follows, and without tags it looks like anything else.
    pub is_replaying: bool,
}

impl Room {
    pub fn deadline(&self) -> Option<Instant> {
        match self.state {
            State::Out { retry_at: at } | State::Joining { give_up_at: at } => Some(at),
            State::Syncing(Census { give_up_at, .. }) => Some(give_up_at),
            State::In { .. } => None,
        }
    }

    fn census(&mut self) -> Option<&mut Census> {
        if let State::Syncing(census) = &mut self.state {
            Some(census)
        } else {
            None
        }
    }

    fn is_joined(&self) -> bool {
        matches!(self.state, State::Syncing(_) | State::In { .. })
    }

    fn back_off(&mut self, why: &str, now: Instant) {
        if matches!(self.state, State::In { since } if now > since + LONGEST_DELAY) {
            self.delay = FIRST_DELAY;
        }
        tracing::warn!(
            "not in {} ({why}); trying again in {:?}",
            self.name,
            self.delay
        );
        self.state = State::Out {
            retry_at: now + self.delay,
        };
        self.delay = (self.delay * 2).min(LONGEST_DELAY);
    }
}

impl Session {
    pub(super) fn room(&mut self, name: &str) -> Option<&mut Room> {
        let name = self.network.casemapping.channel(name);
        self.rooms.iter_mut().find(|room| room.name == name)
    }

    /// The channel of this name, if we are in it.
    pub(super) fn joined(&mut self, name: &str) -> Option<Channel> {
        self.room(name)
            .filter(|room| room.is_joined())
            .map(|room| room.name.clone())
    }

    pub(super) fn open_rooms(&mut self) {
        for entry in self.settings.clone().channels.iter() {
            if self.room(&entry.name).is_none() {
                let name = self.network.casemapping.channel(&entry.name);
                let state = State::Out { retry_at: self.now };
                self.rooms.push(Room {
                    name,
                    key: entry.key.clone(),
                    state,
                    delay: FIRST_DELAY,
                });
            }
        }
        self.tend_rooms();
    }

    pub(super) fn tend_rooms(&mut self) {
        let now = self.now;
        let mut overdue = Vec::new();
        for room in self
            .rooms
            .iter_mut()
            .filter(|room| room.deadline().is_some_and(|at| at <= now))
        {
            match room.state {
                State::Out { .. } => {
                    let key = room.key.as_ref().map(|key| key.expose().into());
                    self.outbox
                        .send(&Command::JOIN(room.name.to_string(), key, None));
                    room.state = State::Joining {
                        give_up_at: now + JOIN_WAIT,
                    };
                }
                State::Joining { .. } => room.back_off("the server did not answer", now),
                State::Syncing(_) | State::In { .. } => overdue.push(room.name.to_string()),
            }
        }
        overdue.iter().for_each(|name| self.give_up_on_who(name));
    }

    /// Something has changed that may let us into one channel, or into any.
    pub(super) fn retry_joins(&mut self, only: Option<&str>) {
        let only = only.map(|name| self.network.casemapping.channel(name));
        for room in self
            .rooms
            .iter_mut()
            .filter(|room| only.as_ref().is_none_or(|name| *name == room.name))
        {
            if let State::Out { retry_at } = &mut room.state {
                *retry_at = self.now;
            }
        }
        self.tend_rooms();
    }

    /// Says whether the rejection was of a JOIN.
    pub(super) fn on_join_refused(&mut self, name: &str, why: &str) -> bool {
        let now = self.now;
        let room = self
            .room(name)
            .filter(|room| matches!(room.state, State::Joining { .. }));
        room.map(|room| room.back_off(why, now)).is_some()
    }

    pub(super) fn on_join(
        &mut self,
        message: &Message,
        name: &str,
        account: Option<&str>,
        date: DateTime<Utc>,
    ) {
        let Some(mut who) = self.sender(message) else {
            return;
        };
        if who.nick != self.me {
            who.account = account.map_or(who.account, |account| self.account(account));
            let netjoin = self.is_netjoin(message, &who);
            let event = self.joined(name).map(|channel| ChatEvent::Joined {
                channel,
                who,
                netjoin,
            });
            return event.into_iter().for_each(|event| self.emit(event));
        }
        self.set_address(who.address);
        let give_up_at = self.now + WHO_WAIT;
        let Some(room) = self.room(name).filter(|room| !room.is_joined()) else {
            return;
        };
        room.state = State::Syncing(Census {
            give_up_at,
            names: Vec::new(),
            is_replaying: false,
        });
        self.hearing.start_from(message, date);
        let fields = format!("%tcuhnfa,{WHOX_TOKEN}");
        self.raw(
            "WHO",
            &if self.network.has_whox {
                vec![name, &fields]
            } else {
                vec![name]
            },
        );
        if self.settings.colour {
            self.raw("MODE", &[name]);
        }
    }

    pub(super) fn on_part(&mut self, name: &str, nick: Option<&str>, kick: Option<String>) {
        let (Some(channel), Some(nick), now) = (
            self.joined(name),
            nick.map(|nick| self.nick(nick)),
            self.now,
        ) else {
            return;
        };
        if nick != self.me {
            return self.emit(ChatEvent::Parted {
                channel,
                nick,
                kicked: kick.is_some(),
            });
        }
        self.finish_census(name, Vec::new());
        self.allow_colour(name, false);
        let why = kick.as_deref().unwrap_or("we were made to part");
        self.room(name)
            .into_iter()
            .for_each(|room| room.back_off(why, now));
        self.emit(ChatEvent::Exited { channel });
    }

    pub(super) fn on_channel_numeric(&mut self, code: u16, args: &[&str]) {
        match (code, args) {
            (353, [.., name, names]) => {
                let marks = |letter| self.network.prefixes.contains(letter);
                let members: Vec<_> = (names
                    .split_whitespace()
                    .map(|entry| entry.trim_start_matches(marks)))
                .map(|entry| entry.split_once('!').unwrap_or((entry, "")))
                .map(|(nick, address)| self.member(nick, address.into(), "", None))
                .collect();
                self.census(name)
                    .into_iter()
                    .for_each(|census| census.names.extend_from_slice(&members));
            }
            // The channel in a WHO reply may be any of that person's, or `*`. Only the end says whose list it was.
            (352, [_, user, host, _, nick, flags, ..]) => {
                self.count(nick, [user, host], flags, None)
            }
            (354, [WHOX_TOKEN, _, user, host, nick, flags, account]) => {
                self.count(
                    nick,
                    [user, host],
                    flags,
                    Some(if *account == "0" { "*" } else { account }),
                );
            }
            (315, [name, ..]) => {
                let members = std::mem::take(&mut self.who_replies);
                self.finish_census(name, members);
            }
            (324, [name, modes, ..]) => self.allow_colour(name, !modes.contains('c')),
            _ => {}
        }
    }

    pub(super) fn census(&mut self, name: &str) -> Option<&mut Census> {
        self.room(name)?.census()
    }

    fn is_listing(&mut self) -> bool {
        self.rooms.iter_mut().any(|room| room.census().is_some())
    }

    fn count(&mut self, nick: &str, address: [&str; 2], flags: &str, account: Option<&str>) {
        if self.is_listing() {
            self.who_replies
                .push(self.member(nick, address.join("@"), flags, account));
        }
    }

    /// The replies so far may be another channel's, so they only add detail to those whom NAMES has listed.
    fn give_up_on_who(&mut self, name: &str) {
        let replies: HashMap<_, _> = self
            .who_replies
            .iter()
            .map(|who| (who.nick.clone(), who.clone()))
            .collect();
        for member in self
            .census(name)
            .into_iter()
            .flat_map(|census| &mut census.names)
        {
            if let Some(reply) = replies.get(&member.nick) {
                member.clone_from(reply);
            }
        }
        self.finish_census(name, Vec::new());
    }

    /// `members` are those that WHO has listed.
    fn finish_census(&mut self, name: &str, mut members: Vec<Sender>) {
        let since = self.now;
        let Some(room) = self
            .room(name)
            .filter(|room| matches!(room.state, State::Syncing(_)))
        else {
            return;
        };
        let State::Syncing(census) = std::mem::replace(&mut room.state, State::In { since }) else {
            return;
        };
        let channel = room.name.clone();
        // A server may cut WHO short, so NAMES fills the gaps, except with nicks that have since been given up.
        let given_up = self.held.iter().filter_map(|event| match event {
            ChatEvent::Renamed { from, .. } if !members.is_empty() => Some(from),
            _ => None,
        });
        let listed: HashSet<_> = members
            .iter()
            .map(|member| &member.nick)
            .chain(given_up)
            .cloned()
            .collect();
        members.extend(
            census
                .names
                .into_iter()
                .filter(|member| !listed.contains(&member.nick)),
        );
        members.retain(|member| member.nick != self.me);
        tracing::info!(
            "joined {channel} as {}; others present: {}",
            self.me,
            members.len()
        );

        let exit = self.held.iter().rposition(
            |event| matches!(event, ChatEvent::Exited { channel: left } if *left == channel),
        );
        self.held.insert(
            exit.map_or(0, |at| at + 1),
            ChatEvent::Entered { channel, members },
        );
        if !self.is_listing() {
            self.who_replies.clear();
            self.events.extend(self.held.drain(..));
        }
    }

    /// While a channel's members are being listed, what happens is held back, to follow the list in order. So a
    /// command waits until its sender is known to be present.
    pub(super) fn emit(&mut self, event: ChatEvent) {
        let Some(census) = self.rooms.iter_mut().find_map(Room::census) else {
            return self.events.push_back(event);
        };
        if self.held.len() >= MOST_HELD {
            census.give_up_at = self.now;
        }
        self.held.push(event);
    }

    /// Only the letter is read, since the parser can give a mode's argument to its neighbour.
    pub(super) fn on_modes(&mut self, name: &str, modes: &[Mode<ChannelMode>]) {
        for mode in modes {
            match mode {
                Mode::Plus(ChannelMode::Unknown('c'), _) => self.allow_colour(name, false),
                Mode::Minus(ChannelMode::Unknown('c'), _) => self.allow_colour(name, true),
                _ => {}
            }
        }
    }

    fn allow_colour(&mut self, name: &str, is_allowed: bool) {
        if let Some(channel) = self.joined(name) {
            self.outbox.colourful.retain(|other| *other != channel);
            self.outbox.colourful.extend(is_allowed.then_some(channel));
        }
    }
}
