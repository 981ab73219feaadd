//! A scene that a command caused: who typed it, its arguments, and how to answer.

use tokio::runtime;

use super::args::Args;
use super::job::{Answer, Job};
use super::request::Request;
use super::router::Destination;
use super::scene::Scene;
use super::stop::{Handled, Stop, Wait};
use crate::chat::{Account, Nick, Priority, Reply, Room, Shape, Target};
use crate::game::{Action, Character, Person, PersonId, Refusal, Status, Venue};
use crate::identity::{Actor, Handle, Role};
use crate::settings::Network;
use crate::store::{Reader, Reads, Result, Store};
use crate::text::{Arg, Msg, Theme, msg, quoted};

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

/// Arguments.
impl<'a, S: Reads> Context<'a, S> {
    pub fn args(&mut self) -> &mut Args<'a> {
        &mut self.cause.args
    }

    /// The arguments that are left, in lower case and with the usual keywords in place of the theme's. They are not taken.
    pub fn args_as_keywords(&self) -> String {
        self.settings.theme.in_usual_keywords(self.cause.args.0)
    }

    /// Takes the next argument, and reads it as [`Self::args_as_keywords`] does.
    pub fn next_keyword(&mut self) -> Option<String> {
        let word = self.args().next()?;
        Some(self.settings.theme.in_usual_keywords(word))
    }

    /// Stops with a warning, unless the next argument is `yes`.
    pub fn confirm(&mut self, warning: Msg) -> Handled {
        match self.next_keyword().as_deref() {
            None => Err(warning.into()),
            Some("yes") => Ok(()),
            Some(_) => Err(Stop::Usage),
        }
    }

    /// Refuses a player's text if it has a filtered word, without repeating it.
    pub fn screen(&self, text: &str) -> Handled {
        if self.admin_settings.filter.catches(text) {
            return Err(msg!(filter.refused).into());
        }
        Ok(())
    }

    /// The next argument, as a nick on the actor's origin.
    pub fn handle_argument(&mut self) -> Handled<Handle> {
        let nick = self.args().name()?;
        Ok(self.roster.handle(&self.actor().origin, nick))
    }

    /// The person whom the next argument names, present or not.
    pub async fn person_argument(&mut self) -> Handled<PersonId> {
        let handle = self.handle_argument()?;
        self.meant(&handle).await
    }

    async fn meant(&mut self, handle: &Handle) -> Handled<PersonId> {
        if let Some(id) = self.find(handle).await? {
            return Ok(id);
        }
        let namesakes = self.store.reader().namesakes(handle.nick.as_str()).await?;
        if namesakes.is_empty() {
            return Err(unknown(handle));
        }
        let list = Arg::list(namesakes.iter().map(|(_, name)| self.settings.listed(name)));
        Err(msg!(general.which_player, list).into())
    }

    /// The character that the next argument names, even if its player has opted out.
    pub async fn any_character_argument(&mut self) -> Handled<Character> {
        let handle = self.handle_argument()?;
        if self.roster.me(&handle.origin) == Some(&handle.nick) {
            return Err(msg!(general.thats_me).into());
        }
        let id = self.meant(&handle).await?;
        self.character(id).await?.ok_or_else(|| unknown(&handle))
    }

    /// The character that the next argument names, or the actor's if there is none.
    pub async fn character_argument_or_own(&mut self) -> Handled<Character> {
        if self.args().is_empty() {
            self.hero()
        } else {
            self.character_argument().await
        }
    }

    /// The character that the next argument names, whose player has not opted out.
    pub async fn character_argument(&mut self) -> Handled<Character> {
        let hero = self.any_character_argument().await?;
        if hero.person.is_out() {
            return Err(Refusal::TargetOptedOut(hero.person.nick).into());
        }
        Ok(hero)
    }

    /// The character that the next argument names, whose player must be in this room.
    pub async fn neighbour_argument(&mut self) -> Handled<Character> {
        let room = self.room()?;
        let hero = self.character_argument().await?;
        if !self.roster.is_in(hero.id(), room) {
            return Err(msg!(general.not_here, nick = hero.person.nick).into());
        }
        Ok(hero)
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

/// Slow work. The first call stops the command, which runs again from the top when the result is ready.
impl<S: Reads> Context<'_, S> {
    /// Whether the command is running again with the result of its background job.
    pub fn has_waited(&self) -> bool {
        self.cause.answer.is_some()
    }

    pub fn offload<T: Send + 'static>(
        &mut self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Handled<T> {
        let Some(answer) = self.cause.answer.take() else {
            return Err(Stop::Wait(Wait::Job(Job::new(work))));
        };
        answer.take().ok_or_else(|| {
            tracing::error!("the slow work for {}'s command panicked", self.nick());
            msg!(general.fault).into()
        })
    }

    /// Runs a long read on a separate connection and thread.
    /// An in-memory database has only one connection, and is read directly.
    pub async fn read_in_background<T: Send + 'static>(
        &mut self,
        read: impl AsyncFnOnce(&mut Reader) -> Result<T> + Send + 'static,
    ) -> Handled<T> {
        let Some(path) = self.store.reader().path().map(ToOwned::to_owned) else {
            return Ok(read(self.store.reader()).await?);
        };
        let found = self.offload(move || {
            runtime::Handle::current().block_on(async {
                let mut reader = Reader::open(&path).await.map_err(|why| why.to_string())?;
                read(&mut reader).await.map_err(|why| why.to_string())
            })
        })?;
        // The game's own connection has not failed, so this is reported as a refusal and not as a fault.
        found.map_err(|why| {
            tracing::error!(
                "the database could not be read for {}'s command: {why}",
                self.nick()
            );
            msg!(general.fault).into()
        })
    }
}

fn unknown(handle: &Handle) -> Stop {
    msg!(general.unknown_player, nick = quoted(handle.nick.as_str())).into()
}
