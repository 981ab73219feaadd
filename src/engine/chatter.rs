//! Keeps a room's lines to what its chatter level allows, and tells the player the rest by notice.

use super::context::Context;
use super::router::Destination;
use super::scene::Scene;
use crate::chat::{Chatter, Manners, Priority, Room, Shape, Target, Tone};
use crate::game::{Character, Venue};
use crate::identity::manners_in;
use crate::store::Reads;
use crate::text::Arg;

/// About what is left of an IRC line for its text.
const ONE_LINE: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum News {
    /// Of interest only to its player.
    Routine,
    Notable,
}

impl<S: Reads, C> Scene<'_, S, C> {
    pub fn manners(&self, room: &Room) -> Manners {
        manners_in(room, self.roster, self.settings, self.switches)
    }

    /// Whether a room hears news of this kind.
    pub fn welcomes(&self, room: &Room, news: News) -> bool {
        match self.manners(room).chatter {
            Chatter::Full => true,
            Chatter::Normal => news == News::Notable,
            Chatter::Quiet => false,
        }
    }

    /// Tells what has become of a hero, if anyone is there to hear it.
    pub fn announce(
        &mut self,
        hero: &Character,
        venue: &Venue,
        what: impl Into<Arg>,
        tone: Tone,
        news: News,
    ) {
        let Some(to) =
            Destination::venue(self.roster, hero.id(), venue).filter(|_| !hero.person.opted_out)
        else {
            return;
        };
        if to.as_room().is_none_or(|room| self.welcomes(&room, news)) {
            self.tell(to, what, Priority::Announcement).tone = tone;
        } else if let Some(player) = Destination::player(self.roster, hero.id()) {
            let reply = self.tell(player, what, Priority::Announcement);
            reply.tone = tone;
            reply.shape = Shape::Aside;
        }
    }
}

impl<S: Reads> Context<'_, S> {
    /// Marks this command as a move in a game between several people, whose lines every room hears.
    pub fn share(&mut self) {
        self.cause.is_shared = true;
    }

    /// Turns the answer into notices, if it is more than the room should hear.
    pub fn spare_the_room(&mut self) {
        let request = self.request();
        let Some(room) = request.room.as_ref().filter(|_| !self.cause.is_shared) else {
            return;
        };
        let here = Target::Channel(room.channel.clone());
        let replies = self.pending.replies.iter_mut().map(|(_, reply)| reply);
        let answers: Vec<_> = replies
            .filter(|reply| reply.to == here && reply.ticket.is_some())
            .collect();
        let is_welcome = match (request.chatter, &answers[..]) {
            (Chatter::Full, _) => true,
            (Chatter::Normal, [only]) => only.text.len() <= ONE_LINE || only.tone != Tone::Plain,
            (Chatter::Normal | Chatter::Quiet, _) => false,
        };
        if !is_welcome {
            for answer in answers {
                request.take_aside(answer, &self.settings.theme);
            }
        }
    }
}
