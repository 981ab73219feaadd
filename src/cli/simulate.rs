//! `idlequest simulate`

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use indicatif::{ProgressBar, ProgressStyle};
use strum::IntoEnumIterator;
use tokio::runtime::Builder;
use tokio::task::JoinSet;

use crate::config::{Config, Flags};
use crate::game::Time;
use crate::simulation::{Habit, Player};
use crate::stage::{Cast, Stage};
use crate::store::Store;

/// Of each habit, each in a world of their own. It is odd, so that there is a middle one.
const PLAYERS: u64 = 5;
const MILESTONES: [u32; 5] = [1, 7, 30, 90, 365];
/// 2026-01-01, though nothing that is measured depends on the date.
const START: Time = Time(1_767_225_600_000);

#[derive(clap::Args)]
pub struct Options {
    /// How many days to play
    #[arg(long, value_name = "N", default_value_t = 90, value_parser = clap::value_parser!(u32).range(1..=3650))]
    days: u32,
    /// The same seed gives the same figures
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,
}

struct Life {
    /// At the end of each day.
    levels: BTreeMap<u32, i64>,
    commands: u32,
}

/// The medians of one habit.
struct Row {
    name: &'static str,
    levels: BTreeMap<u32, i64>,
    commands: i64,
}

pub async fn run(path: Option<&Path>, options: Options) -> anyhow::Result<()> {
    let config = Config::load(path, Flags::default())?;
    let days: Vec<_> = MILESTONES
        .into_iter()
        .filter(|&day| day < options.days)
        .chain([options.days])
        .collect();
    let progress = ProgressBar::new(u64::from(options.days) * PLAYERS * Habit::iter().len() as u64)
        .with_style(ProgressStyle::with_template("playing {bar:40} {percent}%")?);

    let mut rows = Vec::new();
    let start = |habit: Habit| {
        let mut players = JoinSet::new();
        for index in 0..PLAYERS {
            let cast = config.cast(options.seed.wrapping_mul(PLAYERS).wrapping_add(index));
            let progress = progress.clone();
            players.spawn_blocking(move || {
                Builder::new_current_thread().build()?.block_on(live(
                    cast,
                    habit,
                    options.days,
                    progress,
                ))
            });
        }
        (<&str>::from(habit), players)
    };
    let habits: Vec<_> = Habit::iter().map(start).collect();
    for (name, players) in habits {
        let lives = players
            .join_all()
            .await
            .into_iter()
            .collect::<Result<Vec<_>, _>>()?;
        let level_on = |day: u32| {
            median(
                lives
                    .iter()
                    .filter_map(|life| life.levels.get(&day).copied()),
            )
        };
        rows.push(Row {
            name,
            levels: days.iter().map(|&day| (day, level_on(day))).collect(),
            commands: median(lives.iter().map(|life| life.commands.into())),
        });
    }
    progress.finish_and_clear();

    let mut out = io::stdout().lock();
    if options.json {
        writeln!(
            out,
            "{}",
            serde_json::to_string(
                &rows
                    .into_iter()
                    .map(|row| (row.name, row.levels))
                    .collect::<BTreeMap<_, _>>()
            )?
        )?;
        return Ok(());
    }
    let heads: String = days
        .iter()
        .map(|day| format!("{:>9}", format!("day {day}")))
        .collect();
    writeln!(
        out,
        "Median level of {PLAYERS} players each, seed {}\n\nplayer{heads} commands",
        options.seed
    )?;
    for Row {
        name,
        levels,
        commands,
    } in rows
    {
        writeln!(
            out,
            "{name:6}{}{commands:9}",
            levels
                .values()
                .map(|level| format!("{level:9}"))
                .collect::<String>()
        )?;
    }
    Ok(())
}

async fn live(cast: Cast, habit: Habit, days: u32, progress: ProgressBar) -> anyhow::Result<Life> {
    let mut player = Player::new(
        Stage::open(Store::in_memory().await?, cast, START).await?,
        habit,
    );
    let mut levels = BTreeMap::new();
    for day in 1..=days {
        levels.insert(day, player.live_a_day().await?);
        progress.inc(1);
    }
    Ok(Life {
        levels,
        commands: player.commands,
    })
}

fn median(values: impl Iterator<Item = i64>) -> i64 {
    let mut values: Vec<_> = values.collect();
    values.sort_unstable();
    values.get(values.len() / 2).copied().unwrap_or_default()
}
