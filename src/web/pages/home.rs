//! `/`: the standings, the monsters, who is active, and the features' panels.

use maud::{Markup, html};
use strum::IntoEnumIterator;

use crate::game::{Character, Stat, Word};
use crate::text::msg;
use crate::web::joining;
use crate::web::layout::{self, Head, health, states};
use crate::web::paging::Page;
use crate::web::plugin::Slot;
use crate::web::request::{PageRequest, Shown};
use crate::web::view::View;

const STANDINGS: i64 = 20;
const BUSY: i64 = 10;

pub async fn page(mut request: PageRequest) -> Shown {
    let (page, ranking) = request.ranking(STANDINGS).await?;
    let busy = request.store.busy_characters(BUSY).await?;
    let busiest = request.characters(busy.items).await?;
    let monsters = request.store.monsters_present().await?;
    let monsters = request.characters(monsters).await?;
    let top = request.panels(Slot::HomeTop).await?;
    let side = request.panels(Slot::HomeSide).await?;
    let joining = joining::buttons(&mut request).await?;
    let view = &request;
    let content = html! {
            (layout::banner(&view.say(msg!(site.headline)), html! {
                (view.say(msg!(site.tagline))) " " a href=(view.href("/guide")) { (view.say(msg!(site.how_to_play))) }
            (joining)
            }))
            (top)
            div.columns {
                div {
                    section.card #list {
                    div.heading { h2 { (view.say(msg!(site.standings))) } (layout::search_box(view, "", false)) }
                        (standings(&ranking, page, view))
                    }
                    @if !monsters.is_empty() { section.card { h2 { (view.say(msg!(site.monsters))) } (lair(&monsters, view)) } }
                    section.card {
                        h2 { (view.say(msg!(site.right_now))) }
                        @if busiest.is_empty() { p.empty { (view.say(msg!(site.all_quiet))) } }
                        ul.people { @for hero in &busiest { li { (view.name(&hero.person.name)) span { (states(hero, view)) } } } }
                        (layout::more(busy.total, busiest.len(), &view.href("/players?only=busy"), view))
                    }
                }
                (side)
    }
        };
    Ok(layout::frame(
        view,
        Head::new("/", &view.say(msg!(site.standings))),
        content,
    ))
}

fn standings(ranking: &[Character], page: Page, view: &View) -> Markup {
    if ranking.is_empty() {
        return html! { p.empty { (view.say(msg!(sheet.top_empty))) } };
    }
    html! {
        table.ranked {
            thead { tr {
                th { "#" } th.text { (view.say(msg!(board.name))) } th { (view.say(Word::Level)) }
                @for stat in Stat::iter() { th.wide { (view.say(stat)) } }
                th.text.wide { (view.say(Word::Health)) } th.wide { (view.say(Word::Juice)) }
            } }
            tbody {
                @for (hero, rank) in ranking.iter().zip(page.offset() + 1..) {
                    tr {
                        td { span class={ "rank rank" (rank) } { (rank) } }
                        td.text.fills { (layout::who(hero, view)) }
                        td.level { (hero.level) }
                        @for stat in Stat::iter() { td.wide { (hero.stats[stat]) } }
                        td.text.wide { (health(hero, view)) }
                        td.wide { (hero.juice) }
                    }
                }
            }
        }
        (layout::pager(page, "", view))
    }
}

fn lair(monsters: &[Character], view: &View) -> Markup {
    html! {
        ul.lair {
            @for monster in monsters {
                li.down[monster.is_dead()] {
                    (view.name(&monster.person.name))
                    small {
                        (view.say(Word::Level)) " " (monster.level)
                        @if monster.is_dead() { ", " (view.say(msg!(sheet.dead_monster))) }
                    }
                    (health(monster, view))
                }
            }
        }
    }
}
