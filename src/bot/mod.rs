//! The event loop's core: takes a batch of inputs, runs them in one transaction, commits, and only then gives
//! out the replies. It has no clock and no socket, so IRC, the console, the simulator and the tests all drive it.

mod backups;
mod browsers;
mod clock;
mod connections;
mod intake;
mod nicks_and_channels;
mod origins;
mod presence;
mod queues;
mod relays;
mod repeats;
mod replies;
mod senders;
mod serve;
mod signing_in;
mod state;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use hashlink::LruCache;
use rand::rngs::ChaCha8Rng;
use tokio::sync::watch;

use self::state::{Origins, Relays};
use crate::chat::{ChatEvent, Order, Origin};
use crate::engine::{Answer, Effect, Engine, Job, Stop};
use crate::files::Problems;
use crate::game::Time;
use crate::identity::{Actor, Handle};
use crate::settings::{Loader, Reloaded, Settings};
use crate::store::{Result, Store};
use crate::web::Call;

pub use clock::Clock;
pub use connections::Connections;
pub use serve::{Controls, serve};
pub use state::{Bot, JobId, Output};

/// How long timers and roll calls wait after the database has failed them.
const RETRY: Duration = Duration::from_secs(10);

/// How many browsers' last answers are remembered.
const LAST_ACTIONS: usize = 1000;

pub enum Input {
    Chat(Origin, ChatEvent),
    Done(JobId, Answer),
    Web(Call),
    /// The operator has asked for the settings to be reloaded.
    Reload,
    /// Records that the bot is still running, which limits the idle income that a crash can lose.
    Heartbeat,
    /// Checks that the database file has not been deleted or replaced.
    Watch,
}

/// An event on the first network.
impl From<ChatEvent> for Input {
    fn from(event: ChatEvent) -> Self {
        Self::Chat(Origin::First, event)
    }
}

/// What a bot starts with, besides its database.
pub struct Setup {
    pub settings: Arc<Settings>,
    pub loader: Loader,
    pub dice: ChaCha8Rng,
}

impl Bot {
    pub async fn new(store: Store, setup: Setup, now: Time) -> Result<Self> {
        let Setup {
            settings,
            loader,
            dice,
        } = setup;
        let engine = Engine::new(store, settings.clone(), loader, dice, now).await?;
        let mut bot = Self {
            engine,
            published: watch::Sender::new(settings),
            senders: HashMap::new(),
            relays: Relays::default(),
            origins: Origins::default(),
            queues: HashMap::new(),
            jobs_started: 0,
            reloading: None,
            backup: None,
            arrivals: Vec::new(),
            answered: Vec::new(),
            calls: Vec::new(),
            last_actions: LruCache::new(LAST_ACTIONS),
            output: Output::default(),
            timers_from: None,
            recognise_everyone_at: None,
            presence_in_doubt: false,
        };
        let checked = bot.check_origins().await;
        let started = checked.and(bot.engine.registry().start_afresh().await);
        if let Err(Stop::Fault(fault)) = bot.engine.end_step(started).await {
            return Err(fault);
        }
        bot.engine.commit().await?;
        Ok(bot)
    }

    /// When [`Self::step`] should next be called, if no input comes first.
    pub fn wake_at(&self) -> Option<Time> {
        if self.has_crowd() {
            return Some(self.engine.now);
        }
        [
            self.timers_at(),
            self.recognise_everyone_at,
            self.relays.expiry_at,
        ]
        .into_iter()
        .flatten()
        .min()
    }

    /// Whether members are waiting to be recognised. Timers wait for that, so that their news reaches the right nicks.
    fn has_crowd(&self) -> bool {
        self.engine.roster.has_unrecognised() && !self.presence_in_doubt
    }

    fn timers_at(&self) -> Option<Time> {
        if self.presence_in_doubt || self.has_crowd() {
            return None;
        }
        Some(
            self.engine
                .store
                .earliest_deadline()?
                .max(self.timers_from?),
        )
    }

    pub async fn step(&mut self, inputs: impl IntoIterator<Item = Input>, now: Time) -> Output {
        self.engine.now = now;
        // These waits are at most `RETRY`, so a longer one was set before the clock stepped back.
        for wait in [&mut self.timers_from, &mut self.recognise_everyone_at]
            .into_iter()
            .flatten()
        {
            *wait = (*wait).min(now + RETRY);
        }
        if self.recognise_everyone_at.is_some_and(|at| at <= now) {
            self.recognise_everyone().await;
        } else if self.has_crowd() {
            self.recognise_more().await;
        }
        if self.relays.expiry_at.is_some_and(|at| at <= now) {
            let lapsed = self.expire_bridged().await;
            self.end_presence_step(lapsed).await;
        }
        self.fire_timers().await;
        for input in inputs {
            if self.output.stop {
                break;
            }
            if !matches!(input, Input::Chat(_, ChatEvent::Joined { .. })) {
                self.admit_arrivals().await;
            }
            self.take(input).await;
            self.fire_timers().await;
        }
        self.admit_arrivals().await;
        self.commit().await;
        for Handle { origin, nick } in self.engine.roster.take_doubtful() {
            self.output.orders.push((origin, Order::WhoisSlowly(nick)));
        }
        std::mem::take(&mut self.output)
    }

