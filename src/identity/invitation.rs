//! Who is given a character, and who is only recognised if they have one.

use super::actor::{Actor, Handle};
use super::bans::ban_on;
use super::channel_options::options_of;
use super::registry::Registry;
use crate::chat::{Induct, Room};
use crate::store::Result;

impl Registry<'_> {
    pub(super) fn is_banned(&self, actor: &Actor) -> bool {
        ban_on(actor, self.roster, self.settings, self.admin_settings).is_some()
    }

    pub(super) fn has_filtered_name(&self, actor: &Actor) -> bool {
        let mut names = [actor.nick()].into_iter().chain(actor.account());
        names.any(|name| self.admin_settings.filter.catches(name.as_str()))
    }

    /// Whether a member is in a room that gives everyone a character, or has asked for one with a command.
    pub(super) fn may_get_character(&self, handle: &Handle) -> bool {
        let Some(member) = self.roster.get(handle) else {
            return false;
        };
        if member.is_forgotten
            || self.is_banned(&member.actor)
            || self.has_filtered_name(&member.actor)
        {
            return false;
        }
        member.last_command.is_some()
            || member.channels.iter().any(|channel| {
                let room = Room {
                    origin: handle.origin.clone(),
                    channel: channel.clone(),
                };
                options_of(&room, self.roster, self.settings, self.admin_settings).induct
                    == Induct::OnJoin
            })
    }

    /// Whether to recognise the actor at all: they are invited, already playing, a monster, or have played before.
    pub(super) async fn may_be_recognised(&mut self, actor: &Actor) -> Result<bool> {
        let handle = actor.handle();
        if self.roster.plays(&handle).is_some()
            || self.may_get_character(&handle)
            || actor.is_listed_monster(self.settings)
        {
            return Ok(true);
        }
        let known = match actor.account() {
            Some(account) => {
                if self
                    .store
                    .person_claimed_by(&actor.origin, account)
                    .await?
                    .is_some()
                {
                    return Ok(!actor.is_ignored(self.settings, self.admin_settings));
                }
                self.store
                    .person_with_account(&actor.origin, account)
                    .await?
            }
            None => match self.logged_in(actor).await? {
                Some(person) => Some(person),
                None => self.namesake(actor).await?,
            },
        };
        Ok(known.is_some_and(|person| person.has_played && self.may_keep(actor, &person)))
    }
}
