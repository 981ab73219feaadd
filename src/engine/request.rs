//! Who typed a command and where, and so where its answer goes.

use super::router::Destination;
use crate::chat::{Chatter, Fallback, Priority, Reply, Room, Shape, Target, Ticket};
use crate::game::PersonId;
use crate::identity::Actor;
use crate::text::Arg;

#[derive(Clone, Debug)]
pub struct Request {
    pub actor: Actor,
    /// `None` for a private message.
    pub room: Option<Room>,
    pub chatter: Chatter,
    pub ticket: Ticket,
    /// The label of the line to which this is a reaction.
    pub reacts_to: Option<i64>,
    /// For a command from the site, whom the browser is signed in as. Such a command has no room.
    pub browser: Option<PersonId>,
}

impl Request {
    /// Whether monsters and the boss can be fought from here, as they cannot in a private message.
    pub fn can_fight(&self) -> bool {
        self.room.is_some() || self.browser.is_some()
    }

    pub fn destination(&self) -> Destination {
        match &self.room {
            Some(room) => room.into(),
            None => Destination::from(&self.actor.handle()),
        }
    }

    /// Puts the actor's nick before a reply, if the command was typed in a room.
    pub fn address(&self, what: impl Into<Arg>) -> Arg {
        match self.room {
            Some(_) => Arg::Addressed(self.actor.nick().to_string(), Box::new(what.into())),
            None => what.into(),
        }
    }

    pub fn refusal(&self, why: impl Into<Arg>) -> Reply<Arg> {
        let mut reply = Reply::new(
            self.destination().target,
            self.address(why),
            Priority::Answer,
        );
        reply.ticket = Some(self.ticket.clone());
        reply.fallback = self.notice_instead();
        if self.chatter == Chatter::Quiet {
            self.take_aside(vec![&mut reply]);
        }
        reply
    }

    /// The fallback for an answer in the room. Bridged players cannot receive notices.
    pub(super) fn notice_instead(&self) -> Option<Fallback<Arg>> {
        let is_reachable = self.room.is_some() && !self.actor.is_bridged();
        is_reachable.then(|| Fallback::Notice(self.actor.nick().clone()))
    }

    /// Redirects a command's answers from the room to notices to the actor. If those fail, the room gets them as one.
    pub(super) fn take_aside(&self, answers: Vec<&mut Reply<Arg>>) {
        let Some(room) = self.room.as_ref().filter(|_| !self.actor.is_bridged()) else {
            return;
        };
        let whole = Arg::fields(
            answers
                .iter()
                .map(|answer| answer.text.clone().unaddressed()),
        );
        let mut first = Some(Fallback::Channel(room.channel.clone(), whole));
        for answer in answers {
            answer.text = answer.text.clone().unaddressed();
            answer.to = Target::Nick(self.actor.nick().clone());
            answer.shape = Shape::Aside;
            answer.fallback = first
                .take()
                .or_else(|| Some(Fallback::Covered(room.channel.clone())));
        }
    }
}
