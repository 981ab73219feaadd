//! `password`, `login` and `logout`, for networks without services.

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};

use crate::commands::turn::{Handled, Turn};
use crate::text::msg;

const SHORTEST: usize = 6;
const TRIES_PER_HOST: u32 = 5;
/// From all hosts together. The character's home is exempt, so that guessers cannot lock the owner out.
const TRIES_PER_CHARACTER: u32 = 20;

pub async fn set(turn: &mut Turn<'_>) -> Handled {
    let person = turn.own_character()?.person;
    let password = turn.args.rest().to_owned();
    if person.account.is_some() || person.is_monster {
        return Err(msg!(account.no_password_needed).into());
    }
    if !person.has_password && person.home != turn.sender.address {
        return Err(msg!(account.not_home).into());
    }
    if password.chars().count() < SHORTEST {
        return Err(msg!(account.password_too_short, least = SHORTEST).into());
    }
    count_attempt(turn, format!("set {}", turn.sender.address), TRIES_PER_HOST)?;
    let hash = turn.offload(move || {
        Argon2::default()
            .hash_password(password.as_bytes())
            .map(|hash| hash.to_string())
    })?;
    let hash = hash.map_err(|error| {
        tracing::error!("a password could not be hashed: {error}");
        msg!(general.fault)
    })?;
    let sender = turn.sender;
    let now = turn.now;
    turn.store.set_password(person.id, Some(&hash)).await?;
    turn.store.remember_login(person.id, sender, now).await?;
    // Whoever else was in with the old password is out.
    turn.roster.unbind_all(person.id);
    turn.roster.bind(&sender.nick, Some(person.id));
    turn.say(msg!(account.password_set, name = person.name));
    Ok(())
}

pub async fn login(turn: &mut Turn<'_>) -> Handled {
    if turn.settings.require_account {
        return Err(msg!(account.needs_account).into());
    }
    if turn.sender.account.name().is_some() {
        return Err(msg!(account.no_password_needed).into());
    }
    let name = turn.nick_argument()?;
    let password = turn.args.rest().to_owned();
    let person = (turn.store.person_named(&name).await?)
        .filter(|person| person.has_password && person.account.is_none() && !person.is_monster)
        .ok_or(msg!(account.login_failed))?;
    // A client picks its own username, so only the host counts.
    let host = turn.sender.address.rsplit('@').next().unwrap_or_default();
    let own_tries = format!("login {} {host}", person.id.0);
    count_attempt(turn, own_tries.clone(), TRIES_PER_HOST)?;
    if person.home != turn.sender.address {
        count_attempt(
            turn,
            format!("character {}", person.id.0),
            TRIES_PER_CHARACTER,
        )?;
    }

    let stored = turn.store.password_hash(person.id).await?;
    let checked = stored.clone();
    let opened = turn.offload(move || {
        checked.filter(|hash| {
            PasswordHash::new(hash).is_ok_and(|hash| {
                Argon2::default()
                    .verify_password(password.as_bytes(), &hash)
                    .is_ok()
            })
        })
    })?;
    // The password may have changed while the old one was being checked.
    if opened.is_none() || opened != stored {
        return Err(msg!(account.login_failed).into());
    }
    let sender = turn.sender;
    let now = turn.now;
    let name = person.name.clone();
    turn.store.remember_login(person.id, sender, now).await?;
    turn.attempts.forgive(&own_tries);
    turn.take_up(sender, person).await?;
    turn.say(msg!(account.logged_in, name));
    Ok(())
}

pub async fn logout(turn: &mut Turn<'_>) -> Handled {
    let person = turn.own_character()?.person;
    let sender = turn.sender;
    if !person.has_password || person.account.is_some() {
        return Err(msg!(account.not_logged_in).into());
    }
    turn.store.forget_login(sender).await?;
    turn.rebind(&sender.nick, None).await?;
    turn.attend(&sender.nick).await?;
    turn.answer(msg!(account.logged_out, name = person.name));
    Ok(())
}

/// A command runs again when its hash is ready, and that is no new attempt.
fn count_attempt(turn: &mut Turn<'_>, key: String, limit: u32) -> Handled {
    let now = turn.now;
    if turn.answer.is_none() {
        turn.attempts
            .count(key, limit, now)
            .map_err(|left| msg!(account.too_many_attempts, left))?;
    }
    Ok(())
}
