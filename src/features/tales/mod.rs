//! Tales: the choices that a quest can end in, what they leave for the next player, and the sagas that they add up to.

mod checks;
mod choosing;
mod meeting;
mod page;
mod panel;
mod reports;
mod rules;
mod settings;
mod store;
mod text;

use async_trait::async_trait;

use crate::engine::{
    Args, Command, Context, Feature, Handled, QUESTS, RenderedEntry, Root, Scene, Tense, Topic,
    Typed, command, split,
};
use crate::game::{Character, Event, PersonId, Time, WEEK};
use crate::settings::{ContentFile, Settings, Setup};
use crate::store::{Entry, Reader, Result, Store};
use crate::text::{Arg, Msg, msg};
use crate::web::Pages;

pub use rules::{CHOICES, PASSED_CHOICES};

const CHOOSE: Command = command! {
    name: "choose", topic: QUESTS, help: help.choose, writes: choosing::choose,
    is_on_web: true,
    usage: "[OPTION...]", synonyms: &["tale", "tales", "decide"], is_short: true,
    when: Some(|settings| settings.tales().enabled),
};

pub struct Tales;

#[async_trait(?Send)]
impl Feature for Tales {
    fn section(&self) -> Option<&'static str> {
        Some("tales")
    }

    fn content_file(&self) -> Option<&'static ContentFile> {
        Some(&settings::FILE)
    }

    fn samples(&self) -> Vec<(String, &'static str)> {
        settings::samples()
    }

    fn configure(&self, setup: &mut Setup<'_>) {
        settings::configure(setup);
    }

    fn commands(&self) -> &'static [Command] {
        &[CHOOSE]
    }

    /// `!q 2` is short for `!q choose 2`, unless a command has that number as its name.
    async fn intercept<'a>(
        &self,
        cx: &mut Context<'a>,
        typed: &'a Typed,
    ) -> Handled<Option<&'static Command>> {
        let is_choice = typed.root == Root::Game
            && cx.settings.tales().enabled
            && rules::number_in(&typed.words).is_some()
            && (typed.addressed.is_none() || !typed.words.contains(' '))
            && cx
                .settings
                .commands()
                .find(Root::Game, split(&typed.words).0)
                .is_none();
        if is_choice {
            *cx.args() = Args(&typed.words);
        }
        Ok(is_choice.then_some(&CHOOSE))
    }

    async fn headlines(&self, cx: &mut Context<'_>, hero: &Character) -> Handled<Vec<Msg>> {
        let mut lines = Vec::from_iter(reports::take(&mut cx.scene(), hero).await?);
        lines.extend(choosing::waiting_prompt(cx, hero).await?);
        Ok(lines)
    }

    async fn on_event(&self, scene: &mut Scene<'_>, at: Time, event: &Event) -> Handled {
        match event {
            Event::CameHome(arrival) if scene.settings.tales().enabled => {
                meeting::come_home(scene, at, arrival).await
            }
            &Event::Visited { hero } => reports::tell_visitor(scene, hero).await,
            _ => Ok(()),
        }
    }

    async fn recap(&self, scene: &mut Scene<'_>) -> Handled<Option<Msg>> {
        let since = scene.now - WEEK;
        self.news_since(scene, since).await
    }

    async fn news_since(&self, scene: &mut Scene<'_>, since: Time) -> Handled<Option<Msg>> {
        let mut landmarks = scene.store.landmarks(None).await?;
        landmarks.retain(|landmark| landmark.at > since);
        Ok(text::new_landmarks(&landmarks, scene.settings))
    }

    fn render_entry(&self, entry: &Entry, hero: Arg, _tense: Tense) -> Option<RenderedEntry> {
        text::render_entry(entry, hero)
    }

    fn explain(&self, settings: &Settings, word: &str) -> Option<Msg> {
        let is_asked = matches!(word, "saga" | "sagas" | "landmark" | "landmarks");
        (is_asked && settings.tales().enabled).then(|| msg!(help.about_tales))
    }

    fn rules(&self, settings: &Settings, topic: Topic) -> Vec<Msg> {
        Vec::from_iter(self.explain(settings, "sagas").filter(|_| topic == QUESTS))
    }

    fn pages(&self) -> Option<&'static dyn Pages> {
        Some(&page::TalePages)
    }

    /// Erasing needs nothing here: what is left refers to the person by id, and so names "a bystander".
    fn person_columns(&self) -> &'static [&'static str] {
        &[
            "road.friend",
            "saga_steps.person",
            "saga_steps.friend",
            "waiting_tales.person",
            "tales_seen.person",
            "tale_memories.person",
        ]
    }

    async fn merge(&self, scene: &mut Scene<'_>, from: PersonId, into: PersonId) -> Handled {
        scene.store.merge_road(from, into).await?;
        Ok(scene.store.merge_saga_steps(from, into).await?)
    }

    async fn move_belongings(
        &self,
        store: &mut Store,
        from: PersonId,
        into: PersonId,
    ) -> Result<()> {
        store.move_tales(from, into).await
    }

    async fn start_over(&self, scene: &mut Scene<'_>) -> Handled {
        Ok(scene.store.drop_packs_and_waiting_tales(scene.now).await?)
    }

    async fn decode_errors(&self, store: &mut Reader) -> Result<Vec<String>> {
        store.damaged_questions().await
    }
}

#[cfg(test)]
pub mod tests;
