//! Decides which character an actor plays, and creates one if needed.

use std::collections::HashMap;

use super::actor::{Actor, Handle};
use super::registry::Registry;
use super::role::{Bar, Role};
use crate::chat::{Account, Nick, Origin};
use crate::game::{Kind, Person, Proof, Status};
use crate::store::{Result, Stranger, skip_damaged};

/// Recognising someone takes several database queries, so the rest of a crowd waits for later batches.
pub const RECOGNISED_AT_ONCE: usize = 32;
const INDUCTED_AT_ONCE: usize = 512;

pub(super) type Choice = std::result::Result<Person, Bar>;

impl Registry<'_> {
    /// Decides which character a member plays, from everything known about them.
    pub async fn recognise(&mut self, handle: &Handle) -> Result<Role> {
        let role = skip_damaged(self.role_of(handle).await)?;
        // A banned member may keep only a character that is out of the game, so that they can have it erased.
        if let Some(Role::Playing { hero, .. }) = &role
            && !hero.person.is_out()
            && self
                .roster
                .get(handle)
                .is_some_and(|member| self.is_banned(&member.actor))
        {
            self.rebind(handle, None).await?;
            return Ok(Role::Barred(Bar::Bystander));
        }
        let role = role.unwrap_or(Role::Barred(Bar::Damaged));
        self.report_lockout(handle, &role);
        Ok(role)
    }

    async fn role_of(&mut self, handle: &Handle) -> Result<Role> {
        let Some(actor) = self.actor(handle) else {
            return Ok(Role::Barred(Bar::Absent));
        };
        if actor.origin == Origin::Game || !self.may_be_recognised(&actor).await? {
            let is_filtered = self.has_filtered_name(&actor);
            return Ok(Role::Barred(if is_filtered {
                Bar::FilteredName
            } else {
                Bar::Bystander
            }));
        }
        let mut current = None;
        if let Some(id) = self.roster.plays(handle) {
            current = Some(
                match skip_damaged(self.store.character(id).await)?.flatten() {
                    Some(hero) if self.may_keep(&actor, &hero.person) => {
                        return self.play(&actor, hero, false).await;
                    }
                    Some(hero) => hero.person,
                    None => self.store.person(id).await?,
                },
            );
        }
        match self.choose(&actor, current).await? {
            Ok(person) => self.start_playing(&actor, person).await,
            Err(bar) => {
                self.rebind(handle, None).await?;
                Ok(Role::Barred(bar))
            }
        }
    }

    /// Recognises as many of these members as one step may, and returns the players who got a new character.
    pub(super) async fn recognise_all(&mut self, handles: &[Handle]) -> Result<Vec<Handle>> {
        let (first, rest) = handles.split_at(handles.len().min(INDUCTED_AT_ONCE));
        let inducted = self.induct_strangers(first).await?;
        let mut newcomers = Vec::new();
        let mut recognised = 0;
        for (handle, is_inducted) in first.iter().zip(inducted) {
            if is_inducted {
                newcomers.push(handle.clone());
            } else if recognised == RECOGNISED_AT_ONCE {
                self.roster.unrecognised.push_back(handle.clone());
            } else {
                recognised += 1;
                match self.recognise(handle).await? {
                    Role::Playing { hero, is_new: true }
                        if hero.person.kind.is_listed() && !hero.person.is_out() =>
                    {
                        newcomers.push(handle.clone())
                    }
                    Role::Barred(bar)
                        if bar.depends_on_account() && self.is_account_unknown(handle) =>
                    {
                        self.roster.doubtful.push(handle.clone())
                    }
                    _ => {}
                }
            }
        }
        self.roster.unrecognised.extend(rest.iter().cloned());
        Ok(newcomers)
    }

    /// Creates characters for new members with no account in two statements, since a flood of joins is mostly those.
    /// Returns, for each handle, whether it got a character.
    async fn induct_strangers(&mut self, handles: &[Handle]) -> Result<Vec<bool>> {
        let names: Vec<_> = handles.iter().map(|handle| self.name_for(handle)).collect();
        let mut strangers = Vec::new();
        for (handle, name) in handles.iter().zip(&names) {
            if let Some(actor) = self.roster.get(handle).map(|member| &member.actor)
                && self.roster.plays(handle).is_none()
                && actor.account().is_none()
                && self.may_get_character(handle)
                && self.may_keep(actor, &Person::default())
            {
                strangers.push(Stranger {
                    name: name.as_str(),
                    name_key: name.key(),
                    home: actor.address().to_string(),
                    origin: &handle.origin,
                    hostmask: actor.sender.hostmask(),
                });
            }
        }
        let added = if strangers.is_empty() {
            Vec::new()
        } else {
            self.store.add_strangers(&strangers).await?
        };
        let ids: Vec<_> = added.iter().map(|(id, _)| *id).collect();
        if !ids.is_empty() {
            ids.iter().for_each(|&id| self.note_created(id));
            let new_character = self.new_character(Person::default());
            self.store
                .add_characters(&ids, &new_character, &self.settings.rules)
                .await?;
        }

        let mut by_name: HashMap<_, _> = added.into_iter().map(|(id, key)| (key, id)).collect();
        let mut inducted = Vec::new();
        for (handle, name) in handles.iter().zip(&names) {
            let id = by_name.remove(name.key());
            if id.is_some() {
                self.roster.bind(handle, id);
                if let Some(member) = self.roster.get_mut(handle) {
                    member.has_just_joined = false;
                }
            }
            inducted.push(id.is_some());
        }
        Ok(inducted)
    }

    /// A nick change keeps the character, unless the new nick names another one that the member may return to.
    pub(super) async fn recognise_renamed(&mut self, handle: &Handle) -> Result<()> {
        let Some(actor) = self.actor(handle) else {
            return Ok(());
        };
        if let Some(id) = self.roster.plays(handle)
            && let Some(named) = self.namesake(&actor).await?
            && self.roster.is_free(&named)
            && self.may_keep(&actor, &named)
        {
            let current = self.store.person(id).await?;
            let is_logged_in = self
                .logged_in(&actor)
                .await?
                .is_some_and(|person| person.id == named.id);
            if is_logged_in
                || named.is_monster()
                || !(named.is_protected() || current.is_protected())
            {
                self.start_playing(&actor, named).await?;
            }
        }
        self.recognise(handle).await.map(drop)
    }

    fn actor(&self, handle: &Handle) -> Option<Actor> {
        self.roster.get(handle).map(|member| member.actor.clone())
    }

    pub(super) fn name_for(&self, handle: &Handle) -> Nick {
        self.roster
            .character_name(&handle.origin, handle.nick.as_str())
    }

    pub(super) async fn namesake(&mut self, actor: &Actor) -> Result<Option<Person>> {
        let name = self.name_for(&actor.handle());
        self.store.person_named(&name).await
    }

    /// The person named after an actor's nick, who is added if there is none.
    pub async fn namesake_or_new(&mut self, actor: &Actor) -> Result<Person> {
        match self.namesake(actor).await? {
            Some(person) => Ok(person),
            None => self.add_namesake(actor).await,
        }
    }

    pub(super) async fn add_namesake(&mut self, actor: &Actor) -> Result<Person> {
        self.add_person(&self.name_for(&actor.handle()), actor)
            .await
    }

    pub(super) async fn logged_in(&mut self, actor: &Actor) -> Result<Option<Person>> {
        self.store
            .person_logged_in(&actor.origin, &actor.sender.hostmask())
            .await
    }

    pub(super) fn is_account_unknown(&self, handle: &Handle) -> bool {
        self.roster.get(handle).is_some_and(|member| {
            member.actor.sender.account == Account::Unknown && member.found_logged_out.is_none()
        })
    }

    /// Whether the actor's account, once known, could match the network's `monsters`.
    fn may_be_monster(&self, actor: &Actor) -> bool {
        self.is_account_unknown(&actor.handle())
            && self
                .settings
                .network(&actor.origin)
                .monsters
                .iter()
                .any(|mask| mask.is_account())
    }

    /// Whether an actor may continue to play this person. Passwords are checked only when they start.
    pub(super) fn may_keep(&self, actor: &Actor, person: &Person) -> bool {
        let is_listed_monster = actor.is_listed_monster(self.settings);
        if actor.is_ignored(self.settings, self.admin_settings) {
            false
        } else if person.is_monster() {
            let tie = person.identity(&actor.origin, Proof::Monster);
            is_listed_monster || tie.is_some_and(|tie| actor.sender.answers_to(tie))
        } else if is_listed_monster || actor.sender.is_bot {
            false
        } else if let Some(account) = actor.account() {
            person
                .accounts()
                .any(|own| own == (&actor.origin, account.key()))
        } else {
            !person.needs_account_on(&actor.origin) && !actor.needs_account(self.settings)
        }
    }

    async fn choose(&mut self, actor: &Actor, current: Option<Person>) -> Result<Choice> {
        if actor.is_ignored(self.settings, self.admin_settings) {
            return Ok(Err(Bar::Bystander));
        }
        if let Some(person) = current
            .as_ref()
            .filter(|person| self.may_keep(actor, person))
        {
            return Ok(Ok(person.clone()));
        }
        // The actor played this person before a restart or a netsplit, and is probably still logged in.
        if current.as_ref().is_some_and(Person::has_account)
            && self.is_account_unknown(&actor.handle())
        {
            return Ok(Err(Bar::Account));
        }
        if let Some(resident) = self.resident_called(actor.nick()).await?
            && self.may_keep(actor, &resident)
        {
            return Ok(Ok(resident));
        }
        match (self.namesake(actor).await?, actor.account()) {
            (Some(monster), _) if monster.is_monster() && self.may_keep(actor, &monster) => {
                Ok(Ok(monster))
            }
            (named, _) if actor.is_listed_monster(self.settings) => {
                self.choose_as_monster(actor, named).await
            }
            _ if actor.sender.is_bot => Ok(Err(Bar::Bystander)),
            (named, Some(account)) => self.choose_by_account(actor, account, current, named).await,
            _ if actor.needs_account(self.settings) => Ok(Err(Bar::NeedsAccount)),
            (named, None) => self.choose_by_nick(actor, named).await,
        }
    }

    /// A monster takes over a character with its name only if that character cannot belong to a player.
    async fn choose_as_monster(&mut self, actor: &Actor, named: Option<Person>) -> Result<Choice> {
        let mut person = match named {
            None => {
                // "Rat_" at the Rat's address is the Rat on a fallback nick, and must not pay a second bounty.
                let usual = actor
                    .nick()
                    .as_str()
                    .trim_end_matches(|last: char| last == '_' || last.is_ascii_digit());
                let usual = self.roster.character_name(&actor.origin, usual);
                match self.store.person_named(&usual).await? {
                    Some(monster) if monster.is_monster() && monster.home == actor.address() => {
                        return Ok(Ok(monster));
                    }
                    _ => self.add_namesake(actor).await?,
                }
            }
            Some(person) if !person.is_protected() && self.would_own(actor, &person).await? => {
                person
            }
            Some(_) => return Ok(Err(Bar::PlayersName)),
        };
        tracing::info!("{} matches irc.monsters, and is now a monster", person.name);
        person.kind = Kind::Monster;
        person.status = Status::Playing;
        self.store.save_person(&person).await?;
        Ok(Ok(person))
    }

    async fn choose_by_nick(&mut self, actor: &Actor, named: Option<Person>) -> Result<Choice> {
        let logged_in = self.logged_in(actor).await?;
        Ok(
            match (
                logged_in.filter(|person| self.may_keep(actor, person)),
                named,
            ) {
                (Some(person), _) => Ok(person),
                (None, None) => Ok(self.add_namesake(actor).await?),
                (None, Some(person)) if person.is_monster() => {
                    let name = self.name_for(&actor.handle());
                    if !self.may_be_monster(actor) && self.free_resident_name(&name).await? {
                        Ok(self.add_namesake(actor).await?)
                    } else {
                        Err(Bar::Monster)
                    }
                }
                (None, Some(person)) if person.needs_account_on(&actor.origin) => Err(Bar::Account),
                (None, Some(person)) if person.has_password => Err(Bar::Password),
                (None, Some(person)) if !self.roster.is_free(&person) => Err(Bar::InUse),
                (None, Some(person)) => Ok(person),
            },
        )
    }
}
