//! Which network or relay each origin is, and how many play from it.

use std::collections::BTreeMap;

use sqlx::query;

use super::fault::Result;
use super::{Reader, Store};
use crate::chat::{Casemapping, Name, NetworkId, Origin};

#[derive(Clone, Debug, PartialEq)]
pub enum OriginKind {
    /// `None` until the bot has played there.
    Network(Option<NetworkId>),
    /// The mask of the relay's bot, which is empty until it is known.
    Relay(String),
}

#[derive(Clone, Debug)]
pub struct StoredOrigin {
    pub origin: Origin,
    pub kind: OriginKind,
    /// How many people have played or gained a level, and have their name, an account or a login on this origin.
    pub players: i64,
}

impl Reader {
    /// Whether the character with this name is played through a relay, even one that is no longer configured.
    pub async fn is_bridged(&mut self, name: &Name) -> Result<bool> {
        let origin = name.origin();
        let relay = query!(
            "SELECT name FROM origins WHERE name = ? AND relay NOT NULL",
            origin.name()
        );
        Ok(relay.fetch_optional(self.db()).await?.is_some())
    }

    /// Every stored origin, with its number of players. Slow, since it reads a row for each person.
    pub async fn origins(&mut self) -> Result<Vec<StoredOrigin>> {
        let counts = query!(
            r#"WITH players AS MATERIALIZED (
                   SELECT id, name FROM people LEFT JOIN characters ON person = id
                   WHERE NOT is_monster AND (has_played OR level > 1) AND id NOT IN (SELECT copy FROM archive)
               )
               SELECT origin AS "origin!: String", count(*) AS "players!: i64" FROM (
                   SELECT id, iif(instr(name, '@'), substr(name, instr(name, '@') + 1), '') AS origin FROM players
                   UNION SELECT id, origin FROM players CROSS JOIN identities ON person = id
               ) GROUP BY origin"#
        );
        let counts = counts.fetch_all(self.db()).await?;
        let mut counts: BTreeMap<_, _> = counts
            .into_iter()
            .map(|row| (row.origin, row.players))
            .collect();
        let rows = query!("SELECT name, server, network, relay FROM origins");
        let mut origins = Vec::new();
        for row in rows.fetch_all(self.db()).await? {
            let id = row.server.map(|server| NetworkId {
                server,
                name: row.network,
            });
            origins.push(StoredOrigin {
                origin: Origin::named(&row.name),
                kind: row.relay.map_or(OriginKind::Network(id), OriginKind::Relay),
                players: counts.remove(&row.name).unwrap_or_default(),
            });
        }
        origins.extend(counts.into_iter().map(|(name, players)| StoredOrigin {
            origin: Origin::named(&name),
            kind: OriginKind::Network(None),
            players,
        }));
        origins.retain(|stored| stored.origin != Origin::Game);
        Ok(origins)
    }
}

impl Store {
    pub async fn save_origin(&mut self, origin: &Origin, kind: &OriginKind) -> Result<()> {
        let (id, relay) = match kind {
            OriginKind::Network(id) => (id.as_ref(), None),
            OriginKind::Relay(who) => (None, Some(who)),
        };
        self.execute(query!(
            "INSERT INTO origins (name, casemapping, server, network, relay) VALUES (?1, ?2, ?3, ?4, ?5)
             ON CONFLICT DO UPDATE SET server = ?3, network = ?4, relay = ?5",
            origin.name(),
            Casemapping::default().name(),
            id.map(|id| &id.server),
            id.and_then(|id| id.name.as_ref()),
            relay
        )).await
    }
}
