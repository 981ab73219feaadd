//! Everything that a command, a timer or an arrival can touch, and the replies held back until it is saved.

use std::sync::Arc;
use std::time::Instant;

use rand::rngs::ChaCha8Rng;

use super::attempts::Attempts;
use super::{Loader, Roster, Settings};
use crate::chat::{Backlog, Nick, Priority, Reply, Sender, Target, Vitals};
use crate::game::{Character, Happening, PersonId, Time, Venue};
use crate::store::{Fault, Result, Store, Switches};
use crate::text::{Arg, Msg, msg};

/// A change outside the database, made only once the command behind it has been saved.
#[derive(Debug)]
pub enum Effect {
    Switch(Switches),
    Reload(Arc<Settings>),
    /// Find out whether the server is still there.
    Ping,
    Stop,
}

/// What the batch has made so far, outside the database.
#[derive(Debug, Default)]
pub(super) struct Unsaved {
    pub replies: Vec<Reply>,
    pub effects: Vec<Effect>,
    /// Their ids are given out again after a rollback, so nobody may stay bound to them.
    pub people: Vec<PersonId>,
}

pub struct World {
    pub store: Store,
    pub settings: Arc<Settings>,
    pub loader: Loader,
    pub switches: Switches,
    pub roster: Roster,
    pub dice: ChaCha8Rng,
    pub now: Time,
    pub started: Time,
    pub vitals: Arc<Vitals>,
    pub(super) attempts: Attempts,
    /// The lines of stories that have yet to go out.
    pub(super) storytelling: Backlog,
    pub(super) step: Unsaved,
    batch: Unsaved,
}

impl World {
    pub async fn new(
        mut store: Store,
        settings: Arc<Settings>,
        loader: Loader,
        dice: ChaCha8Rng,
        now: Time,
    ) -> Result<Self> {
        Ok(Self {
            switches: store.switches().await?,
            roster: Roster::new(store.casemapping().await?, None),
            store,
            settings,
            loader,
            dice,
            now,
            started: now,
            vitals: Arc::default(),
            attempts: Attempts::default(),
            storytelling: Backlog::default(),
            step: Unsaved::default(),
            batch: Unsaved::default(),
        })
    }

    pub fn keep_step(&mut self) {
        self.store.keep_step();
        self.batch.replies.append(&mut self.step.replies);
        self.batch.effects.append(&mut self.step.effects);
        self.batch.people.append(&mut self.step.people);
    }

    /// Undoes the step after a refusal, or after a fault, which is logged.
    pub async fn undo_step(&mut self, fault: Option<&Fault>) {
        fault.inspect(|fault| self.report(fault));
        self.store.undo_step(fault.is_some()).await;
        std::mem::take(&mut self.step)
            .people
            .into_iter()
            .for_each(|id| self.roster.unbind_all(id));
    }

    /// Keeps or undoes the step, by how it went.
    pub async fn end_step<T>(&mut self, outcome: Result<T>) -> Option<T> {
        match &outcome {
            Ok(_) => self.keep_step(),
            Err(fault) => self.undo_step(Some(fault)).await,
        }
        outcome.ok()
    }

    pub fn has_effects(&self) -> bool {
        !self.batch.effects.is_empty()
    }

    /// Saves the batch, and only then gives up its replies. `None` means that nothing was saved.
    pub async fn commit(&mut self) -> Option<(Vec<Reply>, Vec<Effect>)> {
        let batch = std::mem::take(&mut self.batch);
        let began = Instant::now();
        match self.store.commit().await {
            Ok(wrote) => {
                if wrote {
                    self.vitals.commits.add(1);
                    self.vitals.failing.set(0);
                    self.vitals
                        .commit_micros
                        .add(began.elapsed().as_micros() as u64);
                }
                Some((batch.replies, batch.effects))
            }
            Err(fault) => {
                self.report(&fault);
                batch
                    .people
                    .into_iter()
                    .for_each(|id| self.roster.unbind_all(id));
                None
            }
        }
    }

