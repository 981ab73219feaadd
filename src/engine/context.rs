//! A scene that a command caused: who typed it, and how to answer.

use super::args::Args;
use super::job::Answer;
use super::request::Request;
use super::router::Destination;
use super::scene::Scene;
use super::stop::{Handled, Stop, Wait};
use crate::chat::{Account, Nick, Priority, Reply, Room, Shape, Target};
use crate::game::{Action, Character, Person, Status, Venue};
use crate::identity::{Actor, Role};
use crate::settings::Network;
use crate::store::{Reader, Reads, Store};
use crate::text::{Arg, Theme, msg};

pub struct Call<'a> {
    pub request: &'a Request,
    pub args: Args<'a>,
    pub role: Role,
    /// The result of the background job that this command waited for.
    pub answer: Option<Answer>,
    /// See [`Context::share`].
    pub is_shared: bool,
}

/// What a command's handler gets.
pub type Context<'a, S = Store> = Scene<'a, S, Call<'a>>;
/// What the handler of a command that changes nothing gets.
pub type ReadContext<'a> = Context<'a, Reader>;

impl<'a> Scene<'a> {
    pub fn for_call(self, call: Call<'a>) -> Context<'a> {
        self.map(|store, ()| (store, call))
    }
}

impl<'a> Context<'a> {
    /// The same call, for code that only reads.
    pub fn reading(&mut self) -> ReadContext<'_> {
        let call = Call {
            request: self.cause.request,
            args: self.cause.args,
            role: self.cause.role.clone(),
            answer: None,
            is_shared: self.cause.is_shared,
        };
        self.scene().for_call(call).read_only()
    }

    pub fn read_only(self) -> ReadContext<'a> {
        self.map(|store, call| (store.reader(), call))
    }
}

/// Who is asking.
impl<'a, S: Reads> Context<'a, S> {
    pub fn request(&self) -> &'a Request {
        self.cause.request
    }

    pub fn actor(&self) -> &'a Actor {
        &self.cause.request.actor
    }

    pub fn nick(&self) -> &'a Nick {
        self.actor().nick()
    }

    /// The settings of the actor's network.
    pub fn network(&self) -> &'a Network {
        self.settings.network(&self.actor().origin)
    }

    /// The theme, with commands as the actor types them.
    pub fn theme(&self) -> &'a Theme {
        self.settings.theme_on(&self.actor().origin)
    }

    pub fn role(&self) -> &Role {
        &self.cause.role
    }

    pub fn role_mut(&mut self) -> &mut Role {
        &mut self.cause.role
    }

    pub fn room(&self) -> Handled<&'a Room> {
        Ok(self
            .request()
            .room
            .as_ref()
            .ok_or_else(|| msg!(general.channel_only))?)
    }

    pub fn venue(&self) -> Venue {
        let browsing = self
            .own_character()
            .ok()
            .filter(|_| self.request().browser.is_some());
        let room = self
            .request()
            .room
            .clone()
            .or_else(|| self.room_for_news(browsing?));
        Venue(room.as_ref().map(Room::name))
    }

    /// The actor's character, even if they have opted out.
    pub fn own_character(&self) -> Handled<&Character> {
        match self.role() {
            Role::Playing { hero, .. } => Ok(hero),
            Role::Barred(bar) => {
                if bar.depends_on_account() {
                    self.know_account()?;
                }
                Err(bar.explain(self.nick()).into())
            }
        }
    }

    pub fn ensure_playing(&self) -> Handled {
        let hero = self.own_character()?;
        if hero.person.is_out() && !self.may_opt_in(&hero.person) {
            return Err(msg!(account.opted_out_at_home, name = &hero.person.name).into());
        }
        Ok(hero.ensure_may(Action::PLAY, self.now)?)
    }

    /// Whether the actor may undo this person's opt-out. If the owner opted out, only the owner may.
    pub fn may_opt_in(&self, person: &Person) -> bool {
        person.status == Status::OptedOutAway || self.actor().owns(person)
    }

    /// The actor's character.
    pub fn hero(&self) -> Handled<Character> {
        self.ensure_playing()?;
        self.own_character().cloned()
    }

    /// Makes the command wait for a WHOIS, unless the actor's account is already known.
    pub fn know_account(&self) -> Handled {
        match self.actor().sender.account {
            Account::Unknown => Err(Stop::Wait(Wait::Whois)),
            _ => Ok(()),
        }
    }

    pub fn is_admin(&self) -> Handled<bool> {
        let is_admin = self.actor().is_admin(self.settings);
        if !is_admin && self.network().admins.iter().any(|mask| mask.is_account()) {
            self.know_account()?;
        }
        Ok(is_admin)
    }
}

/// Answers.
impl<S: Reads> Context<'_, S> {
    /// Answers where the command was typed.
    pub fn say(&mut self, what: impl Into<Arg>) -> &mut Reply<Arg> {
        self.say_to(self.request().destination(), what)
    }

    /// Answers the actor by name, for a line that would not otherwise show whose it is.
    pub fn answer(&mut self, what: impl Into<Arg>) -> &mut Reply<Arg> {
        self.say(self.request().address(what))
    }

    /// Answers in private wherever the command was typed, for a line that shows an address or a filtered word.
    pub fn say_privately(&mut self, what: impl Into<Arg>) -> &mut Reply<Arg> {
        self.say_to(&self.actor().handle(), what)
    }

    /// Answers with a line that is never merged with another.
    pub fn row(&mut self, what: impl Into<Arg>) {
        self.say(what).shape = Shape::Row;
    }

    /// Answers somewhere else.
    pub fn say_to(&mut self, to: impl Into<Destination>, what: impl Into<Arg>) -> &mut Reply<Arg> {
        let to = to.into();
        let request = self.request();
        let is_private = matches!(to.target, Target::Nick(_));
        // Nobody is waiting to read what a monster is told in private.
        let is_unread = is_private && request.actor.is_listed_monster(self.settings);
        // What goes to someone else in private does not use up the actor's share of the outbox.
        let is_for_other = is_private && to != Destination::from(&request.actor.handle());
        let reply = self.tell(
            to,
            what,
            if is_unread {
                Priority::Story
            } else {
                Priority::Answer
            },
        );
        reply.ticket = (!is_for_other).then(|| request.ticket.clone());
        reply.fallback = request.notice_instead().filter(|_| !is_private);
        reply
    }
}
