//! Getting relics: `roll` and `claim`.

use super::allowances::Allowances;
use super::lists::RELICS_A_PAGE;
use super::rules::{Relic, named};
use super::settings::{RARE_RELICS, RELICS, ROLLS};
use super::text;
use super::text::Happening;
use crate::chat::{Chatter, Room, Shape, Tone};
use crate::engine::{Context, Handled, ReadContext, Stop, Tip, Urgency};
use crate::features::chronicle;
use crate::game::{Action, Character, Event, FirstStep, Telling};
use crate::store::Fault;
use crate::text::{Arg, msg};

/// The most rolls in one command, which is as many as fit in a line.
const MOST_AT_ONCE: i64 = 10;

pub async fn roll(cx: &mut Context<'_>) -> Handled {
    let hero = cx.hero()?;
    let room = cx.room()?;
    let rules = cx.settings.relics();
    let set = cx.settings.relic_set();
    hero.ensure_may(Action::AT_ANY_TIME, cx.now)?;
    let wanted = match cx.args_as_keywords().as_str() {
        "all" | "max" => MOST_AT_ONCE,
        _ => cx.args().number_or(1, 1..=MOST_AT_ONCE)?,
    };
    let allowances = Allowances::of(cx, &hero).await?;
    let left = allowances
        .rolls_left(rules.rolls_per_hour, cx.now)
        .map_err(|left| Stop::Ruled(msg!(relics.no_rolls, left)))?;
    let now = cx.now;
    let time = rules.claim_time;
    let mut finds = Vec::new();
    for _ in 0..wanted.min(left) {
        let found = set.draw(cx.dice).ok_or(Fault::Missing)?;
        finds.push((
            cx.store.add_roll(room, found, now, now + time).await?,
            found,
        ));
    }
    allowances
        .spend(cx, |allowance| allowance.use_rolls(finds.len(), now))
        .await?;
    cx.report(Event::Tried {
        hero: hero.id(),
        step: FirstStep::Roll,
        telling: Telling::Inline,
    });
    cx.report(Event::once(hero.id(), ROLLS, Telling::Inline));

    finds.sort_by_key(|(_, found)| found.weight);
    let &(label, rarest) = finds.first().ok_or(Fault::Missing)?;
    let nick = hero.person.nick;
    let rolls = left - finds.len() as i64;
    let list = Arg::list(finds.iter().map(|(_, found)| text::glimpse(found, set)));
    let told = if finds.len() == 1 && (cx.request().chatter == Chatter::Full || set.is_rare(rarest))
    {
        msg!(
            relics.rolled,
            nick,
            card = text::card(rarest, set),
            time,
            rolls
        )
    } else if left == rules.rolls_per_hour {
        // Only the hour's first roll says how to claim.
        msg!(relics.rolled_briefly, nick, list, time, rolls)
    } else if rolls == 0 {
        msg!(relics.rolled_last, nick, list)
    } else {
        msg!(relics.rolled_again, nick, list)
    };
    let reply = cx.say(told);
    reply.shape = Shape::Labelled(label);
    if finds.len() > 1 && set.is_rare(rarest) {
        reply.tone = Tone::Good;
    }
    Ok(())
}

pub async fn claim(cx: &mut Context<'_>) -> Handled {
    let hero = cx.hero()?;
    hero.ensure_may(Action::AT_ANY_TIME, cx.now)?;
    let (roll, found) = wanted_roll(cx, cx.room()?).await?;
    let allowances = Allowances::of(cx, &hero).await?;
    let now = cx.now;
    if let Some(left) = allowances.claim_wait(now) {
        return Err(Stop::Ruled(msg!(relics.no_claims, left)));
    }
    let every = cx.settings.relics().claim_every;
    allowances
        .spend(cx, |allowance| allowance.use_claim(every, now))
        .await?;
    let copies = cx.store.claim(roll, hero.id(), found).await?;
    let is_rare = cx.settings.relic_set().is_rare(found);
    if is_rare {
        let claimed = Happening::Relic {
            name: found.name.clone(),
        };
        chronicle::record(&mut cx.scene(), hero.id(), now, &claimed).await?;
    }
    cx.report(Event::Counted {
        hero: hero.id(),
        counts: vec![
            (RELICS, (copies == 1).into()),
            (RARE_RELICS, is_rare.into()),
        ],
        telling: Telling::Inline,
    });
    let nick = &hero.person.nick;
    let name = &found.name;
    let told = match copies {
        // The short form of a roll left out the relic's text, so show it here.
        1 if cx.request().chatter != Chatter::Full && !is_rare => {
            msg!(relics.claimed_first, nick, name, text = &found.text)
        }
        1 => msg!(relics.claimed, nick, name),
        _ => msg!(relics.claimed_again, nick, name, copies),
    };
    cx.say(told).tone = Tone::Good;
    Ok(())
}

/// The open roll that was reacted to or named, or else the rarest.
async fn wanted_roll<'a>(cx: &mut Context<'a>, room: &Room) -> Handled<(i64, &'a Relic)> {
    let set = cx.settings.relic_set();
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
        let meant = named(
            open.iter().map(|(_, relic)| *relic),
            text,
            &cx.rules.grammar,
        );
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

/// A new player is told of rolling until they have tried it.
pub async fn tip(cx: &mut ReadContext<'_>, hero: &Character) -> Handled<Option<Tip>> {
    let relics = cx.settings.relics();
    let is_new = hero.quests_taken <= 6 && !hero.has_taken(FirstStep::Roll);
    if !relics.enabled
        || !is_new
        || cx.request().room.is_none()
        || hero.ensure_may(Action::AT_ANY_TIME, cx.now).is_err()
    {
        return Ok(None);
    }
    let left = Allowances::of(cx, hero)
        .await?
        .rolls_left(relics.rolls_per_hour, cx.now);
    Ok(left
        .is_ok()
        .then(|| Urgency::Introduction.tip(msg!(advice.roll))))
}
