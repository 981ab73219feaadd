//! `/players/NAME`: one character's sheet and history.

use axum::extract::Path;
use maud::{Markup, html};
use strum::IntoEnumIterator;

use crate::game::{Character, Happening, Phrase, Stat, Word};
use crate::store::Entry;
use crate::text::{Arg, brawl, msg, phrase, tale};
use crate::web::chart;
use crate::web::layout::{self, crest, health, states};
use crate::web::request::{PageRequest, Shown};

const JOURNAL: usize = 10;
const BRAWLS: i64 = 10;

pub async fn page(Path(name): Path<String>, mut request: PageRequest) -> Shown {
    let hero = request.character(&name).await?;
    let history = request.store.level_history(&hero).await?;
    let journal = request.store.journal(hero.id()).await?;
    let brawls = brawls(&hero, &mut request).await?;
    let relics = relics(&hero, &mut request).await?;
    let request = &request;
    let over_time = format!("{} over time", request.say(Word::Level));
    let content = html! {
        (sheet(&hero, request))
        div.columns {
            div {
                section.card { h2 { (over_time) } (chart::levels(&history, hero.level.get(), request.now, &over_time)) }
                @if !hero.person.is_monster() {
                    section.card { h2 { (request.say(msg!(site.journal))) } (quests(&journal, request)) }
                }
            }
            div { section.card { h2 { "In their own words" } (words(&hero, request)) } (relics) (brawls) }
        }
    };
    Ok(layout::frame(request, "", &hero.person.name, content))
}

fn sheet(hero: &Character, request: &PageRequest) -> Markup {
    let word = |word: Word| {
        hero.profile
            .words
            .get(&word)
            .cloned()
            .unwrap_or_else(|| request.say(word))
    };
    html! {
        section.card.sheet {
            div.who {
                (crest(&hero.person.name))
                div {
                    h1 { (hero.person.name) }
                    @if let Some(own) = hero.profile.phrase(Phrase::Name) { p.alias { (own) } }
                    p { (states(hero, request)) }
                }
            }
            dl.figures {
                div.level { dt { (word(Word::Level)) } dd { (hero.level) } }
                @for stat in Stat::iter() { div { dt { (word(stat.into())) } dd { (hero.stats[stat]) } } }
                div { dt { (word(Word::Juice)) } dd { (hero.juice) } }
                div { dt { (word(Word::Health)) } dd { (hero.health) "/" (hero.max_health(&request.settings.rules)) } }
            }
            (health(hero, request))
        }
    }
}

fn words(hero: &Character, request: &PageRequest) -> Markup {
    html! {
        ul.quotes { @for phrase in Phrase::iter().filter(|&phrase| phrase != Phrase::Name) {
            li.own[hero.profile.phrase(phrase).is_some()] {
                (hero.person.name) " " em { (request.say(phrase::with_target(hero, phrase, Some("you"), &request.settings.rules))) }
            }
        } }
    }
}

fn quests(journal: &[Entry], request: &PageRequest) -> Markup {
    let latest: Vec<_> = journal
        .iter()
        .filter(|entry| matches!(entry.happening, Happening::Quest(_)))
        .take(JOURNAL)
        .cloned()
        .collect();
    html! {
        (layout::chronicle(&latest, request))
        @if let Some(Entry { happening: Happening::Quest(quest), .. }) = latest.first() {
            details { summary { "The latest, hour by hour" } p { (request.say(tale::hours(quest))) } }
        }
    }
}

async fn relics(hero: &Character, request: &mut PageRequest) -> Shown {
    let settings = request.settings.clone();
    let held = request
        .store
        .collection(hero.id(), &settings.relic_set)
        .await?;
    Ok(html! {
        @if settings.relics.enabled && !held.is_empty() {
            section.card {
                h2 { (request.say(msg!(site.relics))) }
                ul.people { @for holding in &held {
                    li {
                        span { (holding.name) @if hero.profile.relic.as_ref() == Some(&holding.relic) { " " span.badge { "equipped" } } }
                        span { "×" (holding.copies) }
                    }
                } }
            }
        }
    })
}

async fn brawls(hero: &Character, request: &mut PageRequest) -> Shown {
    let id = hero.id();
    let count = request.store.count_brawls(hero.id()).await?;
    let page = request.page(count, BRAWLS)?;
    let brawls = request.store.brawls_of(id, page.offset(), BRAWLS).await?;
    Ok(html! {
        @if request.settings.brawls.enabled && count > 0 {
            section.card {
                h2 { (request.say(msg!(site.brawls))) }
                ul.people { @for entry in &brawls {
                    @let foe = entry.opponents_name(id).map_or_else(|| msg!(journal.stranger).into(), Arg::from);
                    li {
                        span.won[entry.record.outcome.winner() == Some(id)] { (request.say(brawl::result(&entry.record, id, foe))) }
                        small { "#" (entry.id) ", " (brawl::date(entry.record.ended)) }
                    }
                } }
                (layout::pager(page, ""))
            }
        }
    })
}
