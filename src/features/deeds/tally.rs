//! Counts what each player does, and awards the deeds that this completes.

use serde::{Deserialize, Serialize};

use super::rules::{Deed, award};
use crate::chat::Tone;
use crate::engine::{Destination, Handled, Scene};
use crate::game::{Character, Event, Measure, PersonId, Telling, Time};
use crate::store::skip_damaged;
use crate::text::{Arg, msg};

/// If more deeds than this are awarded at once, the player is told only how many.
const MOST_NAMED: usize = 3;

/// An entry of the chronicle. Stored as JSON: do not rename fields or variants.
#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Happening {
    Deed { title: String },
}

pub async fn on_event(scene: &mut Scene<'_>, at: Time, event: &Event) -> Handled {
    use Telling::{Aside, Inline, Later};
    match *event {
        Event::Counted {
            hero,
            ref counts,
            telling,
        } => note(scene, at, hero, counts, telling).await,
        Event::Slew { killer, victim, .. } => {
            note(scene, at, victim, &[(Measure::DEATHS, 1)], Later).await?;
            note_kill(scene, at, killer, victim, Inline).await
        }
        Event::Helped { hero, victim, .. } => note_kill(scene, at, hero, victim, Aside).await,
        Event::Trained {
            hero,
            is_automatic: false,
            ..
        } => note(scene, at, hero, &[(Measure::LEVEL, 0)], Inline).await,
        Event::Trained { hero, .. } => note(scene, at, hero, &[], Later).await,
        Event::Visited { hero } => note(scene, at, hero, &[], Aside).await,
        Event::Reworded { hero } => note(scene, at, hero, &[(Measure::WORDS, 0)], Inline).await,
        _ => Ok(()),
    }
}

async fn note_kill(
    scene: &mut Scene<'_>,
    at: Time,
    id: PersonId,
    victim: PersonId,
    telling: Telling,
) -> Handled {
    let victim = scene.character(victim).await?;
    let Some(monster) = victim.filter(|victim| victim.person.is_monster()) else {
        return Ok(());
    };
    let counts = [
        (Measure::MONSTERS, 1),
        (Measure::STRONGEST_MONSTER, monster.level.get()),
    ];
    note(scene, at, id, &counts, telling).await
}

async fn note(
    scene: &mut Scene<'_>,
    at: Time,
    id: PersonId,
    counts: &[(Measure, i64)],
    telling: Telling,
) -> Handled {
    let saved = skip_damaged(scene.store.character(id).await)?.flatten();
    let Some(saved) = saved.filter(|hero| hero.person.kind.earns()) else {
        return Ok(());
    };
    let before = saved.achievements.clone();
    let mut hero = scene.fill_in(saved);
    for &(measure, amount) in counts {
        hero.achievements.note(measure, amount);
    }
    let is_heard = match telling {
        Telling::Inline => scene.has_spoken(),
        Telling::Aside => Destination::player(scene.roster, id).is_some(),
        Telling::Later => false,
    };
    if hero.person.is_listed() {
        record_awards(scene, at, &mut hero).await?;
    }
    if is_heard && !hero.achievements.untold.is_empty() {
        let inline = if telling == Telling::Inline {
            counts
        } else {
            &[]
        };
        tell_awards(scene, &mut hero, inline);
    }
    if hero.achievements != before {
        scene.save(&hero).await?;
    }
    Ok(())
}

/// Awards the deeds that are done, and dates them now, even if the player is told only later.
async fn record_awards(scene: &mut Scene<'_>, at: Time, hero: &mut Character) -> Handled {
    let mut deeds = award(hero, scene.settings.deeds());
    deeds.retain(|deed| !deed.quiet);
    hero.achievements
        .untold
        .extend(deeds.iter().map(|deed| deed.id.clone()));
    // So many at once are being credited for the past, and are no news.
    if deeds.len() <= MOST_NAMED {
        for deed in deeds {
            scene
                .store
                .add_entry(
                    hero.id(),
                    at,
                    &Happening::Deed {
                        title: deed.title.clone(),
                    },
                    false,
                )
                .await?;
        }
    }
    Ok(())
}

/// Announces the untold deeds. Those about an `inline` measure are added to the event's line, and the rest go by notice.
fn tell_awards(scene: &mut Scene<'_>, hero: &mut Character, inline: &[(Measure, i64)]) {
    let untold = std::mem::take(&mut hero.achievements.untold);
    let deeds: Vec<_> = scene
        .settings
        .deeds()
        .iter()
        .filter(|deed| untold.contains(&deed.id) && deed.is_done_by(hero))
        .collect();
    if deeds.len() > MOST_NAMED {
        return scene.tell_aside(
            hero.id(),
            msg!(deeds.credited, count = deeds.len()),
            Tone::Good,
        );
    }
    let belongs = |deed: &&Deed| inline.iter().any(|&(measure, _)| deed.is_about(measure));
    let (inline, aside): (Vec<_>, Vec<_>) = deeds.into_iter().partition(belongs);
    if !inline.is_empty() {
        let titles = Arg::list(
            inline
                .iter()
                .map(|deed| msg!(deeds.title, title = &deed.title)),
        );
        scene.add_to_first_reply(msg!(deeds.earned, nick = &hero.person.nick, titles));
    }
    if let Some(last) = aside.last() {
        let lines = aside
            .iter()
            .map(|deed| msg!(deeds.yours, text = &deed.text, title = &deed.title));
        let needs_telling = hero.title.is_none() && !hero.achievements.seen.contains("deeds");
        let wear = needs_telling.then(|| msg!(deeds.wear, title = &last.title));
        scene.tell_aside(hero.id(), Arg::sentences(lines.chain(wear)), Tone::Good);
    }
}
