//! `idlequest run`

use std::path::Path;

use anyhow::Context;
use chrono::Utc;

use super::{about_database, backup, open_database, signals, site};
use crate::bot::{self, Bot, Controls};
use crate::commands::World;
use crate::config::{Config, Flags};
use crate::connection::{self, Dialer, Link};
use crate::files::Problems;

pub async fn run(path: Option<&Path>, flags: Flags) -> anyhow::Result<()> {
    let config = Config::load(path, flags)?;
    let controls = Controls {
        stop: signals::stop()?,
        inputs: signals::reloads(config.loader())?,
    };
    let network = config.connection().map_err(Problems::from)?;
    let dialer = Dialer::new(&network)?;
    let listener = site::listen(&config)?;
    let store = open_database(config.database()).await?;
    let world = World::new(
        store,
        config.settings.clone(),
        config.loader(),
        rand::make_rng(),
        Utc::now().into(),
    );
    let bot = async { Bot::new(world.await?, config.game_channels(), network.flood.is_on()).await };
    let mut bot = bot
        .await
        .with_context(|| about_database(config.database()))?;
    config
        .warnings()
        .iter()
        .for_each(|warning| tracing::warn!("{warning}"));
    if config.settings.admins.is_empty() {
        tracing::info!("there are no admins; --admin or irc.admins names them");
    }

    let site = listener
        .map(|listener| site::start(listener, &config, config.database(), &bot))
        .transpose()?;
    if config.backups() > 0 {
        tokio::spawn(backup::daily(config.database().into(), config.backups()));
    }
    let Link {
        events,
        orders,
        task,
    } = connection::connect(network, dialer, bot.world.vitals.clone());
    bot::serve(&mut bot, events, orders, controls).await;
    drop(site);
    let (closed, quit) = tokio::join!(bot.world.store.close(), task);
    quit??;
    closed.with_context(|| about_database(config.database()))?;
    tracing::info!("stopped");
    Ok(())
}
