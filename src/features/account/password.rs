//! `password`, `login` and `logout`: for networks without services, other networks, and imported players.

use super::guidance::way_to_own;
use crate::chat::Nick;
use crate::engine::{Context, Handled};
use crate::game::{ClaimState, Person, PersonId};
use crate::identity::Handle;
use crate::identity::password::{
    TRIES_PER_CHARACTER, TRIES_PER_HOST, character_tries, hash, renew,
};
use crate::text::{Arg, Msg, msg};

const SHORTEST: usize = 6;

pub async fn set(cx: &mut Context<'_>) -> Handled {
    let mut person = cx.own_character()?.person.clone();
    let actor = cx.actor();
    let password = cx.args().rest().to_owned();
    let is_one_network = cx.settings.networks.len() == 1;
    if (person.has_account() && is_one_network) || person.is_monster() {
        return Err(msg!(account.no_password_needed).into());
    }

    if password.chars().count() < SHORTEST {
        return Err(msg!(account.password_too_short, least = SHORTEST).into());
    }
    count_attempt(cx, format!("set {}", actor.address()), TRIES_PER_HOST)?;
    if !actor.owns(&person) {
        return claim(cx, &person, password).await;
    }
    let hash = cx
        .offload(move || hash(&password))?
        .ok_or(msg!(general.fault))?;
    cx.store.set_password(person.id, Some(&hash)).await?;
    if actor.account().is_none() {
        remember_login(cx, person.id).await?;
    }
    // Log out everyone else who logged in with the old password.
    person.drop_visiting_accounts(|origin| *origin != actor.origin);
    cx.store.save_person(&person).await?;
    cx.registry().bind_alone(&actor.handle(), person.id);
    cx.say(msg!(account.password_set, name = person.name));
    Ok(())
}

/// Files a claim for a password set from away from home. The same password, from anywhere, renews the same claim.
async fn claim(cx: &mut Context<'_>, person: &Person, password: String) -> Handled {
    let earlier = claimed_hash(cx, person).await?;
    let hashed = cx.offload(move || {
        let same = earlier.and_then(|stored| renew(&stored, &password));
        same.or_else(|| hash(&password))
    })?;
    let hash = hashed.ok_or(msg!(general.fault))?;
    renew_claim(cx, person, hash).await
}

async fn renew_claim(cx: &mut Context<'_>, person: &Person, hash: String) -> Handled {
    let actor = cx.actor();
    cx.registry().claim(actor, person, Some(hash)).await?;
    let told = way_to_own(cx, actor, person).await?;
    cx.say(told);
    Ok(())
}

async fn claimed_hash(cx: &mut Context<'_>, person: &Person) -> Handled<Option<String>> {
    Ok(match cx.store.claim_on(person.id).await? {
        ClaimState::Waiting(claim) => claim.password_hash,
        ClaimState::Unclaimed | ClaimState::Contested => None,
    })
}

pub async fn login(cx: &mut Context<'_>) -> Handled {
    let actor = cx.actor();
    if actor.account().is_none() && actor.needs_account(cx.settings) {
        cx.know_account()?;
        return Err(msg!(account.needs_account).into());
    }
    let name = cx.handle_argument()?;
    let password = cx.args().rest().to_owned();
    let person = login_target(cx, &name).await?;
    let mut person = person.ok_or(msg!(account.login_failed))?;
    let is_playing = cx.roster.plays(&actor.handle()) == Some(person.id);
    if actor.account().is_some() && is_playing && person.is_protected() {
        return Err(msg!(account.no_password_needed).into());
    }
    // The password of a waiting claim does not log anyone in, but identifies the claimant.
    let stored = if is_playing && !person.is_protected() {
        claimed_hash(cx, &person).await?
    } else {
        cx.store.password_hash(person.id).await?
    };
    if stored.is_none() || person.needs_account_on(&actor.origin) || person.is_monster() {
        return Err(msg!(account.login_failed).into());
    }
    // A client picks its own username, so only the host counts.
    let host = actor.sender.address.rsplit('@').next().unwrap_or_default();
    let own_tries = format!("login {} {host}", person.id.0);
    count_attempt(cx, own_tries.clone(), TRIES_PER_HOST)?;
    if person.home != actor.address() {
        count_attempt(cx, character_tries(person.id), TRIES_PER_CHARACTER)?;
    }

    let checked = stored.clone();
    let opened = cx.offload(move || Some((renew(checked.as_ref()?, &password)?, checked)))?;
    // The password may have changed while the old one was being checked.
    let (hash, _) = opened
        .filter(|(_, checked)| *checked == stored)
        .ok_or(msg!(account.login_failed))?;
    cx.host.attempts.forgive(&own_tries);
    if !person.is_protected() {
        return renew_claim(cx, &person, hash).await;
    }
    cx.store.rehash(person.id, Some(&hash)).await?;
    let mut told = vec![msg!(account.logged_in, name = &person.name)];
    match actor.account() {
        Some(account) => told.extend(bring_account(cx, account, &mut person, &hash).await?),
        None => remember_login(cx, person.id).await?,
    }
    cx.say(Arg::sentences(told));
    cx.registry().start_playing(actor, person).await?;
    Ok(())
}

