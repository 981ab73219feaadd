//! Runs the simulator's trials in parallel, and summarises them. The field names are the JSON keys.

use std::collections::BTreeMap;

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use strum::IntoEnumIterator;
use tokio::runtime::Builder;
use tokio::task::JoinSet;

use crate::config::Config;
use crate::simulation::Temper;
use crate::simulation::tale_trials::TaleFigures;
use crate::simulation::trials::{Bosses, Evening, Trial};
use crate::simulation::{Build, BuildResults, Habit};

/// How many players of each habit are simulated, each in a separate world. Odd, so that there is a middle one.
pub const PLAYERS: u64 = 5;
const MILESTONES: [u32; 5] = [1, 7, 30, 90, 365];
const CHANNEL_SIZES: [u32; 3] = [1, 5, 30];
const COMPANY_SIZES: [u32; 3] = [2, 3, 30];
/// How many players are simulated for each way of answering tales.
const CHOOSERS: u64 = 9;
pub const RETIRING_STARS: i64 = 4;
const FIRST_WEEK: usize = 7;
const FRIENDS_DAYS: u32 = 90;
const GRIEFER_DAYS: u32 = 30;

#[derive(Serialize)]
pub struct Figures {
    /// The median level, by day.
    #[serde(flatten)]
    pub levels: BTreeMap<Habit, BTreeMap<u32, i64>>,
    pub reports: Reports,
}

#[derive(Serialize)]
pub struct Reports {
    /// The median total of commands typed, by habit.
    pub commands: BTreeMap<Habit, i64>,
    pub casual: Casual,
    /// Boss results, by the number of players in the channel.
    pub bosses: BTreeMap<u32, Bosses>,
    pub friends: Friends,
    pub griefer: Griefer,
    pub builds: BTreeMap<Build, BuildResults>,
    /// By the number of daily players in the world.
    pub tales: BTreeMap<u32, TaleFigures>,
    pub daily: Daily,
}

/// The median level that a daily player reaches.
#[derive(Serialize)]
pub struct Daily {
    pub never_choosing: i64,
    pub best_stakes: i64,
    /// `None` if the run is too short to retire in.
    pub retiring: Option<Retiring>,
}

/// A daily player who retires once, beside one who does not. Both play on for half as long again as the run.
#[derive(Serialize)]
pub struct Retiring {
    pub day: usize,
    pub days_to_catch_up: Option<usize>,
}

/// The worst figures among the casual players.
#[derive(Serialize)]
pub struct Casual {
    pub longest_wait_days: usize,
    /// The average after the first week. `None` if the run is no longer than that.
    pub commands_a_day: Option<f64>,
}

#[derive(Serialize)]
pub struct Friends {
    pub days: u32,
    pub juice_alone: i64,
    pub juice_together: i64,
}

/// Median figures for a griefer's victims.
#[derive(Serialize)]
pub struct Griefer {
    pub days: u32,
    pub deaths: i64,
    pub level: i64,
    pub usual_level: i64,
}

/// Starts trials, each on a thread of its own.
struct TrialRunner<'a> {
    config: &'a Config,
    seed: u64,
    progress: ProgressBar,
}

struct Running<T>(JoinSet<anyhow::Result<T>>);

impl TrialRunner<'_> {
    fn start<T: Send + 'static>(
        &self,
        worlds: u64,
        days: u32,
        play: impl AsyncFnOnce(Trial) -> anyhow::Result<T> + Copy + Send + 'static,
    ) -> Running<T> {
        let mut running = JoinSet::new();
        for index in 0..worlds {
            self.progress.inc_length(days.into());
            let progress = self.progress.clone();
            let trial = Trial {
                stage_setup: self
                    .config
                    .stage_setup(self.seed.wrapping_mul(PLAYERS).wrapping_add(index)),
                days,
                tick: Box::new(move || progress.inc(1)),
            };
            running.spawn_blocking(move || {
                Builder::new_current_thread().build()?.block_on(play(trial))
            });
        }
        Running(running)
    }
}

impl<T: 'static> Running<T> {
    async fn finish(self) -> anyhow::Result<Vec<T>> {
        self.0.join_all().await.into_iter().collect()
    }
}

