//! Erases people, merges them and resets every player, calling each feature to update its own tables.

use super::scene::Scene;
use super::stop::Handled;
use crate::game::{Character, PersonId};
use crate::store::skip_damaged;

impl Scene<'_> {
    /// Erases a person. `addresses` are all the addresses that they are known to have used.
    pub async fn erase_person(&mut self, id: PersonId, addresses: &[String]) -> Handled {
        for feature in self.settings.features() {
            feature.erase(self, id).await?;
        }
        Ok(self.store.erase(id, addresses, self.rules).await?)
    }

    /// Moves everything except the character's own row to `into`, and leaves `from` anonymous.
    pub async fn merge_people(&mut self, from: PersonId, into: PersonId) -> Handled {
        self.move_belongings(from, into).await?;
        for feature in self.settings.features() {
            feature.merge(self, from, into).await?;
            feature.erase(self, from).await?;
        }
        Ok(self.store.merge(from, into).await?)
    }

    pub async fn move_belongings(&mut self, from: PersonId, into: PersonId) -> Handled {
        for feature in self.settings.features() {
            feature.move_belongings(self.store, from, into).await?;
        }
        Ok(self.store.move_history(from, into).await?)
    }

    /// See [`Feature::recount`](super::Feature::recount). The caller saves the hero.
    pub async fn recount(&mut self, hero: &mut Character) -> Handled {
        for feature in self.settings.features() {
            feature.recount(self.store, hero).await?;
        }
        Ok(())
    }

    /// Puts every player back at the start, as retiring would, but without new stars.
    pub async fn start_everyone_over(&mut self) -> Handled {
        for feature in self.settings.features() {
            feature.start_over(self).await?;
        }
        self.store.drop_archived_retirements().await?;
        for id in self.store.players().await? {
            let Some(mut hero) = skip_damaged(self.store.character(id).await)?.flatten() else {
                self.store.reset_damaged(id, self.rules, self.now).await?;
                continue;
            };
            hero.start_over(self.rules, self.now);
            self.save(&hero).await?;
            if hero.person.is_listed() {
                self.store.note_level(id, hero.level, self.now).await?;
            }
        }
        Ok(())
    }
}
