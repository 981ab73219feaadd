//! `!admin delete`, `restore` and `rename`.

use super::set::recognise_again;
use crate::chat::{is_relayed_name, is_valid_nick};
use crate::engine::{Context, Handled, Stop, audit};
use crate::features::retirement;
use crate::game::{Character, Event, Stats};
use crate::identity::Lifecycle;
use crate::store::{Fault, Loss, RESTORABLE_FOR};
use crate::text::{Arg, msg, quoted};

pub async fn delete(cx: &mut Context<'_>) -> Handled {
    let args = *cx.args();
    let (person, hero) = match cx.any_character_argument().await {
        Ok(hero) => (hero.person.clone(), Some(hero)),
        // Deleting is the last resort for a character that cannot be read.
        Err(Stop::Fault(Fault::Damaged(_))) => {
            *cx.args() = args;
            let id = cx.person_argument().await?;
            (cx.store.person(id).await?, None)
        }
        Err(stop) => return Err(stop),
    };
    let name = &person.name;
    let was = hero.as_ref().map_or("damaged".into(), summary);
    match hero.filter(|hero| !hero.person.is_monster()) {
        Some(hero) => {
            cx.confirm(msg!(
                admin.confirm_delete,
                name,
                level = hero.level,
                time = RESTORABLE_FOR
            ))?;
            cx.save(&hero).await?;
            let copy = cx.store.archive(person.id, Loss::Deletion, cx.now).await?;
            cx.scene().move_belongings(person.id, copy).await?;
        }
        None => cx.confirm(msg!(admin.confirm_delete_for_good, name))?,
    }
    cx.store.delete_character(person.id).await?;
    cx.notify(Lifecycle::Deleted(person.id));
    audit("delete").about(name).change(&was, "").log(cx).await?;
    cx.answer(msg!(admin.deleted, name));
    Ok(())
}

/// Undoes a person's latest retirement or deletion.
pub async fn restore(cx: &mut Context<'_>) -> Handled {
    let id = cx.person_argument().await?;
    let person = cx.store.person(id).await?;
    let name = &person.name;
    let latest = cx.store.archived(id).await?.into_iter().next();
    let archived =
        latest.ok_or_else(|| msg!(admin.nothing_to_restore, name, time = RESTORABLE_FOR))?;
    let old = cx
        .store
        .character(archived.copy)
        .await?
        .ok_or(Fault::Missing)?;
    let current = match cx.character(id).await? {
        Some(current) => current,
        None => {
            let new = Character::new(person.clone(), cx.rules, cx.now);
            cx.store.add_characters(&[id], &new, cx.rules).await?;
            new
        }
    };
    // A quest or a duel under way depends on the stats that are about to be replaced.
    if current.engagement.is_some() {
        return Err(msg!(admin.restore_busy, name).into());
    }
    let was = summary(&current);
    let mut hero = match archived.loss {
        Loss::Retirement { stars } => {
            retirement::undo(&mut cx.scene(), current, old, stars, archived.at).await?
        }
        Loss::Deletion => current.undelete(old, &cx.settings.measures),
    };
    cx.scene().move_belongings(archived.copy, id).await?;
    cx.store.drop_archived(archived.copy).await?;
    cx.scene().recount(&mut hero).await?;
    cx.save(&hero).await?;
    cx.report(Event::GivenLevel {
        hero: id,
        level: hero.level,
    });
    cx.notify(Lifecycle::Altered(id));
    recognise_again(cx, &person).await?;
    audit("restore")
        .about(name)
        .change(&was, summary(&hero))
        .log(cx)
        .await?;
    let ago = cx.now.since(archived.at);
    cx.answer(match archived.loss {
        Loss::Retirement { .. } => msg!(admin.unretired, name, level = hero.level, ago),
        Loss::Deletion => msg!(admin.undeleted, name, level = hero.level, ago),
    });
    Ok(())
}

/// A character in a few words, for the admin log.
fn summary(hero: &Character) -> String {
    let Stats {
        attack,
        defense,
        crit,
    } = hero.stats;
    format!(
        "{attack}/{defense}/{crit}, level {}, {} juice",
        hero.level, hero.juice
    )
}

/// Renames a character. It stays on the same origin.
pub async fn rename(cx: &mut Context<'_>) -> Handled {
    let id = cx.person_argument().await?;
    let person = cx.store.person(id).await?;
    let old = &person.name;
    let nick = cx.args().name()?;
    let is_possible = if cx.store.is_bridged(old).await? {
        is_relayed_name(nick)
    } else {
        is_valid_nick(nick)
    };
    if !is_possible {
        return Err(msg!(admin.bad_name, text = quoted(nick)).into());
    }
    let new = cx.roster.character_name(old.origin(), nick);
    if cx
        .store
        .person_named(&new)
        .await?
        .is_some_and(|other| other.id != id)
    {
        return Err(msg!(admin.name_taken, name = &new).into());
    }
    cx.store.rename(id, &new).await?;
    // A bridged player counts as present for hours, and would keep the character from its new name.
    for handle in cx.roster.handles_of(id).to_vec() {
        if handle.nick.is_bridged() {
            cx.registry().depart(&handle, None, false).await?;
        }
    }
    audit("rename")
        .about(old)
        .change(old, new.as_str())
        .log(cx)
        .await?;
    let warning = (!person.is_protected()).then(|| msg!(admin.renamed_unprotected, nick));
    cx.answer(Arg::sentences(
        [msg!(admin.renamed, old, new = &new)]
            .into_iter()
            .chain(warning),
    ));
    Ok(())
}
