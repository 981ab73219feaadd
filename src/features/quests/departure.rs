//! `quest`: setting out.

use super::order::order_argument;
use super::rules::{Place, Quest, pick_find};
use super::text;
use crate::engine::{Context, Handled, Stop};
use crate::game::{Character, Event, FirstStep, Measure, PersonId, Telling};
use crate::store::Fault;
use crate::text::{Arg, msg};

pub async fn set_out(cx: &mut Context<'_>, mut hero: Character) -> Handled {
    let order = order_argument(cx)?;
    let atlas = cx.settings.atlas();
    let place = order
        .place
        .or(atlas.usual(hero.level))
        .ok_or(Fault::Missing)?;
    if let Some(level) = atlas.level_needed(hero.level, place.level, cx.rules) {
        return Err(Stop::Ruled(
            msg!(places.too_far, place = &place.name, level).with_own_words(&hero),
        ));
    }
    let mut quest = Quest::planned(&hero, order.hours, place, cx.venue(), cx.now).embark(
        &mut hero,
        Vec::new(),
        cx.rules,
        cx.now,
        cx.dice,
    )?;
    if warn_if_deadly(cx, &quest).await? {
        return Ok(());
    }
    roll_find(cx, &hero, Some(place), &mut quest).await?;
    cx.save(&hero).await?;
    cx.store.add_quest(hero.id(), &quest).await?;

    let mut told: Vec<Arg> = vec![text::departure(&hero, &quest).into()];
    told.extend(first_sight(&hero, Some(place)));
    if let Some(time) = quest
        .open_for(cx.rules, cx.now)
        .filter(|_| has_audience(cx))
    {
        told.push(msg!(party.invitation, nick = &hero.person.nick, time).into());
    }
    cx.say(Arg::sentences(told));
    report_departure(cx, hero.id());
    Ok(())
}

/// Warns the actor if the quest is deadly, and returns whether it did. If so, they do not set out.
pub async fn warn_if_deadly(cx: &mut Context<'_>, quest: &Quest) -> Handled<bool> {
    let mut hero = cx.hero()?;
    let is_warned = quest.needs_warning(&mut hero, cx.now);
    if is_warned {
        cx.save(&hero).await?;
        cx.answer(msg!(quest.warning, risk = quest.own.risk).with_own_words(&hero));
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
    let place = place.filter(|place| !hero.achievements.places.contains(&place.id))?;
    Some(msg!(places.first_sight, text = &place.text).into())
}

/// Decides which keepsake, if any, the hero will find.
pub async fn roll_find(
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
    quest.own.find = pick_find(hero, lacking.collect(), quest, cx.rules, cx.dice).cloned();
    Ok(())
}

pub fn report_departure(cx: &mut Context<'_>, hero: PersonId) {
    let telling = Telling::Inline;
    cx.report(Event::Tried {
        hero,
        step: FirstStep::SetOut,
        telling,
    });
    cx.report(Event::Counted {
        hero,
        counts: vec![(Measure::DEPARTURES, 0)],
        telling,
    });
}
