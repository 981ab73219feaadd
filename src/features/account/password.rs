//! `password`, `login` and `logout`, for networks without services.

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};

use crate::engine::{Context, Handled};
use crate::game::PersonId;
use crate::text::msg;

const SHORTEST: usize = 6;
const TRIES_PER_HOST: u32 = 5;
/// From all hosts together. The character's home is exempt, so that guessers cannot lock the owner out.
const TRIES_PER_CHARACTER: u32 = 20;

pub async fn set(cx: &mut Context<'_>) -> Handled {
    let person = cx.own_character()?.person;
    let actor = cx.actor();
    let password = cx.args().rest().to_owned();
    if person.has_account() || person.is_monster() {
        return Err(msg!(account.no_password_needed).into());
    }
    if !person.has_password && person.home != actor.address() {
        return Err(msg!(account.not_home).into());
    }
    if password.chars().count() < SHORTEST {
        return Err(msg!(account.password_too_short, least = SHORTEST).into());
    }
    count_attempt(cx, format!("set {}", actor.address()), TRIES_PER_HOST)?;
    let hash = cx.offload(move || {
        Argon2::default()
            .hash_password(password.as_bytes())
            .map(|hash| hash.to_string())
    })?;
    let hash = hash.map_err(|error| {
        tracing::error!("a password could not be hashed: {error}");
        msg!(general.fault)
    })?;
    cx.store.set_password(person.id, Some(&hash)).await?;
    remember_login(cx, person.id).await?;
    // Whoever else was in with the old password is out.
    cx.registry().bind_alone(&actor.handle(), person.id);
    cx.say(msg!(account.password_set, name = person.name));
    Ok(())
}

pub async fn login(cx: &mut Context<'_>) -> Handled {
    let actor = cx.actor();
    if cx.settings.require_account {
        return Err(msg!(account.needs_account).into());
    }
    if actor.account().is_some() {
        return Err(msg!(account.no_password_needed).into());
    }
    let name = cx.handle_argument()?;
    let password = cx.args().rest().to_owned();
    let person = cx.person_named(&name).await?;
    let person = person
        .filter(|person| person.has_password && !person.has_account() && !person.is_monster())
        .ok_or(msg!(account.login_failed))?;
    // A client picks its own username, so only the host counts.
    let host = actor.sender.address.rsplit('@').next().unwrap_or_default();
    let own_tries = format!("login {} {host}", person.id.0);
    count_attempt(cx, own_tries.clone(), TRIES_PER_HOST)?;
    if person.home != actor.address() {
        count_attempt(
            cx,
            format!("character {}", person.id.0),
            TRIES_PER_CHARACTER,
        )?;
    }

    let stored = cx.store.password_hash(person.id).await?;
    let checked = stored.clone();
    let opened = cx.offload(move || checked.filter(|hash| opens(hash, &password)))?;
    // The password may have changed while the old one was being checked.
    if opened.is_none() || opened != stored {
        return Err(msg!(account.login_failed).into());
    }
    remember_login(cx, person.id).await?;
    cx.host.attempts.forgive(&own_tries);
    cx.say(msg!(account.logged_in, name = &person.name));
    cx.registry().take_up(actor, person).await?;
    Ok(())
}

pub async fn logout(cx: &mut Context<'_>) -> Handled {
    let person = cx.own_character()?.person;
    let actor = cx.actor();
    if !person.has_password || person.has_account() {
        return Err(msg!(account.not_logged_in).into());
    }
    cx.store
        .forget_login(&actor.origin, &actor.sender.hostmask())
        .await?;
    cx.registry().rebind(&actor.handle(), None).await?;
    cx.registry().recognise(&actor.handle()).await?;
    cx.answer(msg!(account.logged_out, name = person.name));
    Ok(())
}

fn opens(hash: &str, password: &str) -> bool {
    PasswordHash::new(hash).is_ok_and(|hash| {
        Argon2::default()
            .verify_password(password.as_bytes(), &hash)
            .is_ok()
    })
}

async fn remember_login(cx: &mut Context<'_>, id: PersonId) -> Handled {
    let actor = cx.actor();
    Ok(cx
        .store
        .remember_login(id, &actor.origin, &actor.sender.hostmask(), cx.now)
        .await?)
}

/// A command runs again when its hash is ready, and that is no new attempt.
fn count_attempt(cx: &mut Context<'_>, key: String, limit: u32) -> Handled {
    if !cx.has_waited() {
        cx.host
            .attempts
            .count(key, limit, cx.now)
            .map_err(|left| msg!(account.too_many_attempts, left))?;
    }
    Ok(())
}
