//! The event loop's core: takes a batch of inputs, runs them in one transaction, commits, and only then gives
//! out the replies. It has no clock and no socket, so IRC, the console, the simulator and the tests all drive it.

mod backups;
mod clock;
mod intake;
mod origins;
mod posts;
mod presence;
mod relays;
mod senders;
mod serve;
mod wires;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

pub use clock::Clock;
use rand::rngs::ChaCha8Rng;
pub use serve::{Controls, serve};
use tokio::sync::watch;
pub use wires::Wires;

use self::backups::Backup;
use self::intake::Queue;
use self::origins::Origins;
use self::relays::Relays;
use self::senders::Senders;
use crate::chat::{ChatEvent, Order, Origin, Reply, rehighlight};
use crate::commands::Invocation;
use crate::engine::{Answer, Effect, Engine, Job, Stop};
use crate::features::FEATURES;
use crate::files::Problems;
use crate::game::Time;
use crate::identity::{Actor, Arrival, Handle};
use crate::settings::{Loader, Reloaded, Settings};
use crate::store::{Result, Store};

/// How long timers and roll calls wait after the database has failed them.
const RETRY: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JobId(u64);

pub enum Input {
    Chat(Origin, ChatEvent),
    Done(JobId, Answer),
    /// The operator wants the settings read again.
    Reload,
    /// Records that the bot is still watching, which bounds the idle income that a crash can lose.
    Heartbeat,
    /// Makes sure that the database is still where it was.
    Watch,
}

/// An event on the first network.
impl From<ChatEvent> for Input {
    fn from(event: ChatEvent) -> Self {
        Self::Chat(Origin::First, event)
    }
}

#[derive(Default)]
pub struct Output {
    pub orders: Vec<(Origin, Order)>,
    /// To be run, and their answers handed back.
    pub jobs: Vec<(JobId, Job)>,
    pub stop: bool,
}

/// What a bot starts with, besides its database.
pub struct Setup {
    pub settings: Arc<Settings>,
    pub loader: Loader,
    pub dice: ChaCha8Rng,
}

pub struct Bot {
    pub engine: Engine,
    /// The settings in force, for whoever else needs to follow a reload.
    pub published: watch::Sender<Arc<Settings>>,
    /// Each network has an outbox of its own.
    senders: HashMap<Origin, Senders>,
    relays: Relays,
    origins: Origins,
    /// Commands that are waiting for a WHOIS or a job, with the later ones of the same nick behind them.
    queues: HashMap<Handle, Queue>,
    jobs_started: u64,
    /// The job that is reading the settings for [`Input::Reload`].
    reloading: Option<JobId>,
    backup: Option<Backup>,
    /// A run of joins is recognised together.
    arrivals: Vec<Arrival>,
    /// The commands to apologise for if this batch cannot be saved.
    answered: Vec<Invocation>,
    output: Output,
    /// Timers wait for there to be a room to tell.
    timers_from: Option<Time>,
    /// When everyone present is to be recognised afresh.
    roll_call_at: Option<Time>,
    /// The database may have missed someone's coming or going.
    presence_in_doubt: bool,
}

impl Bot {
    pub async fn new(store: Store, setup: Setup, now: Time) -> Result<Self> {
        let Setup {
            settings,
            loader,
            dice,
        } = setup;
        let engine = Engine::new(store, FEATURES, settings.clone(), loader, dice, now).await?;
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
            output: Output::default(),
            timers_from: None,
            roll_call_at: None,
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
        [self.timers_at(), self.roll_call_at, self.relays.lapse_at]
            .into_iter()
            .flatten()
            .min()
    }

    /// Whether people are waiting to be recognised. Timers wait for them, so that each is told their own news.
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
        // The bot's own waits are short. One that looks long was set before the clock stepped back.
        for wait in [&mut self.timers_from, &mut self.roll_call_at]
            .into_iter()
            .flatten()
        {
            *wait = (*wait).min(now + RETRY);
        }
        if self.roll_call_at.is_some_and(|at| at <= now) {
            self.roll_call().await;
        } else if self.has_crowd() {
            self.recognise_more().await;
        }
        if self.relays.lapse_at.is_some_and(|at| at <= now) {
            let lapsed = self.lapse().await;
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
        // What follows must see a ban that has ended.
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
        let Ok(saved) = self.engine.commit().await else {
            for invocation in answered {
                let origin = invocation.request.actor.origin.clone();
                let apology = invocation.apology(self.engine.settings.theme_on(&origin));
                self.say(origin, apology);
            }
            self.timers_from = self.timers_from.map(|_| self.engine.now + RETRY);
            return self.doubt_presence();
        };
        for (origin, reply) in saved.replies {
            self.say(origin, reply);
        }
        for effect in saved.effects {
            self.apply(effect).await;
        }
    }

    fn say(&mut self, origin: Origin, reply: Reply) {
        if let Some(mut reply) = self.reachable(&origin, reply) {
            if !self.engine.settings.network(&origin).unhighlight {
                reply.text = rehighlight(&reply.text);
            }
            self.output.orders.push((origin, Order::Say(reply)));
        }
    }

    pub async fn apply(&mut self, effect: Effect) {
        let posts = self.posts();
        let changes_who_plays = match effect {
            Effect::Ping(origin) => return self.output.orders.push((origin, Order::Ping)),
            Effect::BackUp(name) => return self.start_backup(name),
            Effect::Stop => return self.output.stop = true,
            Effect::Switch(new) => !std::mem::replace(&mut self.engine.switches, *new)
                .admits_like(&self.engine.switches),
            Effect::Reload(new) => {
                self.published.send_replace(new.clone());
                let old = std::mem::replace(&mut self.engine.settings, new.clone());
                self.announce_reload(old.rules != new.rules).await;
                self.relays.lapse_at = self.relays.lapse_at.map(|_| self.engine.now);
                old.networks()
                    .any(|network| !network.admits_like(new.network(&network.origin)))
            }
        };
        self.move_posts(posts).await;
        if changes_who_plays {
            self.roll_call_at.get_or_insert(self.engine.now);
        }
    }
}
