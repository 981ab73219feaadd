//! The relic gacha: `roll`, `claim`, `collection`, `relics`, `collectors` and `equip`.

use rand::RngExt;

use crate::chat::{Shape, Tone};
use crate::commands::args::Page;
use crate::commands::turn::{Handled, Stop, Turn};
use crate::game::Happening;
use crate::game::relics::named;
use crate::store::Fault;
use crate::text::{Arg, msg, quoted, relic};

/// A relic this rare or rarer goes in the chronicle.
const NOTABLE_ODDS: f64 = 100.0;
const RELICS_A_PAGE: usize = 24;
const COLLECTORS: i64 = 10;

pub async fn roll(turn: &mut Turn<'_>) -> Handled {
    let hero = turn.hero()?;
    let channel = turn.channel()?;
    let now = turn.now;
    let rules = &turn.settings.relics;
    let set = &turn.settings.relic_set;
    hero.ensure_player()?;
    let mut allowance = turn.store.allowance(hero.id()).await?;
    let rolls = allowance
        .roll(rules.rolls_per_hour, now)
        .map_err(|left| msg!(relics.no_rolls, left))?;
    let found = set
        .at(turn.dice.random_range(0..set.total_weight().max(1)))
        .ok_or(Fault::Missing)?;
    turn.store.save_allowance(hero.id(), &allowance).await?;
    let id = turn
        .store
        .add_roll(channel, found, now, now + rules.claim_time)
        .await?;
    let told = msg!(
        relics.rolled,
        nick = hero.person.nick,
        card = relic::card(found, set),
        time = rules.claim_time,
        rolls
    );
    turn.say(told).shape = Shape::Labelled(id);
    Ok(())
}

pub async fn claim(turn: &mut Turn<'_>) -> Handled {
    let hero = turn.hero()?;
    let channel = turn.channel()?;
    let now = turn.now;
    let set = &turn.settings.relic_set;
    hero.ensure_player()?;
    let rolls = turn.store.open_rolls(channel, now).await?;
    let open: Vec<_> = rolls
        .iter()
        .filter_map(|roll| Some((roll.id, set.with_id(&roll.relic)?)))
        .collect();
    let &(roll, found) = match (turn.request.call.reacts_to, turn.args.rest()) {
        // People react to old rolls for fun.
        (Some(id), _) => open
            .iter()
            .find(|(roll, _)| *roll == id)
            .ok_or(Stop::Silence)?,
        (None, text) if text.is_empty() || open.is_empty() => open
            .iter()
            .min_by_key(|(_, relic)| relic.weight)
            .ok_or(msg!(relics.nothing_to_claim))?,
        (None, text) => {
            let wanted = named(open.iter().map(|(_, relic)| *relic), text);
            let list = || {
                Arg::list(
                    open.iter()
                        .take(RELICS_A_PAGE)
                        .map(|(_, relic)| &relic.name),
                )
            };
            open.iter()
                .find(|(_, relic)| Some(*relic) == wanted)
                .ok_or_else(|| msg!(relics.not_on_offer, list = list()))?
        }
    };
    let mut allowance = turn.store.allowance(hero.id()).await?;
    allowance
        .claim(turn.settings.relics.claim_every, now)
        .map_err(|left| msg!(relics.no_claims, left))?;
    turn.store.save_allowance(hero.id(), &allowance).await?;
    let copies = turn.store.claim(roll, hero.id(), found).await?;
    if set.one_in(found).is_some_and(|odds| odds >= NOTABLE_ODDS) {
        turn.record(
            hero.id(),
            now,
            &Happening::Relic {
                name: found.name.clone(),
            },
        )
        .await?;
    }
    let nick = &hero.person.nick;
    let name = &found.name;
    turn.say(if copies == 1 {
        msg!(relics.claimed, nick, name)
    } else {
        msg!(relics.claimed_again, nick, name, copies)
    })
    .tone = Tone::Good;
    Ok(())
}

pub async fn collection(turn: &mut Turn<'_>) -> Handled {
    let hero = turn.subject().await?;
    let set = &turn.settings.relic_set;
    let held = turn.store.collection(hero.id(), set).await?;
    let nick = &hero.person.nick;
    if held.is_empty() {
        return Err(msg!(relics.no_collection, nick).into());
    }
    let page = Page::of(turn.args.next(), held.len(), RELICS_A_PAGE)?;
    let kinds = set
        .current()
        .filter(|relic| held.iter().any(|holding| holding.relic == relic.id))
        .count();
    let total = set.current().count();
    let list = Arg::list(page.take(&held).map(|holding| {
        msg!(
            relics.holding,
            name = &holding.name,
            copies = holding.copies
        )
    }));
    let told = msg!(
        relics.collection,
        nick,
        kinds,
        total,
        percent = 100 * kinds / total.max(1),
        list
    );
    turn.say(Arg::sentences([told].into_iter().chain(page.note())));
    Ok(())
}

pub async fn relics(turn: &mut Turn<'_>) -> Handled {
    let set = &turn.settings.relic_set;
    let text = turn.args.rest();
    if !text.bytes().all(|byte| byte.is_ascii_digit()) {
        let found =
            named(set.all(), text).ok_or_else(|| msg!(relics.unknown, text = quoted(text)))?;
        turn.say(relic::card(found, set));
        return Ok(());
    }
    let current: Vec<_> = set.current().collect();
    let page = Page::of(
        Some(text).filter(|text| !text.is_empty()),
        current.len(),
        RELICS_A_PAGE,
    )?;
    let entries = page.take(&current).map(|found| {
        msg!(
            relics.entry,
            name = &found.name,
            odds = relic::odds(found, set)
        )
    });
    turn.say(msg!(
        relics.set,
        list = Arg::fields(entries.chain(page.note()))
    ));
    Ok(())
}

pub async fn collectors(turn: &mut Turn<'_>) -> Handled {
    let settings = turn.settings;
    let best = turn
        .store
        .collectors(&settings.relic_set, COLLECTORS)
        .await?;
    if best.is_empty() {
        return Err(msg!(relics.no_collectors).into());
    }
    let places = best.iter().zip(1_i64..).map(|(collector, rank)| {
        msg!(
            relics.collector,
            rank,
            name = settings.listed(&collector.name),
            score = collector.score,
            kinds = collector.kinds
        )
    });
    turn.say(msg!(relics.collectors, list = Arg::list(places)));
    Ok(())
}

pub async fn equip(turn: &mut Turn<'_>) -> Handled {
    let mut hero = turn.hero()?;
    let set = &turn.settings.relic_set;
    let text = turn.args.rest();
    let held = turn.store.collection(hero.id(), set).await?;
    let owned = held
        .iter()
        .filter_map(|holding| set.with_id(&holding.relic));
    let chosen = (!text.is_empty())
        .then(|| named(owned, text).ok_or_else(|| msg!(relics.not_owned, text = quoted(text))));
    let chosen = chosen.transpose()?;
    hero.profile.relic = chosen.map(|relic| relic.id.clone());
    turn.store.save_profile(&hero).await?;
    turn.answer(chosen.map_or(msg!(relics.unequipped), |relic| {
        msg!(relics.equipped, name = &relic.name)
    }));
    Ok(())
}
