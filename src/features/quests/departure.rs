//! `quest`: setting out.

use super::order::order_argument;
use super::party;
use crate::engine::{Context, Handled, Stop};
use crate::game::places::Place;
use crate::game::quest::Quest;
use crate::game::{Action, Character, Event};
use crate::text::{Arg, msg, tale};

pub async fn quest(cx: &mut Context<'_>) -> Handled {
    let mut hero = cx.hero()?;
    hero.ensure_may(Action::Quest, cx.now)?;
    let mut args = *cx.args();
    if args.any(|word| word.eq_ignore_ascii_case("with")) {
        return party::join(cx, hero).await;
    }
    let order = order_argument(cx)?;
    let atlas = &cx.settings.content.atlas;
    let place = order.place.or(atlas.usual(hero.level));
    if let Some(place) = place
        && let Some(level) = atlas.level_needed(hero.level, place.level, cx.rules)
    {
        return Err(Stop::Ruled(
            msg!(places.too_far, place = &place.name, level).voiced(&hero),
        ));
    }
    let mut quest = hero.depart(order.hours, place, cx.venue(), cx.rules, cx.now, cx.dice)?;
    if warn_if_deadly(cx, &quest).await? {
        return Ok(());
    }
    search(cx, &hero, place, &mut quest).await?;
    cx.save(&hero).await?;
    cx.store.add_quest(hero.id(), &quest).await?;

    let mut told: Vec<Arg> = vec![tale::departure(&hero, &quest).into()];
    told.extend(first_sight(&hero, place));
    if let Some(time) = quest
        .open_for(cx.rules, cx.now)
        .filter(|_| has_audience(cx))
    {
        told.push(msg!(party.invitation, nick = &hero.person.nick, time).into());
    }
    cx.say(Arg::sentences(told));
    cx.report(Event::SetOut { hero: hero.id() });
    Ok(())
}

/// Says whether the actor has been warned, and stays at home for now.
pub async fn warn_if_deadly(cx: &mut Context<'_>, quest: &Quest) -> Handled<bool> {
    let mut hero = cx.hero()?;
    let is_warned = hero.needs_quest_warning(quest, cx.now);
    if is_warned {
        cx.save(&hero).await?;
        cx.answer(msg!(quest.warning, risk = quest.lot.risk).voiced(&hero));
    }
    Ok(is_warned)
}

/// Whether anyone who could take up an invitation would read it.
fn has_audience(cx: &Context<'_>) -> bool {
    cx.request().room.as_ref().is_some_and(|room| {
        cx.roster.members().any(|member| {
            member.actor.origin == room.origin
                && member.is_in(room)
                && !member.actor.sender.is_bot
                && member.actor.nick() != cx.nick()
        })
    })
}

/// A place's description, for a hero who has never come back from there.
pub fn first_sight(hero: &Character, place: Option<&Place>) -> Option<Arg> {
    let place = place.filter(|place| !hero.feats.places.contains(&place.id))?;
    Some(msg!(places.first_sight, text = &place.text).into())
}

/// Settles which keepsake, if any, the hero will find.
pub async fn search(
    cx: &mut Context<'_>,
    hero: &Character,
    place: Option<&Place>,
    quest: &mut Quest,
) -> Handled {
    let Some(place) = place else { return Ok(()) };
    let owned = cx.store.keepsakes(hero.id()).await?;
    let lacking = place
        .keepsakes
        .iter()
        .filter(|keepsake| owned.iter().all(|kept| kept.id != keepsake.id));
    quest.lot.find = hero
        .search(lacking.collect(), quest, cx.rules, cx.dice)
        .cloned();
    Ok(())
}
