//! `places`: where a hero may go, and what each place would risk and bring.

use super::order::order_argument;
use crate::engine::{Context, Handled};
use crate::game::content::called;
use crate::game::places::{Atlas, Place};
use crate::game::{Character, HOUR, Juice, Sight, Venture, odds};
use crate::store::Kept;
use crate::text::{Arg, Msg, msg};

struct Forecast {
    risk: i64,
    purse: Juice,
}

pub async fn places(cx: &mut Context<'_>) -> Handled {
    let mut hero = cx.hero()?;
    let order = order_argument(cx)?;
    let atlas = &cx.settings.content.atlas;
    let open = atlas.within_reach(hero.level, cx.rules);
    let shown: Vec<_> = match order.place {
        Some(place) => vec![place],
        None => open.iter().rev().collect(),
    };
    let forecasts = forecast(cx, &hero, &shown, order.hours)?;
    let owned = cx.store.keepsakes(hero.id()).await?;
    let entries = shown
        .iter()
        .zip(&forecasts)
        .map(|(place, forecast)| entry(place, forecast, &owned));
    let list = Arg::fields(entries);
    let time = HOUR * order.hours as u32;

    let mut told = Vec::new();
    if let Some(place) = order.place {
        told.push(msg!(places.one, time, list, text = &place.text));
        told.extend(finds(place, &owned));
    } else if let Some(usual) = atlas.usual(hero.level) {
        let example = atlas.dares(hero.level, cx.rules).first().unwrap_or(usual);
        told.push(msg!(
            places.list,
            time,
            list,
            usual = &usual.name,
            word = keyword(atlas, example)
        ));
    }
    if let Some(far) = order.place.or(atlas.all().get(open.len()))
        && let Some(level) = atlas.level_needed(hero.level, far.level, cx.rules)
    {
        told.push(msg!(places.opens, place = &far.name, level));
    }
    cx.answer(Arg::sentences(
        told.into_iter().map(|line| line.voiced(&hero)),
    ));
    if hero.feats.seen.insert(Sight::Places) {
        cx.save(&hero).await?;
    }
    Ok(())
}

/// Rehearsing a dozen quests would hold the game up.
fn forecast(
    cx: &mut Context<'_>,
    hero: &Character,
    places: &[&Place],
    hours: i64,
) -> Handled<Vec<Forecast>> {
    let rules = cx.rules.clone();
    let mut hero = hero.clone();
    if hero.is_dead() || hero.quest.is_some() {
        hero.health = hero.max_health(&rules);
    }
    let levels: Vec<_> = places.iter().map(|place| place.level).collect();
    cx.offload(move || {
        let rehearse = |level| {
            let venture = Venture {
                hours,
                place: Some(level),
                friends: 0,
            };
            Forecast {
                risk: odds::of_falling(&hero, venture, &rules),
                purse: odds::likely_purse(&hero, venture, &rules),
            }
        };
        levels.into_iter().map(rehearse).collect()
    })
}

fn entry(place: &Place, forecast: &Forecast, owned: &[Kept]) -> Arg {
    let told = msg!(
        places.entry,
        place = &place.name,
        level = place.level,
        risk = forecast.risk,
        amount = forecast.purse
    );
    let total = place.keepsakes.len();
    let keepsakes =
        (total > 0).then(|| msg!(places.keepsakes, found = found(place, owned).count(), total));
    Arg::list([told].into_iter().chain(keepsakes))
}

fn found<'p>(place: &'p Place, owned: &[Kept]) -> impl Iterator<Item = &'p String> {
    let keepsakes = place.keepsakes.iter();
    keepsakes
        .filter(|keepsake| owned.iter().any(|kept| kept.id == keepsake.id))
        .map(|keepsake| &keepsake.name)
}

fn finds(place: &Place, owned: &[Kept]) -> Option<Msg> {
    let names: Vec<_> = found(place, owned).collect();
    (!names.is_empty()).then(|| msg!(places.finds, list = Arg::list(names)))
}

/// The last word of a place's name that picks it out, or else the whole name.
pub fn keyword(atlas: &Atlas, place: &Place) -> String {
    let picks_it = |word: &&str| {
        let meant = called(word, atlas.all(), |other| &other.name);
        meant == [place] && word.chars().all(char::is_alphabetic) && *word != "with"
    };
    let name = place.name.to_lowercase();
    name.rsplit(' ').find(picks_it).unwrap_or(&name).to_owned()
}
