//! `/fame`: retired heroes, and the winners of past seasons.

use std::time::Duration;

use async_trait::async_trait;
use axum::routing::get;
use maud::{Markup, html};

use super::store::Famous;
use crate::game::{Time, Word};
use crate::text::{Arg, msg};
use crate::web::{FeedItem, Head, PageRequest, Pages, Routes, Shown, Slot, View, layout};

const RETIRED: i64 = 25;
/// The best three of a dozen seasons.
const WINNERS: i64 = 36;

const SEASONS_IN_FEED: i64 = 3;
/// How long the front page tells of a season's end.
const NEWS_LASTS: Duration = Duration::from_secs(14 * 86_400);

pub struct FamePages;

#[async_trait]
impl Pages for FamePages {
    fn routes(&self) -> Routes {
        Routes::new().route("/fame", get(fame))
    }

    async fn panel(&self, slot: Slot<'_>, request: &mut PageRequest) -> Shown {
        let longest_ago = match slot {
            Slot::HomeTop => NEWS_LASTS,
            Slot::ChronicleSide => Duration::MAX,
            _ => return Ok(Markup::default()),
        };
        let latest = season_ends(request).await?.into_iter().next();
        let latest = latest.filter(|(at, _)| request.now.since(*at) < longest_ago);
        Ok(
            html! { @if let Some((at, told)) = latest { p.card.omen { (request.say(told)) " " (request.ago(at)) } } },
        )
    }

    async fn feed(&self, request: &mut PageRequest) -> Shown<Vec<FeedItem>> {
        let items = season_ends(request).await?.into_iter().map(|(at, told)| {
            let text = request.say(told);
            FeedItem {
                at,
                key: "season".into(),
                title: text.clone(),
                text,
                path: "/fame".into(),
            }
        });
        Ok(items.collect())
    }
}

/// When each of the last seasons ended and who won it, the latest first.
async fn season_ends(request: &mut PageRequest) -> Shown<Vec<(Time, Arg)>> {
    let winners = request.store.season_winners(SEASONS_IN_FEED * 3).await?;
    let ends = winners
        .chunk_by(|one, other| one.season == other.season)
        .filter_map(|best| {
            let list = Arg::list(
                best.iter()
                    .map(|hero| msg!(fame.hero, name = &hero.name, level = hero.level)),
            );
            let told = [
                msg!(season.over, number = best.first()?.season?),
                msg!(season.best, list),
            ];
            Some((Time(best.first()?.at), Arg::sentences(told)))
        });
    Ok(ends.collect())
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
                section.card #list {
                    h2 { (request.say(msg!(site.retired))) }
                    @if retired.is_empty() { p.empty { (request.say(msg!(fame.empty))) } }
                    ol.people {
                        @for (hero, rank) in retired.iter().zip(page.offset() + 1..) { (famous(hero, rank, &pageless, &request)) }
                    }
                    (layout::pager(page, "", &request))
                }
                @for best in winners.chunk_by(|one, other| one.season == other.season) {
                    section.card {
                        h2 { (request.say(msg!(site.season, number = best.first().and_then(|hero| hero.season).unwrap_or_default()))) }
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
            small.stacked { span { (view.say(Word::Level)) " " b { (hero.level) } } span { (view.say(Time(hero.at))) } }
        }
    }
}
