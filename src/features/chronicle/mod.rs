//! Records what happens to each character, and shows it on the site. Each feature supplies the text of its own entries.

mod feed;
mod page;

use async_trait::async_trait;
use serde::{Deserialize, Serialize};

use crate::engine::{Feature, Handled, RenderedEntry, Scene, Tense};
use crate::game::{Event, Juice, Level, PersonId, Points, Stat, Time};
use crate::settings::Setup;
use crate::store::Entry;
use crate::text::{Arg, Msg, msg};
use crate::web::Pages;

pub use page::timeline;

/// An entry of the chronicle. Stored as JSON: do not rename fields or variants.
#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Happening {
    Trained {
        stat: Stat,
        value: Points,
        level: Level,
    },
    Kill {
        victim: PersonId,
        juice: Juice,
    },
}

pub struct Chronicle;

#[async_trait(?Send)]
impl Feature for Chronicle {
    fn configure(&self, setup: &mut Setup<'_>) {
        setup.add_to_menu("/chronicle", msg!(site.chronicle));
    }

    async fn on_event(&self, scene: &mut Scene<'_>, at: Time, event: &Event) -> Handled {
        match *event {
            Event::Trained {
                hero,
                stat,
                value,
                level,
                is_automatic,
            } => {
                scene.store.note_level(hero, level, at).await?;
                let trained = Happening::Trained { stat, value, level };
                if is_automatic {
                    record_untold(scene, hero, at, &trained).await
                } else {
                    record(scene, hero, at, &trained).await
                }
            }
            Event::GivenLevel { hero, level } => {
                Ok(scene.store.note_level(hero, level, at).await?)
            }
            Event::Slew {
                killer: hero,
                victim,
                pay,
            }
            | Event::Helped { hero, victim, pay } => {
                record(scene, hero, at, &Happening::Kill { victim, juice: pay }).await
            }
            _ => Ok(()),
        }
    }

    fn render_entry(&self, entry: &Entry, hero: Arg, tense: Tense) -> Option<RenderedEntry> {
        let (text, colour) = match (entry.read()?, tense) {
            (Happening::Trained { stat, value, level }, Tense::Present) => {
                (msg!(train.done, hero, stat, value, level), "trained")
            }
            (Happening::Trained { stat, value, level }, Tense::Past) => {
                (msg!(chronicle.trained, hero, stat, value, level), "trained")
            }
            (Happening::Kill { juice, .. }, _) => (kill(hero, entry.other.as_ref(), juice), "kill"),
        };
        Some(RenderedEntry { text, colour })
    }

    fn pages(&self) -> Option<&'static dyn Pages> {
        Some(&page::ChroniclePages)
    }
}

/// Records an event that has been announced. It is marked as missed if the hero is absent.
pub async fn record(
    scene: &mut Scene<'_>,
    id: PersonId,
    at: Time,
    happening: &impl Serialize,
) -> Handled {
    let is_missed = !scene.roster.is_present(id);
    Ok(scene.store.add_entry(id, at, happening, is_missed).await?)
}

/// Records an event that was not announced, and marks it as missed so that `journal` shows it.
pub async fn record_untold(
    scene: &mut Scene<'_>,
    id: PersonId,
    at: Time,
    happening: &impl Serialize,
) -> Handled {
    Ok(scene.store.add_entry(id, at, happening, true).await?)
}

fn kill(hero: Arg, victim: Option<&String>, pay: Juice) -> Msg {
    let foe = victim.map_or_else(
        || msg!(journal.stranger).into(),
        |name| Arg::Name(name.clone()),
    );
    match pay {
        Juice::ZERO => msg!(journal.unpaid_kill, hero, foe),
        amount => msg!(journal.kill, hero, foe, amount),
    }
}
