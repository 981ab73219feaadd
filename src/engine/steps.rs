//! The engine's state, and the batch: its steps are kept or undone one by one, and saved together.

use std::mem::take;
use std::sync::Arc;
use std::time::Instant;

use rand::rngs::ChaCha8Rng;

use super::scene::{Effect, Host, Pending, Scene};
use super::stop::{Handled, Stop};
use crate::chat::{Origin, Priority, Reply, Target, Vitals};
use crate::game::Time;
use crate::identity::{Handle, Registry, Roster};
use crate::settings::{Loader, Settings};
use crate::store::{AdminSettings, Fault, Result, Store};
use crate::text::Arg;

/// The replies and effects of a batch that has been saved.
pub struct Saved {
    pub replies: Vec<(Origin, Reply<Arg>)>,
    pub effects: Vec<Effect>,
}

pub struct Engine {
    pub store: Store,
    pub roster: Roster,
    pub settings: Arc<Settings>,
    pub admin_settings: AdminSettings,
    pub now: Time,
    pub host: Host,
    /// How many timers this batch has fired.
    pub(super) timers_fired: usize,
    dice: ChaCha8Rng,
    step: Pending,
    batch: Pending,
}

impl Engine {
    pub async fn new(
        mut store: Store,
        settings: Arc<Settings>,
        loader: Loader,
        dice: ChaCha8Rng,
        now: Time,
    ) -> Result<Self> {
        Ok(Self {
            admin_settings: store.admin_settings().await?,
            roster: Roster::new(store.casemappings().await?),
            store,
            now,
            host: Host {
                loader,
                started: now,
                vitals: Arc::new(Vitals::new(
                    settings.networks().map(|network| network.origin.clone()),
                )),
                attempts: Default::default(),
                slow_lines: Default::default(),
            },
            settings,
            timers_fired: 0,
            dice,
            step: Pending::default(),
            batch: Pending::default(),
        })
    }

    /// The step in progress. It lasts until [`Self::end_step`].
    pub fn scene(&mut self) -> Scene<'_> {
        Scene {
            store: &mut self.store,
            roster: &mut self.roster,
            settings: &self.settings,
            rules: &self.settings.rules,
            admin_settings: &self.admin_settings,
            now: self.now,
            dice: &mut self.dice,
            host: &mut self.host,
            pending: &mut self.step,
            cause: (),
        }
    }

    pub fn registry(&mut self) -> Registry<'_> {
        Registry {
            store: &mut self.store,
            roster: &mut self.roster,
            settings: &self.settings,
            admin_settings: &self.admin_settings,
            now: self.now,
            log: &mut self.step.identity,
        }
    }

    /// If the step went well, has the features react to it and keeps it. Otherwise, or if they fail, undoes it.
    pub async fn end_step<T>(
        &mut self,
        outcome: std::result::Result<T, impl Into<Stop>>,
    ) -> Handled<T> {
        let outcome = match outcome {
            Ok(value) => self.keep_step().await.map(|()| value),
            Err(stop) => Err(stop.into()),
        };
        if let Err(stop) = &outcome {
            self.undo_step(stop).await;
        }
        outcome
    }

    async fn keep_step(&mut self) -> Handled {
        loop {
            if let Some((at, event)) = self.step.events.pop_front() {
                for feature in self.settings.features() {
                    feature.on_event(&mut self.scene(), at, &event).await?;
                }
            } else if let Some(change) = self.step.identity.lifecycle.pop_front() {
                // An arrival or a departure has already happened on IRC, so a damaged row must not undo it.
                for feature in self.settings.features() {
                    match feature.on_lifecycle(&mut self.scene(), &change).await {
                        Err(Stop::Fault(fault @ Fault::Damaged(_))) => self.log(&fault),
                        reacted => reacted?,
                    }
                }
            } else {
                break;
            }
        }
        self.store.keep_step();
        self.batch.replies.append(&mut self.step.replies);
        self.batch.effects.append(&mut self.step.effects);
        self.batch.identity.absorb(take(&mut self.step.identity));
        Ok(())
    }

    async fn undo_step(&mut self, stop: &Stop) {
        let fault = match stop {
            Stop::Fault(fault) => Some(fault),
            _ => None,
        };
        fault.inspect(|fault| self.log(fault));
        self.store.undo_step(fault).await;
        take(&mut self.step).identity.undo(&mut self.roster);
    }

    /// Adds a reply that belongs to no step, such as a refusal.
    pub fn reply(&mut self, origin: Origin, reply: Reply<Arg>) {
        self.batch.replies.push((origin, reply));
    }

    pub fn replies_so_far(&self) -> usize {
        self.batch.replies.len()
    }

    /// Takes out of the batch the private replies to a handle, other than the first `skipped` replies.
    pub fn take_replies_to(&mut self, handle: &Handle, skipped: usize) -> Vec<Arg> {
        let target = Target::Nick(handle.nick.clone());
        let is_theirs = |(origin, reply): &mut (Origin, Reply<Arg>)| {
            *origin == handle.origin && reply.to == target && reply.priority != Priority::Debug
        };
        self.batch
            .replies
            .extract_if(skipped.., is_theirs)
            .map(|(_, reply)| reply.text)
            .collect()
    }

    pub fn has_effects(&self) -> bool {
        !self.batch.effects.is_empty()
    }

    /// Saves the batch, and only then returns its replies. On an error, the whole batch is undone.
    pub async fn commit(&mut self) -> Result<Saved> {
        let batch = take(&mut self.batch);
        self.timers_fired = 0;
        let began = Instant::now();
        match self.store.commit().await {
            Ok(wrote) => {
                if wrote {
                    let vitals = &self.host.vitals;
                    vitals.commits.add(1);
                    vitals.failing.set(0);
                    vitals.commit_micros.add(began.elapsed().as_micros() as u64);
                }
                Ok(Saved {
                    replies: batch.replies,
                    effects: batch.effects,
                })
            }
            Err(fault) => {
                self.log(&fault);
                batch.identity.undo(&mut self.roster);
                Err(fault)
            }
        }
    }

    fn log(&self, fault: &Fault) {
        self.host.vitals.faults.add(1);
        match fault {
            Fault::Damaged(why) => return tracing::error!("{why}"),
            Fault::Batch => {}
            _ => tracing::error!("the database failed, and nothing was changed: {fault}"),
        }
        self.host.vitals.failing.set(1);
    }
}
