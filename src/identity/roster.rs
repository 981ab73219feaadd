//! Who is in the game's rooms, and whose character each of them plays. Only the registry changes it.

use std::collections::{HashMap, VecDeque};

use hashlink::LruCache;

use super::actor::{Actor, Handle};
use crate::chat::{Account, Casemapping, Channel, Name, Nick, Origin, Room};
use crate::game::{Character, Engagement, Person, PersonId, Time};

const MOST_EXPECTED: usize = 10_000;

#[derive(Debug)]
pub struct Member {
    pub actor: Actor,
    pub channels: Vec<Channel>,
    /// When a WHOIS last found no account.
    pub found_logged_out: Option<Time>,
    /// When the member last spoke, or else when they joined.
    pub last_spoke: Time,
    pub last_command: Option<Time>,
    /// Set if the database may hold a remembered nick for this member, which differs from their character's name.
    pub(super) has_remembered_nick: bool,
    /// Set when the member's data is erased. Nothing is stored for them again until they type a command.
    pub(super) is_forgotten: bool,
    /// Set from a join until it is known whether the member can play.
    pub(super) has_just_joined: bool,
    plays: Option<PersonId>,
}

impl Member {
    pub fn is_in(&self, room: &Room) -> bool {
        self.actor.origin == Origin::Game
            || (self.actor.origin == room.origin && self.channels.contains(&room.channel))
    }
}

/// What the bot knows of one origin.
#[derive(Debug)]
pub(super) struct Network {
    pub casemapping: Casemapping,
    /// The bot's own nick, while it is connected.
    pub me: Option<Nick>,
    /// The person played by each hostmask lost in a netsplit or a restart, since the nick alone may not tell.
    pub expected: LruCache<String, PersonId>,
}

impl Network {
    pub fn new(casemapping: Casemapping, me: Option<Nick>) -> Self {
        Self {
            casemapping,
            me,
            expected: LruCache::new(MOST_EXPECTED),
        }
    }
}

#[derive(Debug, Default)]
pub struct Roster {
    /// Who is playing from a browser, while their command runs. Replies to this handle are shown on the page, and not sent to IRC.
    pub browsing: Option<(PersonId, Handle)>,
    pub(super) networks: HashMap<Origin, Network>,
    pub(super) rooms: Vec<Room>,
    /// The rooms where non-members can speak.
    pub(super) open_rooms: Vec<Room>,
    /// The rooms that anyone may find and join.
    pub(super) public_rooms: Vec<Room>,
    /// Members who cannot play until their account is known, and still need a WHOIS.
    pub(super) doubtful: Vec<Handle>,
    /// Members of a crowd that is being recognised a few at a time.
    pub(super) unrecognised: VecDeque<Handle>,
    /// The non-owners who typed commands as each person since the owner last did, the latest first. For admins.
    pub(super) away_typists: HashMap<PersonId, Vec<Actor>>,
    members: HashMap<Handle, Member>,
    /// The members who play each person, the latest last. One person may be connected more than once.
    playing: HashMap<PersonId, Vec<Handle>>,
}

impl Roster {
    /// The given casemappings apply until each network reports its own.
    pub fn new(casemappings: Vec<(Origin, Casemapping)>) -> Self {
        let networks = casemappings
            .into_iter()
            .map(|(origin, casemapping)| (origin, Network::new(casemapping, None)));
        Self {
            networks: networks.collect(),
            ..Self::default()
        }
    }

    pub fn casemapping(&self, origin: &Origin) -> Casemapping {
        self.networks
            .get(origin)
            .map(|network| network.casemapping)
            .unwrap_or_default()
    }

    pub fn me(&self, origin: &Origin) -> Option<&Nick> {
        self.networks.get(origin)?.me.as_ref()
    }

    pub fn is_connected(&self, origin: &Origin) -> bool {
        self.me(origin).is_some()
    }

    pub fn handle(&self, origin: &Origin, nick: &str) -> Handle {
        Handle {
            origin: origin.clone(),
            nick: self.fold(origin, nick),
        }
    }

    /// The name of the character that a nick on this origin gets.
    pub fn character_name(&self, origin: &Origin, nick: &str) -> Nick {
        if nick.contains('@') {
            self.fold(origin, nick)
        } else {
            self.fold(origin, &Name::new(origin, nick))
        }
    }

    /// Folds a name by the casemapping of the origin in its `@` suffix, or else by that of `origin`.
    fn fold(&self, origin: &Origin, name: &str) -> Nick {
        let parsed = Name::parse(name);
        let is_plain = parsed.origin().name().is_empty();
        self.casemapping(if is_plain { origin } else { parsed.origin() })
            .nick(name)
    }

