//! The weekly boss: its arrival, the strikes against it, and its end.

mod arrival;
mod ending;
mod page;
mod rules;
mod settings;
mod store;
mod strike;
mod text;

#[cfg(test)]
pub use rules::BossId;
pub use rules::{Fate, blow};
pub use strike::status;
pub use text::countdown;

use async_trait::async_trait;

use self::store::BossTimer;
use crate::engine::{
    ADMIN, Command, Context, Feature, Handled, QUESTS, ReadContext, RenderedEntry, Root, Scene,
    Tense, Timer, Tip, Topic, Who, command, read_timer,
};
use crate::game::{Character, PersonId, Time, WEEK};
use crate::identity::Lifecycle;
use crate::settings::{ContentFile, Settings, Setup};
use crate::store::{Deadline, Entry, Reader, Result};
use crate::text::{Arg, Msg};
use crate::web::Pages;

const COMMANDS: &[Command] = &[command! {
    name: "boss", topic: ADMIN, help: help.admin_boss, writes: arrival::overrule,
    root: Root::Admin, who: Who::Admin, usage: "start|stop", when: Some(|settings| settings.boss().enabled),
}];

pub struct Bosses;

#[async_trait(?Send)]
impl Feature for Bosses {
    fn section(&self) -> Option<&'static str> {
        Some("boss")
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

    async fn take_over(&self, cx: &mut Context<'_>, verb: &str) -> Handled<bool> {
        strike::take_over(cx, verb).await
    }

    fn timer(&self, stored: &Deadline) -> Option<Box<dyn Timer>> {
        read_timer::<BossTimer>(stored)
    }

    async fn on_lifecycle(&self, scene: &mut Scene<'_>, change: &Lifecycle) -> Handled {
        arrival::on_lifecycle(scene, change).await
    }

    async fn tips(&self, cx: &mut ReadContext<'_>, hero: &Character) -> Handled<Vec<Tip>> {
        Ok(Vec::from_iter(strike::tip(cx, hero).await?))
    }

    async fn recap(&self, scene: &mut Scene<'_>) -> Handled<Option<Msg>> {
        let last = scene.store.last_boss().await?;
        let recent = last.filter(|past| scene.now < past.ended + WEEK);
        Ok(recent.map(|past| text::boss_news(&past, |name| scene.settings.listed(name))))
    }

    async fn news_since(&self, scene: &mut Scene<'_>, since: Time) -> Handled<Option<Msg>> {
        let last = scene
            .store
            .last_boss()
            .await?
            .filter(|past| past.ended > since);
        Ok(last.map(|past| text::boss_news(&past, |name| scene.settings.listed(name))))
    }

    fn render_entry(&self, entry: &Entry, hero: Arg, _tense: Tense) -> Option<RenderedEntry> {
        text::render_entry(entry, hero)
    }

    fn explain(&self, settings: &Settings, word: &str) -> Option<Msg> {
        text::about(settings.boss()).filter(|_| matches!(word, "boss" | "bosses"))
    }

    fn rules(&self, settings: &Settings, topic: Topic) -> Vec<Msg> {
        Vec::from_iter(text::about(settings.boss()).filter(|_| topic == QUESTS))
    }

    fn pages(&self) -> Option<&'static dyn Pages> {
        Some(&page::BossPages)
    }

    fn person_columns(&self) -> &'static [&'static str] {
        &["strikers.person", "bosses.champion"]
    }

    async fn merge(&self, scene: &mut Scene<'_>, from: PersonId, into: PersonId) -> Handled {
        Ok(scene.store.merge_strikers(from, into).await?)
    }

    async fn decode_errors(&self, store: &mut Reader) -> Result<Vec<String>> {
        store.damaged_bosses().await
    }
}

#[cfg(test)]
pub mod tests;
