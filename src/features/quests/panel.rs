//! Quests on `/me`: the one under way, or the map to pick one from, and the friends who can be joined.

use maud::{Markup, html};

use super::map::map;
use super::party::joinable;
use super::places::Forecast;
use super::rules::{Place, of_falling, suggested_hours};
use crate::game::{Action, HOUR};
use crate::store::skip_damaged;
use crate::text::{encoded, msg};
use crate::web::{PageRequest, Player, Shown, View, layout};

/// How many of the highest places within reach are listed. The map has the rest.
const LISTED: usize = 5;
const MOST_PARTIES: usize = 3;

pub async fn quest(player: &Player, request: &mut PageRequest) -> Shown {
    let hero = &player.hero;
    let content = if let Some(quest) = skip_damaged(request.store.quest(hero.id()).await)?.flatten()
    {
        layout::countdown(
            &quest.place.name,
            HOUR * quest.hours as u32,
            quest.planned_end(),
            request,
        )
    } else if hero.ensure_may(Action::WHEN_FREE, request.now).is_ok() {
        let parties = parties(player, request).await?;
        html! { (planner(player, request)) (parties) }
    } else {
        return Ok(Markup::default());
    };
    Ok(html! { section.card #quest { h2 { (request.say(msg!(browser.quest))) } (content) } })
}

fn path(hours: i64, place: &Place) -> String {
    format!("/me?hours={hours}&place={}#quest", encoded(&place.id))
}

fn planner(player: &Player, request: &PageRequest) -> Markup {
    let hero = &player.hero;
    let rules = &request.settings.rules;
    let atlas = request.settings.atlas();
    let hours = request
        .query
        .hours
        .unwrap_or(suggested_hours(hero, rules, request.now))
        .clamp(1, rules.quest_max_hours);
    let named = request
        .query
        .place
        .as_ref()
        .and_then(|id| atlas.with_id(id));
    let Some(picked) = named.or(atlas.usual(hero.level)) else {
        return Markup::default();
    };
    let forecast = |place: &Place| {
        let Forecast { risk, purse } = Forecast::of(hero, hours, place.level, rules);
        request.say(msg!(browser.forecast, risk, amount = purse).with_own_words(hero))
    };
    let rings: Vec<_> = atlas
        .all()
        .iter()
        .map(|place| html! {
            @if atlas.level_needed(hero.level, place.level, rules).is_some() { circle.locked r="28" {} }
            @if place == picked { circle.picked r="31" {} }
        })
        .collect();
    html! {
        (map(atlas.all(), |_| Vec::new(), &rings, |place| path(hours, place), request))
        (lengths(hours, picked, request))
        ul.places-near {
            @for place in atlas.within_reach(hero.level, rules).iter().rev().take(LISTED).rev().filter(|&place| place != picked) {
                li { a href=(request.href(&path(hours, place))) { span.sentence { (place.name) } " " small { (forecast(place)) } } }
            }
        }
        div.picked {
            h3.sentence { (picked.name) }
            p.flavour { (picked.text) }
            @if let Some(level) = atlas.level_needed(hero.level, picked.level, rules) {
                p.note { (request.say(msg!(places.opens, place = &picked.name, level).with_own_words(hero))) }
            } @else {
                (player.button(&format!("quest {hours} {}", super::keyword(&request.settings, picked)), &request.say(msg!(browser.set_out, time = HOUR * hours as u32)), &forecast(picked)))
            }
        }
    }
}

fn lengths(hours: i64, place: &Place, view: &View) -> Markup {
    html! {
        p.note { (view.say(msg!(browser.hours))) }
        nav.hours aria-label=(view.say(msg!(browser.hours))) {
            @for length in 1..=view.settings.rules.quest_max_hours {
                a href=(view.href(&path(length, place))) aria-current=[(length == hours).then_some("true")] { (length) }
            }
        }
    }
}

async fn parties(player: &Player, request: &mut PageRequest) -> Shown {
    let hero = &player.hero;
    let settings = request.settings.clone();
    let now = request.now;
    let parties = joinable(&mut request.store, hero, &settings, now).await?;
    Ok(html! {
        div.buttons.stacked {
            @for (leader, part) in parties.iter().take(MOST_PARTIES) {
                @let name = &leader.person.name;
                @let risk = of_falling(hero, part.difficulty(1), &settings.rules);
                @let note = msg!(browser.party, place = &part.place.name, left = part.planned_end().since(now), risk);
                (player.button(&format!("quest with {}", name.in_full()), &request.say(msg!(browser.join, name)), &request.say(note)))
            }
        }
    })
}
