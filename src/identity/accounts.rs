//! Decides which character a services account plays.

use super::actor::Actor;
use super::lifecycle::Lifecycle;
use super::recognition::Choice;
use super::registry::Registry;
use super::role::Bar;
use super::roster::Roster;
use crate::chat::{Name, Nick, Origin};
use crate::game::{Person, Proof};
use crate::store::Result;

impl Registry<'_> {
    /// `current` is the person that the actor has been playing, and `named` is the person named after their nick.
    pub(super) async fn choose_by_account(
        &mut self,
        actor: &Actor,
        account: &Nick,
        current: Option<Person>,
        named: Option<Person>,
    ) -> Result<Choice> {
        let origin = &actor.origin;
        let logged_in = self.logged_in(actor).await?;
        if let Some(person) = self.store.person_with_account(origin, account).await? {
            // Prefer an imported character at its stored address to one that the account was given but never played.
            if let Some(mut imported) =
                logged_in.filter(|other| !person.has_played && !other.has_account())
            {
                self.move_account(origin, account, &mut imported).await?;
                return Ok(Ok(imported));
            }
            if !self.may_keep(actor, &person) {
                return Ok(Err(Bar::Monster));
            }
            self.report_left_behind(actor, current);
            return Ok(Ok(person));
        }
        let claimed = self.store.person_claimed_by(origin, account).await?;
        if let Some(claimed) = claimed.filter(|person| !person.is_protected()) {
            return self.adopt_or_claim(actor, account, claimed).await.map(Ok);
        }
        let accounts_name = self.roster.accounts_name(origin, account);
        let unattended = named
            .clone()
            .filter(|person| !person.has_password && self.roster.is_free(person));
        let is_theirs = |person: &Person| {
            let is_linked =
                accounts_name.is(&person.name) || actor.is_at(&person.home) || person.has_password;
            is_linked && !person.needs_account_on(origin) && !person.is_monster()
        };
        if let Some(person) = current
            .clone()
            .or(logged_in)
            .or(unattended)
            .filter(is_theirs)
        {
            return self.adopt_or_claim(actor, account, person).await.map(Ok);
        }
        let holder_of_name = self.store.person_named(&accounts_name).await?;
        let mut person = self
            .add_for_account(actor, account, named.is_none())
            .await?;
        person.set_identity(origin, Proof::Account, Some(account.key().into()));
        self.store.save_person(&person).await?;
        self.report_left_behind(actor, current.or(named).or(holder_of_name));
        Ok(Ok(person))
    }

    /// Links the account to the person if the actor is the owner. Otherwise the account only claims the person, who
    /// stays unprotected while the claim waits.
    async fn adopt_or_claim(
        &mut self,
        actor: &Actor,
        account: &Nick,
        mut person: Person,
    ) -> Result<Person> {
        if self.would_own(actor, &person).await? {
            self.unbind_actors(&self.roster.away_players(&person))
                .await?;
            if !self.has_fixed_home(&person).await? {
                person.home = actor.address();
            }
            person.set_identity(&actor.origin, Proof::Account, Some(account.key().into()));
            self.store.save_person(&person).await?;
        } else if !self.is_banned(actor) {
            self.claim(actor, &person, None).await?;
        }
        Ok(person)
    }

    /// Adds a person named after the account or, if that name is taken, after the nick.
    async fn add_for_account(
        &mut self,
        actor: &Actor,
        account: &Nick,
        is_nick_free: bool,
    ) -> Result<Person> {
        let origin = &actor.origin;
        let wanted = self.roster.accounts_name(origin, account);
        self.free_resident_name(&wanted).await?;
        let name = Name::parse(wanted.as_str());
        let casemapping = self.roster.casemapping(origin);
        match self
            .store
            .free_name(origin, name.nick(), casemapping)
            .await?
        {
            numbered if numbered != wanted && is_nick_free => self.add_namesake(actor).await,
            name => self.add_person(&name, actor).await,
        }
    }

    fn report_left_behind(&mut self, actor: &Actor, left: Option<Person>) {
        if let Some(left) = left {
            self.notify(Lifecycle::LeftBehind {
                handle: actor.handle(),
                person: left.id,
            });
        }
    }
}

impl Roster {
    /// The character name for an account. An `@` becomes `_`, since in a name it marks the origin.
    pub fn accounts_name(&self, origin: &Origin, account: &Nick) -> Nick {
        self.character_name(origin, &account.as_str().replace('@', "_"))
    }
}
