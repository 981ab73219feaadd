//! `/`: the standings, who is about, the monsters and the chronicle.

use maud::{Markup, html};

use crate::game::{Character, Phrase, Stat, Word};
use crate::text::msg;
use crate::web::layout::{self, crest, health, name, states};
use crate::web::visit::{Page, Shown, Visit};

const STANDINGS: i64 = 20;
const BUSY: i64 = 10;
const CHRONICLE: i64 = 12;

pub async fn page(mut visit: Visit) -> Shown {
    let (page, ranking) = visit.ranking(STANDINGS).await?;
    let busy = visit.store.busy_characters(BUSY).await?;
    let chronicle = visit.store.chronicle(CHRONICLE).await?;
    let mut monsters = Vec::new();
    for id in visit.store.monsters_present().await? {
        monsters.extend(visit.store.character(id).await?);
    }
    let busy = visit.settled(busy);
    let monsters = visit.settled(monsters);
    let visit = &visit;
    let content = html! {
        section.banner {
            h1 { (visit.say(msg!(site.headline))) }
            p { (visit.say(msg!(site.tagline))) " " a href="/guide" { "How to play →" } }
        }
        div.columns {
            div {
                section.card { h2 { (visit.say(msg!(site.standings))) } (standings(&ranking, page, visit)) }
                @if !monsters.is_empty() {
                    section.card { h2 { (visit.say(msg!(site.monsters))) } (lair(&monsters, visit)) }
                }
                section.card {
                    h2 { "Right now" }
                    @if busy.is_empty() { p.empty { "All is quiet." } }
                    ul.people { @for hero in &busy { li { (name(&hero.person.name)) span { (states(hero, visit)) } } } }
                }
            }
            section.card { h2 { (visit.say(msg!(site.chronicle))) } (layout::chronicle(&chronicle, visit)) }
        }
    };
    Ok(layout::frame(
        visit,
        "/",
        &visit.say(msg!(site.standings)),
        content,
    ))
}

fn standings(ranking: &[Character], page: Page, visit: &Visit) -> Markup {
    if ranking.is_empty() {
        return html! { p.empty { (visit.say(msg!(sheet.top_empty))) } };
    }
    html! {
        table.ranked {
            thead { tr {
                th { "#" } th.text { "Name" } th { (visit.say(Word::Level)) }
                @for stat in Stat::ALL { th.wide { (visit.say(stat)) } }
                th.text { (visit.say(Word::Health)) } th.wide { (visit.say(Word::Juice)) }
            } }
            tbody { @for (hero, rank) in ranking.iter().zip(page.offset() + 1..) {
                tr {
                    td { span class={ "rank rank" (rank) } { (rank) } }
                    td.text { div.who {
                        (crest(&hero.person.name))
                        div { (name(&hero.person.name)) @if let Some(own) = hero.profile.phrase(Phrase::Name) { small { (own) } } }
                    } }
                    td.level { (hero.level) }
                    @for stat in Stat::ALL { td.wide { (hero.stats[stat]) } }
                    td.text { (health(hero, visit)) }
                    td.wide { (hero.juice) }
                }
            } }
        }
        (layout::pager(page, ""))
    }
}

fn lair(monsters: &[Character], visit: &Visit) -> Markup {
    html! {
        ul.lair { @for monster in monsters {
            li.down[monster.is_dead()] {
                (name(&monster.person.name))
                small {
                    (visit.say(Word::Level)) " " (monster.level)
                    @if monster.is_dead() { ", " (visit.say(msg!(sheet.dead_monster))) }
                }
                (health(monster, visit))
            }
        } }
    }
}
