//! `idlequest monsters`

use std::path::Path;
use std::pin::pin;
use std::time::Duration;

use anyhow::{Context, bail};
use tokio::task::JoinSet;
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use super::signals;
use crate::config::{Config, Flags, NetworkFlags};
use crate::connection::{self, Dialer, Link, Settings};
use crate::files::Problems;
use crate::monster::{self, Game, Monster};
use crate::settings::monsters::Spec;

/// Servers throttle an address that connects many times at once.
const STAGGER: Duration = Duration::from_millis(500);
const CHECK_EVERY: Duration = Duration::from_secs(600);

#[derive(clap::Args)]
pub struct Options {
    /// Run only this monster; may be repeated
    #[arg(long, value_name = "NAME")]
    only: Vec<String>,
    #[command(flatten)]
    network: NetworkFlags,
}

/// Runs the monsters. On a reload they all disconnect, and reconnect with the new settings.
pub async fn run(path: Option<&Path>, options: Options) -> anyhow::Result<()> {
    let flags = Flags {
        network: options.network,
        ..Flags::default()
    };
    let load = || monster_clients(&Config::load(path, flags.clone())?, &options.only);
    let stop = signals::stop()?;
    let mut hangups = signals::hangups()?;
    let mut pack = load()?;
    loop {
        let recall = stop.child_token();
        let mut roaming = pin!(run_all(pack, recall.clone()));
        let mut next = None;
        loop {
            tokio::select! {
                ended = &mut roaming => break ended?,
                _ = hangups.recv() => match load() {
                    Ok(new) => {
                        next = Some(new);
                        recall.cancel();
                    }
                    Err(error) => tracing::error!("nothing was reloaded:\n{error:#}"),
                },
            }
        }
        let Some(new) = next.filter(|_| !stop.is_cancelled()) else {
            return Ok(());
        };
        pack = new;
    }
}

type Pack = Vec<(Monster, Settings, Dialer)>;

fn monster_clients(config: &Config, only: &[String]) -> anyhow::Result<Pack> {
    let kin: Vec<String> = config
        .monsters
        .iter()
        .map(|spec| spec.name().into())
        .collect();
    let is_among =
        |names: &[String], name: &str| names.iter().any(|other| other.eq_ignore_ascii_case(name));
    if let Some(unknown) = only.iter().find(|name| !is_among(&kin, name)) {
        bail!(
            "there is no monster called {unknown}; the monsters are {}",
            kin.join(", ")
        );
    }
    if kin.is_empty() {
        bail!("the monster file has no [[monster]] in it");
    }
    config
        .monster_warning()
        .inspect(|warning| tracing::warn!("{warning}"));
    let nick = config.nick().into();
    let prefix = config.settings.first().prefix.clone();
    let game = Game {
        nick,
        prefix,
        kin,
        check_every: Some(CHECK_EVERY),
    };

    let ready = |spec: &Spec| {
        let network = config
            .monster_connection(spec.name())
            .map_err(Problems::from)?;
        let dialer = Dialer::new(&network)?;
        Ok((
            Monster::new(spec.clone(), game.clone(), rand::make_rng()),
            network,
            dialer,
        ))
    };
    config
        .monsters
        .iter()
        .filter(|spec| only.is_empty() || is_among(only, spec.name()))
        .map(ready)
        .collect()
}

async fn run_all(pack: Pack, stop: CancellationToken) -> anyhow::Result<()> {
    let mut running = JoinSet::new();
    for ((monster, network, dialer), place) in pack.into_iter().zip(0..) {
        let stop = stop.clone();
        let name = monster.name().to_owned();
        running.spawn(async move {
            stop.run_until_cancelled(sleep(STAGGER * place)).await;
            let Link {
                events,
                orders,
                task,
            } = connection::connect(network, dialer, Default::default());
            stop.run_until_cancelled(monster::serve(monster, events, orders))
                .await;
            // If the server rejects one monster, stop them all, so that the operator notices.
            stop.cancel();
            task.await?
                .with_context(|| format!("{name} cannot connect"))
        });
    }
    running.join_all().await.into_iter().collect()
}
