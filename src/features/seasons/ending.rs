//! The end of a season: a backup, the standings into the hall of fame, and everyone back to the start.

use std::time::Duration;

use async_trait::async_trait;
use serde::{Deserialize, Serialize};

use super::store::Season;
use crate::chat::{Priority, Tone};
use crate::engine::{Context, Effect, Handled, Scene, Stop, Timer, audit};
use crate::game::DAY;
use crate::identity::Lifecycle;
use crate::text::{Arg, msg};

/// How long to wait for the backup before trying again to end the season.
const RETRY: Duration = Duration::from_secs(600);

const NAMED: i64 = 3;

/// A timer's JSON is its key in the database, so keep the serialized names.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SeasonTimer {
    /// Starts the backup that must be made before a season ends.
    #[serde(rename = "season_end")]
    End,
}

#[async_trait(?Send)]
impl Timer for SeasonTimer {
    async fn fire(&self, scene: &mut Scene<'_>) -> Handled {
        time_is_up(scene).await
    }
}

pub async fn order_end(cx: &mut Context<'_>) -> Handled {
    let season = cx.store.season().await?;
    let number = season.number;
    match cx.args_as_keywords().as_str() {
        "end" => return Err(msg!(season.confirm, number).into()),
        "end yes" if season.is_ending => return Err(msg!(season.ending, number).into()),
        "end yes" => {}
        _ => return Err(Stop::Usage),
    }
    cx.store
        .save_season(Season {
            is_ending: true,
            ..season
        })
        .await?;
    cx.store.set_timer(&SeasonTimer::End, Some(cx.now)).await?;
    audit("season")
        .detail(format!("{number} end"))
        .log(cx)
        .await?;
    cx.answer(msg!(season.ending, number));
    Ok(())
}

async fn time_is_up(scene: &mut Scene<'_>) -> Handled {
    let season = scene.store.season().await?;
    scene
        .store
        .save_season(Season {
            is_ending: true,
            ..season
        })
        .await?;
    scene
        .store
        .set_timer(&SeasonTimer::End, Some(scene.now + RETRY))
        .await?;
    scene.after_commit(Effect::BackUp(backup_name(season)));
    Ok(())
}

fn backup_name(season: Season) -> String {
    format!("season-{}", season.number)
}

pub async fn on_lifecycle(scene: &mut Scene<'_>, change: &Lifecycle) -> Handled {
    match change {
        Lifecycle::BackedUp { name, is_made } => {
            let season = scene.store.season().await?;
            if !season.is_ending || *name != backup_name(season) {
                Ok(())
            } else if *is_made {
                end(scene, season).await
            } else {
                tracing::error!(
                    "season {} goes on, as it cannot end without a backup",
                    season.number
                );
                schedule(
                    scene,
                    Season {
                        is_ending: false,
                        ..season
                    },
                )
                .await
            }
        }
        _ if change.brings_settings() => {
            let season = scene.store.season().await?;
            if season.is_ending {
                // A restart may have interrupted the backup, so start it again.
                scene
                    .store
                    .set_timer(&SeasonTimer::End, Some(scene.now))
                    .await?;
                return Ok(());
            }
            schedule(scene, season).await
        }
        _ => Ok(()),
    }
}

/// Sets the timer for the season's end. Its length counts from when a length was first configured.
/// If the length is cut to less than has passed, players still get up to a day's notice.
async fn schedule(scene: &mut Scene<'_>, mut season: Season) -> Handled {
    let length = scene.settings.seasons().length;
    season.timed_from = (!length.is_zero()).then(|| season.timed_from.unwrap_or(scene.now));
    if season != scene.store.season().await? {
        scene.store.save_season(season).await?;
    }
    let set = scene.store.due(&SeasonTimer::End).await?;
    let with_notice = scene.now + length.min(DAY);
    let soonest = set.map_or(with_notice, |set| set.min(with_notice));
    let due = season.timed_from.map(|from| (from + length).max(soonest));
    if due != set {
        scene.store.set_timer(&SeasonTimer::End, due).await?;
    }
    Ok(())
}

async fn end(scene: &mut Scene<'_>, season: Season) -> Handled {
    let best = scene.store.ranking(0, NAMED).await?;
    scene
        .store
        .add_standings_to_fame(season.number, scene.now)
        .await?;
    scene.start_everyone_over().await?;
    scene.store.set_timer(&SeasonTimer::End, None).await?;
    let next = Season {
        number: season.number + 1,
        timed_from: None,
        is_ending: false,
    };
    schedule(scene, next).await?;

    let places = best
        .iter()
        .zip(1_i64..)
        .map(|(hero, rank)| msg!(sheet.top_entry, rank, name = &hero.name, level = hero.level));
    let mut told = vec![msg!(season.over, number = season.number)];
    told.extend((!best.is_empty()).then(|| msg!(season.best, list = Arg::list(places))));
    told.push(msg!(season.begins, number = next.number));
    // Everyone has lost their level, so even a quiet room is told why.
    for room in scene.roster.rooms().to_vec() {
        scene
            .tell(&room, Arg::sentences(told.clone()), Priority::Announcement)
            .tone = Tone::Good;
    }
    Ok(())
}
