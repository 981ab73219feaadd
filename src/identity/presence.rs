//! Follows who is where. Arrivals get characters, departures stop idle income, and the features are told of both.

use std::collections::HashMap;

use super::actor::{Actor, Handle};
use super::lifecycle::Lifecycle;
use super::recognition::RECOGNISED_AT_ONCE;
use super::registry::Registry;
use super::roster::{Member, Network};
use crate::chat::{Casemapping, Channel, Nick, Origin, Room};
use crate::game::Time;
use crate::store::{Result, skip_damaged};

/// Someone who has joined, and has yet to be recognised.
pub struct Arrival {
    pub handle: Handle,
    /// The room that they joined. `None` if they are only back from a netsplit.
    pub room: Option<Room>,
}

impl Registry<'_> {
    pub async fn connect(
        &mut self,
        origin: &Origin,
        me: Nick,
        casemapping: Casemapping,
    ) -> Result<()> {
        self.forget(origin);
        self.roster
            .networks
            .insert(origin.clone(), Network::new(casemapping, Some(me)));
        self.store.adopt_casemapping(origin, casemapping).await?;
        let remembered_nicks = self.store.remembered_nicks(origin).await?;
        if let Some(network) = self.roster.networks.get_mut(origin) {
            network.expected.extend(remembered_nicks);
        }
        Ok(())
    }

    /// Removes everyone on this origin. The caller ends their idle income with [`Self::stop_absent_idlers`].
    pub fn disconnect(&mut self, origin: &Origin) {
        self.forget(origin);
        self.notify(Lifecycle::Disconnected(Some(origin.clone())));
    }

    fn forget(&mut self, origin: &Origin) {
        for handle in self.roster.handles(|member| member.actor.origin == *origin) {
            self.roster.leave(&handle, None);
        }
        self.roster.rooms.retain(|room| room.origin != *origin);
        self.roster.open_rooms.retain(|room| room.origin != *origin);
        self.roster
            .public_rooms
            .retain(|room| room.origin != *origin);
        if let Some(network) = self.roster.networks.get_mut(origin) {
            network.me = None;
            network.expected.clear();
        }
    }

    pub async fn stop_absent_idlers(&mut self) -> Result<()> {
        self.stop_idlers(self.now, true).await
    }

    /// Brings the database in line with the roster, after a start or a failure. Nobody gets idle income for the time
    /// since the last heartbeat, as they may have left meanwhile.
    pub async fn start_afresh(&mut self) -> Result<()> {
        for (origin, network) in &self.roster.networks {
            self.store
                .adopt_casemapping(origin, network.casemapping)
                .await?;
        }
        let alive_at = self.store.alive_at().await?;
        self.notify(Lifecycle::Disconnected(None));
        self.stop_idlers(alive_at, false).await
    }

    async fn stop_idlers(&mut self, at: Time, spare_present: bool) -> Result<()> {
        let mut idlers = self.store.idlers().await?;
        idlers.retain(|(id, _)| !(spare_present && self.roster.is_present(*id)));
        if idlers.is_empty() {
            return Ok(());
        }
        idlers.iter_mut().for_each(|(_, idling)| idling.stop(at));
        self.store.save_idlers(&idlers).await
    }

    /// Recognises everyone present again.
    pub async fn recognise_everyone(&mut self) -> Result<()> {
        self.roster.unrecognised = self.roster.handles(|_| true).into();
        self.recognise_more().await
    }

    /// Recognises the next few members of a crowd that was too large for one batch.
    pub async fn recognise_more(&mut self) -> Result<()> {
        let count = self.roster.unrecognised.len().min(RECOGNISED_AT_ONCE);
        let handles: Vec<_> = self.roster.unrecognised.drain(..count).collect();
        self.recognise_all(&handles).await?;
        self.notify(Lifecycle::Arrived);
        Ok(())
    }

    /// Sets a room's full member list, when the bot joins it or receives the list again.
    pub async fn enter(&mut self, room: Room, mut members: Vec<Actor>) -> Result<()> {
        if !self.roster.rooms.contains(&room) {
            self.roster.rooms.push(room.clone());
        }
        let (bridged, outcome) = match self.bridged_in(&room).await {
            Ok(bridged) => (bridged, Ok(())),
            Err(fault) => (Vec::new(), Err(fault)),
        };
        for (actor, heard_at) in bridged {
            self.roster.join(&room.channel, actor.clone(), heard_at);
            members.push(actor);
        }
        let handles: Vec<_> = members.iter().map(Actor::handle).collect();
        let outcome = outcome.and(self.remove_unlisted(&room, &members).await);
        for actor in members {
            self.roster.join(&room.channel, actor, self.now);
        }
        outcome?;
        let has_newcomers = !self.recognise_all(&handles).await?.is_empty();
        self.notify(Lifecycle::Entered {
            room,
            has_newcomers,
        });
        Ok(())
    }

    /// Removes a room and its members, after the bot has left it or been kicked.
    pub async fn exit(&mut self, room: &Room) -> Result<()> {
        self.roster.rooms.retain(|other| other != room);
        self.note_open_to_outsiders(room.clone(), false);
        self.note_publicity(room.clone(), false);
        self.remove_unlisted(room, &[]).await
    }

    pub fn note_open_to_outsiders(&mut self, room: Room, is_open: bool) {
        self.roster.open_rooms.retain(|other| *other != room);
        self.roster.open_rooms.extend(is_open.then_some(room));
    }

    pub fn note_publicity(&mut self, room: Room, is_public: bool) {
        self.roster.public_rooms.retain(|other| *other != room);
        self.roster.public_rooms.extend(is_public.then_some(room));
    }

    /// Removes the room's members who are not in `listed`. A nick listed at another address is someone else.
    async fn remove_unlisted(&mut self, room: &Room, listed: &[Actor]) -> Result<()> {
        let addresses: HashMap<_, _> = listed
            .iter()
            .map(|actor| (actor.nick(), &actor.sender.address))
            .collect();
        let is_gone = |member: &Member| {
            let known = &member.actor.sender.address;
            let is_listed = addresses
                .get(member.actor.nick())
                .is_some_and(|&shown| shown == known || shown.is_empty() || known.is_empty());
            member.actor.origin == room.origin && member.is_in(room) && !is_listed
        };
        // Everyone must leave the roster, even if the database fails for some.
        let mut outcome = Ok(());
        for handle in self.roster.handles(is_gone) {
            self.roster.expect_back(&handle);
            outcome = outcome.and(self.depart(&handle, Some(&room.channel), false).await);
        }
        outcome
    }

    /// Adds someone to the roster at once. [`Self::admit`] later recognises consecutive arrivals together.
    pub fn join(&mut self, room: Room, actor: Actor, is_netjoin: bool) -> Arrival {
        let handle = actor.handle();
        let is_new = self.roster.get(&handle).is_none();
        self.roster.join(&room.channel, actor, self.now);
        if let Some(member) = self.roster.get_mut(&handle) {
            member.has_just_joined |= is_new && !is_netjoin;
        }
        Arrival {
            handle,
            room: (!is_netjoin).then_some(room),
        }
    }

    pub async fn admit(&mut self, arrivals: Vec<Arrival>) -> Result<()> {
        let handles: Vec<_> = arrivals
            .iter()
            .map(|arrival| arrival.handle.clone())
            .collect();
        let mut newcomers = self.recognise_all(&handles).await?.into_iter().peekable();
        self.notify(Lifecycle::Arrived);
        for Arrival { handle, room } in arrivals {
            if newcomers.next_if_eq(&handle).is_some()
                && let Some(room) = room
            {
                self.notify(Lifecycle::Inducted {
                    room,
                    nick: handle.nick,
                });
            }
        }
        Ok(())
    }

    /// Removes someone from one channel, or from all if `channel` is `None`.
    pub async fn depart(
        &mut self,
        handle: &Handle,
        channel: Option<&Channel>,
        by_choice: bool,
    ) -> Result<()> {
        let played = self.roster.plays(handle);
        let had_remembered_nick = self
            .roster
            .get(handle)
            .is_some_and(|member| member.has_remembered_nick);
        let left = self.roster.leave(handle, channel);
        let Some(person) = played.filter(|_| !left.is_empty()) else {
            return Ok(());
        };
        let rooms = left
            .into_iter()
            .map(|channel| Room {
                origin: handle.origin.clone(),
                channel,
            })
            .collect();
        self.notify(Lifecycle::Left {
            person,
            nick: handle.nick.clone(),
            rooms,
            by_choice,
        });
        if had_remembered_nick && by_choice && !self.roster.is_present(person) {
            self.store.forget_nicks(person).await?;
        }
        self.stop_idling_if_absent(person).await
    }

    pub async fn split_off(&mut self, handle: &Handle) -> Result<()> {
        self.roster.expect_back(handle);
        self.depart(handle, None, false).await
    }

    /// Applies a nick change, which may be the bot's own.
    pub async fn rename(&mut self, from: &Handle, to: &Handle) -> Result<()> {
        if let Some(me) = self
            .roster
            .networks
            .get_mut(&from.origin)
            .and_then(|network| network.me.as_mut())
            && *me == from.nick
        {
            *me = to.nick.clone();
            return Ok(());
        }
        self.roster.rename(from, to);
        skip_damaged(self.recognise_renamed(to).await)?;
        self.remember_nick(to).await
    }

    pub(super) async fn remember_nick(&mut self, handle: &Handle) -> Result<()> {
        let Some((id, member)) = self.roster.plays(handle).zip(self.roster.get_mut(handle)) else {
            return Ok(());
        };
        member.has_remembered_nick = true;
        self.store
            .save_remembered_nick(id, &handle.origin, &member.actor.sender.hostmask())
            .await
    }

    /// Updates a member's account and address from a message, and recognises them again if either changed.
    pub async fn update(&mut self, actor: &Actor) -> Result<()> {
        let handle = actor.handle();
        let known = self.roster.get(&handle).map(|member| &member.actor);
        let has_moved = |known: &&Actor| {
            !actor.sender.address.is_empty() && known.sender.address != actor.sender.address
        };
        let moved_from = known.filter(has_moved).map(Actor::address);
        if !self.roster.learn(actor) {
            return Ok(());
        }
        if let Some(old) = moved_from {
            skip_damaged(self.follow_move(actor, &old).await)?;
        }
        self.recognise(&handle).await?;
        self.notify(Lifecycle::Arrived);
        Ok(())
    }

    /// Moves a player's home to their connection's new address, as when a cloak is applied just after joining.
    async fn follow_move(&mut self, actor: &Actor, old: &str) -> Result<()> {
        let handle = actor.handle();
        let Some(id) = self.roster.plays(&handle) else {
            return Ok(());
        };
        let mut person = self.store.person(id).await?;
        if person.home.as_str() == old {
            person.home = actor.address();
            self.store.save_person(&person).await?;
        }
        if person.has_password
            || self
                .roster
                .get(&handle)
                .is_some_and(|member| member.has_remembered_nick)
        {
            self.remember_nick(&handle).await?;
        }
        Ok(())
    }

    pub fn note_speech(&mut self, handle: &Handle) {
        if let Some(member) = self.roster.get_mut(handle) {
            member.last_spoke = self.now;
        }
    }

    pub fn note_command(&mut self, handle: &Handle) {
        if let Some(member) = self.roster.get_mut(handle) {
            member.last_command = Some(self.now);
            member.is_forgotten = false;
            member.has_just_joined = false;
        }
    }

    /// Notes whether a WHOIS found a member to have no account.
    pub fn note_whois(&mut self, handle: &Handle, is_logged_out: bool) {
        if let Some(member) = self.roster.get_mut(handle) {
            member.found_logged_out = is_logged_out.then_some(self.now);
        }
    }
}