    async fn fire_timers(&mut self) {
        let now = self.engine.now;
        if self.timers_at().is_some_and(|at| at <= now) && self.engine.fire_timers().await.is_err()
        {
            self.timers_from = Some(now + RETRY);
        }
        // Commit now, so that later inputs see the timers' effects, such as the end of a ban.
        if self.engine.has_effects() {
            self.commit().await;
        }
    }

    async fn take(&mut self, input: Input) {
        match input {
            Input::Chat(
                origin,
                ChatEvent::Connected {
                    me,
                    casemapping,
                    network,
                },
            ) => {
                if self.accept_network(&origin, network.clone()).await {
                    self.observe(
                        origin,
                        ChatEvent::Connected {
                            me,
                            casemapping,
                            network,
                        },
                    )
                    .await;
                }
            }
            Input::Chat(origin, _) if self.origins.refuses(&origin) => {}
            Input::Chat(origin, ChatEvent::Said { who, place, text }) => {
                self.hear(
                    Actor {
                        origin,
                        sender: who,
                    },
                    place,
                    &text,
                )
                .await;
            }
            Input::Chat(
                origin,
                ChatEvent::Reacted {
                    who,
                    channel,
                    label,
                },
            ) => {
                self.react(
                    Actor {
                        origin,
                        sender: who,
                    },
                    channel,
                    label,
                )
                .await;
            }
            Input::Chat(
                origin,
                ChatEvent::Identified {
                    nick,
                    address,
                    account,
                },
            ) => {
                self.identified(Handle { origin, nick }, &address, account)
                    .await;
            }
            Input::Chat(
                origin,
                ChatEvent::Relayed {
                    via,
                    name,
                    channel,
                    text,
                },
            ) => {
                self.hear_relaymsg(Handle { origin, nick: via }, &name, channel, &text)
                    .await;
            }
            Input::Chat(origin, event) => self.observe(origin, event).await,
            Input::Done(job, answer) if self.reloading == Some(job) => {
                self.finish_reload(answer).await
            }
            Input::Done(job, answer)
                if self.backup.as_ref().is_some_and(|backup| backup.job == job) =>
            {
                self.finish_backup(answer).await
            }
            Input::Done(job, answer) => self.finish_job(job, answer).await,
            Input::Web(call) => self.take_call(call).await,
            Input::Reload => {
                let loader = self.engine.host.loader.clone();
                self.reloading = Some(self.start_job(Job::new(move || loader())));
            }
            Input::Heartbeat => self.heartbeat().await,
            Input::Watch => {
                self.commit().await;
                let is_displaced = self.engine.store.rescue_if_displaced(self.engine.now).await;
                self.engine.host.vitals.displaced.set(is_displaced.into());
            }
        }
    }

    fn start_job(&mut self, job: Job) -> JobId {
        self.jobs_started += 1;
        let id = JobId(self.jobs_started);
        self.output.jobs.push((id, job));
        id
    }

    async fn finish_reload(&mut self, answer: Answer) {
        match answer.take::<Result<Reloaded, Problems>>() {
            Some(Ok(reloaded)) => {
                self.commit().await;
                self.apply(Effect::Reload(reloaded.settings)).await;
                match reloaded.need_restart.join(", ").as_str() {
                    "" => tracing::info!("reloaded"),
                    keys => tracing::warn!("reloaded, but these need a restart: {keys}"),
                }
            }
            Some(Err(problems)) => tracing::error!("nothing was reloaded:\n{problems}"),
            None => tracing::error!("nothing was reloaded: reading the settings panicked"),
        }
    }

    async fn commit(&mut self) {
        let answered = std::mem::take(&mut self.answered);
        let saved = self.engine.commit().await;
        self.answer_calls(saved.is_ok());
        let Ok(saved) = saved else {
            for invocation in answered {
                let origin = invocation.request.actor.origin.clone();
                let apology = invocation.apology();
                self.say(origin, apology);
            }
            self.timers_from = self.timers_from.map(|_| self.engine.now + RETRY);
            return self.mark_presence_unsure();
        };
        for (origin, reply) in saved.replies {
            self.say(origin, reply);
        }
        for effect in saved.effects {
            self.apply(effect).await;
        }
    }

    pub async fn apply(&mut self, effect: Effect) {
        let nicks_and_channels = self.nicks_and_channels();
        let changes_who_plays = match effect {
            Effect::Ping(origin) => return self.output.orders.push((origin, Order::Ping)),
            Effect::BackUp(name) => return self.start_backup(name),
            Effect::Stop => return self.output.stop = true,
            Effect::Switch(new) => !std::mem::replace(&mut self.engine.admin_settings, *new)
                .admits_like(&self.engine.admin_settings),
            Effect::Reload(new) => {
                self.published.send_replace(new.clone());
                let old = std::mem::replace(&mut self.engine.settings, new.clone());
                self.announce_reload(old.rules != new.rules).await;
                self.relays.expiry_at = self.relays.expiry_at.map(|_| self.engine.now);
                old.networks()
                    .any(|network| !network.admits_like(new.network(&network.origin)))
            }
        };
        self.update_channels(nicks_and_channels).await;
        if changes_who_plays {
            self.recognise_everyone_at.get_or_insert(self.engine.now);
        }
    }
}
