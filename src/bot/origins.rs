//! Keeps the game off a network or a relay that is not the one that its players came from.

use std::collections::{HashMap, HashSet};

use super::Bot;
use crate::chat::{NetworkId, Order, Origin};
use crate::identity::KnownOrigins;
use crate::store::{OriginKind, Result};

#[derive(Default)]
pub struct Origins {
    /// As last read. They are kept for a reconnection at which the database cannot be read.
    known: KnownOrigins,
    /// What each connection has said of itself. It is stored once a channel is entered, since a bouncer that has
    /// lost its network gives its own name.
    seen: HashMap<Origin, NetworkId>,
    /// The networks and relays from which nothing is taken.
    refused: HashSet<Origin>,
}

impl Origins {
    pub fn refuses(&self, origin: &Origin) -> bool {
        self.refused.contains(origin)
    }
}

impl Bot {
    /// Checks the relays, and names the origins that are no longer configured. Call it whenever the settings are new.
    pub(super) async fn check_origins(&mut self) -> Result<()> {
        let settings = self.engine.settings.clone();
        self.origins.known = KnownOrigins(self.engine.store.origins().await?);
        for warning in self.origins.known.stranded(&settings) {
            tracing::warn!("{warning}");
        }
        for relay in settings.relays() {
            let origin = Origin::named(relay.name());
            if let Some(conflict) = self.origins.known.relay_conflict(relay) {
                tracing::error!("{conflict}");
                self.origins.refused.insert(origin);
            } else {
                self.origins.refused.remove(&origin);
                self.remember_origin(&origin, OriginKind::Relay(relay.who.to_string()))
                    .await?;
            }
        }
        Ok(())
    }

    /// Says whether the game may be played on a network that has just been reached. If not, its channels are left.
    pub(super) async fn accept_network(&mut self, origin: &Origin, seen: NetworkId) -> bool {
        let read = self.engine.store.origins().await;
        if let Ok(stored) = self.engine.end_step(read).await {
            self.origins.known = KnownOrigins(stored);
        }
        // A stage is no network, and says nothing of itself.
        let seen = Some(seen).filter(|seen| *seen != NetworkId::default());
        let conflict = self.origins.known.network_conflict(origin, seen.as_ref());
        let has_changed = match &conflict {
            Some(conflict) => {
                tracing::error!("{conflict}");
                self.origins.refused.insert(origin.clone())
            }
            None => {
                self.origins
                    .seen
                    .extend(seen.map(|seen| (origin.clone(), seen)));
                self.origins.refused.remove(origin)
            }
        };
        if has_changed {
            self.output
                .orders
                .push((origin.clone(), Order::Attend(self.post(origin))));
        }
        conflict.is_none()
    }

    pub(super) async fn remember_network(&mut self, origin: &Origin) -> Result<()> {
        match self.origins.seen.get(origin).cloned() {
            Some(seen) => {
                self.remember_origin(origin, OriginKind::Network(Some(seen)))
                    .await
            }
            None => Ok(()),
        }
    }

    async fn remember_origin(&mut self, origin: &Origin, kind: OriginKind) -> Result<()> {
        if self
            .origins
            .known
            .get(origin)
            .is_some_and(|stored| stored.kind == kind)
        {
            return Ok(());
        }
        self.engine.store.save_origin(origin, &kind).await
    }
}
