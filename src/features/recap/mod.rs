//! The week in a few lines: who rose most, the boldest quest, the rarest find, and what other features add.

mod page;
mod settings;
mod store;
mod text;

pub use store::HighlightKind;

use async_trait::async_trait;
use serde::{Deserialize, Serialize};

use self::settings::RecapSettings;
use self::text::news;
use crate::chat::Tone;
use crate::engine::{Feature, Handled, Scene, Timer, read_timer};
use crate::game::{Event, PersonId, Time, WEEK};
use crate::identity::Lifecycle;
use crate::settings::Setup;
use crate::store::{Deadline, Result, Store};
use crate::text::{Arg, Msg, msg};
use crate::web::Pages;

pub struct Recap;

#[async_trait(?Send)]
impl Feature for Recap {
    fn section(&self) -> Option<&'static str> {
        Some("recap")
    }

    fn configure(&self, setup: &mut Setup<'_>) {
        let recap: RecapSettings = setup.section("recap");
        setup.settings.parts.insert(recap);
    }

    fn timer(&self, stored: &Deadline) -> Option<Box<dyn Timer>> {
        read_timer::<RecapTimer>(stored)
    }

    async fn on_event(&self, scene: &mut Scene<'_>, _at: Time, event: &Event) -> Handled {
        if let &Event::Trained { hero, .. } = event
            && scene
                .load_as_saved(hero)
                .await?
                .is_some_and(|hero| hero.person.is_listed())
        {
            highlight(scene, HighlightKind::Rise, hero, 1, "").await?;
        }
        Ok(())
    }

    async fn on_lifecycle(&self, scene: &mut Scene<'_>, change: &Lifecycle) -> Handled {
        if change.brings_settings() {
            let recap = scene.settings.recap();
            let set = scene.store.due(&RecapTimer::Weekly).await?;
            let next = recap
                .enabled
                .then(|| recap.at.next(set, scene.now, scene.rules.timezone));
            scene.schedule(&RecapTimer::Weekly, next).await?;
            if !recap.enabled {
                scene.store.clear_highlights().await?;
            }
        }
        Ok(())
    }

    fn pages(&self) -> Option<&'static dyn Pages> {
        Some(&page::RecapPages)
    }

    fn person_columns(&self) -> &'static [&'static str] {
        &["highlights.person", "recaps.person"]
    }

    async fn erase(&self, scene: &mut Scene<'_>, id: PersonId) -> Handled {
        Ok(scene.store.erase_highlights(id).await?)
    }

    async fn merge(&self, scene: &mut Scene<'_>, from: PersonId, into: PersonId) -> Handled {
        Ok(scene.store.merge_highlights(from, into).await?)
    }

    async fn move_belongings(
        &self,
        store: &mut Store,
        from: PersonId,
        into: PersonId,
    ) -> Result<()> {
        store.move_recaps(from, into).await
    }
}

/// A timer's JSON is its key in the database, so keep the serialized names.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RecapTimer {
    #[serde(rename = "recap")]
    Weekly,
}

#[async_trait(?Send)]
impl Timer for RecapTimer {
    async fn fire(&self, scene: &mut Scene<'_>) -> Handled {
        tell(scene).await
    }
}

async fn tell(scene: &mut Scene<'_>) -> Handled {
    let next = scene
        .settings
        .recap()
        .at
        .after(scene.now, scene.rules.timezone);
    scene
        .store
        .set_timer(&RecapTimer::Weekly, Some(next))
        .await?;
    if scene
        .store
        .count_visitors(scene.now - WEEK, scene.rules.link_addresses)
        .await?
        > 0
    {
        let mut news = highlights(scene).await?;
        for feature in scene.settings.features() {
            news.extend(feature.recap(scene).await?);
        }
        if !news.is_empty() {
            let week = scene.now.0.unsigned_abs() / WEEK.as_millis() as u64;
            let told = msg!(recap.week, news = Arg::sentences(news)).variant(week as usize);
            scene.tell_every_room(told, Tone::Plain);
        }
    }
    Ok(scene.store.clear_highlights().await?)
}

async fn highlights(scene: &mut Scene<'_>) -> Handled<Vec<Msg>> {
    let mut told = Vec::new();
    let mut named = Vec::new();
    // Nobody is named twice, so the rarer kinds go first.
    for kind in [
        HighlightKind::Find,
        HighlightKind::Quest,
        HighlightKind::Rise,
    ] {
        let Some(best) = scene
            .store
            .highlight(kind)
            .await?
            .filter(|best| !named.contains(&best.person))
        else {
            continue;
        };
        named.push(best.person);
        scene.store.add_to_recap(&best, scene.now).await?;
        told.insert(0, news(&best, scene.settings.listed(&best.name).into()));
    }
    Ok(told)
}

/// Offers something for the next recap, which tells the best of each kind.
pub async fn highlight(
    scene: &mut Scene<'_>,
    kind: HighlightKind,
    id: PersonId,
    score: i64,
    subject: &str,
) -> Handled {
    if scene.settings.recap().enabled {
        scene.store.note_highlight(kind, id, score, subject).await?;
    }
    Ok(())
}
