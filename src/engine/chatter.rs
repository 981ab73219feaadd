//! Keeps a room's lines to what its chatter level allows, and tells the player the rest by notice.

use super::context::Context;
use super::router::Destination;
use super::scene::Scene;
use crate::chat::{ChannelOptions, Chatter, Fallback, Priority, Reply, Room, Shape, Target, Tone};
use crate::game::{Character, PersonId, Venue};
use crate::identity::{Handle, options_of};
use crate::store::Reads;
use crate::text::Arg;

/// Roughly how many bytes of text fit in one IRC line.
const ONE_LINE: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum News {
    /// Of interest only to its player.
    Routine,
    Notable,
}

impl<S: Reads, C> Scene<'_, S, C> {
    pub fn channel_options(&self, room: &Room) -> ChannelOptions {
        options_of(room, self.roster, self.settings, self.admin_settings)
    }

    /// Whether a room's chatter level allows news of this kind.
    pub fn welcomes(&self, room: &Room, news: News) -> bool {
        match self.channel_options(room).chatter {
            Chatter::Full => true,
            Chatter::Normal => news == News::Notable,
            Chatter::Quiet => false,
        }
    }

    /// A room that is not quiet: one that the hero is in, or if they are absent, one on their own network.
    pub fn room_for_news(&self, hero: &Character) -> Option<Room> {
        let is_theirs = |room: &Room| {
            self.roster.is_in(hero.id(), room)
                || (!self.roster.is_present(hero.id()) && room.origin == *hero.person.name.origin())
        };
        let mut rooms = self.roster.rooms().iter();
        rooms
            .find(|room| is_theirs(room) && self.welcomes(room, News::Notable))
            .cloned()
    }

    /// Announces news about a hero at its venue, or by notice if the room's chatter level does not allow it.
    pub fn announce(
        &mut self,
        hero: &Character,
        venue: &Venue,
        what: impl Into<Arg>,
        tone: Tone,
        news: News,
    ) {
        self.announce_once([(hero, venue)], what, tone, news);
    }

    /// Announces news about several heroes, sending it only once to each destination.
    pub fn announce_once<'h>(
        &mut self,
        heroes: impl IntoIterator<Item = (&'h Character, &'h Venue)>,
        what: impl Into<Arg>,
        tone: Tone,
        news: News,
    ) {
        let what = what.into();
        let mut told = Vec::new();
        for (hero, venue) in heroes {
            let to = Destination::venue(self.roster, hero.id(), venue);
            let Some(to) = to.filter(|to| !hero.person.is_out() && !told.contains(to)) else {
                continue;
            };
            if to.as_room().is_none_or(|room| self.welcomes(&room, news)) {
                self.tell(to.clone(), what.clone(), Priority::Announcement)
                    .tone = tone;
                told.push(to);
            } else {
                let overflow = to
                    .as_room()
                    .filter(|room| self.welcomes(room, News::Notable));
                if let Some(reply) = self.aside(hero.id(), what.clone(), tone) {
                    reply.fallback = overflow.map(|room| Fallback::Overflow(room.channel));
                }
            }
        }
    }

    /// Tells a player by notice, if they are present. If that fails, a room of theirs that is not quiet is told.
    pub fn tell_aside(&mut self, id: PersonId, what: impl Into<Arg>, tone: Tone) {
        let what = what.into();
        let fallback = self.roster.actor_of(id).and_then(|actor| {
            let channels = self.roster.get(&actor.handle())?.channels.iter();
            let mut rooms = channels.map(|channel| Room {
                origin: actor.origin.clone(),
                channel: channel.clone(),
            });
            let room = rooms.find(|room| self.welcomes(room, News::Notable))?;
            Some(Fallback::Channel(room.channel, what.clone()))
        });
        if let Some(reply) = self.aside(id, what, tone) {
            reply.fallback = fallback;
        }
    }

    /// Tells someone by notice, whether or not they play. It never goes to a room instead.
    pub fn notice(&mut self, to: &Handle, what: impl Into<Arg>, priority: Priority) {
        self.tell(to, what, priority).shape = Shape::Aside;
    }

    fn aside(&mut self, id: PersonId, what: impl Into<Arg>, tone: Tone) -> Option<&mut Reply<Arg>> {
        let reply = self.tell(
            Destination::player(self.roster, id)?,
            what,
            Priority::Announcement,
        );
        reply.tone = tone;
        reply.shape = Shape::Aside;
        Some(reply)
    }

    /// Tells every room that is not quiet.
    pub fn tell_every_room(&mut self, what: impl Into<Arg>, tone: Tone) {
        let what = what.into();
        for room in self.roster.rooms().to_vec() {
            if self.welcomes(&room, News::Notable) {
                self.tell(&room, what.clone(), Priority::Announcement).tone = tone;
            }
        }
    }
}

impl<S: Reads> Context<'_, S> {
    /// Marks this command as a move in a multiplayer game, so that its replies stay in the room at any chatter level.
    pub fn share(&mut self) {
        self.cause.is_shared = true;
    }

    /// Answers with a line that is news to others too. If the command was not typed in a room, the hero's room hears it.
    pub fn say_as_news(&mut self, hero: &Character, what: impl Into<Arg>, tone: Tone) {
        let what = what.into();
        self.say(what.clone()).tone = tone;
        if self.request().room.is_none()
            && let Some(room) = self.room_for_news(hero)
        {
            self.tell(&room, what, Priority::Announcement).tone = tone;
        }
    }

    /// Like [`Self::say_as_news`], for news that stays private if it was asked for in a private message.
    pub fn say_openly(&mut self, hero: &Character, what: impl Into<Arg>, tone: Tone) {
        if self.request().browser.is_some() {
            self.say_as_news(hero, what, tone);
        } else {
            self.say(what).tone = tone;
        }
    }

    /// Whether the command was typed in a room that [`Scene::tell_every_room`] reaches.
    pub fn hears_common_news(&self) -> bool {
        let room = self.request().room.as_ref();
        room.is_some_and(|room| self.welcomes(room, News::Notable))
    }

    /// Sends the replies to the actor as notices, if the room's chatter level does not allow that much.
    pub fn move_excess_to_notices(&mut self) {
        let request = self.request();
        let Some(room) = request.room.as_ref().filter(|_| !self.cause.is_shared) else {
            return;
        };
        let theme = self.theme();
        let here = Target::Channel(room.channel.clone());
        let replies = self.pending.replies.iter_mut().map(|(_, reply)| reply);
        let answers: Vec<_> = replies
            .filter(|reply| reply.to == here && reply.ticket.is_some())
            .collect();
        let is_welcome = match (request.chatter, &answers[..]) {
            (Chatter::Full, _) => true,
            (Chatter::Normal, [only]) => {
                theme.say(only.text.clone()).len() <= ONE_LINE || only.tone != Tone::Plain
            }
            (Chatter::Normal | Chatter::Quiet, _) => false,
        };
        if !is_welcome {
            request.take_aside(answers);
        }
    }
}
