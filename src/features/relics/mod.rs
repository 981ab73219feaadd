//! The relic gacha.

mod allowances;
mod gacha;
mod lists;
mod page;
mod rules;
mod settings;
mod store;
mod text;

pub use rules::{Relic, named};
pub use settings::TOPIC;
pub use store::Holding;

pub use lists::RELICS_A_PAGE;

use async_trait::async_trait;

use self::settings::RELICS;
use crate::engine::{
    Command, Feature, Handled, ReadContext, RenderedEntry, Scene, Scope, Tense, Tip, Topic, Who,
    command,
};
use crate::game::{Character, PersonId};
use crate::settings::{ContentFile, Settings, Setup};
use crate::store::{Entry, OriginChange, Reader, Result, Store};
use crate::text::{Arg, Msg, msg};
use crate::web::Pages;

const COMMANDS: &[Command] = &[
    command! {
        name: "roll", topic: TOPIC, help: help.roll, writes: gacha::roll,
        usage: "[N]", scope: Scope::Channel, is_short: true,
    },
    command! {
        name: "claim", topic: TOPIC, help: help.claim, writes: gacha::claim,
        usage: "[NAME...]", scope: Scope::Channel, is_short: true,
    },
    command! {
        name: "relics", topic: TOPIC, help: help.relics, reads: lists::relics,
        usage: "[NAME...]", who: Who::Anyone,
    },
    command! {
        name: "collectors", topic: TOPIC, help: help.collectors, reads: lists::collectors,
        who: Who::Anyone,
    },
];

pub struct Relics;

#[async_trait(?Send)]
impl Feature for Relics {
    fn section(&self) -> Option<&'static str> {
        Some("relics")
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

    async fn tips(&self, cx: &mut ReadContext<'_>, hero: &Character) -> Handled<Vec<Tip>> {
        Ok(Vec::from_iter(gacha::tip(cx, hero).await?))
    }

    fn render_entry(&self, entry: &Entry, hero: Arg, tense: Tense) -> Option<RenderedEntry> {
        text::render_entry(entry, hero, tense)
    }

    fn rules(&self, settings: &Settings, topic: Topic) -> Vec<Msg> {
        let relics = settings.relics();
        let rule = msg!(
            rules.relics,
            rolls = relics.rolls_per_hour,
            every = relics.claim_every,
            time = relics.claim_time
        );
        Vec::from_iter((topic == TOPIC).then_some(rule))
    }

    fn pages(&self) -> Option<&'static dyn Pages> {
        Some(&page::RelicPages)
    }

    fn person_columns(&self) -> &'static [&'static str] {
        &["relic_copies.person", "relic_allowances.person"]
    }

    async fn erase(&self, scene: &mut Scene<'_>, id: PersonId) -> Handled {
        Ok(scene.store.erase_allowance(id).await?)
    }

    async fn merge(&self, scene: &mut Scene<'_>, from: PersonId, into: PersonId) -> Handled {
        Ok(scene.store.merge_allowances(from, into).await?)
    }

    async fn move_belongings(
        &self,
        store: &mut Store,
        from: PersonId,
        into: PersonId,
    ) -> Result<()> {
        store.move_relics(from, into).await
    }

    async fn recount(&self, store: &mut Reader, hero: &mut Character) -> Result<()> {
        hero.achievements
            .raise(RELICS, store.count_relics(hero.id()).await?);
        Ok(())
    }

    async fn follow_move(&self, store: &mut Store, change: &OriginChange) -> Result<()> {
        store.move_rolls(change).await
    }

    async fn decode_errors(&self, store: &mut Reader) -> Result<Vec<String>> {
        store.damaged_allowances().await
    }
}

#[cfg(test)]
pub mod tests;
