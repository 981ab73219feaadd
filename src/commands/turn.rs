//! One command in progress: who typed it and where, and the ways in which it can stop short.

use std::any::Any;
use std::ops::{Deref, DerefMut};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread;

use super::args::Args;
use super::{Request, Settings, Standing, World};
use crate::chat::{Account, Channel, Nick, Place, Priority, Reply, Sender, Shape, Target};
use crate::game::{Character, PersonId, Refusal, Rules, Venue};
use crate::store::Fault;
use crate::text::{Arg, Msg, msg, quoted};

pub type Answer = Box<dyn Any + Send>;
/// Slow work, to be done off the event loop.
pub type Job = Box<dyn FnOnce() -> Answer + Send>;

/// What a command lacks. It runs again from the start once that has come.
pub enum Wait {
    Whois,
    Job(Job),
}

/// Whichever of these ends a command, its writes are undone.
pub enum Stop {
    /// The player is told why, and what to do next.
    Refused(Msg),
    /// The player is shown how the command is typed.
    Usage,
    /// It is logged, and the player hears that nothing changed.
    Fault(Fault),
    Wait(Wait),
    Silence,
}

pub type Handled<T = ()> = Result<T, Stop>;

impl From<Msg> for Stop {
    fn from(msg: Msg) -> Self {
        Self::Refused(msg)
    }
}

impl From<Refusal> for Stop {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal.into())
    }
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

pub struct Turn<'a> {
    pub world: &'a mut World,
    pub settings: &'a Settings,
    pub rules: &'a Rules,
    pub request: &'a Request,
    pub sender: &'a Sender,
    pub args: Args<'a>,
    pub standing: Standing,
    /// What the job that this command waited for came to.
    pub answer: Option<Answer>,
}

impl Deref for Turn<'_> {
    type Target = World;

    fn deref(&self) -> &World {
        self.world
    }
}

impl DerefMut for Turn<'_> {
    fn deref_mut(&mut self) -> &mut World {
        self.world
    }
}

impl<'a> Turn<'a> {
    /// The sender's character, even if they have opted out.
    pub fn own_character(&self) -> Handled<Character> {
        match &self.standing {
            Standing::Playing { hero, .. } => Ok(Character::clone(hero)),
            Standing::Barred(bar) => {
                if bar.hangs_on_account() {
                    self.know_account()?;
                }
                Err(bar.explain(&self.sender.nick).into())
            }
        }
    }

    /// The sender's character.
    pub fn hero(&self) -> Handled<Character> {
        let hero = self.own_character()?;
        if hero.person.opted_out {
            Err(msg!(account.opted_out).into())
        } else {
            Ok(hero)
        }
    }

    /// Waits for a WHOIS, unless the sender's account is known.
    pub fn know_account(&self) -> Handled {
        if self.sender.account == Account::Unknown {
            Err(Stop::Wait(Wait::Whois))
        } else {
            Ok(())
        }
    }

    pub fn is_admin(&self) -> Handled<bool> {
        let is_admin = self.settings.is_admin(self.sender);
        if !is_admin && self.settings.admins.iter().any(|mask| mask.is_account()) {
            self.know_account()?;
        }
        Ok(is_admin)
    }

    /// The result of slow work. The first call stops the command, which runs again when the result is ready.
    pub fn offload<T: Send + 'static>(
        &mut self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Handled<T> {
        match self
            .answer
            .take()
            .map(|answer| answer.downcast::<thread::Result<T>>())
        {
            Some(Ok(result)) => result.map_err(|_| {
                tracing::error!("the slow work for {}'s command panicked", self.sender.nick);
                msg!(general.fault).into()
            }),
            // Even work that panics must come back, since the sender's later commands are waiting behind it.
            _ => Err(Stop::Wait(Wait::Job(Box::new(|| {
                Box::new(catch_unwind(AssertUnwindSafe(work)))
            })))),
        }
    }

    pub fn channel(&self) -> Handled<&'a Channel> {
        match &self.request.place {
            Place::Channel(channel) => Ok(channel),
            Place::Private => Err(msg!(general.channel_only).into()),
        }
    }

    pub fn venue(&self) -> Venue {
        Venue(self.channel().ok().map(Channel::to_string))
    }

    pub fn nick_argument(&mut self) -> Handled<Nick> {
        Ok(self.world.roster.casemapping.nick(self.args.name()?))
    }

    /// The person whom the next argument names, present or not.
    pub async fn person_argument(&mut self) -> Handled<PersonId> {
        let nick = self.nick_argument()?;
        self.find(&nick).await?.ok_or_else(|| unknown(&nick))
    }

    /// The character that the next argument names, even if its player has opted out.
    pub async fn any_character_argument(&mut self) -> Handled<Character> {
        let nick = self.nick_argument()?;
        if self.roster.me.as_ref() == Some(&nick) {
            return Err(msg!(general.thats_me).into());
        }
        let id = self.find(&nick).await?.ok_or_else(|| unknown(&nick))?;
        self.character(id).await?.ok_or_else(|| unknown(&nick))
    }

    /// The character that the next argument names, or the sender's if there is none.
    pub async fn subject(&mut self) -> Handled<Character> {
        if self.args.is_empty() {
            return self.hero();
        }
        let hero = self.any_character_argument().await?;
        if hero.person.opted_out {
            Err(msg!(general.not_playing, nick = hero.person.nick).into())
        } else {
            Ok(hero)
        }
    }

    /// The character that the next argument names, whose player must be in this channel.
    pub async fn neighbour(&mut self) -> Handled<Character> {
        let channel = self.channel()?;
        let hero = if self.args.is_empty() {
            Err(Stop::Usage)
        } else {
            self.subject().await
        }?;
        if self.roster.is_in(hero.id(), channel) {
            Ok(hero)
        } else {
            Err(msg!(general.not_here, nick = hero.person.nick).into())
        }
    }

    /// Answers where the command was typed.
    pub fn say(&mut self, what: impl Into<Arg>) -> &mut Reply {
        self.say_to(self.request.reply_target(), what)
    }

    /// Answers the sender by name, for a line that would not otherwise show whose it is.
    pub fn answer(&mut self, what: impl Into<Arg>) -> &mut Reply {
        self.say(self.request.address(what))
    }

    /// Answers with a line that is never merged with another.
    pub fn row(&mut self, what: impl Into<Arg>) {
        self.say(what).shape = Shape::Row;
    }

    pub fn say_to(&mut self, to: Target, what: impl Into<Arg>) -> &mut Reply {
        // Nobody is waiting to read what a monster is told in private.
        let is_unread = matches!(to, Target::Nick(_)) && self.settings.is_monster(self.sender);
        // A dealer's turn at the outbox is not used up by the hands that go to others.
        let is_for_other = matches!(&to, Target::Nick(nick) if *nick != self.sender.nick);
        let reply = self.world.tell(
            to,
            what,
            if is_unread {
                Priority::Story
            } else {
                Priority::Answer
            },
        );
        reply.ticket = (!is_for_other).then(|| self.request.ticket.clone());
        reply
    }
}

fn unknown(nick: &Nick) -> Stop {
    msg!(general.unknown_player, nick = quoted(nick.as_str())).into()
}
