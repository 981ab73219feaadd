//! `idlequest run`

use std::path::Path;

use anyhow::Context;
use chrono::Utc;

use super::{about_database, backup, open_database, signals, site};
use crate::bot::{self, Bot, Controls, Setup};
use crate::config::{Config, Flags};
use crate::connection::{self, Dialer, Link};
use crate::files::Problems;

pub async fn run(path: Option<&Path>, flags: Flags) -> anyhow::Result<()> {
    let config = Config::load(path, flags)?;
    let controls = Controls {
        stop: signals::stop()?,
        hangups: signals::hangups()?,
    };
    let network = config.connection().map_err(Problems::from)?;
    let dialer = Dialer::new(&network)?;
    let listener = site::listen(&config)?;
    let store = open_database(config.database()).await?;
    let setup = Setup {
        settings: config.settings.clone(),
        loader: config.loader(),
        dice: rand::make_rng(),
        rooms: config.game_channels(),
        paced: network.flood.is_on(),
    };
    let mut bot = Bot::new(store, setup, Utc::now().into())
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
    } = connection::connect(network, dialer, bot.engine.host.vitals.clone());
    bot::serve(&mut bot, events, orders, controls).await;
    drop(site);
    let (closed, quit) = tokio::join!(bot.engine.store.close(), task);
    quit??;
    closed.with_context(|| about_database(config.database()))?;
    tracing::info!("stopped");
    Ok(())
}
