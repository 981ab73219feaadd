//! Compares the configured networks and relays with those that the database's players came from.

use crate::chat::{NetworkId, Origin};
use crate::settings::{Relay, Settings};
use crate::store::{OriginKind, StoredOrigin};

/// The origins stored in the database. The methods return messages that tell the operator what to run.
#[derive(Debug, Default)]
pub struct KnownOrigins(pub Vec<StoredOrigin>);

impl KnownOrigins {
    pub fn get(&self, origin: &Origin) -> Option<&StoredOrigin> {
        self.0.iter().find(|stored| stored.origin == *origin)
    }

    pub fn with_players(&self, origin: &Origin) -> Option<&StoredOrigin> {
        self.get(origin).filter(|stored| stored.players > 0)
    }

    /// Why the bot must not play on a network. `seen` is what its server reports, once connected.
    pub fn network_conflict(&self, origin: &Origin, seen: Option<&NetworkId>) -> Option<String> {
        let stored = self.with_players(origin)?;
        let label = origin.label();
        let argument = origin.argument();
        let players = players(stored);
        match (&stored.kind, seen) {
            (OriginKind::Relay(_), _) => Some(format!(
                "the network {label} has the name of a relay with {players}, so the bot does not play there; \
                 rename the network, or stop the bot and run `idlequest move {argument} NEW-NAME`"
            )),
            (OriginKind::Network(Some(known)), Some(seen)) if !known.is_same_network(seen) => {
                Some(format!(
                    "{label} leads to {seen}, but has {players} from {known}, so the bot does not play there; \
                 stop the bot and run `idlequest move {argument} NAME --accounts`, where NAME is what {known} is called \
                 from now on; or, if the two are one network, `idlequest move {argument} {argument} --accounts`"
                ))
            }
            (OriginKind::Network(_), _) => None,
        }
    }

    /// Why a relay's lines must be ignored. Its `who` may change, but not to that of another relay with players.
    pub fn relay_conflict(&self, relay: &Relay) -> Option<String> {
        let name = relay.name();
        let stored = self.with_players(&Origin::named(name))?;
        let players = players(stored);
        let kind = OriginKind::Relay(relay.who.to_string());
        if let OriginKind::Network(_) = stored.kind {
            return Some(format!(
                "the relay {name} has the name of a network with {players}, so its lines are not played; \
                 rename the relay, or stop the bot and run `idlequest move {name} NEW-NAME --accounts`"
            ));
        }
        let mut others = self.0.iter().filter(|_| stored.kind != kind);
        let other = others
            .find(|other| other.kind == kind && other.players > 0)?
            .origin
            .label();
        Some(format!(
            "the relay {name} has {players} from another bridge, and its `who` was that of {other}, so its lines are not \
             played; put the names back, or stop the bot and run `idlequest move {name} NEW-NAME` and \
             `idlequest move {other} {name}`"
        ))
    }

    /// The conflicts that can be found without connecting.
    pub fn conflicts(&self, settings: &Settings) -> Vec<String> {
        let networks = settings.networks();
        let of_networks =
            networks.filter_map(|network| self.network_conflict(&network.origin, None));
        let of_relays = settings
            .relays()
            .filter_map(|relay| self.relay_conflict(relay));
        of_networks.chain(of_relays).collect()
    }

    /// A warning for each origin that has players and is not configured.
    pub fn stranded(&self, settings: &Settings) -> Vec<String> {
        let is_stranded =
            |stored: &&StoredOrigin| stored.players > 0 && !settings.has_origin(&stored.origin);
        let warning = |stored: &StoredOrigin| {
            let name = stored.origin.name();
            let (kind, flag) = match stored.kind {
                OriginKind::Network(_) => ("network", " --accounts"),
                OriginKind::Relay(_) => ("relay", ""),
            };
            format!(
                "the {kind} {name} has {} but is no longer configured; if it has a new name, stop the bot and run \
                 `idlequest move {name} NEW-NAME{flag}`, with '[irc]' for the first network",
                players(stored)
            )
        };
        self.0.iter().filter(is_stranded).map(warning).collect()
    }
}

fn players(stored: &StoredOrigin) -> String {
    match stored.players {
        1 => "1 player".into(),
        count => format!("{count} players"),
    }
}
