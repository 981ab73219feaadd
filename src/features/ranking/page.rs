//! `/fame`: retired heroes, and the winners of past seasons.

use axum::routing::get;
use maud::{Markup, html};

use super::store::Famous;
use crate::game::{Time, Word};
use crate::text::{date, msg};
use crate::web::{Head, PageRequest, Pages, Routes, Shown, Slot, View, layout};

const RETIRED: i64 = 25;
/// The best three of a dozen seasons.
const WINNERS: i64 = 36;

pub struct FamePages;

impl Pages for FamePages {
    fn routes(&self) -> Routes {
        Routes::new().route("/fame", get(fame))
    }
}

async fn fame(mut request: PageRequest) -> Shown {
    let count = request.store.count_retired().await?;
    let page = request.page(count, RETIRED)?;
    let retired = request.store.retired_heroes(page.offset(), RETIRED).await?;
    let winners = request.store.season_winners(WINNERS).await?;
    let side = request.panels(Slot::FameSide).await?;
    let names: Vec<_> = retired
        .iter()
        .chain(&winners)
        .map(|hero| hero.name.as_str())
        .collect();
    let pageless = request.store.names_without_page(&names).await?;
    let title = request.say(msg!(site.fame));
    let content = html! {
        (layout::banner(&title, html! { (request.say(msg!(site.about_fame))) }))
        div.columns.even {
            div {
                section.card {
                    h2 { "Retired heroes" }
                    @if retired.is_empty() { p.empty { (request.say(msg!(fame.empty))) } }
                    ol.people {
                        @for (hero, rank) in retired.iter().zip(page.offset() + 1..) { (famous(hero, rank, &pageless, &request)) }
                    }
                    (layout::pager(page, ""))
                }
                @for best in winners.chunk_by(|one, other| one.season == other.season) {
                    section.card {
                        h2 { "Season " (best.first().and_then(|hero| hero.season).unwrap_or_default()) }
                        ol.people { @for hero in best { (famous(hero, hero.rank.unwrap_or_default(), &pageless, &request)) } }
                    }
                }
            }
            (side)
        }
    };
    Ok(layout::frame(&request, Head::new("/fame", &title), content))
}

fn famous(hero: &Famous, rank: i64, pageless: &[String], view: &View) -> Markup {
    html! {
        li {
            span.who { span class={ "rank rank" (rank) } { (rank) } (view.name_unless(&hero.name, pageless)) }
            small.stacked { span { (view.say(Word::Level)) " " b { (hero.level) } } span { (date(Time(hero.at))) } }
        }
    }
}
