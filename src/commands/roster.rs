//! Who is in the game's channels, and whose character each of them plays.

use std::collections::HashMap;

use crate::chat::{Account, Casemapping, Channel, Nick, Sender};
use crate::game::{PersonId, Time};

const MOST_SPLIT_OFF: usize = 10_000;

#[derive(Debug)]
pub struct Member {
    pub sender: Sender,
    pub channels: Vec<Channel>,
    /// When a WHOIS last found no account.
    pub found_logged_out: Option<Time>,
    /// The card table has been told that their private messages bounce.
    pub has_bounced: bool,
    plays: Option<PersonId>,
}

#[derive(Debug, Default)]
pub struct Roster {
    pub casemapping: Casemapping,
    /// The bot's own nick, while it is connected.
    pub me: Option<Nick>,
    pub channels: Vec<Channel>,
    members: HashMap<Nick, Member>,
    /// An account may be connected more than once.
    playing: HashMap<PersonId, Vec<Nick>>,
    /// What those lost in a netsplit were playing, by hostmask, since their nick may not say.
    split_off: HashMap<String, PersonId>,
}

impl Roster {
    pub fn new(casemapping: Casemapping, me: Option<Nick>) -> Self {
        Self {
            casemapping,
            me,
            ..Self::default()
        }
    }

    pub fn get(&self, nick: &Nick) -> Option<&Member> {
        self.members.get(nick)
    }

    pub fn get_mut(&mut self, nick: &Nick) -> Option<&mut Member> {
        self.members.get_mut(nick)
    }

    pub fn members(&self) -> impl Iterator<Item = &Member> {
        self.members.values()
    }

    pub fn plays(&self, nick: &Nick) -> Option<PersonId> {
        self.members.get(nick)?.plays
    }

    pub fn nicks_of(&self, id: PersonId) -> &[Nick] {
        self.playing.get(&id).map_or(&[], Vec::as_slice)
    }

    pub fn players(&self) -> usize {
        self.playing.len()
    }

    pub fn channels_of(&self, id: PersonId) -> impl Iterator<Item = &Channel> {
        self.nicks_of(id)
            .iter()
            .filter_map(|nick| self.members.get(nick))
            .flat_map(|member| &member.channels)
    }

    /// The channel as the bot spells it, if the bot is in it.
    pub fn joined(&self, channel: &Channel) -> Option<Channel> {
        self.channels
            .iter()
            .find(|joined| *joined == channel)
            .cloned()
    }

    pub fn is_in(&self, id: PersonId, channel: &Channel) -> bool {
        self.channels_of(id).any(|joined| joined == channel)
    }

    pub fn join(&mut self, channel: &Channel, sender: Sender) {
        self.learn(&sender);
        let returning = (!self.split_off.is_empty())
            .then(|| self.split_off.remove(&sender.hostmask()))
            .flatten();
        let nick = sender.nick.clone();
        let member = self
            .members
            .entry(sender.nick.clone())
            .or_insert_with(|| Member {
                sender,
                channels: Vec::with_capacity(1),
                found_logged_out: None,
                has_bounced: false,
                plays: None,
            });
        if !member.channels.contains(channel) {
            member.channels.push(channel.clone());
        }
        if let Some(id) = returning.filter(|&id| self.nicks_of(id).is_empty()) {
            self.bind(&nick, Some(id));
        }
    }

    /// Call before someone leaves in a netsplit, so that they come back to the same character.
    pub fn expect_back(&mut self, nick: &Nick) {
        if self.split_off.len() >= MOST_SPLIT_OFF {
            self.split_off.clear();
        }
        if let Some(Member {
            sender,
            plays: Some(id),
            ..
        }) = self.members.get(nick)
        {
            self.split_off.insert(sender.hostmask(), *id);
        }
    }

    /// Takes in whatever `sender` knows that the roster does not, and says whether there was anything.
    pub fn learn(&mut self, sender: &Sender) -> bool {
        let Some(Member { sender: known, .. }) = self.members.get_mut(&sender.nick) else {
            return false;
        };
        let new_address = !sender.address.is_empty() && sender.address != known.address;
        let new_account = sender.account != Account::Unknown && sender.account != known.account;
        let new_bot = sender.is_bot && !known.is_bot;
        if new_address {
            known.address.clone_from(&sender.address);
        }
        if new_account {
            known.account = sender.account.clone();
        }
        known.is_bot |= new_bot;
        new_address || new_account || new_bot
    }

    /// Takes a nick out of one channel or all, and forgets it when none is left. Returns the channels it left.
    pub fn leave(&mut self, nick: &Nick, channel: Option<&Channel>) -> Vec<Channel> {
        let Some(member) = self.members.get_mut(nick) else {
            return Vec::new();
        };
        let left = member
            .channels
            .extract_if(.., |joined| channel.is_none_or(|gone| gone == joined))
            .collect();
        if member.channels.is_empty() {
            self.bind(nick, None);
            self.members.remove(nick);
        }
        left
    }

    pub fn rename(&mut self, from: &Nick, to: &Nick) {
        let plays = self.bind(from, None);
        if let Some(mut member) = self.members.remove(from) {
            member.sender.nick = to.clone();
            self.members.insert(to.clone(), member);
            self.bind(to, plays);
        }
    }

    /// Says whose character a nick plays, and returns whose it played before.
    pub fn bind(&mut self, nick: &Nick, id: Option<PersonId>) -> Option<PersonId> {
        let member = self.members.get_mut(nick)?;
        let before = std::mem::replace(&mut member.plays, id);
        if let Some(before) = before
            && let Some(nicks) = self.playing.get_mut(&before)
        {
            nicks.retain(|other| other != nick);
            if nicks.is_empty() {
                self.playing.remove(&before);
            }
        }
        if let Some(id) = id {
            self.playing
                .entry(id)
                .or_insert_with(|| Vec::with_capacity(1))
                .push(member.sender.nick.clone());
        }
        before
    }

    pub fn unbind_all(&mut self, id: PersonId) {
        self.split_off.retain(|_, played| *played != id);
        for nick in self.nicks_of(id).to_vec() {
            self.bind(&nick, None);
        }
    }
}