    /// The rooms that the bot is in.
    pub fn rooms(&self) -> &[Room] {
        &self.rooms
    }

    /// Whether the bot is in a room where only members can speak.
    pub fn is_closed(&self, room: &Room) -> bool {
        self.rooms.contains(room) && !self.open_rooms.contains(room)
    }

    pub fn is_public(&self, room: &Room) -> bool {
        self.public_rooms.contains(room)
    }

    pub fn take_doubtful(&mut self) -> Vec<Handle> {
        std::mem::take(&mut self.doubtful)
    }

    /// The room with this stored name or key, as the bot spells it if it is there.
    pub fn room(&self, name: &str) -> Room {
        let (origin, channel) = Origin::unqualify(name);
        let room = Room {
            channel: self.casemapping(&origin).channel(channel),
            origin,
        };
        self.rooms
            .iter()
            .find(|joined| **joined == room)
            .cloned()
            .unwrap_or(room)
    }

    pub fn get(&self, handle: &Handle) -> Option<&Member> {
        self.members.get(handle)
    }

    pub fn members(&self) -> impl Iterator<Item = &Member> {
        self.members.values()
    }

    /// The members that pass a test, in a fixed order, so that a seeded game comes out the same each time.
    pub fn handles(&self, wanted: impl Fn(&Member) -> bool) -> Vec<Handle> {
        let mut handles: Vec<_> = self
            .members()
            .filter(|member| wanted(member))
            .map(|member| member.actor.handle())
            .collect();
        handles.sort_by(|a, b| (&a.origin, a.nick.key()).cmp(&(&b.origin, b.nick.key())));
        handles
    }

    pub fn plays(&self, handle: &Handle) -> Option<PersonId> {
        self.members.get(handle)?.plays
    }

    pub fn handles_of(&self, id: PersonId) -> &[Handle] {
        self.playing.get(&id).map_or(&[], Vec::as_slice)
    }

    /// The members who are playing a person, the latest last.
    pub fn members_playing(&self, id: PersonId) -> impl DoubleEndedIterator<Item = &Member> {
        self.handles_of(id)
            .iter()
            .filter_map(|handle| self.members.get(handle))
    }

    /// The actor who most recently started to play a person, not counting a resident monster.
    pub fn actor_of(&self, id: PersonId) -> Option<&Actor> {
        self.members_playing(id)
            .map(|member| &member.actor)
            .rfind(|actor| actor.origin != Origin::Game)
    }

    /// Whether the game hosts this monster, even if an outside client is playing it.
    pub fn is_resident(&self, id: PersonId) -> bool {
        self.handles_of(id)
            .iter()
            .any(|handle| handle.origin == Origin::Game)
    }

    /// A person's home, and the addresses that they are using now.
    pub fn addresses_of(&self, person: &Person) -> Vec<String> {
        let mut addresses: Vec<_> = self
            .members_playing(person.id)
            .map(|member| member.actor.address().to_string())
            .collect();
        addresses.push(person.home.to_string());
        addresses.retain(|address| !address.is_empty());
        addresses.sort();
        addresses.dedup();
        addresses
    }

    /// Whether two players have an address in common, and so may well be one person.
    pub fn share_an_address(&self, one: &Person, other: &Person) -> bool {
        let addresses = self.addresses_of(one);
        let is_shared = self
            .addresses_of(other)
            .iter()
            .any(|address| addresses.contains(address));
        is_shared && !one.is_monster() && !other.is_monster()
    }

    pub fn has_unrecognised(&self) -> bool {
        !self.unrecognised.is_empty()
    }

    pub fn nick_of(&self, id: PersonId) -> Option<&Nick> {
        Some(&self.handles_of(id).last()?.nick)
    }

    pub fn is_present(&self, id: PersonId) -> bool {
        self.playing.contains_key(&id)
    }

    pub fn is_in(&self, id: PersonId, room: &Room) -> bool {
        self.members_playing(id).any(|member| member.is_in(room))
    }

    pub fn share_a_room(&self, one: PersonId, other: PersonId) -> bool {
        self.rooms
            .iter()
            .any(|room| self.is_in(one, room) && self.is_in(other, room))
    }

    /// Each person who is present, with every nick that they are using.
    pub fn handles_playing(&self) -> impl Iterator<Item = (PersonId, &Handle)> {
        self.playing
            .iter()
            .flat_map(|(&id, handles)| handles.iter().map(move |handle| (id, handle)))
    }

    pub fn players(&self) -> usize {
        self.playing.len()
    }

    /// Sets the current nicks on a loaded character and on its foe in a duel.
    pub fn apply_to(&self, hero: &mut Character) {
        hero.person.nick = self
            .nick_of(hero.id())
            .map_or_else(|| hero.person.name.to_string(), Nick::to_string);
        if let Some(Engagement::Duel { foe, nick }) = &mut hero.engagement
            && let Some(current) = self.nick_of(*foe)
        {
            *nick = current.to_string();
        }
    }

