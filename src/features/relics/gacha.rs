//! Getting and wielding relics: `roll`, `claim` and `equip`.

use super::lists::RELICS_A_PAGE;
use crate::chat::{Room, Shape, Tone};
use crate::engine::{Context, Handled, Stop};
use crate::game::relics::{Relic, named};
use crate::game::{Action, Event};
use crate::store::Fault;
use crate::text::{Arg, msg, quoted, relic};

pub async fn roll(cx: &mut Context<'_>) -> Handled {
    let hero = cx.hero()?;
    let room = cx.room()?;
    let rules = &cx.settings.relics;
    let set = &cx.settings.relic_set;
    hero.ensure_may(Action::Gamble, cx.now)?;
    let mut allowance = cx.store.allowance(hero.id()).await?;
    let rolls = allowance
        .roll(rules.rolls_per_hour, cx.now)
        .map_err(|left| msg!(relics.no_rolls, left))?;
    let found = set.draw(cx.dice).ok_or(Fault::Missing)?;
    cx.store.save_allowance(hero.id(), &allowance).await?;
    let id = cx
        .store
        .add_roll(room, found, cx.now, cx.now + rules.claim_time)
        .await?;
    let card = relic::card(found, set);
    let told = msg!(
        relics.rolled,
        nick = hero.person.nick,
        card,
        time = rules.claim_time,
        rolls
    );
    cx.say(told).shape = Shape::Labelled(id);
    Ok(())
}

pub async fn claim(cx: &mut Context<'_>) -> Handled {
    let hero = cx.hero()?;
    hero.ensure_may(Action::Gamble, cx.now)?;
    let (roll, found) = wanted_roll(cx, cx.room()?).await?;
    let mut allowance = cx.store.allowance(hero.id()).await?;
    allowance
        .claim(cx.settings.relics.claim_every, cx.now)
        .map_err(|left| msg!(relics.no_claims, left))?;
    cx.store.save_allowance(hero.id(), &allowance).await?;
    let copies = cx.store.claim(roll, hero.id(), found).await?;
    let one_in = cx.settings.relic_set.one_in(found).unwrap_or_default();
    cx.report(Event::Claimed {
        hero: hero.id(),
        relic: found.name.clone(),
        one_in,
    });

    let nick = &hero.person.nick;
    let name = &found.name;
    let told = match copies {
        1 => msg!(relics.claimed, nick, name),
        _ => msg!(relics.claimed_again, nick, name, copies),
    };
    cx.say(told).tone = Tone::Good;
    Ok(())
}

/// The open roll that was reacted to or named, or else the rarest.
async fn wanted_roll<'a>(cx: &mut Context<'a>, room: &Room) -> Handled<(i64, &'a Relic)> {
    let set = &cx.settings.relic_set;
    let rolls = cx.store.open_rolls(room, cx.now).await?;
    let open: Vec<_> = rolls
        .iter()
        .filter_map(|roll| Some((roll.id, set.with_id(&roll.relic)?)))
        .collect();
    let text = cx.args().rest();
    let wanted = if let Some(label) = cx.request().reacts_to {
        // A reaction to a roll that has expired is not meant as a claim, and gets no answer.
        open.iter()
            .find(|(roll, _)| *roll == label)
            .ok_or(Stop::Silence)?
    } else if text.is_empty() || open.is_empty() {
        open.iter()
            .min_by_key(|(_, relic)| relic.weight)
            .ok_or(msg!(relics.nothing_to_claim))?
    } else {
        let meant = named(open.iter().map(|(_, relic)| *relic), text);
        let names = open
            .iter()
            .take(RELICS_A_PAGE)
            .map(|(_, relic)| &relic.name);
        open.iter()
            .find(|(_, relic)| Some(*relic) == meant)
            .ok_or_else(|| msg!(relics.not_on_offer, list = Arg::list(names)))?
    };
    Ok(*wanted)
}

pub async fn equip(cx: &mut Context<'_>) -> Handled {
    let mut hero = cx.hero()?;
    let set = &cx.settings.relic_set;
    let text = cx.args().rest();
    if text.is_empty() {
        hero.profile.relic = None;
        cx.answer(msg!(relics.unequipped));
    } else {
        let held = cx.store.collection(hero.id(), set).await?;
        let owned = held
            .iter()
            .filter_map(|holding| set.with_id(&holding.relic));
        let chosen =
            named(owned, text).ok_or_else(|| msg!(relics.not_owned, text = quoted(text)))?;
        hero.profile.relic = Some(chosen.id.clone());
        cx.answer(msg!(relics.equipped, name = &chosen.name));
    }
    cx.store.save(&hero);
    Ok(())
}
