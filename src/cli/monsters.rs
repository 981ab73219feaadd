//! `idlequest monsters`

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, bail};
use tokio::task::JoinSet;
use tokio::time::sleep;

use super::signals;
use crate::config::{Config, Flags, NetworkFlags};
use crate::connection::{self, Dialer, Link};
use crate::files::Problems;
use crate::monster::{self, Game, Monster};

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

pub async fn run(path: Option<&Path>, options: Options) -> anyhow::Result<()> {
    let config = Config::load(path, Flags { network: options.network, ..Flags::default() })?;
    let kin: Vec<String> = config.monsters.iter().map(|spec| spec.name().into()).collect();
    let is_among = |names: &[String], name: &str| names.iter().any(|other| other.eq_ignore_ascii_case(name));
    if let Some(unknown) = options.only.iter().find(|name| !is_among(&kin, name)) {
        bail!("there is no monster called {unknown}; the monsters are {}", kin.join(", "));
    }
    if kin.is_empty() {
        bail!("the monster file has no [[monster]] in it");
    }
    config.monster_warning().inspect(|warning| tracing::warn!("{warning}"));
    let (nick, prefix) = (config.nick().into(), config.settings.prefix.clone());
    let game = Game { nick, prefix, kin, check_every: Some(CHECK_EVERY) };

    let (stop, mut running) = (signals::stop()?, JoinSet::new());
    let chosen =
        config.monsters.iter().filter(|spec| options.only.is_empty() || is_among(&options.only, spec.name()));
    for (spec, place) in chosen.zip(0..) {
        let network = config.monster_connection(spec.name()).map_err(Problems::from)?;
        let (dialer, stop, name) = (Dialer::new(&network)?, stop.clone(), spec.name().to_owned());
        let monster = Monster::new(spec.clone(), game.clone(), rand::make_rng());
        running.spawn(async move {
            stop.run_until_cancelled(sleep(STAGGER * place)).await;
            let Link { events, orders, task } = connection::connect(network, dialer, Default::default());
            stop.run_until_cancelled(monster::serve(monster, events, orders)).await;
            // One that is turned away takes the others with it, so that the operator hears of it.
            stop.cancel();
            task.await?.with_context(|| format!("{name} cannot connect"))
        });
    }
    running.join_all().await.into_iter().collect()
}
