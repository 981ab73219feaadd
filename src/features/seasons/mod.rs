//! The end of a season: a backup, the standings into the hall of fame, and everyone back to the start.

use std::time::Duration;

use super::admin::audit;
use crate::chat::{Priority, Tone};
use crate::engine::{Command, Context, Effect, Handled, Root, Scene, Stop, Who, command};
use crate::game::{Character, DAY, Person, Timer};
use crate::identity::Lifecycle;
use crate::store::Season;
use crate::text::{Arg, msg};

/// The end is tried again after this long, if nothing has come of its backup.
const RETRY: Duration = Duration::from_secs(600);
const NAMED: i64 = 3;

pub const COMMANDS: &[Command] = &[command! {
    name: "season", topic: Admin, help: help.admin_season, writes: order_end,
    root: Root::Admin, who: Who::Admin, usage: "end [yes]",
}];

async fn order_end(cx: &mut Context<'_>) -> Handled {
    let season = cx.store.season().await?;
    let number = season.number;
    match cx.args().rest().to_lowercase().as_str() {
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
    cx.store.set_timer(&Timer::SeasonEnd, Some(cx.now)).await?;
    audit(cx, &format!("season {number} end"), "", "").await?;
    cx.answer(msg!(season.ending, number));
    Ok(())
}

pub async fn time_is_up(scene: &mut Scene<'_>) -> Handled {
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
        .set_timer(&Timer::SeasonEnd, Some(scene.now + RETRY))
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
                // The backup may have died with the last process.
                scene
                    .store
                    .set_timer(&Timer::SeasonEnd, Some(scene.now))
                    .await?;
                return Ok(());
            }
            schedule(scene, season).await
        }
        _ => Ok(()),
    }
}

/// A length counts from when it was first set. One that is cut to less than has passed gives a day's notice.
async fn schedule(scene: &mut Scene<'_>, mut season: Season) -> Handled {
    let length = scene.settings.seasons.length;
    season.timed_from = (!length.is_zero()).then(|| season.timed_from.unwrap_or(scene.now));
    if season != scene.store.season().await? {
        scene.store.save_season(season).await?;
    }
    let set = scene.store.due(&Timer::SeasonEnd).await?;
    let with_notice = scene.now + length.min(DAY);
    let soonest = set.map_or(with_notice, |set| set.min(with_notice));
    let due = season.timed_from.map(|from| (from + length).max(soonest));
    if due != set {
        scene.store.set_timer(&Timer::SeasonEnd, due).await?;
    }
    Ok(())
}

async fn end(scene: &mut Scene<'_>, season: Season) -> Handled {
    let best = scene.store.ranking(0, NAMED).await?;
    scene
        .store
        .add_standings_to_fame(season.number, scene.now)
        .await?;
    let new = Character::new(Person::default(), scene.rules, scene.now);
    scene.store.start_everyone_over(&new, scene.now).await?;
    let next = Season {
        number: season.number + 1,
        timed_from: None,
        is_ending: false,
    };
    schedule(scene, next).await?;
    scene.notify(Lifecycle::StartedOver);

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
