//! What a character owns and shows off: relics, keepsakes, trophies and titles.

mod equip;
mod list;
mod page;
mod rules;
mod store;

pub use page::{rarity_badge, rarity_name};
pub use rules::{KEEPSAKES, Keepsake, Keepsakes, Rarity};
pub use store::Kept;

use async_trait::async_trait;

use crate::engine::{Command, Feature, Handled, QUESTS, Scene, Topic, Who, command};
use crate::features::relics::TOPIC;
use crate::game::{Character, PersonId, Time};
use crate::settings::{Settings, Setup};
use crate::store::{Reader, Result, Store, skip_damaged};
use crate::text::{Msg, msg};
use crate::web::Pages;

const COMMANDS: &[Command] = &[
    command! {
        name: "collection", topic: TOPIC, help: help.collection, reads: list::collection,
        usage: "[NICK] [PAGE]", who: Who::Anyone, synonyms: &["keepsakes", "inventory"],
        when: Some(|settings| settings.relics().enabled || settings.keepsakes().enabled),
    },
    command! {
        name: "equip", topic: TOPIC, help: help.equip, writes: equip::equip,
        is_on_web: true,
        usage: "[NAME...]", synonyms: &["wield", "wear"],
        when: Some(|settings| settings.relics().enabled || settings.keepsakes().enabled || !settings.deeds().is_empty()),
    },
];

pub struct Collection;

#[async_trait(?Send)]
impl Feature for Collection {
    fn configure(&self, setup: &mut Setup<'_>) {
        let is_on = setup
            .settings
            .parts
            .get_or_insert_default::<Keepsakes>()
            .enabled;
        setup.add_measure(KEEPSAKES, is_on);
        setup.settings.decorators.push(|settings, hero| {
            if let Some(held) = &hero.profile.keepsake {
                hero.wielding = Some(settings.keepsakes().name(&held.id, &held.name).into());
            }
        });
    }

    fn commands(&self) -> &'static [Command] {
        COMMANDS
    }

    fn explain(&self, settings: &Settings, word: &str) -> Option<Msg> {
        (matches!(word, "keepsake" | "keepsakes") && settings.keepsakes().enabled)
            .then(|| msg!(help.about_keepsakes))
    }

    fn rules(&self, settings: &Settings, topic: Topic) -> Vec<Msg> {
        Vec::from_iter(
            self.explain(settings, "keepsakes")
                .filter(|_| topic == QUESTS),
        )
    }

    fn pages(&self) -> Option<&'static dyn Pages> {
        Some(&page::CollectionPages)
    }

    fn person_columns(&self) -> &'static [&'static str] {
        &["keepsakes.person"]
    }

    async fn move_belongings(
        &self,
        store: &mut Store,
        from: PersonId,
        into: PersonId,
    ) -> Result<()> {
        store.move_keepsakes(from, into).await
    }

    async fn recount(&self, store: &mut Reader, hero: &mut Character) -> Result<()> {
        let kinds = store.keepsakes(hero.id()).await?.len();
        hero.achievements.raise(KEEPSAKES, kinds as i64);
        Ok(())
    }
}

/// Adds a keepsake to a character's collection.
pub async fn keep(scene: &mut Scene<'_>, id: PersonId, keepsake: &Keepsake, at: Time) -> Handled {
    let is_first = scene.store.add_keepsake(id, keepsake, at).await?;
    if is_first && let Some(mut hero) = skip_damaged(scene.load_as_saved(id).await)?.flatten() {
        hero.achievements.note(KEEPSAKES, 1);
        scene.save(&hero).await?;
    }
    Ok(())
}
