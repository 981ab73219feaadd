//! The week in a few lines: who rose most, the boldest quest, the rarest find and the boss.

use crate::chat::Tone;
use crate::engine::{Handled, Scene};
use crate::game::boss::Fate;
use crate::game::{Event, Rarity, Timer, WEEK};
use crate::identity::Lifecycle;
use crate::store::{Highlight, HighlightKind, PastBoss};
use crate::text::{Arg, Msg, msg};

/// A quest with less risk than this, in percent, was not bold.
const BOLD: i64 = 5;

pub async fn on_lifecycle(scene: &mut Scene<'_>, change: &Lifecycle) -> Handled {
    if change.brings_settings() {
        let recap = scene.settings.recap;
        let next = recap.enabled.then(|| recap.at.after(scene.now));
        scene.schedule(&Timer::Recap, next).await?;
        if !recap.enabled {
            scene.store.clear_highlights().await?;
        }
    }
    Ok(())
}

pub async fn on_event(scene: &mut Scene<'_>, event: &Event) -> Handled {
    match *event {
        _ if !scene.settings.recap.enabled => {}
        Event::Trained { hero, .. } => {
            let is_listed = scene
                .unsettled(hero)
                .await?
                .is_some_and(|hero| hero.person.is_listed());
            if is_listed {
                scene
                    .store
                    .note_highlight(HighlightKind::Rise, hero, 1, "")
                    .await?;
            }
        }
        Event::Returned { hero, ref quest } if quest.is_survived() => {
            if let Some(place) = quest.place.as_ref().filter(|_| quest.lot.risk >= BOLD) {
                scene
                    .store
                    .note_highlight(HighlightKind::Quest, hero, quest.lot.risk, &place.name)
                    .await?;
            }
            if let Some(find) = quest.find().filter(|find| find.rarity > Rarity::Common) {
                scene
                    .store
                    .note_highlight(HighlightKind::Find, hero, find.rarity.hours(), &find.name)
                    .await?;
            }
        }
        _ => {}
    }
    Ok(())
}

pub async fn tell(scene: &mut Scene<'_>) -> Handled {
    let next = scene.settings.recap.at.after(scene.now);
    scene.store.set_timer(&Timer::Recap, Some(next)).await?;
    if scene
        .store
        .count_visitors(scene.now - WEEK, scene.rules.link_addresses)
        .await?
        > 0
    {
        let mut news = highlights(scene).await?;
        news.extend(boss(scene).await?);
        if !news.is_empty() {
            let week = scene.now.0.unsigned_abs() / WEEK.as_millis() as u64;
            let told = msg!(recap.week, news = Arg::sentences(news)).variant(week as usize);
            scene.proclaim(told, Tone::Plain);
        }
    }
    Ok(scene.store.clear_highlights().await?)
}

async fn highlights(scene: &mut Scene<'_>) -> Handled<Vec<Msg>> {
    let mut told = Vec::new();
    for kind in [
        HighlightKind::Rise,
        HighlightKind::Quest,
        HighlightKind::Find,
    ] {
        let Some(best) = scene.store.highlight(kind).await? else {
            continue;
        };
        scene.store.add_to_recap(&best, scene.now).await?;
        told.push(news(&best, scene.settings.listed(&best.name)));
    }
    Ok(told)
}

pub fn news(best: &Highlight, name: String) -> Msg {
    match best.kind {
        HighlightKind::Rise => msg!(recap.rise, name, count = best.score),
        HighlightKind::Quest => msg!(recap.quest, name, place = &best.subject, risk = best.score),
        HighlightKind::Find => msg!(recap.find, name, keepsake = &best.subject),
    }
}

async fn boss(scene: &mut Scene<'_>) -> Handled<Option<Msg>> {
    let last = scene.store.last_boss().await?;
    let recent = last.filter(|past| scene.now < past.ended + WEEK);
    Ok(recent.map(|past| boss_news(&past, |name| scene.settings.listed(name))))
}

pub fn boss_news(past: &PastBoss, spell: impl Fn(&str) -> String) -> Msg {
    let boss = &past.boss.legend.name;
    match (past.boss.fate, &past.champion) {
        (Some(Fate::Beaten), Some(name)) => msg!(recap.led, name = spell(name), boss),
        (Some(Fate::Beaten), None) => msg!(recap.beaten, boss),
        _ => msg!(recap.escaped, boss),
    }
}
