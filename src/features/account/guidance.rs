//! Tells a player what protects their character, and what they can do about that from where they are.

use crate::chat::Priority;
use crate::engine::{Context, Handled, ReadContext, Scene, Stop};
use crate::game::{CLAIM_WAIT, ClaimState, Person, PersonId};
use crate::identity::{Actor, Handle, Lifecycle};
use crate::store::Reads;
use crate::text::{Arg, Msg, msg};

pub async fn whoami(cx: &mut ReadContext<'_>) -> Handled {
    cx.know_account()?;
    let person = cx.own_character()?.person.clone();
    let actor = cx.actor();
    let name = &person.name;
    let mut told = vec![match actor.account() {
        _ if person.is_monster() => msg!(account.is_monster, name),
        _ if actor.is_bridged() => msg!(relay.whoami, name),
        _ if !actor.owns(&person) => msg!(account.away, name),
        Some(account) => msg!(account.by_account, name, account),
        None if person.has_password => msg!(account.by_password, name),
        None => msg!(account.unprotected, name),
    }];
    if !actor.owns(&person) {
        told.push(way_to_own(cx, actor, &person).await?);
    } else if let Some(account) = actor.account() {
        let mut names = vec![
            cx.roster
                .character_name(&actor.origin, actor.nick().as_str()),
            cx.roster.accounts_name(&actor.origin, account),
        ];
        names.dedup();
        for name in names {
            let other = cx.store.person_named(&name).await?;
            told.extend(other.and_then(|other| way_back(cx, actor, &other)));
        }
    }
    let count = cx.store.count_browsers(person.id, cx.now).await?;
    told.extend((count > 0).then(|| msg!(browser.count, count)));
    cx.answer(Arg::sentences(told));
    Ok(())
}

/// Refuses someone who only has the character's nick, and says how to become its owner.
pub async fn ensure_owner(cx: &mut Context<'_>) -> Handled {
    let person = cx.own_character()?.person.clone();
    if cx.actor().owns(&person) {
        return Ok(());
    }
    // Wait for the actor's account, since it may hold a claim.
    cx.know_account()?;
    let how = way_to_own(cx, cx.actor(), &person).await?;
    Err(Stop::Ruled(msg!(
        account.owner_only,
        name = person.name,
        how
    )))
}

/// Tells an actor who is not playing from the character's home what to do next to become its owner.
pub async fn way_to_own<C>(
    scene: &mut Scene<'_, impl Reads, C>,
    actor: &Actor,
    person: &Person,
) -> Handled<Msg> {
    let name = &person.name;
    Ok(match scene.store.reader().claim_on(person.id).await? {
        ClaimState::Contested => msg!(claim.contested, name),
        ClaimState::Unclaimed if scene.roster.member_at(&person.home).is_some() => {
            msg!(claim.home_is_here, name)
        }
        ClaimState::Unclaimed => msg!(claim.how, time = CLAIM_WAIT),
        ClaimState::Waiting(claim) => {
            let left = claim.due.since(scene.now);
            match claim.password_hash {
                _ if actor.holds(&claim) => msg!(claim.yours, name, left),
                Some(_) => msg!(claim.by_password, name, left),
                None => msg!(claim.by_account, name, left),
            }
        }
    })
}

/// How an actor whose account plays another character could get `left` back. `None` if it is unlikely to be theirs.
fn way_back<S, C>(scene: &Scene<'_, S, C>, actor: &Actor, left: &Person) -> Option<Msg> {
    let is_taken = left.is_monster() || left.needs_account_on(&actor.origin);
    if !left.has_played || is_taken || scene.roster.is_present(left.id) {
        return None;
    }
    let name = &left.name;
    Some(if left.has_password {
        msg!(account.way_back_by_login, name)
    } else {
        msg!(account.way_back_by_merge, name)
    })
}

pub async fn on_lifecycle(scene: &mut Scene<'_>, change: &Lifecycle) -> Handled {
    match change {
        Lifecycle::LockedOut { handle, bar } => {
            let told = [bar.explain(&handle.nick), msg!(account.earns_nothing)];
            scene.notice(handle, Arg::sentences(told), Priority::Greeting);
        }
        Lifecycle::LeftBehind { handle, person } => {
            if let Some((actor, left)) = actor_and_person(scene, handle, *person).await?
                && let Some(told) = way_back(scene, &actor, &left)
            {
                scene.notice(handle, told, Priority::Announcement);
            }
        }
        Lifecycle::ClaimedByAccount { handle, person } => {
            if let Some((actor, person)) = actor_and_person(scene, handle, *person).await? {
                let told = [
                    msg!(account.away, name = &person.name),
                    way_to_own(scene, &actor, &person).await?,
                ];
                scene.notice(handle, Arg::sentences(told), Priority::Announcement);
            }
        }
        Lifecycle::TookUp { handle, person } => warn_of_claim(scene, handle, *person).await?,
        _ => {}
    }
    Ok(())
}

/// Warns someone who plays a claimed character, and is neither its owner nor the claimant.
async fn warn_of_claim(scene: &mut Scene<'_>, handle: &Handle, id: PersonId) -> Handled {
    if let ClaimState::Waiting(claim) = scene.store.claim_on(id).await?
        && let Some((actor, person)) = actor_and_person(scene, handle, id).await?
        && !actor.owns(&person)
        && !actor.holds(&claim)
    {
        let told = way_to_own(scene, &actor, &person).await?;
        scene.notice(handle, told, Priority::Announcement);
    }
    Ok(())
}

async fn actor_and_person(
    scene: &mut Scene<'_>,
    handle: &Handle,
    id: PersonId,
) -> Handled<Option<(Actor, Person)>> {
    let actor = scene.roster.get(handle).map(|member| member.actor.clone());
    Ok(actor.zip(Some(scene.store.person(id).await?)))
}
