//! All that a feature may touch during one step.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use rand::rngs::ChaCha8Rng;

use super::router::Destination;
use crate::chat::{Backlog, Origin, Priority, Reply, Room, Shape, Vitals, plain};
use crate::game::{Character, Event, Person, PersonId, Rules, Time, Timer};
use crate::identity::{Attempts, Handle, Lifecycle, Registry, Roster, RosterLog};
use crate::settings::{Loader, Settings};
use crate::store::{Reads, Result, Store, Switches};
use crate::text::{Arg, Msg, msg};

/// A change outside the database, made only once the step behind it has been saved.
#[derive(Debug)]
pub enum Effect {
    Switch(Box<Switches>),
    Reload(Arc<Settings>),
    /// Find out whether this origin's server is still there.
    Ping(Origin),
    /// Copy the database to a file beside it with this name, and then report [`Lifecycle::BackedUp`].
    BackUp(String),
    Stop,
}

/// What a step or a batch has made outside the database, held back until it is saved.
#[derive(Debug, Default)]
pub struct Pending {
    pub replies: Vec<(Origin, Reply)>,
    pub effects: Vec<Effect>,
    /// What the features have yet to be told, each with the time at which it happened.
    pub events: VecDeque<(Time, Event)>,
    pub identity: RosterLog,
}

/// What belongs to the running process, and is not saved.
pub struct Host {
    pub loader: Loader,
    pub started: Time,
    pub vitals: Arc<Vitals>,
    pub attempts: Attempts,
    /// The recited lines that have yet to go out, on each network.
    pub recitals: HashMap<Origin, Backlog>,
}

/// `S` is the store, or only its reader. `C` is the command that caused the step, if one did.
pub struct Scene<'a, S = Store, C = ()> {
    pub store: &'a mut S,
    pub roster: &'a mut Roster,
    pub settings: &'a Settings,
    pub rules: &'a Rules,
    pub switches: &'a Switches,
    pub now: Time,
    pub dice: &'a mut ChaCha8Rng,
    pub host: &'a mut Host,
    pub(super) pending: &'a mut Pending,
    pub(super) cause: C,
}

impl<S: Reads, C> Scene<'_, S, C> {
    /// A character as of now, under the nick that it goes by.
    pub async fn character(&mut self, id: PersonId) -> Result<Option<Character>> {
        let mut hero = self.unsettled(id).await?;
        if let Some(hero) = &mut hero {
            hero.settle(self.rules, self.now);
        }
        Ok(hero)
    }

    /// A character as of its last save, for a timer that acts as of the time when it fell due.
    pub async fn unsettled(&mut self, id: PersonId) -> Result<Option<Character>> {
        let hero = self.store.reader().character(id).await?;
        Ok(hero.map(|hero| self.dress(hero)))
    }

    /// Adds what is not stored to a character from the store: its nick, and the names of what it has equipped.
    pub fn dress(&self, mut hero: Character) -> Character {
        self.settings.apply_to(&mut hero);
        self.roster.apply_to(&mut hero);
        hero
    }

    /// Whoever has this nick now, or else the person named after it, or else the only one of that name from elsewhere.
    pub async fn find(&mut self, handle: &Handle) -> Result<Option<PersonId>> {
        match self.roster.plays(handle) {
            Some(id) => Ok(Some(id)),
            None => match self.person_named(handle).await? {
                Some(person) => Ok(Some(person.id)),
                None => Ok(
                    match self.store.reader().namesakes(handle.nick.as_str()).await?[..] {
                        [(id, _)] => Some(id),
                        _ => None,
                    },
                ),
            },
        }
    }

    /// A name from the handle's own origin comes before one from the first network, unless it ends in `@`.
    pub async fn person_named(&mut self, handle: &Handle) -> Result<Option<Person>> {
        let typed = handle.nick.as_str();
        let first = self
            .roster
            .casemapping(&Origin::First)
            .nick(typed.trim_end_matches('@'));
        if typed.ends_with('@') {
            return self.store.reader().person_named(&first).await;
        }
        let local = self
            .roster
            .character_name(&handle.origin, handle.nick.as_str());
        match self.store.reader().person_named(&local).await? {
            None if handle.origin != Origin::First && !typed.contains('@') => {
                self.store.reader().person_named(&first).await
            }
            found => Ok(found),
        }
    }

    /// What someone goes by right now.
    pub async fn nick_of(&mut self, id: PersonId) -> Result<String> {
        match self.roster.nick_of(id) {
            Some(nick) => Ok(nick.to_string()),
            None => Ok(self.store.reader().person(id).await?.name),
        }
    }

    /// Whether two characters are played from one address, where the rules care.
    pub fn are_kin(&self, one: &Character, other: &Character) -> bool {
        self.rules.link_addresses && self.roster.are_kin(&one.person, &other.person)
    }

    /// The addresses whose rations a hero draws on, along with everyone else who plays from there.
    pub fn rationed_addresses(&self, hero: &Character) -> Vec<String> {
        if self.rules.link_addresses {
            self.roster.addresses_of(&hero.person)
        } else {
            Vec::new()
        }
    }

    /// Whether the game is played in a room, whether or not the bot is there now.
    pub fn is_game_room(&self, room: &Room) -> bool {
        let mut networks = self.settings.networks();
        networks
            .find(|network| network.origin == room.origin)
            .is_some_and(|network| {
                let channels = self.switches.channels(&room.origin, &network.channels);
                channels.iter().any(|entry| room.channel.is(&entry.name))
            })
    }

    pub fn send(&mut self, origin: Origin, reply: Reply) -> &mut Reply {
        &mut self.pending.replies.push_mut((origin, reply)).1
    }

    pub fn tell(
        &mut self,
        to: impl Into<Destination>,
        what: impl Into<Arg>,
        priority: Priority,
    ) -> &mut Reply {
        let Destination { origin, target } = to.into();
        let text = self.settings.theme_on(&origin).say(what);
        self.send(origin, Reply::new(target, text, priority))
    }

    /// Tells a room, if the bot is in it.
    pub fn tell_room(&mut self, room: &Room, what: impl Into<Arg>, priority: Priority) {
        if let Some(to) = Destination::room(self.roster, room) {
            self.tell(to, what, priority);
        }
    }

    /// Tells a long text line by line, whenever there is nothing else to say.
    pub fn recite(&mut self, room: &Room, lines: &[String]) {
        for line in lines {
            let recitals = self.host.recitals.entry(room.origin.clone()).or_default();
            let ticket = recitals.ticket(&Backlog::default());
            let reply = self.tell(room, plain(line), Priority::Story);
            reply.shape = Shape::Row;
            reply.ticket = Some(ticket);
        }
    }

    pub fn is_debugged(&self) -> bool {
        !self.switches.debuggers.is_empty()
    }

    /// Shows a decision to the admins who are debugging.
    pub fn debug(&mut self, what: impl FnOnce() -> Msg) {
        if !self.is_debugged() {
            return;
        }
        let watchers = self.roster.handles(|member| {
            let is_debugger = self
                .switches
                .debuggers
                .iter()
                .any(|subject| member.actor.answers_to(subject));
            is_debugger && member.actor.is_admin(self.settings)
        });
        let line = msg!(debug.line, what = what());
        for watcher in &watchers {
            self.tell(watcher, line.clone(), Priority::Debug);
        }
    }
}