impl Figures {
    pub async fn measure(config: &Config, days: u32, seed: u64) -> anyhow::Result<Self> {
        let style = ProgressStyle::with_template("playing {bar:40} {percent}%")?;
        let lab = TrialRunner {
            config,
            seed,
            progress: ProgressBar::new(0).with_style(style),
        };
        let friends_days = days.min(FRIENDS_DAYS);
        let griefer_days = days.min(GRIEFER_DAYS);
        let living: Vec<_> = Habit::iter()
            .map(|habit| {
                (
                    habit,
                    lab.start(PLAYERS, days, async move |trial: Trial| {
                        trial.life(habit).await
                    }),
                )
            })
            .collect();
        let channels = CHANNEL_SIZES.map(|size| {
            (
                size,
                lab.start(1, days, async move |trial: Trial| trial.bosses(size).await),
            )
        });
        let alone = lab.start(1, friends_days, async |trial: Trial| {
            trial.friends(false).await
        });
        let together = lab.start(1, friends_days, async |trial: Trial| {
            trial.friends(true).await
        });
        let hounded = lab.start(PLAYERS, griefer_days, Trial::hounded);
        let companies = COMPANY_SIZES.map(|size| {
            (
                size,
                lab.start(1, days, async move |trial: Trial| trial.company(size).await),
            )
        });
        let climb = |worlds, days, temper, stars| {
            lab.start(worlds, days, async move |trial: Trial| {
                trial.climb(temper, stars).await
            })
        };
        let never_choosing = climb(CHOOSERS, days, Temper::Indifferent, None);
        let best_stakes = climb(CHOOSERS, days, Temper::Greedy, None);
        let [staying, retiring] =
            [None, Some(RETIRING_STARS)].map(|stars| climb(1, days * 3 / 2, Temper::Varied, stars));
        let builds = Build::iter()
            .map(|build| (build, build.merits(&config.settings, seed)))
            .collect();

        let mut lives = BTreeMap::new();
        for (habit, running) in living {
            lives.insert(habit, running.finish().await?);
        }
        let mut bosses = BTreeMap::new();
        for (size, running) in channels {
            let tallies = running.finish().await?.into_iter();
            bosses.extend(tallies.map(|tally| (size, tally)));
        }
        let mut tales = BTreeMap::new();
        for (size, running) in companies {
            tales.extend(
                running
                    .finish()
                    .await?
                    .into_iter()
                    .map(|figures| (size, figures)),
            );
        }
        let casual = lives.get(&Habit::Casual).map_or(&[][..], Vec::as_slice);
        let hounded = hounded.finish().await?;
        let reports = Reports {
            commands: lives
                .iter()
                .map(|(&habit, lives)| {
                    (
                        habit,
                        median_on(days, lives, |evening| evening.commands.into()),
                    )
                })
                .collect(),
            casual: Casual {
                longest_wait_days: casual
                    .iter()
                    .map(|life| longest_wait(life))
                    .max()
                    .unwrap_or_default(),
                commands_a_day: casual
                    .iter()
                    .filter_map(|life| commands_a_day(life))
                    .max_by(f64::total_cmp),
            },
            bosses,
            friends: Friends {
                days: friends_days,
                juice_alone: alone.finish().await?.iter().sum(),
                juice_together: together.finish().await?.iter().sum(),
            },
            griefer: Griefer {
                days: griefer_days,
                deaths: median(hounded.iter().map(|victim| victim.deaths.into())),
                level: median(hounded.iter().map(|victim| victim.level)),
                usual_level: median_on(griefer_days, casual, |evening| evening.level),
            },
            builds,
            tales,
            daily: Daily {
                never_choosing: median_at_end(never_choosing.finish().await?),
                best_stakes: median_at_end(best_stakes.finish().await?),
                retiring: catching_up(
                    &retiring.finish().await?.concat(),
                    &staying.finish().await?.concat(),
                ),
            },
        };
        lab.progress.finish_and_clear();
        let levels = lives
            .iter()
            .map(|(&habit, lives)| (habit, levels(days, lives)))
            .collect();
        Ok(Self { levels, reports })
    }
}

fn levels(days: u32, lives: &[Vec<Evening>]) -> BTreeMap<u32, i64> {
    let milestones = MILESTONES
        .into_iter()
        .filter(|&day| day < days)
        .chain([days]);
    milestones
        .map(|day| (day, median_on(day, lives, |evening| evening.level)))
        .collect()
}

/// The most days from one day with news to the next, or to the end of the run.
fn longest_wait(life: &[Evening]) -> usize {
    let waits = life.split_inclusive(|evening| evening.had_news);
    waits.map(<[Evening]>::len).max().unwrap_or_default()
}

fn catching_up(retiring: &[i64], staying: &[i64]) -> Option<Retiring> {
    let day = 1 + retiring
        .windows(2)
        .position(|pair| pair.last() < pair.first())?;
    let mut afterwards = retiring.iter().zip(staying).skip(day);
    Some(Retiring {
        day,
        days_to_catch_up: afterwards.position(|(own, other)| own >= other),
    })
}

fn median_at_end(climbs: Vec<Vec<i64>>) -> i64 {
    median(climbs.iter().filter_map(|levels| levels.last().copied()))
}

fn commands_a_day(life: &[Evening]) -> Option<f64> {
    let later = life.get(FIRST_WEEK..)?;
    let typed = later.last()?.commands - life.get(FIRST_WEEK - 1)?.commands;
    Some((10.0 * f64::from(typed) / later.len() as f64).round() / 10.0)
}

fn median_on(day: u32, lives: &[Vec<Evening>], figure: impl Fn(&Evening) -> i64) -> i64 {
    median(
        lives
            .iter()
            .filter_map(|life| life.get(day as usize - 1))
            .map(figure),
    )
}

fn median(values: impl Iterator<Item = i64>) -> i64 {
    let mut values: Vec<_> = values.collect();
    values.sort_unstable();
    values.get(values.len() / 2).copied().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Flags;
    use crate::files::Source;

    fn trial(days: u32) -> Trial {
        let source = Source::new("idlequest.toml", "");
        let (config, _) = Config::parse(source, None, Flags::default()).unwrap();
        Trial {
            stage_setup: config.stage_setup(5),
            days,
            tick: Box::new(|| ()),
        }
    }

    #[tokio::test]
    #[ignore = "slow"]
    async fn friends_earn_a_tenth_to_two_fifths_more_together() {
        let alone = trial(FRIENDS_DAYS).friends(false).await.unwrap();
        let together = trial(FRIENDS_DAYS).friends(true).await.unwrap();
        let percent = 100 * together / alone;
        assert!((110..=140).contains(&percent), "{together} against {alone}");
    }

    #[tokio::test]
    #[ignore = "slow"]
    async fn a_casual_player_meets_something_new_every_fortnight_for_a_year() {
        let life = trial(365).life(Habit::Casual).await.unwrap();
        let wait = longest_wait(&life);
        assert!(wait <= 14, "{wait} days");
        assert!(commands_a_day(&life).is_some_and(|commands| commands <= 20.0));
    }
}
