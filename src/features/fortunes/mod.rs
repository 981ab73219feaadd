//! Fortunes: every so often, a random event happens to a player who has played lately.

mod rules;
mod settings;
mod store;

use std::time::Duration;

use async_trait::async_trait;
use rand::RngExt;
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use self::rules::{Fortune, FortuneLines, meet_fortune};
use crate::chat::Tone;
use crate::engine::{Feature, Handled, News, Scene, Timer, read_timer};
use crate::game::{Character, Venue};
use crate::identity::Lifecycle;
use crate::settings::{ContentFile, Setup};
use crate::store::{Deadline, Fault, skip_damaged};
use crate::text::{Msg, msg};

const LATELY: Duration = Duration::from_secs(3 * 86_400);
/// With fewer players than this, some turns pass without a fortune, so that nobody gets more than their share of it.
const FULL_CHANNEL: usize = 12;
const MOST_CANDIDATES: i64 = 500;

pub struct Fortunes;

#[async_trait(?Send)]
impl Feature for Fortunes {
    fn section(&self) -> Option<&'static str> {
        Some("fortunes")
    }

    fn content_file(&self) -> Option<&'static ContentFile> {
        Some(&settings::FILE)
    }

    fn configure(&self, setup: &mut Setup<'_>) {
        settings::configure(setup);
    }

    fn timer(&self, stored: &Deadline) -> Option<Box<dyn Timer>> {
        read_timer::<FortuneTimer>(stored)
    }

    async fn on_lifecycle(&self, scene: &mut Scene<'_>, change: &Lifecycle) -> Handled {
        // A timer that is already set is kept, so that a restart does not postpone the next fortune.
        if !change.brings_settings() {
            return Ok(());
        }
        let fortunes = scene.settings.fortunes();
        let usual = scene.now + fortunes.every;
        let set = scene.store.due(&FortuneTimer::Next).await?;
        let due = set
            .filter(|&due| due <= usual + fortunes.every)
            .unwrap_or(usual);
        Ok(scene
            .schedule(&FortuneTimer::Next, fortunes.enabled.then_some(due))
            .await?)
    }
}

/// A timer's JSON is its key in the database, so keep the serialized names.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FortuneTimer {
    #[serde(rename = "fortune")]
    Next,
}

#[async_trait(?Send)]
impl Timer for FortuneTimer {
    async fn fire(&self, scene: &mut Scene<'_>) -> Handled {
        tell_fortune(scene).await
    }
}

async fn tell_fortune(scene: &mut Scene<'_>) -> Handled {
    let half = scene.settings.fortunes().every / 2;
    let next = scene.now + half + scene.dice.random_range(Duration::ZERO..=half * 2);
    scene
        .store
        .set_timer(&FortuneTimer::Next, Some(next))
        .await?;
    let candidates = scene
        .store
        .visitors_present(scene.now - LATELY, MOST_CANDIDATES)
        .await?;
    let is_passed_over = scene.dice.random_range(0..FULL_CHANNEL) >= candidates.len();
    let Some(&id) = candidates.choose(scene.dice).filter(|_| !is_passed_over) else {
        return Ok(());
    };
    let Some(mut hero) = skip_damaged(scene.character(id).await)?.flatten() else {
        return Ok(());
    };
    let fortune = meet_fortune(&mut hero, scene.rules, scene.now, scene.dice);
    scene.save(&hero).await?;
    let told = tell(scene, &hero, fortune).await?;
    let rooms = || {
        scene
            .roster
            .rooms()
            .iter()
            .filter(|room| scene.roster.is_in(id, room))
    };
    let room = rooms()
        .find(|room| scene.welcomes(room, News::Notable))
        .or(rooms().next());
    let venue = Venue(room.map(|room| room.name()));
    scene.announce(
        &hero,
        &venue,
        told.with_own_words(&hero),
        Tone::Plain,
        News::Notable,
    );
    Ok(())
}

async fn tell(scene: &mut Scene<'_>, hero: &Character, fortune: Fortune) -> Handled<Msg> {
    let file = scene.settings.part::<FortuneLines>();
    let (kind, lines) = match fortune {
        Fortune::Windfall(_) => ("windfall", &file.windfalls),
        Fortune::Haste(_) => ("haste", &file.hastes),
        Fortune::Mishap(_) => ("mishap", &file.mishaps),
    };
    let told = scene.store.count_fortune(kind).await?;
    let line = lines.get(told % lines.len().max(1)).ok_or(Fault::Missing)?;
    let text = line.about(&hero.person.nick);
    let in_minutes = |span: Duration| Duration::from_secs(span.as_secs() / 60 * 60);
    Ok(match fortune {
        Fortune::Windfall(amount) => msg!(fortune.windfall, text, amount),
        Fortune::Haste(time) => msg!(fortune.haste, text, time = in_minutes(time)),
        Fortune::Mishap(time) => msg!(fortune.mishap, text, time = in_minutes(time)),
    })
}

#[cfg(test)]
pub mod tests;