impl<C> Scene<'_, Store, C> {
    pub async fn save(&mut self, hero: &Character) -> Result<()> {
        self.store.save(hero, self.rules).await
    }

    /// Sets a recurring timer or, with `None`, cancels it. One that is overdue is left to fire.
    pub async fn schedule(&mut self, timer: &Timer, next: Option<Time>) -> Result<()> {
        let set = self.store.due(timer).await?;
        let is_overdue = set.is_some_and(|due| due <= self.now);
        if set != next && !(is_overdue && next.is_some()) {
            self.store.set_timer(timer, next).await?;
        }
        Ok(())
    }

    /// Whether this step has a line that [`Self::add_to_first_reply`] could add to.
    pub fn has_spoken(&self) -> bool {
        self.pending
            .replies
            .iter()
            .any(|(_, reply)| is_prose(reply))
    }

    /// Adds a sentence to the line that this step is about, if there is one.
    pub fn add_to_first_reply(&mut self, what: impl Into<Arg>) {
        let mut replies = self.pending.replies.iter_mut();
        if let Some((origin, reply)) = replies.find(|(_, reply)| is_prose(reply)) {
            reply.text = format!(
                "{} {}",
                reply.text,
                self.settings.theme_on(origin).say(what)
            );
        }
    }

    /// Has the features hear of something, later in this same step.
    pub fn report(&mut self, event: Event) {
        self.report_at(self.now, event);
    }

    pub fn report_at(&mut self, at: Time, event: Event) {
        self.pending.events.push_back((at, event));
    }

    /// Has the features react to a change, later in this same step.
    pub fn notify(&mut self, change: Lifecycle) {
        self.pending.identity.lifecycle.push_back(change);
    }

    pub fn after_commit(&mut self, effect: Effect) {
        self.pending.effects.push(effect);
    }

    pub fn registry(&mut self) -> Registry<'_> {
        Registry {
            store: self.store,
            roster: self.roster,
            settings: self.settings,
            switches: self.switches,
            now: self.now,
            log: &mut self.pending.identity,
        }
    }

    /// The same step without its cause, for code that commands and timers share.
    pub fn scene(&mut self) -> Scene<'_> {
        Scene {
            store: self.store,
            roster: self.roster,
            settings: self.settings,
            rules: self.rules,
            switches: self.switches,
            now: self.now,
            dice: self.dice,
            host: self.host,
            pending: self.pending,
            cause: (),
        }
    }
}

fn is_prose(reply: &Reply) -> bool {
    reply.priority != Priority::Debug && reply.shape != Shape::Notice
}

impl<'a, S, C> Scene<'a, S, C> {
    /// The same step, with another view of the store and another cause.
    pub(super) fn map<T, D>(
        self,
        change: impl FnOnce(&'a mut S, C) -> (&'a mut T, D),
    ) -> Scene<'a, T, D> {
        let (store, cause) = change(self.store, self.cause);
        Scene {
            store,
            roster: self.roster,
            settings: self.settings,
            rules: self.rules,
            switches: self.switches,
            now: self.now,
            dice: self.dice,
            host: self.host,
            pending: self.pending,
            cause,
        }
    }
}
