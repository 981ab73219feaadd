//! `/`: the standings, who is about, the monsters and the chronicle.

use maud::{Markup, html};
use strum::IntoEnumIterator;

use crate::game::{Character, Phrase, Stat, Word};
use crate::text::msg;
use crate::web::layout::{self, crest, health, name, states};
use crate::web::request::{Page, PageRequest, Shown};

const STANDINGS: i64 = 20;
const BUSY: i64 = 10;
const CHRONICLE: i64 = 12;

pub async fn page(mut request: PageRequest) -> Shown {
    let (page, ranking) = request.ranking(STANDINGS).await?;
    let busy = request.store.busy_characters(BUSY).await?;
    let chronicle = request.store.chronicle(CHRONICLE).await?;
    let monsters = request.store.monsters_present().await?;
    let monsters = request.store.characters(monsters).await?;
    let busy = request.settled(busy);
    let monsters = request.settled(monsters);
    let request = &request;
    let content = html! {
        section.banner {
            h1 { (request.say(msg!(site.headline))) }
            p { (request.say(msg!(site.tagline))) " " a href="/guide" { "How to play →" } }
        }
        div.columns {
            div {
                section.card { h2 { (request.say(msg!(site.standings))) } (standings(&ranking, page, request)) }
                @if !monsters.is_empty() {
                    section.card { h2 { (request.say(msg!(site.monsters))) } (lair(&monsters, request)) }
                }
                section.card {
                    h2 { "Right now" }
                    @if busy.is_empty() { p.empty { "All is quiet." } }
                    ul.people { @for hero in &busy { li { (name(&hero.person.name)) span { (states(hero, request)) } } } }
                }
            }
            section.card { h2 { (request.say(msg!(site.chronicle))) } (layout::chronicle(&chronicle, request)) }
        }
    };
    Ok(layout::frame(
        request,
        "/",
        &request.say(msg!(site.standings)),
        content,
    ))
}

fn standings(ranking: &[Character], page: Page, request: &PageRequest) -> Markup {
    if ranking.is_empty() {
        return html! { p.empty { (request.say(msg!(sheet.top_empty))) } };
    }
    html! {
        table.ranked {
            thead { tr {
                th { "#" } th.text { "Name" } th { (request.say(Word::Level)) }
                @for stat in Stat::iter() { th.wide { (request.say(stat)) } }
                th.text { (request.say(Word::Health)) } th.wide { (request.say(Word::Juice)) }
            } }
            tbody { @for (hero, rank) in ranking.iter().zip(page.offset() + 1..) {
                tr {
                    td { span class={ "rank rank" (rank) } { (rank) } }
                    td.text { div.who {
                        (crest(&hero.person.name))
                        div { (name(&hero.person.name)) @if let Some(own) = hero.profile.phrase(Phrase::Name) { small { (own) } } }
                    } }
                    td.level { (hero.level) }
                    @for stat in Stat::iter() { td.wide { (hero.stats[stat]) } }
                    td.text { (health(hero, request)) }
                    td.wide { (hero.juice) }
                }
            } }
        }
        (layout::pager(page, ""))
    }
}

fn lair(monsters: &[Character], request: &PageRequest) -> Markup {
    html! {
        ul.lair { @for monster in monsters {
            li.down[monster.is_dead()] {
                (name(&monster.person.name))
                small {
                    (request.say(Word::Level)) " " (monster.level)
                    @if monster.is_dead() { ", " (request.say(msg!(sheet.dead_monster))) }
                }
                (health(monster, request))
            }
        } }
    }
}
