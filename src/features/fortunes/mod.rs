//! Every so often, something befalls one of those who have played lately.

use std::time::Duration;

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::chat::Tone;
use crate::engine::{Handled, News, Scene};
use crate::game::{Character, Fortune, Timer, Venue};
use crate::identity::Lifecycle;
use crate::store::{Fault, skip_damaged};
use crate::text::{Msg, msg};

const LATELY: Duration = Duration::from_secs(3 * 86_400);
const MOST_CANDIDATES: i64 = 500;

/// A restart does not put the next one off.
pub async fn on_lifecycle(scene: &mut Scene<'_>, change: &Lifecycle) -> Handled {
    if !change.brings_settings() {
        return Ok(());
    }
    let fortunes = &scene.settings.fortunes;
    let usual = scene.now + fortunes.every;
    let set = scene.store.due(&Timer::Fortune).await?;
    let due = set
        .filter(|&due| due <= usual + fortunes.every)
        .unwrap_or(usual);
    Ok(scene
        .schedule(&Timer::Fortune, fortunes.enabled.then_some(due))
        .await?)
}

pub async fn befall(scene: &mut Scene<'_>) -> Handled {
    let half = scene.settings.fortunes.every / 2;
    let next = scene.now + half + scene.dice.random_range(Duration::ZERO..=half * 2);
    scene.store.set_timer(&Timer::Fortune, Some(next)).await?;
    let candidates = scene
        .store
        .visitors_present(scene.now - LATELY, MOST_CANDIDATES)
        .await?;
    let Some(&id) = candidates.choose(scene.dice) else {
        return Ok(());
    };
    let Some(mut hero) = skip_damaged(scene.character(id).await)?.flatten() else {
        return Ok(());
    };
    let fortune = hero.meet_fortune(scene.rules, scene.now, scene.dice);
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
        told.voiced(&hero),
        Tone::Plain,
        News::Notable,
    );
    Ok(())
}

async fn tell(scene: &mut Scene<'_>, hero: &Character, fortune: Fortune) -> Handled<Msg> {
    let file = &scene.settings.content.fortunes;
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
