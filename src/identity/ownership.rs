//! Tells a character's owner from someone who only has its nick, and lets the latter claim it.

use std::mem::take;

use super::actor::{Actor, Handle};
use super::lifecycle::Lifecycle;
use super::registry::Registry;
use super::role::{Bar, Role};
use super::roster::{Member, Roster};
use crate::chat::{Account, Sender, UserHost};
use crate::game::{CLAIM_WAIT, Claim, ClaimState, Person, PersonId};
use crate::store::{Result, skip_damaged};

const TYPISTS_KEPT: usize = 3;

impl Actor {
    pub fn is_at(&self, address: &UserHost) -> bool {
        !address.is_empty()
            && self.origin == *address.origin()
            && self.sender.address == address.local()
    }

    /// Whether an actor who plays this person counts as the owner, and so may do what cannot be undone.
    pub fn owns(&self, person: &Person) -> bool {
        person.is_protected() || self.is_bridged() || self.is_at(&person.home)
    }

    /// Whether the actor made this claim, judging by their account or address.
    pub fn holds(&self, claim: &Claim) -> bool {
        let has_account = self.origin == claim.origin
            && self
                .account()
                .is_some_and(|account| Some(account.key()) == claim.account.as_deref());
        has_account || self.is_at(&claim.address())
    }
}

impl Roster {
    /// Someone who is present from this address, under any nick.
    pub fn member_at(&self, address: &UserHost) -> Option<&Member> {
        let there = self.members().filter(|member| member.actor.is_at(address));
        there.min_by_key(|member| member.actor.nick().key())
    }

    /// The claimant as they were last seen, for matching bans against.
    pub fn claimant(&self, claim: &Claim) -> Actor {
        let casemapping = self.casemapping(&claim.origin);
        let (nick, address) = claim.hostmask.split_once('!').unwrap_or_default();
        let account = claim.account.as_deref().map(|name| casemapping.nick(name));
        Actor {
            origin: claim.origin.clone(),
            sender: Sender {
                nick: casemapping.nick(nick),
                address: address.into(),
                account: account.map_or(Account::LoggedOut, Account::Named),
                is_bot: false,
            },
        }
    }

    /// The actors who are playing a person without owning them.
    pub fn away_players(&self, person: &Person) -> Vec<Actor> {
        let actors = self.members_playing(person.id).map(|member| &member.actor);
        actors
            .filter(|actor| !actor.owns(person))
            .cloned()
            .collect()
    }

    pub fn note_typist(&mut self, actor: &Actor, person: &Person) {
        if actor.owns(person) {
            self.away_typists.remove(&person.id);
            return;
        }
        let typists = self.away_typists.entry(person.id).or_default();
        typists.retain(|earlier| earlier.address() != actor.address());
        typists.insert(0, actor.clone());
        typists.truncate(TYPISTS_KEPT);
    }

    /// The non-owners who have typed commands as this person since the owner last did, the latest first.
    pub fn away_typists(&self, person: &Person) -> impl Iterator<Item = &Actor> {
        let typists = self.away_typists.get(&person.id).into_iter().flatten();
        typists.filter(|actor| !actor.owns(person))
    }

    /// Whether someone with a person's nick may start playing them. Only an owner who is playing prevents that.
    pub(super) fn is_free(&self, person: &Person) -> bool {
        self.members_playing(person.id)
            .all(|member| !member.actor.owns(person))
    }
}

impl Registry<'_> {
    /// Like [`Actor::owns`], for a person whom the actor is not playing yet, and whose home may not be fixed.
    pub(super) async fn would_own(&mut self, actor: &Actor, person: &Person) -> Result<bool> {
        Ok(actor.owns(person) || !self.has_fixed_home(person).await?)
    }

    pub(super) async fn has_fixed_home(&mut self, person: &Person) -> Result<bool> {
        Ok(match skip_damaged(self.store.character(person.id).await)? {
            Some(Some(hero)) => hero.has_fixed_home(&self.settings.rules),
            Some(None) | None => person.has_played,
        })
    }

    /// Claims a person for an actor's account, a password, or both. Adding to one's own claim does not restart its
    /// wait, and someone else's password cancels it. Does nothing while anyone is at the person's home address.
    pub async fn claim(
        &mut self,
        actor: &Actor,
        person: &Person,
        password_hash: Option<String>,
    ) -> Result<()> {
        if self.roster.member_at(&person.home).is_some() {
            return Ok(());
        }
        let earlier = match self.store.claim_on(person.id).await? {
            ClaimState::Contested => return Ok(()),
            ClaimState::Unclaimed => None,
            ClaimState::Waiting(claim) => Some(claim),
        };
        let is_holder = |claim: &Claim| {
            actor.holds(claim) || (password_hash.is_some() && password_hash == claim.password_hash)
        };
        let is_contest = earlier.as_ref().is_some_and(|claim| !is_holder(claim));
        if password_hash.is_none() && (earlier.is_none() || is_contest) {
            self.notify(Lifecycle::ClaimedByAccount {
                handle: actor.handle(),
                person: person.id,
            });
        }
        // A different account may be the claimant's own, newly registered, so only a password contests a claim.
        if is_contest && password_hash.is_none() {
            return Ok(());
        }
        if is_contest {
            self.notify(Lifecycle::Contested(person.id));
            return self.store.mark_contested(person.id).await;
        }
        let old = earlier.as_ref();
        let account = actor.account().map(|account| account.key().to_owned());
        let claim = Claim {
            origin: actor.origin.clone(),
            hostmask: actor.sender.hostmask(),
            account: account.or_else(|| old?.account.clone()),
            password_hash: password_hash.or_else(|| old?.password_hash.clone()),
            due: old.map_or(self.now + CLAIM_WAIT, |claim| claim.due),
        };

        if old != Some(&claim) {
            self.store.save_claim(person.id, &claim).await?;
        }
        Ok(())
    }

    /// Stops these actors playing their character. They are recognised again in a later batch.
    pub async fn unbind_actors(&mut self, actors: &[Actor]) -> Result<()> {
        for handle in actors.iter().map(Actor::handle) {
            self.rebind(&handle, None).await?;
            self.roster.unrecognised.push_back(handle);
        }
        Ok(())
    }

    /// Keeps those who played a person before a netsplit or a restart from getting that person back automatically.
    pub async fn forget_former_players(&mut self, id: PersonId) -> Result<()> {
        self.roster.stop_expecting(id);
        self.store.forget_nicks(id).await
    }

    /// Reports a member who has just joined and cannot play, if logging in would let them.
    pub(super) fn report_lockout(&mut self, handle: &Handle, role: &Role) {
        let is_unsettled =
            matches!(role, Role::Barred(Bar::Account)) && self.is_account_unknown(handle);
        let Some(member) = self.roster.get_mut(handle).filter(|_| !is_unsettled) else {
            return;
        };
        if take(&mut member.has_just_joined)
            && let Role::Barred(bar @ (Bar::Account | Bar::Password)) = role
        {
            self.notify(Lifecycle::LockedOut {
                handle: handle.clone(),
                bar: bar.clone(),
            });
        }
    }
}
