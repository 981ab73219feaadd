//! Changes to who plays a person that go beyond one member: moving an account, merging and erasing.

use super::actor::Handle;
use super::registry::Registry;
use crate::chat::{Nick, Origin};
use crate::game::{Person, PersonId, Proof};
use crate::store::Result;

impl Registry<'_> {
    /// Links an account to this person, and returns the person that it was linked to before.
    pub async fn move_account(
        &mut self,
        origin: &Origin,
        account: &Nick,
        to: &mut Person,
    ) -> Result<Option<Person>> {
        let mut left = self.store.person_with_account(origin, account).await?;
        if let Some(left) = &mut left {
            left.identities
                .retain(|identity| !identity.is(origin, Proof::Account, account.key()));
            self.store.save_person(left).await?;
        }
        to.set_identity(origin, Proof::Account, Some(account.key().into()));
        self.store.save_person(to).await?;
        Ok(left)
    }

    /// Stops every member playing this person, and returns them. They get no other until they type a command.
    pub async fn unbind_person(&mut self, id: PersonId) -> Result<Vec<Handle>> {
        let handles = self.roster.handles_of(id).to_vec();
        for handle in &handles {
            self.rebind(handle, None).await?;
            if let Some(member) = self.roster.get_mut(handle) {
                member.is_forgotten = true;
                member.has_remembered_nick = false;
            }
        }
        self.roster.unbind_all(id);
        Ok(handles)
    }

    /// Makes a member play a person that an admin has given them. Does nothing for a bridged member, who can play only
    /// the character with their name.
    pub async fn hand_over(&mut self, handle: &Handle, id: PersonId) -> Result<()> {
        let actor = self.roster.get(handle).map(|member| &member.actor);
        if actor.is_some_and(|actor| !actor.is_bridged()) {
            self.rebind(handle, Some(id)).await?;
            self.recognise(handle).await?;
            self.remember_nick(handle).await?;
        }
        Ok(())
    }
}
