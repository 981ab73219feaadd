//! `deeds`, and keeping count of what they ask for.

mod list;
mod page;
mod rules;
mod settings;
mod tally;

pub use rules::revoke;

use async_trait::async_trait;

use self::tally::Happening;
use crate::engine::{
    Command, Feature, Handled, QUESTS, ReadContext, RenderedEntry, Scene, Tense, Tip, Urgency, Who,
    command,
};
use crate::game::{Character, Event, Time};
use crate::settings::{ContentFile, Setup};
use crate::store::Entry;
use crate::text::{Arg, msg};
use crate::web::Pages;

const COMMANDS: &[Command] = &[command! {
    name: "deeds", topic: QUESTS, help: help.deeds, writes: list::deeds,
    usage: "[NICK]", who: Who::Anyone, is_short: true, synonyms: &["achievements", "titles"],
    when: Some(|settings| !settings.deeds().is_empty()),
}];

pub struct Deeds;

#[async_trait(?Send)]
impl Feature for Deeds {
    fn section(&self) -> Option<&'static str> {
        Some("deeds")
    }

    fn content_file(&self) -> Option<&'static ContentFile> {
        Some(&settings::FILE)
    }

    fn configure(&self, setup: &mut Setup<'_>) {
        settings::configure(setup);
    }

    fn commands(&self) -> &'static [Command] {
        COMMANDS
    }

    async fn on_event(&self, scene: &mut Scene<'_>, at: Time, event: &Event) -> Handled {
        tally::on_event(scene, at, event).await
    }

    async fn tips(&self, cx: &mut ReadContext<'_>, hero: &Character) -> Handled<Vec<Tip>> {
        let is_due = hero.has_settled_in()
            && !hero.achievements.seen.contains("deeds")
            && !cx.settings.deeds().is_empty();
        Ok(Vec::from_iter(
            is_due.then(|| Urgency::Discovery.tip(msg!(advice.deeds))),
        ))
    }

    fn render_entry(&self, entry: &Entry, hero: Arg, _tense: Tense) -> Option<RenderedEntry> {
        let Happening::Deed { title } = entry.read()?;
        Some(RenderedEntry {
            text: msg!(journal.deed, hero, title),
            colour: "relic",
        })
    }

    fn pages(&self) -> Option<&'static dyn Pages> {
        Some(&page::DeedPages)
    }
}

#[cfg(test)]
pub mod tests;
