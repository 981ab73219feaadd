//! `/players/NAME`: one character's sheet and history.

use axum::extract::Path;
use maud::{Markup, html};

use crate::game::{Character, Happening, Phrase, Stat, Word};
use crate::store::Entry;
use crate::text::{Arg, brawl, fight, msg, tale};
use crate::web::chart;
use crate::web::layout::{self, crest, health, states};
use crate::web::visit::{Shown, Visit};

const JOURNAL: usize = 10;
const BRAWLS: i64 = 10;

pub async fn page(Path(name): Path<String>, mut visit: Visit) -> Shown {
    let hero = visit.character(&name).await?;
    let history = visit.store.level_history(&hero).await?;
    let journal = visit.store.journal(hero.id()).await?;
    let brawls = brawls(&hero, &mut visit).await?;
    let relics = relics(&hero, &mut visit).await?;
    let visit = &visit;
    let over_time = format!("{} over time", visit.say(Word::Level));
    let content = html! {
        (sheet(&hero, visit))
        div.columns {
            div {
                section.card { h2 { (over_time) } (chart::levels(&history, hero.level, visit.now, &over_time)) }
                @if !hero.person.is_monster {
                    section.card { h2 { (visit.say(msg!(site.journal))) } (quests(&journal, visit)) }
                }
            }
            div { section.card { h2 { "In their own words" } (words(&hero, visit)) } (relics) (brawls) }
        }
    };
    Ok(layout::frame(visit, "", &hero.person.name, content))
}

fn sheet(hero: &Character, visit: &Visit) -> Markup {
    let word = |word: Word| {
        hero.profile
            .words
            .get(&word)
            .cloned()
            .unwrap_or_else(|| visit.say(word))
    };
    html! {
        section.card.sheet {
            div.who {
                (crest(&hero.person.name))
                div {
                    h1 { (hero.person.name) }
                    @if let Some(own) = hero.profile.phrase(Phrase::Name) { p.alias { (own) } }
                    p { (states(hero, visit)) }
                }
            }
            dl.figures {
                div.level { dt { (word(Word::Level)) } dd { (hero.level) } }
                @for stat in Stat::ALL { div { dt { (word(stat.into())) } dd { (hero.stats[stat]) } } }
                div { dt { (word(Word::Juice)) } dd { (hero.juice) } }
                div { dt { (word(Word::Health)) } dd { (hero.health) "/" (hero.max_health(&visit.settings.rules)) } }
            }
            (health(hero, visit))
        }
    }
}

fn words(hero: &Character, visit: &Visit) -> Markup {
    html! {
        ul.quotes { @for phrase in Phrase::ALL.into_iter().filter(|&phrase| phrase != Phrase::Name) {
            li.own[hero.profile.phrase(phrase).is_some()] {
                (hero.person.name) " " em { (visit.say(fight::phrase(hero, phrase))) }
                @if matches!(phrase, Phrase::Attack | Phrase::Crit) { " you" }
            }
        } }
    }
}

fn quests(journal: &[Entry], visit: &Visit) -> Markup {
    let latest: Vec<_> = journal
        .iter()
        .filter(|entry| matches!(entry.happening, Happening::Quest(_)))
        .take(JOURNAL)
        .cloned()
        .collect();
    html! {
        (layout::chronicle(&latest, visit))
        @if let Some(Entry { happening: Happening::Quest(quest), .. }) = latest.first() {
            details { summary { "The latest, hour by hour" } p { (visit.say(tale::hours(quest))) } }
        }
    }
}

async fn relics(hero: &Character, visit: &mut Visit) -> Shown {
    let settings = visit.settings.clone();
    let held = visit
        .store
        .collection(hero.id(), &settings.relic_set)
        .await?;
    Ok(html! {
        @if settings.relics.enabled && !held.is_empty() {
            section.card {
                h2 { (visit.say(msg!(site.relics))) }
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

async fn brawls(hero: &Character, visit: &mut Visit) -> Shown {
    let id = hero.id();
    let count = visit.store.count_brawls(hero.id()).await?;
    let page = visit.page(count, BRAWLS)?;
    let brawls = visit.store.brawls_of(id, page.offset(), BRAWLS).await?;
    Ok(html! {
        @if visit.settings.brawls.enabled && count > 0 {
            section.card {
                h2 { (visit.say(msg!(site.brawls))) }
                ul.people { @for entry in &brawls {
                    @let foe = entry.opponents_name(id).map_or_else(|| msg!(journal.stranger).into(), Arg::from);
                    li {
                        span.won[entry.record.outcome.winner() == Some(id)] { (visit.say(brawl::result(&entry.record, id, foe))) }
                        small { "#" (entry.id) ", " (brawl::date(entry.record.ended)) }
                    }
                } }
                (layout::pager(page, ""))
            }
        }
    })
}
