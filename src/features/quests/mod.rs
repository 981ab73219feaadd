//! Quests, alone or in a party, and the places where they go.

mod departure;
mod homecoming;
mod journal;
mod map;
mod order;
mod page;
mod panel;
mod party;
mod places;
mod rules;
mod settings;
mod store;
mod text;
mod tips;

pub use rules::{
    Difficulty, Encounter, PLACES, Place, Quest, StatsAtDeparture, is_owed_a_keepsake,
    likely_purse, of_falling,
};
pub use tips::suggest;

pub use map::place_path;
pub use party::open_parties;
pub use places::keyword;

use async_trait::async_trait;

use self::store::QuestTimer;
use crate::engine::{
    Command, Context, Feature, Handled, QUESTS, ReadContext, RenderedEntry, Scene, Tense, Timer,
    Tip, Topic, command, read_timer,
};
use crate::game::{Action, Character, HOUR};
use crate::identity::Lifecycle;
use crate::settings::{ContentFile, Settings, Setup};
use crate::store::{Deadline, Entry, OriginChange, Reader, Result, Store};
use crate::text::{Arg, Msg, msg};
use crate::web::Pages;

const COMMANDS: &[Command] = &[
    command! {
        name: "quest", topic: QUESTS, help: help.quest, writes: quest,
        is_on_web: true,
        usage: "[HOURS] [PLACE...]", is_short: true,
    },
    command! {
        name: "places", topic: QUESTS, help: help.places, writes: places::places,
        usage: "[HOURS] [PLACE...]", synonyms: &["map", "place"], is_short: true,
    },
    command! {
        name: "journal", topic: QUESTS, help: help.journal, writes: journal::journal,
        is_short: true,
    },
];

pub struct Quests;

#[async_trait(?Send)]
impl Feature for Quests {
    fn section(&self) -> Option<&'static str> {
        Some("places")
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

    fn timer(&self, stored: &Deadline) -> Option<Box<dyn Timer>> {
        read_timer::<QuestTimer>(stored)
    }

    async fn on_lifecycle(&self, scene: &mut Scene<'_>, change: &Lifecycle) -> Handled {
        call_off_if_unfit(scene, change).await
    }

    async fn tips(&self, cx: &mut ReadContext<'_>, hero: &Character) -> Handled<Vec<Tip>> {
        Ok(Vec::from_iter(tips::tip(cx, hero).await?))
    }

    fn render_entry(&self, entry: &Entry, hero: Arg, tense: Tense) -> Option<RenderedEntry> {
        text::render_entry(entry, hero, tense)
    }

    fn explain(&self, settings: &Settings, word: &str) -> Option<Msg> {
        text::about_parties(&settings.rules)
            .filter(|_| matches!(word, "party" | "parties" | "with" | "join"))
    }

    fn rules(&self, settings: &Settings, topic: Topic) -> Vec<Msg> {
        if topic != QUESTS {
            return Vec::new();
        }
        let game = &settings.rules;
        let lengths = msg!(
            rules.quests,
            most = HOUR * game.quest_max_hours as u32,
            usual = HOUR * game.usual_quest_hours() as u32
        );
        [lengths]
            .into_iter()
            .chain(text::about_parties(game))
            .collect()
    }

    /// A quest that is overdue may be damaged. Its player is told so, and not that it is about to end.
    async fn before_command(
        &self,
        cx: &mut Context<'_>,
        _command: &Command,
        is_play: bool,
    ) -> Handled {
        let overdue = cx
            .own_character()
            .ok()
            .filter(|hero| hero.away_until().is_some_and(|end| end <= cx.now));
        if let Some(id) = overdue.filter(|_| is_play).map(Character::id) {
            cx.store.quest(id).await?;
        }
        Ok(())
    }

    fn pages(&self) -> Option<&'static dyn Pages> {
        Some(&page::QuestPages)
    }

    fn person_columns(&self) -> &'static [&'static str] {
        &["quest_members.person"]
    }

    async fn recount(&self, _store: &mut Reader, hero: &mut Character) -> Result<()> {
        hero.achievements
            .raise(PLACES, hero.achievements.places.len() as i64);
        Ok(())
    }

    async fn start_over(&self, scene: &mut Scene<'_>) -> Handled {
        Ok(scene.store.call_off_quests().await?)
    }

    async fn follow_move(&self, store: &mut Store, change: &OriginChange) -> Result<()> {
        store.move_quests(change).await
    }

    async fn decode_errors(&self, store: &mut Reader) -> Result<Vec<String>> {
        store.damaged_quests().await
    }
}

/// A quest ends unpaid for a character that is deleted, banned, killed or made a monster. Its party goes on.
async fn call_off_if_unfit(scene: &mut Scene<'_>, change: &Lifecycle) -> Handled {
    let (&Lifecycle::Altered(id) | &Lifecycle::Deleted(id) | &Lifecycle::Banned(id)) = change
    else {
        return Ok(());
    };
    let hero = scene.character(id).await?;
    if hero.is_none_or(|hero| {
        hero.is_dead() || hero.person.is_out() || !hero.person.kind.allows(Action::WHEN_FREE)
    }) {
        scene.store.leave_quest(id).await?;
    }
    Ok(())
}

async fn quest(cx: &mut Context<'_>) -> Handled {
    let hero = cx.hero()?;
    let keywords = cx.args_as_keywords();
    if keywords == "with" {
        return party::list(cx, &hero).await;
    }
    hero.ensure_may(Action::WHEN_FREE, cx.now)?;
    if keywords.split(' ').any(|word| word == "with") {
        party::join(cx, hero).await
    } else {
        departure::set_out(cx, hero).await
    }
}

#[cfg(test)]
pub mod tests;
