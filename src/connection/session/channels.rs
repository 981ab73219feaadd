//! Getting into our channels, and getting back in.

use std::sync::Arc;
use std::time::{Duration, Instant};

use chrono::{DateTime, Utc};
use irc::proto::{Command, Message};

use super::Session;
use super::state::{MemberListing, Room, State};
use crate::chat::{Channel, ChatEvent, NickAndChannels, Secret};

const FIRST_DELAY: Duration = Duration::from_secs(2);
const LONGEST_DELAY: Duration = Duration::from_secs(300);
/// Each forward is a join and a part in someone else's channel, so those are tried more rarely.
const LONGEST_DELAY_AFTER_FORWARD: Duration = Duration::from_secs(3600);
const JOIN_WAIT: Duration = Duration::from_secs(60);

impl Room {
    pub fn deadline(&self) -> Option<Instant> {
        match self.state {
            State::Out { retry_at: at } | State::Joining { give_up_at: at } => Some(at),
            State::Syncing(MemberListing { give_up_at, .. }) => Some(give_up_at),
            State::In { .. } => None,
        }
    }

    pub fn census(&mut self) -> Option<&mut MemberListing> {
        if let State::Syncing(census) = &mut self.state {
            Some(census)
        } else {
            None
        }
    }

    pub fn is_joined(&self) -> bool {
        matches!(self.state, State::Syncing(_) | State::In { .. })
    }

    fn back_off(&mut self, why: &str, now: Instant) {
        self.back_off_up_to(LONGEST_DELAY, why, now);
    }

    fn back_off_up_to(&mut self, longest: Duration, why: &str, now: Instant) {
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
        self.delay = (self.delay * 2).min(longest);
    }
}

impl Session {
    pub(super) fn room(&mut self, name: &str) -> Option<&mut Room> {
        let name = self.memory.casemapping.channel(name);
        self.rooms.iter_mut().find(|room| room.name == name)
    }

    /// The channel of this name, if we are in it.
    pub(super) fn joined(&mut self, name: &str) -> Option<Channel> {
        self.room(name)
            .filter(|room| room.is_joined())
            .map(|room| room.name.clone())
    }

    pub(super) fn open_rooms(&mut self, wait: Duration) {
        for entry in self.settings.clone().channels.iter() {
            if self.room(&entry.name).is_none() {
                let name = self.memory.casemapping.channel(&entry.name);
                let state = State::Out {
                    retry_at: self.now + wait,
                };
                self.rooms.push(Room {
                    name,
                    key: entry.key.clone(),
                    state,
                    private_modes: None,
                    is_moderated: false,
                    ranks: String::new(),
                    delay: FIRST_DELAY,
                });
            }
        }
        self.run_due_joins();
    }

    /// Changes to the given nick and channels.
    pub(super) fn set_nick_and_channels(&mut self, wanted: NickAndChannels) {
        let has_new_nick = wanted.nick != self.settings.nick;
        let casemapping = self.memory.casemapping;
        for name in self
            .rooms
            .iter()
            .map(|room| room.name.clone())
            .collect::<Vec<_>>()
        {
            match wanted
                .channels
                .iter()
                .find(|entry| casemapping.channel(&entry.name) == name)
            {
                Some(entry) => self.give_key(&name, entry.key.clone()),
                None => self.leave(name),
            }
        }
        Arc::make_mut(&mut self.settings).set_nick_and_channels(wanted);
        if self.is_ready() {
            self.open_rooms(Duration::ZERO);
            if has_new_nick {
                self.regain_nick();
            }
        }
    }

    fn give_key(&mut self, name: &Channel, key: Option<Secret>) {
        if let Some(room) = self.room(name.as_str()).filter(|room| room.key != key) {
            room.key = key;
            self.memory.keys.remove(name.key());
            self.retry_joins(Some(name.as_str()));
        }
    }

