//! Who typed a command and where, and so where its answer goes.

use super::router::Destination;
use crate::chat::{Chatter, Priority, Reply, Room, Shape, Target, Ticket};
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
}

impl Request {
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
        if self.room.is_some() && self.chatter == Chatter::Quiet {
            self.take_aside(&mut reply);
        }
        reply
    }

    /// Redirects a reply from the room to a notice to the actor. Bridged players cannot receive notices.
    pub(super) fn take_aside(&self, reply: &mut Reply<Arg>) {
        if self.actor.is_bridged() {
            return;
        }
        reply.text = reply.text.clone().unaddressed();
        reply.to = Target::Nick(self.actor.nick().clone());
        reply.shape = Shape::Aside;
    }
}
