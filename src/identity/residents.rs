//! The monsters that the game hosts itself. Each is an actor on the game's own origin, and present in every room.

use super::actor::{Actor, Handle};
use super::registry::Registry;
use crate::chat::{Account, Nick, Origin, Sender};
use crate::game::{Kind, Person, PersonId, Proof};
use crate::store::Result;

impl Registry<'_> {
    /// Makes the monster of this name present, and returns who it is.
    pub async fn house(&mut self, name: &str) -> Result<PersonId> {
        let handle = self.roster.handle(&Origin::Game, name);
        let subject = handle.nick.key().to_owned();
        let sender = Sender {
            nick: handle.nick,
            address: String::new(),
            account: Account::LoggedOut,
            is_bot: true,
        };
        let actor = Actor {
            origin: Origin::Game,
            sender,
        };
        let person = match self.tied_to(&actor, &subject).await? {
            Some(person) => person,
            None => {
                let mut person = self.adopt_or_add(&actor).await?;
                person.kind = Kind::Monster;
                person.has_played = true;
                person.opted_out = false;
                person.set_identity(&Origin::Game, Proof::Monster, Some(subject));
                self.store.save_person(&person).await?;
                person
            }
        };
        let id = person.id;
        self.roster.add(actor.clone(), self.now);
        self.take_up(&actor, person).await?;
        Ok(id)
    }

    /// The resident's character, which gives way to another monster that has since come by its name.
    async fn tied_to(&mut self, resident: &Actor, subject: &str) -> Result<Option<Person>> {
        let Some(mut tied) = self.store.monster_tied_to(&Origin::Game, subject).await? else {
            return Ok(None);
        };
        let name = self
            .roster
            .character_name(&Origin::First, resident.nick().as_str());
        let namesake = self.store.person_named(&name).await?;
        if namesake.is_none_or(|namesake| namesake.id == tied.id || !namesake.is_monster()) {
            return Ok(Some(tied));
        }
        self.evict(&resident.handle()).await?;
        tied.set_identity(&Origin::Game, Proof::Monster, None);
        self.store.save_person(&tied).await?;
        Ok(None)
    }

    /// An outside monster's character carries on as the resident of its name. A player keeps theirs.
    async fn adopt_or_add(&mut self, resident: &Actor) -> Result<Person> {
        let name = self
            .roster
            .character_name(&Origin::First, resident.nick().as_str());
        match self.store.person_named(&name).await? {
            Some(person) if person.is_monster() => Ok(person),
            Some(_) => {
                let name = self.name_aside(&name).await?;
                self.add_person(&name, resident).await
            }
            None => self.add_person(&name, resident).await,
        }
    }

    pub async fn evict(&mut self, resident: &Handle) -> Result<()> {
        let played = self.roster.plays(resident);
        self.roster.leave(resident, None);
        match played {
            Some(id) => self.stop_idling_if_absent(id).await,
            None => Ok(()),
        }
    }

    /// The resident whom an outside monster with this nick would replace.
    pub(super) async fn resident_called(&mut self, nick: &Nick) -> Result<Option<Person>> {
        match self
            .roster
            .plays(&self.roster.handle(&Origin::Game, nick.as_str()))
        {
            Some(id) => self.store.person(id).await.map(Some),
            None => Ok(None),
        }
    }

    /// Residents take no name from anyone: one who has this name gives it up. Says whether one did.
    pub(super) async fn make_way(&mut self, name: &Nick) -> Result<bool> {
        let Some(holder) = self.store.person_named(name).await? else {
            return Ok(false);
        };
        if !self.roster.is_resident(holder.id) {
            return Ok(false);
        }
        let aside = self
            .name_aside(&self.roster.character_name(&Origin::First, &holder.name))
            .await?;
        self.store.rename(holder.id, &aside).await?;
        Ok(true)
    }

    /// `Wolf@game`
    async fn name_aside(&mut self, name: &Nick) -> Result<Nick> {
        let casemapping = self.roster.casemapping(&Origin::Game);
        self.store
            .free_name(&Origin::Game, name.as_str(), casemapping)
            .await
    }
}