    fn report(&self, fault: &Fault) {
        self.vitals.faults.add(1);
        self.vitals.failing.set(1);
        if !matches!(fault, Fault::Batch) {
            tracing::error!("the database failed, and nothing was changed: {fault}");
        }
    }

    /// A character as of now, under the nick that it goes by.
    pub async fn character(&mut self, id: PersonId) -> Result<Option<Character>> {
        let mut hero = self.unsettled(id).await?;
        hero.iter_mut()
            .for_each(|hero| hero.settle(&self.settings.rules, self.now));
        Ok(hero)
    }

    pub(super) async fn unsettled(&mut self, id: PersonId) -> Result<Option<Character>> {
        let mut hero = self.store.character(id).await?;
        if let Some(hero) = &mut hero {
            self.roster
                .nicks_of(id)
                .last()
                .inspect(|nick| hero.person.nick = nick.to_string());
            let equipped = hero
                .profile
                .relic
                .as_ref()
                .filter(|_| self.settings.relics.enabled);
            hero.wielding =
                equipped.and_then(|id| Some(self.settings.relic_set.with_id(id)?.name.clone()));
        }
        Ok(hero)
    }

    /// Whoever has this nick now, or else the person of that name.
    pub async fn find(&mut self, nick: &Nick) -> Result<Option<PersonId>> {
        match self.roster.plays(nick) {
            Some(id) => Ok(Some(id)),
            None => Ok(self.store.person_named(nick).await?.map(|person| person.id)),
        }
    }

    pub async fn record(&mut self, id: PersonId, at: Time, happening: &Happening) -> Result<()> {
        self.store
            .record(id, at, happening, self.roster.nicks_of(id).is_empty())
            .await
    }

    /// Admins are never ignored, so they cannot lock themselves out.
    pub fn ignores(&self, sender: &Sender) -> bool {
        self.settings
            .ignore
            .iter()
            .chain(&self.switches.ignored)
            .any(|mask| mask.matches(sender))
            && !self.settings.is_admin(sender)
    }

    pub fn send(&mut self, reply: Reply) -> &mut Reply {
        self.step.replies.push_mut(reply)
    }

    pub fn tell(&mut self, to: Target, what: impl Into<Arg>, priority: Priority) -> &mut Reply {
        self.send(Reply::new(to, self.settings.theme.say(what), priority))
    }

    /// Where to tell the end of something: no more publicly than it was started, and where its owner is if they
    /// are in some other channel.
    pub fn audience(&self, id: PersonId, venue: &Venue) -> Option<Target> {
        let Venue(Some(name)) = venue else {
            return self.roster.nicks_of(id).last().cloned().map(Target::Nick);
        };
        let channel = self.roster.casemapping.channel(name);
        match self.roster.nicks_of(id).last() {
            Some(nick) if !self.roster.is_in(id, &channel) => Some(Target::Nick(nick.clone())),
            _ => self
                .roster
                .channels
                .contains(&channel)
                .then_some(Target::Channel(channel)),
        }
    }

    /// Shows a decision to the admins who are debugging.
    pub fn debug(&mut self, what: impl FnOnce() -> Msg) {
        if self.switches.debuggers.is_empty() {
            return;
        }
        let is_watching = |sender: &&Sender| {
            self.switches
                .debuggers
                .iter()
                .any(|identity| sender.answers_to(identity))
                && self.settings.is_admin(sender)
        };
        let senders = self.roster.members().map(|member| &member.sender);
        let mut watchers: Vec<_> = senders
            .filter(is_watching)
            .map(|sender| sender.nick.clone())
            .collect();
        watchers.sort_by(|a, b| a.key().cmp(b.key()));
        let line = msg!(debug.line, what = what());
        for nick in watchers {
            self.tell(Target::Nick(nick), line.clone(), Priority::Debug);
        }
    }
}
