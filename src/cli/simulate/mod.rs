//! `idlequest simulate`

mod figures;
mod tables;

use std::io::{self, Write};
use std::path::Path;

use crate::config::{Config, Flags, ThemeFlag};
use crate::simulation::trials::Trial;
use figures::Figures;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    theme: ThemeFlag,
    /// How many days to play
    #[arg(long, value_name = "N", default_value_t = 90, value_parser = clap::value_parser!(u32).range(1..=3650))]
    days: u32,
    /// The same seed gives the same figures
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Print JSON instead of tables
    #[arg(long)]
    json: bool,
    /// Print what a channel of five would read, instead of figures
    #[arg(long, conflicts_with = "json")]
    log: bool,
}

pub async fn run(path: Option<&Path>, options: Options) -> anyhow::Result<()> {
    let config = Config::load(
        path,
        Flags {
            theme: options.theme.clone(),
            ..Flags::default()
        },
    )?;
    if options.log {
        return print_log(&config, &options).await;
    }
    let figures = Figures::measure(&config, options.days, options.seed).await?;
    let mut out = io::stdout().lock();
    if options.json {
        writeln!(out, "{}", serde_json::to_string(&figures)?)?;
    } else {
        tables::print(&mut out, &figures, options.seed)?;
    }
    Ok(())
}

async fn print_log(config: &Config, options: &Options) -> anyhow::Result<()> {
    let trial = Trial {
        stage_setup: config.stage_setup(options.seed),
        days: options.days,
        tick: Box::new(|| {}),
    };
    let mut written = Ok(());
    trial
        .log(|lines| {
            written = lines
                .iter()
                .try_for_each(|line| writeln!(io::stdout(), "{line}"));
            written.is_ok()
        })
        .await?;
    Ok(written?)
}
