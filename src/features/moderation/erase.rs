//! `!admin erase` and `forgetme`.

use super::bans::subjects_of;
use crate::chat::Origin;
use crate::engine::{Context, Handled, audit};
use crate::features::admin::{save_admin_settings, scrub_log};
use crate::game::{Engagement, Person, Refusal};
use crate::identity::Lifecycle;
use crate::store::ERASED;
use crate::text::msg;

pub async fn erase(cx: &mut Context<'_>) -> Handled {
    let id = cx.person_argument().await?;
    let person = cx.store.person(id).await?;
    if person.is_monster() {
        return Err(msg!(erase.monster, name = person.name).into());
    }
    cx.confirm(msg!(erase.confirm, name = &person.name))?;
    // Logged first, so that an admin who erases themselves is not named either.
    audit("erase").about(ERASED).log(cx).await?;
    remove(cx, &person).await?;
    cx.answer(msg!(erase.done, name = person.name));
    Ok(())
}

/// Erases the actor.
pub async fn forget_me(cx: &mut Context<'_>) -> Handled {
    let hero = cx.own_character()?.clone();
    let person = &hero.person;
    if person.is_monster() {
        return Err(Refusal::Monster.into());
    }
    if let Some(Engagement::Duel { nick, .. }) = &hero.engagement {
        return Err(Refusal::Duelling(nick.clone()).into());
    }
    cx.confirm(msg!(erase.confirm_own, name = &person.name))?;
    remove(cx, person).await?;
    cx.answer(msg!(erase.forgotten));
    Ok(())
}

async fn remove(cx: &mut Context<'_>, person: &Person) -> Handled {
    let id = person.id;
    let mut subjects = subjects_of(cx, person);
    for (origin, hostmask) in cx.store.logins(id).await? {
        subjects.extend(
            hostmask
                .split_once('!')
                .map(|(_, address)| origin.qualify(address)),
        );
    }
    subjects.extend(cx.store.brawler(id).await?.map(|brawler| brawler.address));
    subjects.retain(|subject| !subject.is_empty());
    // Skip a nick that is someone else's name, since in the log it refers to that other person.
    let mut names = vec![person.name.to_string()];
    for handle in cx.roster.handles_of(id).to_vec() {
        if cx.person_named(&handle).await?.is_none() {
            names.push(handle.nick.to_string());
        }
    }

    let mut admin_settings = cx.admin_settings.clone();
    admin_settings
        .bans
        .iter_mut()
        .for_each(|ban| ban.forget(id, &subjects));
    admin_settings
        .debuggers
        .retain(|subject| !subjects.contains(subject));
    save_admin_settings(&mut cx.scene(), admin_settings).await?;
    let unqualified = subjects.iter().map(|subject| Origin::unqualify(subject).1);
    scrub_log(
        cx,
        person.name.origin(),
        names,
        &unqualified.collect::<Vec<_>>(),
    )
    .await?;
    cx.notify(Lifecycle::Deleted(id));
    cx.registry().unbind_person(id).await?;
    cx.scene().erase_person(id, &subjects).await
}