    pub(super) fn get_mut(&mut self, handle: &Handle) -> Option<&mut Member> {
        self.members.get_mut(handle)
    }

    pub(super) fn add(&mut self, actor: Actor, now: Time) -> &mut Member {
        self.members
            .entry(actor.handle())
            .or_insert_with(|| Member {
                actor,
                channels: Vec::with_capacity(1),
                found_logged_out: None,
                last_spoke: now,
                last_command: None,
                has_remembered_nick: false,
                is_forgotten: false,
                has_just_joined: false,
                plays: None,
            })
    }

    pub(super) fn join(&mut self, channel: &Channel, actor: Actor, now: Time) {
        self.learn(&actor);
        let handle = actor.handle();
        let returning = (self.networks.get_mut(&actor.origin))
            .filter(|network| !network.expected.is_empty())
            .and_then(|network| network.expected.remove(&actor.sender.hostmask()));
        let member = self.add(actor, now);
        member.has_remembered_nick |= returning.is_some();
        if !member.channels.contains(channel) {
            member.channels.push(channel.clone());
        }
        if let Some(id) =
            returning.filter(|&id| !self.is_present(id) && self.plays(&handle).is_none())
        {
            self.bind(&handle, Some(id));
        }
    }

    /// Call before removing a member who did not choose to leave, so that they come back to the same character.
    pub(super) fn expect_back(&mut self, handle: &Handle) {
        let Some(network) = self.networks.get_mut(&handle.origin) else {
            return;
        };

        if let Some(Member {
            actor,
            plays: Some(id),
            ..
        }) = self.members.get(handle)
        {
            network.expected.insert(actor.sender.hostmask(), *id);
        }
    }

    /// Updates a member's address, account and bot flag from a message, and returns whether any changed.
    pub(super) fn learn(&mut self, actor: &Actor) -> bool {
        let Some(member) = self.members.get_mut(&actor.handle()) else {
            return false;
        };
        let known = &mut member.actor.sender;
        let shown = &actor.sender;
        let new_address = !shown.address.is_empty() && shown.address != known.address;
        let new_account = shown.account != Account::Unknown && shown.account != known.account;
        let new_bot = shown.is_bot && !known.is_bot;
        if new_address {
            known.address.clone_from(&shown.address);
        }
        if new_account {
            known.account = shown.account.clone();
        }
        known.is_bot |= new_bot;
        new_address || new_account || new_bot
    }

    /// Takes a member out of one channel or all, and forgets them if they are in none. Returns the channels they left.
    pub(super) fn leave(&mut self, handle: &Handle, channel: Option<&Channel>) -> Vec<Channel> {
        let Some(member) = self.members.get_mut(handle) else {
            return Vec::new();
        };
        let left = member
            .channels
            .extract_if(.., |joined| channel.is_none_or(|gone| gone == joined))
            .collect();
        if member.channels.is_empty() {
            self.bind(handle, None);
            self.members.remove(handle);
        }
        left
    }

    pub(super) fn rename(&mut self, from: &Handle, to: &Handle) {
        let plays = self.bind(from, None);
        if let Some(mut member) = self.members.remove(from) {
            member.actor.sender.nick = to.nick.clone();
            self.members.insert(to.clone(), member);
            self.bind(to, plays);
        }
    }

    /// Sets the person that a member plays, and returns the previous one.
    pub(super) fn bind(&mut self, handle: &Handle, id: Option<PersonId>) -> Option<PersonId> {
        let member = self.members.get_mut(handle)?;
        let before = std::mem::replace(&mut member.plays, id);
        if let Some(before) = before
            && let Some(handles) = self.playing.get_mut(&before)
        {
            handles.retain(|other| other != handle);
            if handles.is_empty() {
                self.playing.remove(&before);
            }
        }
        if let Some(id) = id {
            self.playing
                .entry(id)
                .or_insert_with(|| Vec::with_capacity(1))
                .push(member.actor.handle());
        }
        before
    }

    pub(super) fn stop_expecting(&mut self, id: PersonId) {
        for network in self.networks.values_mut() {
            let theirs = network.expected.iter().filter(|(_, played)| **played == id);
            for hostmask in theirs
                .map(|(hostmask, _)| hostmask.clone())
                .collect::<Vec<_>>()
            {
                network.expected.remove(&hostmask);
            }
        }
    }

    pub(super) fn unbind_all(&mut self, id: PersonId) {
        self.stop_expecting(id);
        for handle in self.handles_of(id).to_vec() {
            self.bind(&handle, None);
        }
    }
}
