//! Someone's first command in the game, which is what puts them in its lists and on its site.

use async_trait::async_trait;

use crate::chat::Tone;
use crate::engine::{Command, Context, Feature, Handled, Scene};
use crate::game::{Event, Time};
use crate::identity::Role;
use crate::text::{msg, player_path};

pub struct FirstCommand;

#[async_trait(?Send)]
impl Feature for FirstCommand {
    async fn before_command(
        &self,
        cx: &mut Context<'_>,
        _command: &Command,
        is_play: bool,
    ) -> Handled {
        let Role::Playing { hero, .. } = cx.role_mut() else {
            return Ok(());
        };
        let person = &mut hero.person;
        if person.has_played || person.is_out() || !(is_play || person.is_monster()) {
            return Ok(());
        }
        person.has_played = true;
        let hero = hero.clone();
        cx.store.save_person(&hero.person).await?;
        cx.report(Event::GivenLevel {
            hero: hero.id(),
            level: hero.level,
        });
        cx.report(Event::FirstPlayed { hero: hero.id() });
        Ok(())
    }

    async fn on_event(&self, scene: &mut Scene<'_>, _at: Time, event: &Event) -> Handled {
        if let &Event::FirstPlayed { hero } = event
            && scene.settings.has_site
        {
            let person = scene.store.person(hero).await?;
            let name = &person.name;
            let notice = match &scene.settings.public_url {
                Some(site) => msg!(
                    account.public_at,
                    name,
                    url = format!("{site}{}", player_path(name))
                ),
                None => msg!(account.public, name),
            };
            if person.is_listed() {
                scene.tell_aside(hero, notice, Tone::Plain);
            }
        }
        Ok(())
    }
}

#[cfg(test)]
pub mod tests;
