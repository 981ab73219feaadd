//! `/relics` and `/stories`.

use maud::html;

use crate::game::Time;
use crate::text::{msg, relic};
use crate::web::layout::{self, name};
use crate::web::visit::{Shown, Visit};

const RELICS: i64 = 36;
const OWNERS: i64 = 5;
const STORIES: i64 = 10;

pub async fn relics(mut visit: Visit) -> Shown {
    let settings = visit.settings.clone();
    Visit::require(settings.relics.enabled)?;
    let set = &settings.relic_set;
    let mut shown = Vec::new();
    let page = visit.page(set.all().len() as i64, RELICS)?;
    for found in set
        .all()
        .iter()
        .skip(page.offset() as usize)
        .take(RELICS as usize)
    {
        // Rarities are the operator's own words, so the colour goes by the odds.
        let tier = set.one_in(found).map_or(0, |odds| {
            [10.0, 50.0, 250.0, 1000.0, 5000.0]
                .iter()
                .filter(|&&from| odds >= from)
                .count()
        });
        shown.push((found, tier, visit.store.owners(&found.id, OWNERS).await?));
    }
    let title = visit.say(msg!(site.relics));
    let visit = &visit;
    let content = html! {
        section.banner { h1 { (title) } p { (visit.say(msg!(topics.relics))) } }
        div.relics { @for (found, tier, (count, owners)) in shown {
            article class={ "card tier" (tier) } {
                p.rarity { span { (found.rarity) } span { (visit.say(relic::odds(found, set))) } }
                h2 { (found.name) }
                p.flavour { (found.text) @if let Some(url) = &found.picture { " " a href=(url) rel="nofollow" { "Picture" } } }
                p.note {
                    @if owners.is_empty() { "Not yet found" } @else { "Owned by " }
                    @for (index, owner) in owners.iter().enumerate() { @if index > 0 { ", " } (name(owner)) }
                    @if count > OWNERS { " and " (count - owners.len() as i64) " more" }
                }
            }
        } }
        (layout::pager(page, ""))
    };
    Ok(layout::frame(visit, "/relics", &title, content))
}

pub async fn stories(mut visit: Visit) -> Shown {
    Visit::require(visit.settings.madlibs.enabled)?;
    let count = visit.store.count_stories().await?;
    let page = visit.page(count, STORIES)?;
    let told = visit.store.told_stories(page.offset(), STORIES).await?;
    let visit = &visit;
    let title = visit.say(msg!(site.stories));
    let content = html! {
        section.banner { h1 { (title) } p { "Mad Libs, as the channel filled them in." } }
        @if told.is_empty() { section.card { p.empty { (visit.say(msg!(madlibs.none))) } } }
        @for story in &told {
            article.card.story {
                h2 { (story.title) }
                @for line in story.text.lines() { p { (line) } }
                (layout::ago(Time(story.at), visit))
            }
        }
        (layout::pager(page, ""))
    };
    Ok(layout::frame(visit, "/stories", &title, content))
}
