//! All that a feature may touch during one step.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use rand::rngs::ChaCha8Rng;
use serde::Serialize;

use super::router::Destination;
use crate::chat::{Backlog, Fallback, Origin, Priority, Reply, Room, Shape, Vitals, plain};
use crate::game::{Character, Event, PersonId, Rules, Time};
use crate::identity::{Attempts, Lifecycle, Registry, Roster, RosterLog};
use crate::settings::{Loader, Settings};
use crate::store::{AdminSettings, Reads, Result, Store};
use crate::text::{Arg, Msg, msg};

/// A change outside the database, made only once the step behind it has been saved.
#[derive(Debug)]
pub enum Effect {
    Switch(Box<AdminSettings>),
    Reload(Arc<Settings>),
    /// Find out whether this origin's server is still there.
    Ping(Origin),
    /// Copy the database to a file beside it with this name, and then report [`Lifecycle::BackedUp`].
    BackUp(String),
    Stop,
}

/// The replies, effects and events of a step or a batch, held back until it is saved.
#[derive(Debug, Default)]
pub struct Pending {
    pub replies: Vec<(Origin, Reply<Arg>)>,
    pub effects: Vec<Effect>,
    /// The events that the features have not yet seen, each with the time at which it happened.
    pub events: VecDeque<(Time, Event)>,
    pub identity: RosterLog,
}

/// What belongs to the running process, and is not saved.
pub struct Host {
    pub loader: Loader,
    pub started: Time,
    pub vitals: Arc<Vitals>,
    pub attempts: Attempts,
    /// The lines from [`Scene::send_slowly`] that have not been sent yet, for each network.
    pub slow_lines: HashMap<Origin, Backlog>,
}

/// `S` is the store, or only its reader. `C` is the command that caused the step, if one did.
pub struct Scene<'a, S = Store, C = ()> {
    pub store: &'a mut S,
    pub roster: &'a mut Roster,
    pub settings: &'a Settings,
    pub rules: &'a Rules,
    pub admin_settings: &'a AdminSettings,
    pub now: Time,
    pub dice: &'a mut ChaCha8Rng,
    pub host: &'a mut Host,
    pub(super) pending: &'a mut Pending,
    pub(super) cause: C,
}

impl<S: Reads, C> Scene<'_, S, C> {
    /// Loads a character, with income and regeneration applied and its current nick filled in.
    pub async fn character(&mut self, id: PersonId) -> Result<Option<Character>> {
        let mut hero = self.load_as_saved(id).await?;
        if let Some(hero) = &mut hero {
            hero.settle(self.rules, self.now);
        }
        Ok(hero)
    }

    /// Loads a character without applying income or regeneration, for a timer that backdates its work to when it fell
    /// due.
    pub async fn load_as_saved(&mut self, id: PersonId) -> Result<Option<Character>> {
        let hero = self.store.reader().character(id).await?;
        Ok(hero.map(|hero| self.fill_in(hero)))
    }

    /// Fills in the fields of a loaded character that are not stored: its nick, and the names of what it has equipped.
    pub fn fill_in(&self, mut hero: Character) -> Character {
        self.settings.apply_to(&mut hero);
        self.roster.apply_to(&mut hero);
        hero
    }

    /// A person's nick if they are present, or else their name.
    pub async fn nick_of(&mut self, id: PersonId) -> Result<String> {
        match self.roster.nick_of(id) {
            Some(nick) => Ok(nick.to_string()),
            None => Ok(self.store.reader().person(id).await?.name.to_string()),
        }
    }

    /// Whether two characters are played from the same address. Always false if `link_addresses` is off.
    pub fn share_an_address(&self, one: &Character, other: &Character) -> bool {
        self.rules.link_addresses && self.roster.share_an_address(&one.person, &other.person)
    }

    /// The addresses whose usage limits the hero shares with everyone else who plays from them.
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
                let channels = self
                    .admin_settings
                    .channels(&room.origin, &network.channels);
                channels.iter().any(|entry| room.channel.is(&entry.name))
            })
    }

    pub fn send(&mut self, origin: Origin, reply: Reply<Arg>) -> &mut Reply<Arg> {
        &mut self.pending.replies.push_mut((origin, reply)).1
    }

    pub fn tell(
        &mut self,
        to: impl Into<Destination>,
        what: impl Into<Arg>,
        priority: Priority,
    ) -> &mut Reply<Arg> {
        let Destination { origin, target } = to.into();
        self.send(origin, Reply::new(target, what.into(), priority))
    }

    /// Tells a room, if the bot is in it.
    pub fn tell_room(&mut self, room: &Room, what: impl Into<Arg>, priority: Priority) {
        if let Some(to) = Destination::room(self.roster, room) {
            self.tell(to, what, priority);
        }
    }

    /// Sends a long text line by line, at a low priority so that other replies go first.
    pub fn send_slowly(&mut self, room: &Room, lines: &[String]) {
        for line in lines {
            let slow_lines = self.host.slow_lines.entry(room.origin.clone()).or_default();
            let ticket = slow_lines.ticket(&Backlog::default());
            let reply = self.tell(room, plain(line), Priority::Story);
            reply.shape = Shape::Row;
            reply.ticket = Some(ticket);
        }
    }

    pub fn is_debugged(&self) -> bool {
        !self.admin_settings.debuggers.is_empty()
    }

    /// Shows a decision to the admins who are debugging.
    pub fn debug(&mut self, what: impl FnOnce() -> Msg) {
        if !self.is_debugged() {
            return;
        }
        let watchers = self.roster.handles(|member| {
            let is_debugger = self
                .admin_settings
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
    pub async fn schedule(&mut self, timer: &impl Serialize, next: Option<Time>) -> Result<()> {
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

    /// Appends a sentence to this step's first reply, if there is one. Debug and protocol lines are skipped.
    pub fn add_to_first_reply(&mut self, what: impl Into<Arg>) {
        let mut replies = self.pending.replies.iter_mut();
        if let Some((_, reply)) = replies.find(|(_, reply)| is_prose(reply)) {
            let what = what.into();
            if let Some(Fallback::Channel(_, text)) = &mut reply.fallback {
                text.add_sentence(what.clone());
            }
            reply.text.add_sentence(what);
        }
    }

    /// Queues an event, which the features receive later in this step.
    pub fn report(&mut self, event: Event) {
        self.report_at(self.now, event);
    }

    pub fn report_at(&mut self, at: Time, event: Event) {
        self.pending.events.push_back((at, event));
    }

    /// Queues a lifecycle change, which the features receive later in this step.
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
            admin_settings: self.admin_settings,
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
            admin_settings: self.admin_settings,
            now: self.now,
            dice: self.dice,
            host: self.host,
            pending: self.pending,
            cause: (),
        }
    }
}

fn is_prose(reply: &Reply<Arg>) -> bool {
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
            admin_settings: self.admin_settings,
            now: self.now,
            dice: self.dice,
            host: self.host,
            pending: self.pending,
            cause,
        }
    }
}
