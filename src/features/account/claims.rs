//! The end of a claim: granted after its wait or by an admin, or cancelled when someone appears at the home address.

use crate::chat::Priority;
use crate::engine::{Context, Handled, Scene, audit};
use crate::game::{Claim, ClaimState, Person, PersonId, Proof};
use crate::identity::{Actor, Lifecycle};
use crate::text::msg;

pub async fn on_lifecycle(scene: &mut Scene<'_>, change: &Lifecycle) -> Handled {
    match *change {
        Lifecycle::Arrived | Lifecycle::Entered { .. } => cancel_from_home(scene).await,
        Lifecycle::Contested(id) => call_for_admin(scene, id).await,
        _ => Ok(()),
    }
}

/// Cancels each claim whose character's home address is present, under any nick: the claimant may have the owner's.
async fn cancel_from_home(scene: &mut Scene<'_>) -> Handled {
    for (id, home) in scene.store.claimed_homes().await? {
        let Some(owner) = scene.roster.member_at(&home) else {
            continue;
        };
        let owner = owner.actor.handle();
        scene.store.drop_claim(id).await?;
        let person = scene.store.person(id).await?;
        let name = &person.name;
        if person.is_protected() {
            continue;
        }
        let told = if scene.roster.plays(&owner) == Some(id) {
            msg!(claim.cancelled, name)
        } else {
            msg!(claim.cancelled_from_other_nick, name)
        };
        scene.notice(&owner, told, Priority::Announcement);
        for player in scene.roster.away_players(&person) {
            scene.notice(
                &player.handle(),
                msg!(claim.lost, name),
                Priority::Announcement,
            );
        }
    }
    Ok(())
}

async fn call_for_admin(scene: &mut Scene<'_>, id: PersonId) -> Handled {
    let name = scene.store.person(id).await?.name;
    tracing::warn!(
        "two claims on {name} have cancelled each other; an admin can settle it with `admin set {name} home USER@HOST`"
    );
    for admin in scene
        .roster
        .handles(|member| member.actor.is_admin(scene.settings))
    {
        scene.notice(
            &admin,
            msg!(claim.call_for_admin, name = &name),
            Priority::Announcement,
        );
    }
    Ok(())
}

pub async fn grant_when_due(scene: &mut Scene<'_>, id: PersonId) -> Handled {
    match scene.store.claim_on(id).await? {
        ClaimState::Waiting(claim) => grant(scene, id, &claim).await.map(drop),
        ClaimState::Unclaimed | ClaimState::Contested => Ok(()),
    }
}

pub async fn confirm(cx: &mut Context<'_>) -> Handled {
    let id = cx.person_argument().await?;
    let name = cx.store.person(id).await?.name;
    let ClaimState::Waiting(claim) = cx.store.claim_on(id).await? else {
        return Err(msg!(claim.none, name).into());
    };
    let is_claimant_here = cx
        .roster
        .members_playing(id)
        .any(|member| member.actor.holds(&claim));
    if !is_claimant_here {
        cx.confirm(msg!(claim.claimant_absent, name = &name))?;
    }
    if !grant(&mut cx.scene(), id, &claim).await? {
        return Err(msg!(claim.account_taken, name).into());
    }
    audit("confirm").about(&name).log(cx).await?;
    cx.answer(msg!(claim.confirmed, name));
    Ok(())
}

/// Ends a claim, and returns whether it was granted. An account that has since got another character is not linked.
async fn grant(scene: &mut Scene<'_>, id: PersonId, claim: &Claim) -> Handled<bool> {
    scene.store.drop_claim(id).await?;
    let mut person = scene.store.person(id).await?;
    let account = free_account(scene, claim).await?;
    if person.is_protected() || (account.is_none() && claim.password_hash.is_none()) {
        return Ok(false);
    }
    let players = scene
        .roster
        .members_playing(id)
        .map(|member| member.actor.clone());
    let (claimants, others): (Vec<_>, Vec<_>) = players.partition(|actor| actor.holds(claim));
    person.home = claim.address();
    person.set_identity(&claim.origin, Proof::Account, account);
    scene.store.save_person(&person).await?;
    if let Some(hash) = &claim.password_hash {
        scene.store.set_password(id, Some(hash)).await?;
        scene
            .store
            .remember_login(id, &claim.origin, &claim.hostmask, scene.now)
            .await?;
    }
    scene.store.sign_out_everywhere(id).await?;
    scene.registry().forget_former_players(id).await?;
    scene.registry().unbind_actors(&others).await?;
    tell_granted(scene, &person, claim, &claimants, &others);
    Ok(true)
}

async fn free_account(scene: &mut Scene<'_>, claim: &Claim) -> Handled<Option<String>> {
    let Some(account) = &claim.account else {
        return Ok(None);
    };
    let name = scene.roster.casemapping(&claim.origin).nick(account);
    let owned = scene
        .store
        .person_with_account(&claim.origin, &name)
        .await?;
    Ok(owned.is_none().then(|| name.key().to_owned()))
}

fn tell_granted(
    scene: &mut Scene<'_>,
    person: &Person,
    claim: &Claim,
    claimants: &[Actor],
    others: &[Actor],
) {
    let name = &person.name;
    for claimant in claimants {
        scene.notice(
            &claimant.handle(),
            msg!(claim.granted, name),
            Priority::Announcement,
        );
    }
    let locked = match claim.account {
        Some(_) => msg!(account.held_by_account, nick = name),
        None => msg!(account.held_by_password, nick = name),
    };
    for other in others {
        scene.notice(&other.handle(), locked.clone(), Priority::Announcement);
    }
}
