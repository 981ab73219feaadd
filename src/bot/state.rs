//! What the bot holds between batches.

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Arc;

use hashlink::LruCache;
use tokio::sync::{oneshot, watch};

use super::repeats::Repeats;
use super::senders::Senders;
use crate::chat::{Channel, NetworkId, Order, Origin, Speaker};
use crate::engine::{Engine, Invocation, Job};
use crate::game::Time;
use crate::identity::{Arrival, Handle, KnownOrigins};
use crate::settings::Settings;
use crate::store::TokenHash;
use crate::text::Arg;
use crate::web::GameReply;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JobId(pub(super) u64);

#[derive(Default)]
pub struct Output {
    pub orders: Vec<(Origin, Order)>,
    /// The caller runs these jobs, and passes each answer back as [`Input::Done`].
    pub jobs: Vec<(JobId, Job)>,
    pub stop: bool,
}

pub struct Bot {
    pub engine: Engine,
    /// The settings in force, for whoever else needs to follow a reload.
    pub published: watch::Sender<Arc<Settings>>,
    /// Rate limits, kept per network because each network has its own outbox.
    pub(super) senders: HashMap<Origin, Senders>,
    pub(super) relays: Relays,
    pub(super) origins: Origins,
    /// Commands that are waiting for a WHOIS or a job, with the later ones of the same nick behind them.
    pub(super) queues: HashMap<Handle, Queue>,
    pub(super) jobs_started: u64,
    /// The job that is reading the settings for [`Input::Reload`].
    pub(super) reloading: Option<JobId>,
    pub(super) backup: Option<Backup>,
    /// Consecutive joins, collected so that they are recognised together.
    pub(super) arrivals: Vec<Arrival>,
    /// The commands to apologise for if this batch cannot be saved.
    pub(super) answered: Vec<Invocation>,
    /// The site's calls in this batch, with the answers that they get once it is saved.
    pub(super) calls: Vec<(oneshot::Sender<GameReply>, GameReply)>,
    pub(super) last_actions: LruCache<TokenHash, LastAction>,
    pub(super) output: Output,
    /// The earliest time that timers may fire. `None` while the bot is in no room to announce them in.
    pub(super) timers_from: Option<Time>,
    /// When to recognise everyone present again.
    pub(super) recognise_everyone_at: Option<Time>,
    /// Set when the database may have missed a join or a departure.
    pub(super) presence_in_doubt: bool,
}

/// What a browser last did, kept for the page that follows.
pub struct LastAction {
    pub(super) turn: i64,
    pub(super) at: Time,
    pub(super) words: String,
    pub(super) answer: Vec<Arg>,
}

/// A backup that is being made.
pub struct Backup {
    pub job: JobId,
    pub(super) name: String,
}

#[derive(Default)]
pub struct Relays {
    /// The speaker of a relay's next line, by relay and channel.
    pub(super) headings: HashMap<(Handle, Channel), (Speaker, Time)>,
    /// Lines held until a WHOIS shows whether their sender is a relay, and when that WHOIS was ordered.
    pub(super) held: HashMap<Handle, (Vec<(Channel, String)>, Time)>,
    /// The networks for which a hint to list a relay has been logged.
    pub(super) suggested: Vec<Origin>,
    pub(super) repeats: Repeats,
    /// When we may next say that we cannot tell who a relayed command is from.
    pub(super) doubt_told_until: Time,
    /// The earliest time that a bridged player's presence can expire.
    pub expiry_at: Option<Time>,
}

#[derive(Default)]
pub struct Origins {
    /// The stored origins as last read, in case the database cannot be read at a reconnection.
    pub(super) known: KnownOrigins,
    /// The network that each connection reported. It is saved only once a channel is joined, since a bouncer that has
    /// lost its network reports its own name.
    pub(super) seen: HashMap<Origin, NetworkId>,
    /// The networks and relays whose messages are ignored.
    pub(super) refused: HashSet<Origin>,
}

/// One nick's pending commands. The first is waiting for a job or a WHOIS.
pub struct Queue {
    /// `None` while waiting for a WHOIS.
    pub(super) job: Option<JobId>,
    pub(super) invocations: VecDeque<Invocation>,
}
