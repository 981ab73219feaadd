//! Reads a command's arguments as keywords, people and characters.

use super::args::Args;
use super::context::Context;
use super::stop::{Handled, Stop};
use crate::game::{Character, PersonId, Refusal};
use crate::identity::Handle;
use crate::store::Reads;
use crate::text::{Arg, Msg, msg, quoted};

impl<'a, S: Reads> Context<'a, S> {
    pub fn args(&mut self) -> &mut Args<'a> {
        &mut self.cause.args
    }

    /// Returns the remaining arguments without consuming them, in lower case and with the theme's keywords put into English.
    pub fn args_as_keywords(&self) -> String {
        self.settings.theme.in_usual_keywords(self.cause.args.0)
    }

    /// Takes the next argument, and reads it as [`Self::args_as_keywords`] does.
    pub fn next_keyword(&mut self) -> Option<String> {
        let word = self.args().next()?;
        Some(self.settings.theme.in_usual_keywords(word))
    }

    /// Stops with a warning, unless the next argument is `yes`.
    pub fn confirm(&mut self, warning: Msg) -> Handled {
        match self.next_keyword().as_deref() {
            None => Err(warning.into()),
            Some("yes") => Ok(()),
            Some(_) => Err(Stop::Usage),
        }
    }

    /// Refuses a player's text if it has a filtered word, without repeating it.
    pub fn screen(&self, text: &str) -> Handled {
        if self.admin_settings.filter.catches(text) {
            return Err(msg!(filter.refused).into());
        }
        Ok(())
    }

    /// The next argument, as a nick on the actor's origin.
    pub fn handle_argument(&mut self) -> Handled<Handle> {
        let nick = self.args().name()?;
        Ok(self.roster.handle(&self.actor().origin, nick))
    }

    /// The person whom the next argument names, present or not.
    pub async fn person_argument(&mut self) -> Handled<PersonId> {
        let handle = self.handle_argument()?;
        self.meant(&handle).await
    }

    async fn meant(&mut self, handle: &Handle) -> Handled<PersonId> {
        if let Some(id) = self.find(handle).await? {
            return Ok(id);
        }
        let namesakes = self.store.reader().namesakes(handle.nick.as_str()).await?;
        if namesakes.is_empty() {
            return Err(unknown(handle));
        }
        let list = Arg::list(namesakes.iter().map(|(_, name)| self.settings.listed(name)));
        Err(msg!(general.which_player, list).into())
    }

    /// The character that the next argument names, even if its player has opted out.
    pub async fn any_character_argument(&mut self) -> Handled<Character> {
        let handle = self.handle_argument()?;
        if self.roster.me(&handle.origin) == Some(&handle.nick) {
            return Err(msg!(general.thats_me).into());
        }
        let id = self.meant(&handle).await?;
        self.character(id).await?.ok_or_else(|| unknown(&handle))
    }

    /// The character that the next argument names, or the actor's if there is none.
    pub async fn character_argument_or_own(&mut self) -> Handled<Character> {
        if self.args().is_empty() {
            self.hero()
        } else {
            self.character_argument().await
        }
    }

    /// The character that the next argument names, whose player has not opted out.
    pub async fn character_argument(&mut self) -> Handled<Character> {
        let hero = self.any_character_argument().await?;
        if hero.person.is_out() {
            return Err(Refusal::TargetOptedOut(hero.person.nick).into());
        }
        Ok(hero)
    }

    /// The character that the next argument names, whose player must be in this room.
    pub async fn neighbour_argument(&mut self) -> Handled<Character> {
        let room = self.room()?;
        let hero = self.character_argument().await?;
        if !self.roster.is_in(hero.id(), room) {
            return Err(msg!(general.not_here, nick = hero.person.nick).into());
        }
        Ok(hero)
    }
}

fn unknown(handle: &Handle) -> Stop {
    msg!(general.unknown_player, nick = quoted(handle.nick.as_str())).into()
}
