//! What a session knows. The files beside this one each act on a part of it.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use std::time::{Duration, Instant};

use chrono::{DateTime, Utc};
use hashlink::LruCache;
use strum::Display;

use super::network::Network;
use crate::chat::{Casemapping, Channel, ChatEvent, NetworkId, Nick, Secret, Sender};
use crate::connection::outbox::{Bucket, Outbox};
use crate::connection::settings::Settings;
use crate::connection::transport::Route;

pub struct Session {
    pub settings: Arc<Settings>,
    pub(super) route: Route,
    pub outbox: Outbox,
    pub memory: Memory,
    /// The server has just asked to be reached only by TLS for this long.
    pub secure_for: Option<Duration>,
    pub events: VecDeque<ChatEvent>,
    pub failure: Option<Failure>,
    pub lag: Duration,
    pub(super) phase: Phase,
    pub(super) registration: Registration,
    pub(super) authentication: Authentication,
    pub(super) services: Services,
    pub(super) network: Network,
    /// The network in the last `Connected` event.
    pub(super) announced: NetworkId,
    pub(super) me: Nick,
    /// Our `user@host` as others see it, once known.
    pub(super) address: Option<String>,
    pub(super) fallback_nicks: u32,
    pub(super) regain_at: Option<Instant>,
    pub(super) rooms: Vec<Room>,
    /// Events held while a channel's members are being listed.
    pub(super) held: Vec<ChatEvent>,
    /// The replies so far to the WHO that the server is answering.
    pub(super) who_replies: Vec<Sender>,
    /// The hostmasks lost in netsplits. `split_at` is the time of the latest.
    pub(super) split_off: LruCache<String, ()>,
    pub(super) split_at: Instant,
    /// Someone whose quit looks like a host change, and the deadline for their rejoin.
    pub(super) rehosting: Option<(Sender, Instant)>,
    pub(super) hearing: MessageFilter,
    pub(super) lookups: Lookups,
    pub(super) now: Instant,
    pub(super) started: Instant,
    pub(super) heard_at: Instant,
    pub(super) pinged_at: Instant,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Phase {
    Registering,
    /// Registered, and learning what the server supports.
    Welcomed(Instant),
    Ready,
}

#[derive(Debug, Default)]
pub struct Registration {
    pub(super) offered: Vec<&'static str>,
    pub(super) enabled: Vec<&'static str>,
    /// The capabilities that we have asked for and not yet heard about.
    pub(super) requested: Vec<&'static str>,
    /// Set once the server has finished its first capability list.
    pub(super) is_listed: bool,
    /// Set once we have gone on to SASL or `CAP END`, so that a late `CAP NEW` does not repeat that step.
    pub(super) is_concluded: bool,
    /// Set while `PASS`, `NICK` and `USER` are held back.
    pub name_ourselves_at: Option<Instant>,
}

#[derive(Clone, Copy, Debug, PartialEq, Display)]
#[strum(serialize_all = "UPPERCASE")]
pub(super) enum Mechanism {
    #[strum(serialize = "SCRAM-SHA-256")]
    Scram,
    Plain,
    External,
}

/// One try with one mechanism.
pub(super) struct Exchange {
    pub(super) mechanism: Mechanism,
    pub(super) scram: Option<rsasl::prelude::Session>,
    /// The pieces of a challenge so far.
    pub(super) challenge: String,
    /// Set once we have answered a challenge.
    pub(super) has_answered: bool,
    /// Set when our side of the exchange is done. With SCRAM, the server has then proved that it knows the password.
    pub(super) is_complete: bool,
}

#[derive(Default)]
pub struct Authentication {
    /// The server's list of mechanisms, if it has sent one.
    pub(super) offered: Option<String>,
    pub(super) tried: Vec<Mechanism>,
    pub(super) exchange: Option<Exchange>,
    pub(super) was_judged: bool,
    pub is_done: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Login {
    #[default]
    Out,
    Asked,
    /// Services gave no clear answer, so we have sent a WHOIS for our own nick.
    Checking,
    Refused {
        at: Instant,
    },
    In,
}

#[derive(Default)]
pub struct Services {
    pub(super) login: Login,
    /// When to take the next step.
    pub due: Option<Instant>,
    pub(super) delay: Duration,
    pub(super) rescues_tried: usize,
}

pub struct Room {
    pub name: Channel,
    pub(super) key: Option<Secret>,
    pub state: State,
    /// The channel's modes that make it private. `None` until the server has listed its modes.
    pub private_modes: Option<String>,
    pub(super) is_moderated: bool,
    /// Our own modes in the channel, such as `v`.
    pub(super) ranks: String,
    /// The wait before the next try.
    pub(super) delay: Duration,
}

pub enum State {
    Out { retry_at: Instant },
    Joining { give_up_at: Instant },
    Syncing(MemberListing),
    In { since: Instant },
}

pub struct MemberListing {
    pub give_up_at: Instant,
    pub(super) names: Vec<Sender>,
    /// Whether the listing ends with the end of WHO, instead of the end of NAMES.
    pub(super) awaits_who: bool,
    /// Set when the server announces history, which without tags looks like live messages.
    pub is_replaying: bool,
}

pub struct MessageFilter {
    /// The kinds of the open batches. A batch inside history is history.
    pub(super) batches: HashMap<String, String>,
    /// When we arrived, by the server's clock. Anything earlier is history.
    pub(super) arrived: DateTime<Utc>,
    pub(super) ctcp_budget: Bucket,
    /// The message ids of our latest labelled lines.
    pub(super) labels: VecDeque<(String, i64)>,
}

pub struct Inquiry {
    pub(super) deadline: Instant,
    pub(super) address: String,
    pub(super) account: Option<Nick>,
}

pub struct Lookups {
    /// The open lookups, by nick. The client is waiting for an answer to each.
    pub(super) inquiries: HashMap<Nick, Inquiry>,
    /// The members whose WHOIS has not been sent yet. `outsiders` is the same for non-members.
    pub(super) members: VecDeque<Nick>,
    pub(super) members_pace: Bucket,
    pub(super) outsiders: VecDeque<Nick>,
    pub(super) idlers: VecDeque<Nick>,
    /// The nick that the server is in the middle of describing.
    pub(super) describing: Option<Nick>,
    pub(super) sent_at: Instant,
    pub(super) next_at: Instant,
}

/// Why a session has ended.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Failure {
    /// Trying again may help.
    #[error("{0}")]
    Lost(String),
    /// The server refuses something in our configuration.
    #[error("{0}")]
    Rejected(String),
    /// The server wants to be reached by TLS, on this port.
    #[error("the server asks for TLS on port {0}")]
    Insecure(u16),
}

/// What is kept from one session to the next.
#[derive(Debug, Default)]
pub struct Memory {
    pub casemapping: Casemapping,
    /// The keys set on channels while we were in them, by folded channel name.
    pub(super) keys: HashMap<String, Secret>,
}
