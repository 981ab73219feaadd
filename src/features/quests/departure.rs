//! `quest`: setting out.

use std::time::Duration;

use super::order::order_argument;
use super::rules::{Place, Quest, pick_find};
use super::text;
use crate::chat::Tone;
use crate::engine::{Context, Handled, Stop};
use crate::game::{Action, Character, Event, FirstStep, LastQuest, Measure, PersonId, Telling};
use crate::store::Fault;
use crate::text::{Arg, msg};

/// Visits are recorded once an hour, so this covers anyone who has typed in the last hour.
const LATELY: Duration = Duration::from_secs(2 * 3600);
const MOST_INVITED: i64 = 8;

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
    hero.memory.last_quest = Some(LastQuest {
        hours: order.hours,
        at: cx.now,
    });
    roll_find(cx, &hero, Some(place), &mut quest).await?;
    cx.save(&hero).await?;
    cx.store.add_quest(hero.id(), &quest).await?;

    let mut told: Vec<Arg> = vec![text::departure(&hero, &quest).into()];
    told.extend(first_sight(&hero, Some(place)));
    if let Some(time) = quest.open_for(cx.rules, cx.now)
        && has_audience(cx, &hero).await?
    {
        told.push(msg!(party.invitation, nick = &hero.person.nick, time).into());
    }
    cx.say_openly(&hero, Arg::sentences(told), Tone::Plain);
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

/// Whether a player in the room has just been playing, and is free to take up an invitation.
async fn has_audience(cx: &mut Context<'_>, hero: &Character) -> Handled<bool> {
    let Some(room) = &cx.venue().0.map(|name| cx.roster.room(&name)) else {
        return Ok(false);
    };
    let mut players = cx
        .store
        .visitors_present(cx.now - LATELY, MOST_INVITED)
        .await?;
    players.retain(|&id| id != hero.id() && cx.roster.is_in(id, room));
    let players = cx.store.characters(players).await?;
    Ok(players.iter().any(|other| {
        other.ensure_may(Action::WHEN_FREE, cx.now).is_ok() && !cx.share_an_address(hero, other)
    }))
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
