//! `places`: where a hero may go, and what each place would risk and bring.

use super::order::order_argument;
use super::rules::{Difficulty, Place, likely_purse, of_falling};
use crate::engine::{Context, Handled};
use crate::features::collection::Kept;
use crate::game::content::called;
use crate::game::{Character, HOUR, Juice, Level, Rules};
use crate::settings::Settings;
use crate::text::{Arg, Msg, msg};

pub struct Forecast {
    pub risk: i64,
    pub purse: Juice,
}

impl Forecast {
    /// For a dead or questing hero, this assumes the full health that they will have later.
    pub fn of(hero: &Character, hours: i64, place: Level, rules: &Rules) -> Self {
        let mut hero = hero.clone();
        if hero.is_dead() || hero.is_away() {
            hero.health = hero.max_health(rules);
        }
        let difficulty = Difficulty {
            hours,
            place,
            friends: 0,
        };
        Self {
            risk: of_falling(&hero, difficulty, rules),
            purse: likely_purse(&hero, difficulty, rules),
        }
    }
}

pub async fn places(cx: &mut Context<'_>) -> Handled {
    let mut hero = cx.hero()?;
    let order = order_argument(cx)?;
    let atlas = cx.settings.atlas();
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
            word = keyword(cx.settings, example)
        ));
    }
    if let Some(far) = order.place.or(atlas.all().get(open.len()))
        && let Some(level) = atlas.level_needed(hero.level, far.level, cx.rules)
    {
        told.push(msg!(places.opens, place = &far.name, level));
    }
    cx.answer(Arg::sentences(
        told.into_iter().map(|line| line.with_own_words(&hero)),
    ));
    if hero.achievements.seen.insert("places".into()) {
        cx.save(&hero).await?;
    }
    Ok(())
}

/// Estimates the risk and the pay of each place, in the background because a dozen simulations would delay the game.
fn forecast(
    cx: &mut Context<'_>,
    hero: &Character,
    places: &[&Place],
    hours: i64,
) -> Handled<Vec<Forecast>> {
    let rules = cx.rules.clone();
    let hero = hero.clone();
    let levels: Vec<_> = places.iter().map(|place| place.level).collect();
    cx.offload(move || {
        levels
            .into_iter()
            .map(|level| Forecast::of(&hero, hours, level, &rules))
            .collect()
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
pub fn keyword(settings: &Settings, place: &Place) -> String {
    let picks_it = |word: &&str| {
        let meant = called(
            word,
            settings.atlas().all(),
            &settings.rules.grammar,
            |other| &other.name,
        );
        meant == [place]
            && word.chars().all(char::is_alphabetic)
            && settings.theme.in_usual_keywords(word) != "with"
    };
    let name = place.name.to_lowercase();
    name.rsplit(' ').find(picks_it).unwrap_or(&name).to_owned()
}
