//! Finds the person whom a nick or a name means.

use super::scene::Scene;
use crate::chat::Origin;
use crate::game::{Person, PersonId};
use crate::identity::Handle;
use crate::store::{Reads, Result};

impl<S: Reads, C> Scene<'_, S, C> {
    /// Finds the person meant by a nick: whoever is using it, or else the person with that name, or else the only
    /// person with that name on another origin.
    pub async fn find(&mut self, handle: &Handle) -> Result<Option<PersonId>> {
        match self.roster.plays(handle) {
            Some(id) => Ok(Some(id)),
            None => match self.person_named(handle).await? {
                Some(person) => Ok(Some(person.id)),
                None => Ok(
                    match self.store.reader().namesakes(handle.nick.as_str()).await?[..] {
                        [(id, _)] => Some(id),
                        _ => None,
                    },
                ),
            },
        }
    }

    /// Looks up a name on the handle's origin, and then on the first network.
    /// A name that ends in `@` is looked up only on the first network.
    pub async fn person_named(&mut self, handle: &Handle) -> Result<Option<Person>> {
        let typed = handle.nick.as_str();
        let first = self
            .roster
            .casemapping(&Origin::First)
            .nick(typed.trim_end_matches('@'));
        if typed.ends_with('@') {
            return self.store.reader().person_named(&first).await;
        }
        let local = self
            .roster
            .character_name(&handle.origin, handle.nick.as_str());
        match self.store.reader().person_named(&local).await? {
            None if handle.origin != Origin::First && !typed.contains('@') => {
                self.store.reader().person_named(&first).await
            }
            found => Ok(found),
        }
    }
}
