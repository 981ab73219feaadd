//! The monsters that the game hosts itself. Each is an actor on the game's own origin, and present in every room.

use super::actor::{Actor, Handle};
use super::registry::Registry;
use crate::chat::{Account, Nick, Origin, Sender};
use crate::game::{Kind, Person, PersonId, Proof, Status};
use crate::store::Result;

impl Registry<'_> {
    /// Adds the resident monster with this name to the roster, and returns its person.
    pub async fn add_resident(&mut self, name: &str) -> Result<PersonId> {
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
        let person = match self.person_linked_to(&actor, &subject).await? {
            Some(person) => person,
            None => {
                let mut person = self.adopt_or_add(&actor).await?;
                person.kind = Kind::Monster;
                person.has_played = true;
                person.status = Status::Playing;
                person.set_identity(&Origin::Game, Proof::Monster, Some(subject));
                self.store.save_person(&person).await?;
                person
            }
        };
        let id = person.id;
        self.roster.add(actor.clone(), self.now);
        self.start_playing(&actor, person).await?;
        Ok(id)
    }

    /// The person linked to a resident. If another monster has since taken its name, unlinks it and returns `None`.
    async fn person_linked_to(
        &mut self,
        resident: &Actor,
        subject: &str,
    ) -> Result<Option<Person>> {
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
        self.remove_resident(&resident.handle()).await?;
        tied.set_identity(&Origin::Game, Proof::Monster, None);
        self.store.save_person(&tied).await?;
        Ok(None)
    }

    /// A resident takes over an outside monster's character of the same name, but never a player's.
    async fn adopt_or_add(&mut self, resident: &Actor) -> Result<Person> {
        let name = self
            .roster
            .character_name(&Origin::First, resident.nick().as_str());
        match self.store.person_named(&name).await? {
            Some(person) if person.is_monster() => Ok(person),
            Some(_) => {
                let name = self.resident_name(&name).await?;
                self.add_person(&name, resident).await
            }
            None => self.add_person(&name, resident).await,
        }
    }

    pub async fn remove_resident(&mut self, resident: &Handle) -> Result<()> {
        let played = self.roster.plays(resident);
        self.roster.leave(resident, None);
        match played {
            Some(id) => self.stop_idling_if_absent(id).await,
            None => Ok(()),
        }
    }

    /// The resident that an outside monster with this nick would replace.
    pub(super) async fn resident_called(&mut self, nick: &Nick) -> Result<Option<Person>> {
        match self
            .roster
            .plays(&self.roster.handle(&Origin::Game, nick.as_str()))
        {
            Some(id) => self.store.person(id).await.map(Some),
            None => Ok(None),
        }
    }

    /// Renames a resident that has this name, so that someone else can take it. Returns whether there was one.
    pub(super) async fn free_resident_name(&mut self, name: &Nick) -> Result<bool> {
        let Some(holder) = self.store.person_named(name).await? else {
            return Ok(false);
        };
        if !self.roster.is_resident(holder.id) {
            return Ok(false);
        }
        let aside = self
            .resident_name(&self.roster.character_name(&Origin::First, &holder.name))
            .await?;
        self.store.rename(holder.id, &aside).await?;
        Ok(true)
    }

    /// A free name on the game's origin, such as `Wolf@game`.
    async fn resident_name(&mut self, name: &Nick) -> Result<Nick> {
        let casemapping = self.roster.casemapping(&Origin::Game);
        self.store
            .free_name(&Origin::Game, name.as_str(), casemapping)
            .await
    }
}
