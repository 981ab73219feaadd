//! Who is who: decides which character a sender plays, and makes one if need be.

use super::World;
use crate::chat::{Nick, Sender};
use crate::game::{Character, Person, PersonId};
use crate::store::Result;
use crate::text::{Msg, msg};

#[derive(Clone, Debug)]
pub enum Standing {
    Playing { hero: Box<Character>, is_new: bool },
    Barred(Bar),
}

/// Why a sender has no character.
#[derive(Clone, Debug, PartialEq)]
pub enum Bar {
    /// Not in a game channel.
    Absent,
    /// A bot, a service, or someone ignored.
    Bystander,
    /// Only accounts may play.
    NeedsAccount,
    /// The nick's character belongs to an account.
    Account,
    /// The nick's character has a password.
    Password,
    /// The nick's character is a monster.
    Monster,
    /// Someone who has since changed nick is playing the nick's character.
    InUse,
    /// A monster has the nick of a player's character.
    PlayersName,
}

impl Bar {
    /// Whether finding out the sender's account could lift it.
    pub fn hangs_on_account(&self) -> bool {
        matches!(self, Self::NeedsAccount | Self::Account | Self::Monster)
    }

    pub fn explain(&self, nick: &Nick) -> Msg {
        match self {
            Self::Absent | Self::Bystander => msg!(account.absent),
            Self::NeedsAccount => msg!(account.needs_account),
            Self::Account => msg!(account.held_by_account, nick),
            Self::Password => msg!(account.held_by_password, nick),
            Self::Monster => msg!(account.held_by_monster, nick),
            Self::InUse | Self::PlayersName => msg!(account.in_use, nick),
        }
    }
}

type Choice = std::result::Result<Person, Bar>;

impl World {
    /// Settles what a nick plays, in the light of all that is known about it now.
    pub async fn attend(&mut self, nick: &Nick) -> Result<Standing> {
        let Some(sender) = self.roster.get(nick).map(|member| member.sender.clone()) else {
            return Ok(Standing::Barred(Bar::Absent));
        };
        let mut current = None;
        if let Some(id) = self.roster.plays(nick) {
            current = Some(match self.character(id).await? {
                Some(hero) if self.may_keep(&sender, &hero.person) => {
                    return self.seat(&sender, hero, false).await;
                }
                Some(hero) => hero.person,
                None => self.store.person(id).await?,
            });
        }
        match self.choose(&sender, current).await? {
            Ok(person) => self.take_up(&sender, person).await,
            Err(bar) => {
                self.rebind(nick, None).await?;
                Ok(Standing::Barred(bar))
            }
        }
    }

    /// Attends to many arrivals, and returns those who got a new character. Plain strangers, who are nearly all of
    /// a flood of joins, take two statements between them.
    pub async fn attend_all(&mut self, nicks: &[Nick]) -> Result<Vec<Nick>> {
        let is_plain = |sender: &&Sender| {
            self.roster.plays(&sender.nick).is_none()
                && sender.account.name().is_none()
                && self.may_keep(sender, &Person::default())
        };
        let plain: Vec<_> = nicks
            .iter()
            .filter_map(|nick| Some(&self.roster.get(nick)?.sender))
            .filter(is_plain)
            .collect();
        let added = if plain.is_empty() {
            Vec::new()
        } else {
            self.store.add_strangers(&plain).await?
        };
        let ids: Vec<_> = added.iter().map(|(id, _)| *id).collect();
        self.step.people.extend(&ids);
        if !ids.is_empty() {
            self.store
                .add_characters(&ids, &self.newborn(Person::default()))
                .await?;
        }

        let mut added: std::collections::HashMap<_, _> =
            added.into_iter().map(|(id, key)| (key, id)).collect();
        let mut newcomers = Vec::new();
        for nick in nicks {
            if let Some(id) = added.remove(nick.key()) {
                self.roster.bind(nick, Some(id));
                newcomers.push(nick.clone());
            } else if let Standing::Playing { hero, is_new: true } = self.attend(nick).await?
                && !hero.person.is_monster
                && !hero.person.opted_out
            {
                newcomers.push(nick.clone());
            }
        }
        Ok(newcomers)
    }

