//! Running figures that the connection and the bot write, and that status reports read.

use std::net::SocketAddr;
use std::sync::atomic::{AtomicI64, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use tokio::sync::watch;

use super::{Channel, Nick, Origin};

#[derive(Debug, Default)]
pub struct Gauge(AtomicU64);

impl Gauge {
    pub fn get(&self) -> u64 {
        self.0.load(Relaxed)
    }

    pub fn set(&self, value: u64) {
        self.0.store(value, Relaxed);
    }

    pub fn add(&self, amount: u64) {
        self.0.fetch_add(amount, Relaxed);
    }
}

/// The figures for one connection.
#[derive(Debug, Default)]
pub struct LinkVitals {
    /// 1 while registered with a server.
    pub connected: Gauge,
    /// 1 while a channel does not take our lines.
    pub muted: Gauge,
    pub reconnects: Gauge,
    pub lag_ms: Gauge,
    pub queue_depth: Gauge,
    pub whereabouts: watch::Sender<Whereabouts>,
}

/// Where the bot can be found on one network.
#[derive(Clone, Debug, Default)]
pub struct Whereabouts {
    pub nick: Option<Nick>,
    pub is_in_a_channel: bool,
    pub public_channels: Vec<Channel>,
}

#[derive(Debug, Default)]
pub struct Vitals {
    /// The figures for each connection, with the first network first.
    pub links: Vec<(Origin, Arc<LinkVitals>)>,
    /// Where the site listens, once it does.
    pub site_address: OnceLock<SocketAddr>,
    pub commands: Gauge,
    pub refusals: Gauge,
    pub faults: Gauge,
    /// 1 from a fault until something is next saved.
    pub failing: Gauge,
    /// 1 once the database has been deleted or replaced.
    pub displaced: Gauge,
    pub commits: Gauge,
    pub commit_micros: Gauge,
    /// The game's time when it is simulated, and otherwise 0.
    pub staged_time_ms: Gauge,
    /// How far the game's clock is ahead of the system clock, as after the system clock has jumped.
    pub clock_lead_ms: AtomicI64,
}

impl Vitals {
    pub fn new(networks: impl IntoIterator<Item = Origin>) -> Self {
        let links = networks.into_iter().map(|origin| (origin, Arc::default()));
        Self {
            links: links.collect(),
            ..Self::default()
        }
    }

    pub fn link(&self, origin: &Origin) -> Arc<LinkVitals> {
        let found = self.links.iter().find(|(its, _)| its == origin);
        found.map(|(_, link)| link.clone()).unwrap_or_default()
    }
}
