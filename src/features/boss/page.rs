//! The boss on the front page, past ones in the hall of fame and the feed, and `/api/boss`.

use async_trait::async_trait;
use axum::Json;
use axum::routing::get;
use maud::{Markup, html};
use serde::Serialize;

use super::rules::Fate;
use super::store::{BossTimer, PastBoss};
use super::text::boss_news;
use crate::game::{Health, Word};
use crate::text::{date, msg};
use crate::web::{FeedItem, PageRequest, Pages, Routes, Shown, Slot, View, layout, timestamp};

const STRIKERS: i64 = 5;
const STRIKERS_IN_API: i64 = 10;
const PAST_BOSSES: i64 = 26;
const IN_FEED: i64 = 5;

pub struct BossPages;

#[async_trait]
impl Pages for BossPages {
    fn routes(&self) -> Routes {
        Routes::new().route("/api/boss", get(api))
    }

    async fn panel(&self, slot: Slot<'_>, request: &mut PageRequest) -> Shown {
        match slot {
            Slot::HomeTop => current(request).await,
            Slot::FameSide => past(request).await,
            _ => Ok(Markup::default()),
        }
    }

    async fn feed(&self, request: &mut PageRequest) -> Shown<Vec<FeedItem>> {
        let bosses = request.store.past_bosses(IN_FEED).await?;
        let items = bosses.iter().map(|past| {
            let text = request.say(boss_news(past, str::to_owned));
            FeedItem {
                at: past.ended,
                key: "boss".into(),
                title: text.clone(),
                text,
                path: "/fame".into(),
            }
        });
        Ok(items.collect())
    }
}

async fn current(request: &mut PageRequest) -> Shown {
    let Some(boss) = request.store.current_boss().await? else {
        let next = request.store.due(&BossTimer::Arrival).await?;
        return Ok(html! {
            @if let Some(at) = next { p.card.omen { (request.say(msg!(site.next_boss))) " " (request.wait_for(at)) "." } }
        });
    };
    let strikers = request.store.top_strikers(boss.id, STRIKERS).await?;
    Ok(html! {
        section.card.boss {
            div {
                h2.sentence { (boss.legend.name) }
                p.flavour { (boss.legend.arrives) }
                (layout::meter(boss.health().get(), boss.max_health.get()))
                p {
                    b { (boss.health()) "/" (boss.max_health) } " " (request.say(Word::Health)) " · "
                    (request.say(if boss.is_exhausted() { msg!(site.boss_falls) } else { msg!(site.boss_leaves) }))
                    " " (request.wait_for(boss.due()))
                    " · " code { (request.settings.theme.command("attack")) " boss" }
                }
            }
            div {
                h3 { (request.say(msg!(site.strikers, count = strikers.total))) }
                ol.people { @for (name, damage) in &strikers.items { li { (request.name(name)) span { (damage) } } } }
            }
        }
    })
}

async fn past(request: &mut PageRequest) -> Shown {
    let bosses = request.store.past_bosses(PAST_BOSSES).await?;
    let champions: Vec<_> = bosses
        .iter()
        .filter_map(|past| past.champion.as_deref())
        .collect();
    let pageless = request.store.names_without_page(&champions).await?;
    Ok(html! {
        @if request.settings.boss().enabled || !bosses.is_empty() {
            section.card {
                h2 { (request.say(msg!(site.bosses))) }
                @if bosses.is_empty() { p.empty { "None has come and gone yet." } }
                ul.people { @for past in &bosses { (fate(past, &pageless, request)) } }
            }
        }
    })
}

fn fate(past: &PastBoss, pageless: &[String], view: &View) -> Markup {
    let is_beaten = past.boss.fate == Some(Fate::Beaten);
    html! {
        li {
            div {
                b.sentence { (past.boss.legend.name) }
                @if let Some(name) = &past.champion {
                    p.note { (view.name_unless(name, pageless)) " keeps " (past.boss.legend.trophy.name) "." }
                }
            }
            small.stacked {
                span.badge.won[is_beaten] { (view.say(if is_beaten { msg!(site.beaten) } else { msg!(site.escaped) })) }
                span { (date(past.ended)) }
            }
        }
    }
}

#[derive(Serialize)]
struct ApiBosses {
    current: Option<ApiBoss>,
    next_at: Option<String>,
}

#[derive(Serialize)]
struct ApiBoss {
    name: String,
    health: Health,
    max_health: Health,
    ends_at: String,
    strikers: i64,
    best: Vec<ApiStriker>,
}

#[derive(Serialize)]
struct ApiStriker {
    name: String,
    damage: i64,
}

async fn api(mut request: PageRequest) -> Shown<Json<ApiBosses>> {
    let mut current = None;
    if let Some(boss) = request.store.current_boss().await? {
        let strikers = request.store.top_strikers(boss.id, STRIKERS_IN_API).await?;
        let best = strikers
            .items
            .into_iter()
            .map(|(name, damage)| ApiStriker { name, damage });
        current = Some(ApiBoss {
            health: boss.health(),
            max_health: boss.max_health,
            ends_at: timestamp(boss.due()),
            name: boss.legend.name,
            strikers: strikers.total,
            best: best.collect(),
        });
    }
    let next_at = request.store.due(&BossTimer::Arrival).await?.map(timestamp);
    Ok(Json(ApiBosses { current, next_at }))
}