    fn leave(&mut self, channel: Channel) {
        self.finish_listing(channel.as_str(), Vec::new());
        self.raw("PART", &[channel.as_str()]);
        self.rooms.retain(|room| room.name != channel);
        self.memory.keys.remove(channel.key());
        self.forget_voice(channel.as_str());
        tracing::info!("left {channel}");
        self.emit(ChatEvent::Exited { channel });
    }

    pub(super) fn run_due_joins(&mut self) {
        let now = self.now;
        let mut overdue = Vec::new();
        for room in self
            .rooms
            .iter_mut()
            .filter(|room| room.deadline().is_some_and(|at| at <= now))
        {
            match room.state {
                State::Out { .. } => {
                    let key = self
                        .memory
                        .keys
                        .get(room.name.key())
                        .or(room.key.as_ref())
                        .map(|key| key.expose().into());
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

    /// Retries joining one channel, or all, after a change that may let us in.
    pub(super) fn retry_joins(&mut self, only: Option<&str>) {
        let only = only.map(|name| self.memory.casemapping.channel(name));
        for room in self
            .rooms
            .iter_mut()
            .filter(|room| only.as_ref().is_none_or(|name| *name == room.name))
        {
            if matches!(room.state, State::Out { .. }) {
                room.state = State::Out { retry_at: self.now };
            }
        }
        self.run_due_joins();
    }

    /// Backs off if we were joining this channel, and returns whether we were.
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
        if self.room(name).is_some() {
            self.hearing.start_from(message, date);
            self.begin_listing(name, true);
        }
    }

    pub(super) fn on_part(&mut self, name: &str, nick: Option<&str>, kick: Option<String>) {
        let Some((channel, nick)) = self.joined(name).zip(nick.map(|nick| self.nick(nick))) else {
            return;
        };
        if nick == self.me {
            self.exit(name, kick.as_deref().unwrap_or("we were made to part"));
        } else {
            self.emit(ChatEvent::Parted {
                channel,
                nick,
                kicked: kick.is_some(),
            });
        }
    }

    fn exit(&mut self, name: &str, why: &str) {
        let now = self.now;
        self.finish_listing(name, Vec::new());
        self.allow_colour(name, false);
        if let Some(room) = self.room(name) {
            room.back_off(why, now);
            room.private_modes = None;
            let channel = room.name.clone();
            self.emit(ChatEvent::Exited { channel });
        }
        self.forget_voice(name);
    }

    /// The server has put us in another channel instead, as it may while ours is full or throttled.
    pub(super) fn on_forward(&mut self, name: &str, other: &str) {
        let now = self.now;
        let Some(room) = self.room(name).filter(|room| !room.is_joined()) else {
            return;
        };
        let why = format!(
            "it forwards to {other:?}, where the game is not played; if that lasts, change irc.channels or invite the bot"
        );
        room.back_off_up_to(LONGEST_DELAY_AFTER_FORWARD, &why, now);
        if self.room(other).is_none() {
            self.raw("PART", &[other]);
        }
    }

    pub(super) fn learn_key(&mut self, name: &str, key: Option<&str>) {
        if let Some(channel) = self.joined(name)
            && let Some(Ok(key)) = key.map(|key| Secret::try_from(key.to_owned()))
        {
            tracing::warn!(
                "{channel} has a new key, which holds until a restart; put it in irc.channels"
            );
            self.memory.keys.insert(channel.key().into(), key);
        }
    }

    /// Marks every channel as left, when our bouncer has lost its connection to the network.
    pub(super) fn lose_channels(&mut self) {
        for name in self.joined_names() {
            self.exit(&name, "the bouncer has lost the network");
        }
    }

    /// Folds the channels' names by a new casemapping, and lists their members again.
    pub(super) fn refold_rooms(&mut self) {
        for room in &mut self.rooms {
            room.name = self.memory.casemapping.channel(room.name.as_str());
        }
        for name in self.joined_names() {
            self.raw("NAMES", &[&name]);
            self.begin_listing(&name, true);
        }
    }

    fn joined_names(&self) -> Vec<String> {
        let joined = self.rooms.iter().filter(|room| room.is_joined());
        joined.map(|room| room.name.to_string()).collect()
    }
}
