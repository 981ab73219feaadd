//! The event loop's core: takes a batch of inputs, runs them in one transaction, commits, and only then gives
//! out the replies. It has no clock and no socket, so IRC, the console, the simulator and the tests all drive it.

mod intake;
mod presence;
mod senders;
mod serve;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

pub use serve::{Controls, serve};
use tokio::sync::watch;

use self::intake::Queue;
use self::presence::Arrival;
use self::senders::Senders;
use crate::chat::{Event, Nick, Order, Place};
use crate::commands::{Answer, Call, Effect, Job, Request, Settings, World};
use crate::game::Time;
use crate::store::Result;

/// How long timers and roll calls wait after the database has failed them.
const RETRY: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JobId(u64);

pub enum Input {
    Chat(Event),
    Done(JobId, Answer),
    Reloaded(Arc<Settings>),
    /// Records that the bot is still watching, which bounds the idle income that a crash can lose.
    Heartbeat,
}

#[derive(Default)]
pub struct Output {
    pub orders: Vec<Order>,
    /// To be run off the event loop, and their answers handed back.
    pub jobs: Vec<(JobId, Job)>,
    pub stop: bool,
}

pub struct Bot {
    pub world: World,
    /// The settings in force, for whoever else needs to follow a reload.
    pub published: watch::Sender<Arc<Settings>>,
    /// Where the game is played. The bot may be in another channel only to make announcements.
    pub channels: Vec<String>,
    senders: Senders,
    /// Commands that are waiting for a WHOIS or a job, with the later ones of the same nick behind them.
    queues: HashMap<Nick, Queue>,
    jobs_started: u64,
    /// Joins not yet attended to, since a run of them is handled together.
    arrivals: Vec<Arrival>,
    /// Those to apologise to if this batch cannot be saved.
    answered: Vec<Request>,
    output: Output,
    /// Timers wait for there to be a channel to tell.
    timers_from: Option<Time>,
    /// When everyone present is to be looked at afresh.
    roll_call_at: Option<Time>,
    /// The database may have missed someone's coming or going.
    presence_in_doubt: bool,
}

impl Bot {
    /// With `paced` set, the outbox is slow, and a command whose reply has no room in it is not run.
    pub async fn new(mut world: World, channels: Vec<String>, paced: bool) -> Result<Self> {
        world.store.mark_all_absent().await?;
        world.pause_bouts(None).await?;
        world.store.commit().await?;
        Ok(Self {
            published: watch::Sender::new(world.settings.clone()),
            world,
            channels,
            senders: Senders::new(paced),
            queues: HashMap::new(),
            jobs_started: 0,
            arrivals: Vec::new(),
            answered: Vec::new(),
            output: Output::default(),
            timers_from: None,
            roll_call_at: None,
            presence_in_doubt: false,
        })
    }

    /// When [`Self::step`] should next be called, if no input comes first.
    pub fn wake_at(&self) -> Option<Time> {
        self.timers_at().into_iter().chain(self.roll_call_at).min()
    }

    fn timers_at(&self) -> Option<Time> {
        Some(self.world.store.earliest_deadline()?.max(self.timers_from?))
            .filter(|_| !self.presence_in_doubt)
    }

    pub async fn step(&mut self, inputs: impl IntoIterator<Item = Input>, now: Time) -> Output {
        self.world.now = now;
        // The bot's own waits are short. One that looks long was set before the clock stepped back.
        for wait in [&mut self.timers_from, &mut self.roll_call_at]
            .into_iter()
            .flatten()
        {
            *wait = (*wait).min(now + RETRY);
        }
        if self.roll_call_at.is_some_and(|at| at <= now) {
            self.roll_call().await;
        }
        self.fire_timers().await;
        for input in inputs {
            if self.output.stop {
                break;
            }
            if !matches!(input, Input::Chat(Event::Joined { .. })) {
                self.admit_arrivals().await;
            }
            self.take(input).await;
            self.fire_timers().await;
        }
        self.admit_arrivals().await;
        self.commit().await;
        std::mem::take(&mut self.output)
    }

    async fn fire_timers(&mut self) {
        let now = self.world.now;
        if self.timers_at().is_some_and(|at| at <= now) && !self.world.fire_timers().await {
            self.timers_from = Some(now + RETRY);
        }
    }

    async fn take(&mut self, input: Input) {
        match input {
            Input::Chat(Event::Said { who, place, text }) => self.hear(who, place, &text).await,
            Input::Chat(Event::Reacted {
                who,
                channel,
                label,
            }) => {
                self.request(who, Place::Channel(channel), Call::reaction(label))
                    .await
            }
            Input::Chat(Event::Identified {
                nick,
                address,
                account,
            }) => self.identified(nick, &address, account).await,
            Input::Chat(event) => self.observe(event).await,
            Input::Done(job, answer) => self.finish_job(job, answer).await,
            Input::Reloaded(settings) => self.apply(Effect::Reload(settings)),
            Input::Heartbeat => self.heartbeat().await,
        }
    }

    async fn commit(&mut self) {
        let answered = std::mem::take(&mut self.answered);
        let Some((replies, effects)) = self.world.commit().await else {
            let apologies = answered
                .iter()
                .map(|request| request.apology(&self.world.settings.theme));
            self.output.orders.extend(apologies.map(Order::Say));
            self.timers_from = self.timers_from.map(|_| self.world.now + RETRY);
            return self.doubt_presence();
        };
        self.output
            .orders
            .extend(replies.into_iter().map(Order::Say));
        effects.into_iter().for_each(|effect| self.apply(effect));
    }

    fn apply(&mut self, effect: Effect) {
        let changes_who_plays = match effect {
            Effect::Ping => return self.output.orders.push(Order::Ping),
            Effect::Stop => return self.output.stop = true,
            Effect::Switch(new) => {
                std::mem::replace(&mut self.world.switches, new).ignored
                    != self.world.switches.ignored
            }
            Effect::Reload(new) => {
                self.published.send_replace(new.clone());
                let old = std::mem::replace(&mut self.world.settings, new.clone());
                (&old.ignore, &old.monsters, old.require_account)
                    != (&new.ignore, &new.monsters, new.require_account)
            }
        };
        if changes_who_plays {
            self.roll_call_at.get_or_insert(self.world.now);
        }
    }
}
