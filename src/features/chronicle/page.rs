//! `/chronicle`, `/api/chronicle`, and the latest of it on the front page.

use async_trait::async_trait;
use axum::Json;
use axum::routing::get;
use maud::{Markup, html};
use serde::Serialize;

use crate::engine::Tense;
use crate::game::DAY;
use crate::store::Entry;
use crate::text::{Arg, msg, player_path};
use crate::web::{
    FeedItem, Head, PageRequest, Pages, Part, Player, Routes, Shown, Slot, View, layout, timestamp,
};

const ENTRIES: usize = 40;
const ON_FRONT_PAGE: i64 = 12;
/// The pages show only every tenth level, or trainings would crowd out all else.
const LEVEL_STEP: i64 = 10;
const IN_JOURNAL: usize = 6;
const IN_API: i64 = 100;

pub struct ChroniclePages;

#[async_trait]
impl Pages for ChroniclePages {
    fn routes(&self) -> Routes {
        Routes::new()
            .route("/chronicle", get(all))
            .route("/api/chronicle", get(api))
            .route("/feed.atom", get(super::feed::atom))
    }

    async fn panel(&self, slot: Slot<'_>, request: &mut PageRequest) -> Shown {
        match slot {
            Slot::HomeSide => latest(request).await,
            Slot::Play(Part::Hero, player) => last_news(player, request).await,
            Slot::Play(Part::Journal, player) => journal(player, request).await,
            _ => Ok(Markup::default()),
        }
    }

    async fn feed(&self, request: &mut PageRequest) -> Shown<Vec<FeedItem>> {
        let entries = request.store.notable_chronicle(ENTRIES as i64).await?;
        let items = entries.iter().filter_map(|entry| {
            let text = sentence(entry, request)?;
            Some(FeedItem {
                at: entry.at,
                key: entry.id.to_string(),
                title: text.clone(),
                text,
                path: player_path(&entry.name),
            })
        });
        Ok(items.collect())
    }
}

async fn all(mut request: PageRequest) -> Shown {
    let before = request.query.before;
    let mut entries = request
        .store
        .chronicle(before.unwrap_or(i64::MAX), ENTRIES as i64 + 1, LEVEL_STEP)
        .await?;
    let has_older = entries.len() > ENTRIES;
    entries.truncate(ENTRIES);
    let side = request.panels(Slot::ChronicleSide).await?;
    let title = request.say(msg!(site.chronicle));
    let content = html! {
        (layout::banner(&title, html! {
            @let feed = html! { a href=(request.href("/feed.atom")) { (request.say(msg!(site.the_feed))) } };
            (request.with_insets(msg!(site.about_chronicle, link = Arg::Inset(0)), &[feed]))
        }))
        div.columns {
            section.card #list {
                @if entries.is_empty() && before.is_some() { p.empty { (request.say(msg!(site.nothing_older))) } }
                @else { (timeline(&entries, &request)) }
                nav.pager aria-label=(request.say(msg!(site.pages))) {
                    @if before.is_some() { a href=(request.href("/chronicle")) { (request.say(msg!(site.latest))) } }
                    @if let Some(last) = entries.last().filter(|_| has_older) {
                        a href={ "?before=" (last.id) "#list" } rel="next" { (request.say(msg!(site.older))) }
                    }
                }
            }
            (side)
        }
    };
    Ok(layout::frame(
        &request,
        Head::new("/chronicle", &title),
        content,
    ))
}

async fn latest(request: &mut PageRequest) -> Shown {
    let entries = request
        .store
        .chronicle(i64::MAX, ON_FRONT_PAGE, LEVEL_STEP)
        .await?;
    Ok(html! {
        section.card {
            h2 { (request.say(msg!(site.chronicle))) }
            (timeline(&entries, request))
            @if !entries.is_empty() { a href=(request.href("/chronicle")) { (request.say(msg!(site.all_of_it))) } }
        }
    })
}

/// How the last quest or fight ended, which would be far down the page in the journal.
async fn last_news(player: &Player, request: &mut PageRequest) -> Shown {
    let mut entries = request.store.journal(player.hero.id()).await?;
    entries.retain(|entry| !["trained", "report", "tale"].contains(&entry.kind.as_str()));
    let last = entries
        .first()
        .map(|entry| entry.at)
        .filter(|&at| request.now.since(at) < DAY);
    entries.retain(|entry| Some(entry.at) == last);
    Ok(html! { @if !entries.is_empty() { div.card { (timeline(&entries, request)) } } })
}

async fn journal(player: &Player, request: &mut PageRequest) -> Shown {
    let mut entries = request.store.journal(player.hero.id()).await?;
    // The latest training sums up the earlier ones.
    let last_training = entries
        .iter()
        .find(|entry| entry.kind == "trained")
        .map(|entry| entry.id);
    entries.retain(|entry| {
        entry.kind != "report" && (entry.kind != "trained" || Some(entry.id) == last_training)
    });
    entries.truncate(IN_JOURNAL);
    Ok(html! {
        @if !entries.is_empty() { section.card { h2 { (request.say(msg!(browser.journal))) } (timeline(&entries, request)) } }
    })
}

pub fn timeline(entries: &[Entry], view: &View) -> Markup {
    html! {
        @if entries.is_empty() { p.empty { (view.say(msg!(site.no_news))) } }
        ol.chronicle {
            @for entry in entries {
                @if let Some(retold) = view.settings.render_entry(entry, &entry.name, Tense::Past) {
                    @let pageless = Vec::from_iter(entry.other.clone().filter(|_| !entry.has_other_a_page));
                    li class=(retold.colour) { (view.linked(retold.text, &pageless)) (view.ago(entry.at)) }
                }
            }
        }
    }
}

fn sentence(entry: &Entry, view: &View) -> Option<String> {
    Some(
        view.say(
            view.settings
                .render_entry(entry, &entry.name, Tense::Past)?
                .text,
        ),
    )
}

/// Field names are the API's keys, so do not rename them.
#[derive(Serialize)]
struct ApiEntry {
    id: i64,
    at: String,
    kind: String,
    name: String,
    text: String,
}

async fn api(mut request: PageRequest) -> Shown<Json<Vec<ApiEntry>>> {
    let before = request.query.before.unwrap_or(i64::MAX);
    let entries = request.store.chronicle(before, IN_API, 1).await?;
    let entries = entries.into_iter().filter_map(|entry| {
        let text = sentence(&entry, &request)?;
        Some(ApiEntry {
            id: entry.id,
            at: timestamp(entry.at),
            kind: entry.kind,
            name: entry.name,
            text,
        })
    });
    Ok(Json(entries.collect()))
}
