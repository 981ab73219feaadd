//! Words each reply, and finds a way for it to arrive.

use super::Bot;
use crate::chat::{
    Fallback, Nick, Order, Origin, Priority, Reply, Shape, Target, rehighlight, unmention,
};
use crate::identity::Handle;
use crate::text::{Arg, msg};

impl Bot {
    /// Renders a reply in the network's theme, and queues it for sending.
    pub(super) fn say(&mut self, origin: Origin, reply: Reply<Arg>) {
        let Some(mut reply) = self.reachable(&origin, reply) else {
            return;
        };
        reply.fallback = match (reply.fallback.take(), &reply.to) {
            (Some(Fallback::Channel(channel, text)), Target::Nick(nick)) => {
                Some(Fallback::Channel(channel, self.naming(nick, text)))
            }
            (fallback, _) => fallback.or_else(|| self.apology_for(&origin, &reply)),
        };
        let settings = &self.engine.settings;
        let reply = reply.worded(|text| {
            let text = settings.theme_on(&origin).say(text);
            unmention(&if settings.network(&origin).unhighlight {
                text
            } else {
                rehighlight(&text)
            })
        });
        self.output.orders.push((origin, Order::Say(reply)));
    }

    /// What the channel is told if a private answer cannot be delivered. It leaves out the answer, which may be a secret.
    fn apology_for(&self, origin: &Origin, reply: &Reply<Arg>) -> Option<Fallback<Arg>> {
        let Target::Nick(nick) = &reply.to else {
            return None;
        };
        let is_for_a_person = reply.priority == Priority::Answer && reply.shape != Shape::Notice;
        let handle = Handle {
            origin: origin.clone(),
            nick: nick.clone(),
        };
        let channel = self
            .engine
            .roster
            .get(&handle)
            .filter(|_| is_for_a_person)?
            .channels
            .last()?;
        Some(Fallback::Apology(
            channel.clone(),
            msg!(general.unreachable, nick).into(),
        ))
    }

    /// Redirects a private reply for a bridged player to their channel, since they can read nothing else.
    fn reachable(&self, origin: &Origin, mut reply: Reply<Arg>) -> Option<Reply<Arg>> {
        let Target::Nick(nick) = reply.to.clone() else {
            return Some(reply);
        };
        if !nick.is_bridged() {
            return Some(reply);
        }
        let handle = Handle {
            origin: origin.clone(),
            nick,
        };
        reply.to = Target::Channel(self.engine.roster.get(&handle)?.channels.last()?.clone());
        reply.shape = Shape::Sentence;
        reply.fallback = None;
        reply.text = self.naming(&handle.nick, reply.text);
        Some(reply)
    }

    /// Puts a nick before a private text that is to go to a channel, unless the text shows whose it is.
    fn naming(&self, nick: &Nick, text: Arg) -> Arg {
        let words = self.engine.settings.theme.say(text.clone());
        let is_whole_word = |(at, found): (usize, &str)| {
            !words[..at].ends_with(char::is_alphanumeric)
                && !words[at + found.len()..].starts_with(char::is_alphanumeric)
        };
        if words.match_indices(nick.as_str()).any(is_whole_word) {
            text
        } else {
            Arg::Addressed(nick.to_string(), Box::new(text))
        }
    }
}