/// The person that a `login` name means. Someone who joins a second network gets a new character of the same name
/// there, so the one with a password on the first network is tried too.
async fn login_target(cx: &mut Context<'_>, name: &Handle) -> Handled<Option<Person>> {
    let playing = cx.roster.plays(&cx.actor().handle());
    let local = cx.person_named(name).await?;
    if local
        .as_ref()
        .is_some_and(|local| local.has_password && playing != Some(local.id))
    {
        return Ok(local);
    }
    if let Some(local) = &local
        && playing == Some(local.id)
        && claimed_hash(cx, local).await?.is_some()
    {
        return Ok(Some(local.clone()));
    }
    let first = cx.roster.handle(&name.origin, &format!("{}@", name.nick));
    Ok(cx
        .person_named(&first)
        .await?
        .filter(|first| first.has_password)
        .or(local))
}

/// Links the account to `person`.
/// The character that the account had before gets the same password if it has none, so that nobody else can take it.
async fn bring_account(
    cx: &mut Context<'_>,
    account: &Nick,
    person: &mut Person,
    hash: &str,
) -> Handled<Option<Msg>> {
    let origin = &cx.actor().origin;
    let left = cx.registry().move_account(origin, account, person).await?;
    let Some(left) = left.filter(|left| left.has_played) else {
        return Ok(None);
    };
    if left.has_password {
        return Ok(Some(msg!(account.left_behind, name = left.name)));
    }
    cx.store.set_password(left.id, Some(hash)).await?;
    Ok(Some(msg!(account.left_with_password, name = left.name)))
}

pub async fn logout(cx: &mut Context<'_>) -> Handled {
    let mut person = cx.own_character()?.person.clone();
    let actor = cx.actor();
    person.drop_visiting_accounts(|origin| *origin == actor.origin);
    let browsers = if actor.owns(&person) {
        cx.store.count_browsers(person.id, cx.now).await?
    } else {
        0
    };
    if actor.owns(&person) {
        cx.store.sign_out_everywhere(person.id).await?;
    }
    if !person.has_password || person.needs_account_on(&actor.origin) {
        cx.answer(if browsers > 0 {
            msg!(browser.signed_out)
        } else {
            msg!(account.not_logged_in)
        });
        return Ok(());
    }
    cx.store.save_person(&person).await?;
    cx.store
        .forget_login(&actor.origin, &actor.sender.hostmask())
        .await?;
    cx.registry().rebind(&actor.handle(), None).await?;
    cx.registry().recognise(&actor.handle()).await?;
    let told = [msg!(account.logged_out, name = person.name)].into_iter();
    cx.answer(Arg::sentences(
        told.chain((browsers > 0).then(|| msg!(browser.signed_out))),
    ));
    Ok(())
}

async fn remember_login(cx: &mut Context<'_>, id: PersonId) -> Handled {
    let actor = cx.actor();
    Ok(cx
        .store
        .remember_login(id, &actor.origin, &actor.sender.hostmask(), cx.now)
        .await?)
}

/// Counts a password attempt, but not again when the command reruns with its hash ready.
fn count_attempt(cx: &mut Context<'_>, key: String, limit: u32) -> Handled {
    if !cx.has_waited() {
        cx.host
            .attempts
            .count(key, limit, cx.now)
            .map_err(|left| msg!(account.too_many_attempts, left))?;
    }
    Ok(())
}
