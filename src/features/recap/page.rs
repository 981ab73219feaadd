//! Past recaps, beside the chronicle and in the feed.

use async_trait::async_trait;
use maud::{Markup, html};

use super::store::Highlight;
use super::text::news;
use crate::text::{Arg, Msg, msg};
use crate::web::{FeedItem, PageRequest, Pages, Shown, Slot};

const WEEKS_SHOWN: i64 = 6;
const WEEKS_IN_FEED: i64 = 5;

pub struct RecapPages;

#[async_trait]
impl Pages for RecapPages {
    async fn panel(&self, slot: Slot<'_>, request: &mut PageRequest) -> Shown {
        match slot {
            Slot::ChronicleSide => recaps(request).await,
            _ => Ok(Markup::default()),
        }
    }

    async fn feed(&self, request: &mut PageRequest) -> Shown<Vec<FeedItem>> {
        let recaps = request.store.recaps(WEEKS_IN_FEED).await?;
        let items = recaps.into_iter().map(|(at, highlights)| FeedItem {
            at,
            key: "recap".into(),
            title: format!("{}: {}", request.say(msg!(site.recap)), request.say(at)),
            text: request.say(Arg::sentences(highlights.iter().map(told))),
            path: "/chronicle".into(),
        });
        Ok(items.collect())
    }
}

fn told(highlight: &Highlight) -> Msg {
    news(highlight, Arg::Name(highlight.name.clone()))
}

async fn recaps(request: &mut PageRequest) -> Shown {
    let recaps = request.store.recaps(WEEKS_SHOWN).await?;
    Ok(html! {
        @if request.settings.recap().enabled || !recaps.is_empty() {
            section.card {
                h2 { (request.say(msg!(site.recap))) }
                @if recaps.is_empty() { p.empty { (request.say(msg!(site.no_recaps))) } }
                @for (at, highlights) in &recaps {
                    h3 { (request.say(*at)) }
                    ul.rules { @for highlight in highlights { li { (request.linked(told(highlight), &[])) } } }
                }
            }
        }
    })
}
