//! Refuses a network or relay that is not the one that the players stored under its name came from.

use super::Bot;
use super::state::Origins;
use crate::chat::{NetworkId, Order, Origin};
use crate::identity::KnownOrigins;
use crate::store::{OriginKind, Result};

impl Origins {
    pub fn refuses(&self, origin: &Origin) -> bool {
        self.refused.contains(origin)
    }
}

impl Bot {
    /// Checks the relays, and warns of origins that are no longer configured. Call it whenever the settings change.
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

    /// Returns whether the game may be played on a newly connected network. If not, the bot leaves its channels.
    pub(super) async fn accept_network(&mut self, origin: &Origin, seen: NetworkId) -> bool {
        let read = self.engine.store.origins().await;
        if let Ok(stored) = self.engine.end_step(read).await {
            self.origins.known = KnownOrigins(stored);
        }
        // The offline `Stage` reports an empty `NetworkId`, which is neither compared nor stored.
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
            self.output.orders.push((
                origin.clone(),
                Order::SetNickAndChannels(self.nick_and_channels(origin)),
            ));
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