    /// A nick change keeps the character, unless the new nick is the way back to another one.
    pub async fn attend_renamed(&mut self, nick: &Nick) -> Result<()> {
        let Some(sender) = self.roster.get(nick).map(|member| member.sender.clone()) else {
            return Ok(());
        };
        if let Some(id) = self.roster.plays(nick)
            && let Some(named) = self.store.person_named(nick).await?
            && self.roster.nicks_of(named.id).is_empty()
            && self.may_keep(&sender, &named)
        {
            let current = self.store.person(id).await?;
            let logged_in = self
                .store
                .person_logged_in(&sender)
                .await?
                .is_some_and(|person| person.id == named.id);
            if logged_in || named.is_monster || !(named.is_protected() || current.is_protected()) {
                self.take_up(&sender, named).await?;
            }
        }
        self.attend(nick).await.map(drop)
    }

    /// Whether a sender who is playing this person may go on. A password is asked for only at the door.
    fn may_keep(&self, sender: &Sender, person: &Person) -> bool {
        let is_listed = self.settings.is_monster(sender);
        match sender.account.name() {
            _ if self.ignores(sender) => false,
            _ if person.is_monster => {
                is_listed || person.monster_tie.iter().any(|tie| sender.answers_to(tie))
            }
            _ if is_listed || sender.is_bot => false,
            Some(account) => person.account.as_deref() == Some(account.key()),
            None => person.account.is_none() && !self.settings.require_account,
        }
    }

    async fn choose(&mut self, sender: &Sender, current: Option<Person>) -> Result<Choice> {
        if self.ignores(sender) {
            return Ok(Err(Bar::Bystander));
        }
        if let Some(person) = current
            .as_ref()
            .filter(|person| self.may_keep(sender, person))
        {
            return Ok(Ok(person.clone()));
        }
        let named = self.store.person_named(&sender.nick).await?;
        match (named, sender.account.name()) {
            (Some(monster), _) if monster.is_monster && self.may_keep(sender, &monster) => {
                Ok(Ok(monster))
            }
            (named, _) if self.settings.is_monster(sender) => {
                self.choose_as_monster(sender, named).await
            }
            _ if sender.is_bot => Ok(Err(Bar::Bystander)),
            (named, Some(account)) => {
                self.choose_by_account(sender, account, current, named)
                    .await
            }
            _ if self.settings.require_account => Ok(Err(Bar::NeedsAccount)),
            (named, None) => self.choose_by_nick(sender, named).await,
        }
    }

    /// A monster takes over a character of its name only if that cannot be some player's.
    async fn choose_as_monster(
        &mut self,
        sender: &Sender,
        named: Option<Person>,
    ) -> Result<Choice> {
        let mut person = match named {
            None => {
                // "Rat_" at the Rat's address is the Rat on a stand-in nick, and must not pay a second time.
                let usual = sender
                    .nick
                    .as_str()
                    .trim_end_matches(|last: char| last == '_' || last.is_ascii_digit());
                match self
                    .store
                    .person_named(&self.roster.casemapping.nick(usual))
                    .await?
                {
                    Some(monster) if monster.is_monster && monster.home == sender.address => {
                        return Ok(Ok(monster));
                    }
                    _ => self.add_person(&sender.nick, sender).await?,
                }
            }
            Some(person)
                if !person.is_protected()
                    && (!person.has_played || person.home == sender.address) =>
            {
                person
            }
            Some(_) => return Ok(Err(Bar::PlayersName)),
        };
        tracing::info!("{} matches irc.monsters, and is now a monster", person.name);
        person.is_monster = true;
        person.opted_out = false;
        self.store.save_person(&person).await?;
        Ok(Ok(person))
    }

