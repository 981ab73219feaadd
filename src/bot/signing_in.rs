//! Signs a browser in, by a link or by a password. The site checks the password itself, since that is slow.

use super::state::Bot;
use crate::chat::{Origin, plain};
use crate::engine::Handled;
use crate::game::{Person, PersonId};
use crate::identity::password::{TRIES_PER_CHARACTER, TRIES_PER_HOST, character_tries};
use crate::store::TokenHash;
use crate::text::msg;
use crate::web::GameReply;

/// The key under which guesses are counted. Behind a proxy every visitor has the same address, so the whole site counts as one host.
fn site_tries(id: PersonId) -> String {
    format!("login {} on the site", id.0)
}

impl Bot {
    pub(super) async fn use_link(
        &mut self,
        link: &TokenHash,
        browser: &TokenHash,
    ) -> Handled<GameReply> {
        let now = self.engine.now;
        let store = &mut self.engine.store;
        let Some(id) = store.link_holder(link, now).await? else {
            // The second tap of a double tap brings the same token.
            let is_repeat = store.browser(browser, now).await?.is_some();
            return Ok(if is_repeat {
                GameReply::Done
            } else {
                GameReply::NotSignedIn
            });
        };
        store.drop_link(id).await?;
        store.add_browser(browser, id, now).await?;
        Ok(GameReply::Done)
    }

    pub(super) async fn guess(&mut self, name: &str) -> Handled<GameReply> {
        let handle = self.engine.roster.handle(&Origin::First, &plain(name));
        let person = self.engine.scene().person_named(&handle).await?;
        let Some(person) = person.filter(|person| self.takes_password(person)) else {
            return Ok(GameReply::NotSignedIn);
        };
        let id = person.id;
        let Some(hash) = self.engine.store.password_hash(id).await? else {
            return Ok(GameReply::NotSignedIn);
        };
        let now = self.engine.now;
        let attempts = &mut self.engine.host.attempts;
        let counted = attempts.count(site_tries(id), TRIES_PER_HOST, now);
        Ok(
            match counted
                .and_then(|()| attempts.count(character_tries(id), TRIES_PER_CHARACTER, now))
            {
                Ok(()) => GameReply::Hash(id, hash),
                // Saying why would show that a hidden character exists.
                Err(_) if !person.is_listed() => GameReply::NotSignedIn,
                Err(left) => GameReply::Refused(msg!(account.too_many_attempts, left)),
            },
        )
    }

    /// Whether `login` would open this person on any network.
    fn takes_password(&self, person: &Person) -> bool {
        let mut networks = self.engine.settings.networks();
        self.actor_for(person).is_some()
            && networks.any(|network| {
                !person.needs_account_on(&network.origin)
                    && (!network.require_account || person.has_account())
            })
    }

    pub(super) async fn use_password(
        &mut self,
        id: PersonId,
        checked: &str,
        renewed: &str,
        browser: &TokenHash,
    ) -> Handled<GameReply> {
        let store = &mut self.engine.store;
        // The password may have changed while the old one was being checked.
        if store.password_hash(id).await?.as_deref() != Some(checked) {
            return Ok(GameReply::NotSignedIn);
        }
        store.rehash(id, Some(renewed)).await?;
        store.add_browser(browser, id, self.engine.now).await?;
        self.engine.host.attempts.forgive(&site_tries(id));
        Ok(GameReply::Done)
    }
}
