//! The boss's arrival, each week or by an admin's command.

use async_trait::async_trait;

use super::ending;
use super::rules::{Boss, Fate};
use super::store::BossTimer;
use crate::chat::Tone;
use crate::engine::{Context, Handled, Scene, Stop, Timer, audit};
use crate::game::WEEK;
use crate::identity::Lifecycle;
use crate::store::Fault;
use crate::text::msg;

pub async fn on_lifecycle(scene: &mut Scene<'_>, change: &Lifecycle) -> Handled {
    if change.brings_settings() {
        let bosses = scene.settings.boss();
        let set = scene.store.due(&BossTimer::Arrival).await?;
        let next = bosses
            .enabled
            .then(|| bosses.starts.next(set, scene.now, scene.rules.timezone));
        scene.schedule(&BossTimer::Arrival, next).await?;
        if !bosses.enabled
            && let Some(boss) = scene.store.current_boss().await?
        {
            ending::end(scene, boss, Fate::Dismissed).await?;
        }
    }
    Ok(())
}

/// Summons the week's boss, even late, unless it would have left by now or nobody has played in the past week.
pub async fn week_begins(scene: &mut Scene<'_>) -> Handled {
    let bosses = scene.settings.boss();
    let is_missed =
        scene.now >= bosses.starts.latest(scene.now, scene.rules.timezone) + bosses.lasts;
    let next = bosses.starts.after(scene.now, scene.rules.timezone);
    scene
        .store
        .set_timer(&BossTimer::Arrival, Some(next))
        .await?;

    let players = scene
        .store
        .count_visitors(scene.now - WEEK, scene.rules.link_addresses)
        .await?;
    if is_missed || players == 0 || scene.store.current_boss().await?.is_some() {
        return Ok(());
    }
    summon(scene, players).await.map(drop)
}

async fn summon(scene: &mut Scene<'_>, players: i64) -> Handled<Boss> {
    let bosses = scene.settings.boss();
    let id = scene.store.next_boss_id().await?;
    let mut legends = scene.settings.legends().iter().cycle();
    let legend = legends
        .nth(id.0 as usize - 1)
        .ok_or(Fault::Missing)?
        .clone();
    let previous = scene.store.last_boss().await?.map(|past| past.boss);
    let boss = Boss::new(id, legend, previous.as_ref(), players, bosses, scene.now);
    scene.store.save_boss(&boss).await?;
    let told = msg!(
        boss.arrives,
        text = &boss.legend.arrives,
        health = boss.max_health,
        time = bosses.lasts
    );
    scene.tell_every_room(told, Tone::Plain);
    Ok(boss)
}

pub async fn overrule(cx: &mut Context<'_>) -> Handled {
    let order = cx.next_keyword().ok_or(Stop::Usage)?;
    let about = cx.store.current_boss().await?;
    let scene = &mut cx.scene();
    let told = match (order.as_str(), about) {
        ("start", None) => {
            let players = scene
                .store
                .count_visitors(scene.now - WEEK, scene.rules.link_addresses)
                .await?;
            msg!(
                admin.boss_started,
                name = summon(scene, players).await?.legend.name
            )
        }
        ("start", Some(boss)) => return Err(msg!(admin.boss_about, name = boss.legend.name).into()),
        ("stop", Some(boss)) => {
            let told = msg!(admin.boss_stopped, name = &boss.legend.name);
            ending::end(scene, boss, Fate::Dismissed).await?;
            told
        }
        ("stop", None) => return Err(msg!(admin.no_boss).into()),
        _ => return Err(Stop::Usage),
    };
    audit("boss").detail(&order).log(cx).await?;
    if !cx.hears_common_news() {
        cx.answer(told);
    }
    Ok(())
}

#[async_trait(?Send)]
impl Timer for BossTimer {
    async fn fire(&self, scene: &mut Scene<'_>) -> Handled {
        match *self {
            Self::Arrival => week_begins(scene).await,
            Self::End => ending::time_is_up(scene).await,
            Self::Pay(id) => ending::pay(scene, id).await,
        }
    }
}
