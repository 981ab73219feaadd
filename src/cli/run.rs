//! `idlequest run`

use std::path::Path;
use std::time::Instant;

use anyhow::Context;
use chrono::Utc;
use tokio::task::JoinSet;
use tracing::Span;

use super::database::{about_database, open_database};
use super::{backup, signals, site};
use crate::bot::{self, Bot, Clock, Connections, Controls, Setup};
use crate::config::{Config, Flags};
use crate::connection::{self, Dialer, Link};
use crate::files::Problems;
use crate::web::Caller;

pub async fn run(path: Option<&Path>, flags: Flags) -> anyhow::Result<()> {
    let config = Config::load(path, flags)?;
    let controls = Controls {
        stop: signals::stop()?,
        hangups: signals::hangups()?,
    };
    let mut networks = Vec::new();
    for found in config.connections() {
        let (origin, network) = found.map_err(Problems::from)?;
        networks.push((origin, Dialer::new(&network)?, network));
    }
    let listener = site::listen(&config)?;
    let mut store = open_database(config.database()).await?;
    let last_heartbeat = store
        .alive_at()
        .await
        .with_context(|| about_database(config.database()))?;
    let mut clock = Clock::new(Utc::now().into(), last_heartbeat, Instant::now());
    let setup = Setup {
        settings: config.settings.clone(),
        loader: config.loader(),
        dice: rand::make_rng(),
    };
    let mut bot = Bot::new(store, setup, clock.read(Utc::now().into(), Instant::now()))
        .await
        .with_context(|| about_database(config.database()))?;
    config
        .warnings()
        .iter()
        .for_each(|warning| tracing::warn!("{warning}"));
    if config
        .settings
        .networks()
        .all(|network| network.admins.is_empty())
    {
        tracing::info!("there are no admins; --admin or irc.admins names them");
    }

    for change in bot
        .engine
        .admin_settings
        .channel_changes
        .iter()
        .filter(|change| !change.is_joined)
    {
        tracing::info!(
            "not joining {}, which an admin has parted",
            change.channel.name
        );
    }

    let (caller, calls) = Caller::new();
    let site = listener
        .map(|listener| site::start(listener, config.database(), &bot, caller))
        .transpose()?;
    let vitals = bot.engine.host.vitals.clone();
    if config.backups() > 0 {
        tokio::spawn(backup::daily(
            config.database().into(),
            config.backups(),
            vitals.clone(),
        ));
    }
    let mut connections = Connections::default();
    let mut tasks = JoinSet::new();
    let is_alone = networks.len() == 1;
    for (origin, dialer, mut network) in networks {
        network.casemapping = bot.engine.roster.casemapping(&origin);
        network.set_nick_and_channels(bot.nick_and_channels(&origin));
        let span = if is_alone {
            Span::none()
        } else {
            tracing::error_span!("network", name = %origin.label())
        };
        let Link {
            events,
            orders,
            task,
        } = span.in_scope(|| connection::connect(network, dialer, vitals.link(&origin)));
        connections.add(origin, events, orders);
        tasks.spawn(async move {
            let ended = task.await?;
            if let Some(why) = ended.as_ref().err().filter(|_| !is_alone) {
                span.in_scope(|| tracing::error!("given up until a restart: {why}"));
            }
            anyhow::Ok(ended?)
        });
    }
    bot::serve(&mut bot, clock, connections, controls, calls).await;
    drop(site);
    let (closed, ends) = tokio::join!(bot.engine.store.close(), tasks.join_all());
    // The run fails only if every connection ended in an error.
    ends.into_iter().reduce(Result::or).transpose()?;
    closed.with_context(|| about_database(config.database()))?;
    tracing::info!("stopped");
    Ok(())
}