    async fn choose_by_account(
        &mut self,
        sender: &Sender,
        account: &Nick,
        current: Option<Person>,
        named: Option<Person>,
    ) -> Result<Choice> {
        if let Some(person) = self.store.person_with_account(account).await? {
            return Ok(if self.may_keep(sender, &person) {
                Ok(person)
            } else {
                Err(Bar::Monster)
            });
        }
        let nick_is_free = named.is_none();
        let unattended = named
            .filter(|person| !person.has_password && self.roster.nicks_of(person.id).is_empty());
        let logged_in = self.store.person_logged_in(sender).await?;
        let is_theirs = |person: &Person| {
            let has_name = self.roster.casemapping.fold(&person.name) == account.key();
            let has_claim = has_name || person.home == sender.address || person.has_password;
            has_claim && person.account.is_none() && !person.is_monster
        };
        let mut person = match current.or(logged_in).or(unattended).filter(is_theirs) {
            Some(adopted) => adopted,
            None => {
                let name = self
                    .store
                    .free_name(account.as_str(), self.roster.casemapping)
                    .await?;
                self.add_person(
                    if name != *account && nick_is_free {
                        &sender.nick
                    } else {
                        &name
                    },
                    sender,
                )
                .await?
            }
        };
        person.account = Some(account.key().into());
        self.store.save_person(&person).await?;
        Ok(Ok(person))
    }

    async fn choose_by_nick(&mut self, sender: &Sender, named: Option<Person>) -> Result<Choice> {
        let logged_in = self.store.person_logged_in(sender).await?;
        Ok(
            match (
                logged_in.filter(|person| self.may_keep(sender, person)),
                named,
            ) {
                (Some(person), _) => Ok(person),
                (None, None) => Ok(self.add_person(&sender.nick, sender).await?),
                (None, Some(person)) if person.is_monster => Err(Bar::Monster),
                (None, Some(person)) if person.account.is_some() => Err(Bar::Account),
                (None, Some(person)) if person.has_password => Err(Bar::Password),
                (None, Some(person)) if !self.roster.nicks_of(person.id).is_empty() => {
                    Err(Bar::InUse)
                }
                (None, Some(person)) => Ok(person),
            },
        )
    }

    pub(super) async fn add_person(&mut self, name: &Nick, sender: &Sender) -> Result<Person> {
        let person = self.store.add_person(name, &sender.address).await?;
        self.step.people.push(person.id);
        Ok(person)
    }

    fn newborn(&self, person: Person) -> Character {
        let present_since = (!person.opted_out).then_some(self.now);
        Character {
            present_since,
            ..Character::new(person, &self.settings.rules, self.now)
        }
    }

    /// Has a sender play a person, who gets a new character if they have none.
    pub(super) async fn take_up(&mut self, sender: &Sender, person: Person) -> Result<Standing> {
        let (hero, is_new) = match self.character(person.id).await? {
            Some(hero) => (hero, false),
            None => {
                let hero = self.newborn(person);
                self.store.add_characters(&[hero.id()], &hero).await?;
                (hero, true)
            }
        };
        self.debug(|| msg!(debug.plays, nick = &sender.nick, name = &hero.person.name));
        self.rebind(&sender.nick, Some(hero.id())).await?;
        self.seat(sender, hero, is_new).await
    }

    async fn seat(
        &mut self,
        sender: &Sender,
        mut hero: Character,
        is_new: bool,
    ) -> Result<Standing> {
        if hero.present_since.is_none() && !hero.person.opted_out {
            hero.present_since = Some(self.now);
            self.store.save(&hero).await?;
        }
        if hero.person.home.is_empty() && !sender.address.is_empty() {
            hero.person.home.clone_from(&sender.address);
            self.store.save_person(&hero.person).await?;
        }
        hero.person.nick = sender.nick.to_string();
        Ok(Standing::Playing {
            hero: Box::new(hero),
            is_new,
        })
    }

    pub(super) async fn rebind(&mut self, nick: &Nick, id: Option<PersonId>) -> Result<()> {
        match self.roster.bind(nick, id) {
            Some(before) if Some(before) != id => self.note_departure(before, true).await,
            _ => Ok(()),
        }
    }

    /// Call when someone has left a channel, or has stopped playing this person.
    pub async fn note_departure(&mut self, id: PersonId, by_choice: bool) -> Result<()> {
        if self.roster.nicks_of(id).is_empty() {
            self.store.mark_absent(id, self.now).await?;
        }
        self.leave_ring(id, by_choice).await
    }
}
