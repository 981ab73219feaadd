//! The one way to change who is present and whom they play, in the roster and the database together.

use std::collections::VecDeque;

use super::actor::{Actor, Handle};
use super::lifecycle::Lifecycle;
use super::role::{Bar, Role};
use super::roster::Roster;
use crate::chat::Nick;
use crate::game::{Character, Person, PersonId, Time};
use crate::settings::Settings;
use crate::store::{AdminSettings, Result, Store, skip_damaged};

/// What a step has done to the roster.
#[derive(Debug, Default)]
pub struct RosterLog {
    /// The events that the features have not been told of yet.
    pub lifecycle: VecDeque<Lifecycle>,
    /// The people created. A rollback frees their ids, so it must also unbind them from the roster.
    created: Vec<PersonId>,
    /// Each member whose person changed, as by a login, with the previous person for a rollback.
    rebound: Vec<(Handle, Option<PersonId>)>,
}

impl RosterLog {
    pub fn absorb(&mut self, step: Self) {
        self.created.extend(step.created);
        self.rebound.extend(step.rebound);
    }

    pub fn undo(self, roster: &mut Roster) {
        for (handle, before) in self.rebound.into_iter().rev() {
            roster.bind(&handle, before);
        }
        for id in self.created {
            roster.unbind_all(id);
        }
    }
}

pub struct Registry<'a> {
    pub store: &'a mut Store,
    pub roster: &'a mut Roster,
    pub settings: &'a Settings,
    pub admin_settings: &'a AdminSettings,
    pub now: Time,
    pub log: &'a mut RosterLog,
}

impl Registry<'_> {
    pub(super) fn notify(&mut self, change: Lifecycle) {
        self.log.lifecycle.push_back(change);
    }

    pub(super) fn note_created(&mut self, id: PersonId) {
        self.log.created.push(id);
    }

    pub async fn add_person(&mut self, name: &Nick, actor: &Actor) -> Result<Person> {
        let person = self.store.add_person(name, &actor.address()).await?;
        self.note_created(person.id);
        Ok(person)
    }

    pub(super) fn new_character(&self, person: Person) -> Character {
        let mut hero = Character::new(person, &self.settings.rules, self.now);
        if !hero.person.is_out() {
            hero.idling.start(self.now);
        }
        hero
    }

    /// Makes an actor play a person, and creates a character if the person has none.
    pub async fn start_playing(&mut self, actor: &Actor, person: Person) -> Result<Role> {
        let id = person.id;
        let stored = skip_damaged(self.store.character(id).await)?;
        let is_fresh = self.roster.plays(&actor.handle()) != Some(id);
        if is_fresh {
            if actor.is_at(&person.home) {
                self.unbind_actors(&self.roster.away_players(&person))
                    .await?;
            }
            self.notify(Lifecycle::TookUp {
                handle: actor.handle(),
                person: id,
            });
        }
        self.rebind(&actor.handle(), Some(id)).await?;
        if is_fresh {
            self.renew_remembered_nick(actor, &person).await?;
        }
        match stored {
            None => Ok(Role::Barred(Bar::Damaged)),
            Some(Some(hero)) => self.play(actor, hero, false).await,
            Some(None) => {
                let hero = self.new_character(person);
                self.store
                    .add_characters(&[id], &hero, &self.settings.rules)
                    .await?;
                self.play(actor, hero, true).await
            }
        }
    }

    /// Saves or clears the remembered nick. The site's search uses it, so it must be the player's current nick.
    async fn renew_remembered_nick(&mut self, actor: &Actor, person: &Person) -> Result<()> {
        let name = self
            .roster
            .character_name(&actor.origin, actor.nick().as_str());
        if actor.account().is_some() && !name.is(&person.name) {
            self.remember_nick(&actor.handle()).await
        } else if self.roster.handles_of(person.id).len() == 1 {
            self.store.forget_nick(person.id, &actor.origin).await
        } else {
            Ok(())
        }
    }

    /// Brings a stored character up to date for the actor who plays it, and starts its idle income.
    pub(super) async fn play(
        &mut self,
        actor: &Actor,
        mut hero: Character,
        is_new: bool,
    ) -> Result<Role> {
        self.settings.apply_to(&mut hero);
        self.roster.apply_to(&mut hero);
        hero.settle(&self.settings.rules, self.now);
        if !hero.idling.is_present() && !hero.person.is_out() {
            hero.idling.start(self.now);
            self.store.save(&hero, &self.settings.rules).await?;
        }
        let is_movable = hero.person.home.is_empty() || !hero.has_fixed_home(&self.settings.rules);
        if is_movable && !actor.sender.address.is_empty() && !actor.is_at(&hero.person.home) {
            hero.person.home = actor.address();
            self.store.save_person(&hero.person).await?;
        }
        hero.person.nick = actor.nick().to_string();
        Ok(Role::Playing {
            hero: Box::new(hero),
            is_new,
        })
    }

    /// Sets the person that a member plays, and reports that the previous one has left.
    pub async fn rebind(&mut self, handle: &Handle, id: Option<PersonId>) -> Result<()> {
        let before = self.roster.bind(handle, id);
        if before == id {
            return Ok(());
        }
        self.log.rebound.push((handle.clone(), before));
        let Some(before) = before else { return Ok(()) };
        if self
            .roster
            .get(handle)
            .is_some_and(|member| member.has_remembered_nick)
        {
            self.store.forget_nicks(before).await?;
        }
        self.notify(Lifecycle::Left {
            person: before,
            nick: handle.nick.clone(),
            rooms: Vec::new(),
            by_choice: true,
        });
        self.stop_idling_if_absent(before).await
    }

    /// Makes this member the only one who plays this person.
    pub fn bind_alone(&mut self, handle: &Handle, id: PersonId) {
        let others = self
            .roster
            .handles_of(id)
            .iter()
            .map(|other| (other.clone(), Some(id)));
        self.log.rebound.extend(others);
        self.roster.unbind_all(id);
        self.roster.bind(handle, Some(id));
    }

    pub(super) async fn stop_idling_if_absent(&mut self, id: PersonId) -> Result<()> {
        if !self.roster.is_present(id)
            && let Some(mut hero) = skip_damaged(self.store.character(id).await)?.flatten()
            && hero.idling.is_present()
        {
            hero.idling.stop(self.now);
            self.store.save(&hero, &self.settings.rules).await?;
        }
        Ok(())
    }
}
