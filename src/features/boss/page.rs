//! The boss on the front page, past ones in the hall of fame and the feed, and `/api/boss`.

use async_trait::async_trait;
use axum::Json;
use axum::routing::get;
use maud::{Markup, html};
use serde::Serialize;

use super::rules::{Boss, Fate, STRIKING};
use super::store::{BossTimer, PastBoss};
use super::strike::last_strike;
use super::text::boss_news;
use crate::game::{Health, WEEK, Word};
use crate::text::{Arg, msg};
use crate::web::{
    FeedItem, PageRequest, Pages, Part, Player, Routes, Shown, Slot, View, layout, timestamp,
};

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
            Slot::ChronicleSide => news(request).await,
            Slot::Play(Part::Fights, player) => strike(player, request).await,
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
        let mut items: Vec<_> = items.collect();
        if let Some(boss) = request.store.current_boss().await?
            && let Some(at) = boss.beaten_at
        {
            let text = request.say(msg!(site.boss_beaten, name = boss.legend.name));
            items.push(FeedItem {
                at,
                key: "boss-beaten".into(),
                title: text.clone(),
                text,
                path: "/".into(),
            });
        }
        Ok(items)
    }
}

async fn current(request: &mut PageRequest) -> Shown {
    let Some(boss) = request.store.current_boss().await? else {
        let next = request.store.due(&BossTimer::Arrival).await?;
        let last = request
            .store
            .last_boss()
            .await?
            .filter(|past| request.now.since(past.ended) < WEEK);
        return Ok(html! {
            @if next.is_some() || last.is_some() {
                p.card.omen {
                    @if let Some(past) = last { (request.say(boss_news(&past, str::to_owned))) " " }
                    @if let Some(at) = next { (request.say(msg!(site.next_boss))) " " (request.wait_for(at)) "." }
                }
            }
        });
    };
    let strikers = request.store.top_strikers(boss.id, STRIKERS).await?;
    Ok(html! {
        section.card.boss {
            div {
                h2.sentence { (boss.legend.name) }
                p.flavour { (boss.legend.arrives) }
                (state(&boss, request))
                p {
                    code { (request.settings.theme.command("attack")) " " (request.settings.theme.keyword("boss")) }
                }
            }
            div {
                h3 { (request.say(msg!(site.strikers, count = strikers.total))) }
                ol.people { @for (name, damage) in &strikers.items { li { (request.name(name)) span { (damage) } } } }
            }
        }
    })
}

fn state(boss: &Boss, view: &View) -> Markup {
    html! {
        @if boss.is_exhausted() {
            (layout::meter(0, boss.max_health.get()))
            p { b.sentence { (view.say(msg!(site.beaten))) } " · " (view.say(msg!(site.boss_falls))) " " (view.wait_for(boss.due())) }
        } @else {
            (layout::meter(boss.health().get(), boss.max_health.get()))
            p {
                b { (boss.health()) "/" (boss.max_health) } " " (view.say(Word::Health)) " · "
                (view.say(msg!(site.boss_leaves))) " " (view.wait_for(boss.due()))
            }
        }
    }
}

async fn strike(player: &Player, request: &mut PageRequest) -> Shown {
    let Some(boss) = request.store.current_boss().await? else {
        return Ok(Markup::default());
    };
    let hero = &player.hero;
    // The site does not know the addresses in use on IRC. The command checks those too.
    let home = request
        .settings
        .rules
        .link_addresses
        .then(|| hero.person.home.to_string());
    let last = last_strike(&mut request.store, hero, home.as_slice(), &boss).await?;
    let wait = last.and_then(|at| request.settings.boss().wait_after(at, request.now));
    let note = wait.map_or(msg!(browser.boss_is_safe), |left| {
        msg!(boss.turn_later, left)
    });
    Ok(html! {
        section.card.boss {
            div {
                h2.sentence { (boss.legend.name) }
                (state(&boss, request))
                fieldset.buttons disabled[wait.is_some() || hero.ensure_may(STRIKING, request.now).is_err()] {
                    (player.button("attack boss", &request.say(msg!(browser.strike)), &request.say(note)))
                }
            }
        }
    })
}

/// What became of the latest bosses.
async fn news(request: &mut PageRequest) -> Shown {
    let beaten = request
        .store
        .current_boss()
        .await?
        .filter(Boss::is_exhausted);
    let bosses = request.store.past_bosses(IN_FEED).await?;
    Ok(html! {
        @if beaten.is_some() || !bosses.is_empty() {
            section.card {
                h2 { (request.say(msg!(site.bosses))) }
                ol.chronicle {
                    @if let Some(boss) = beaten { li.kill { (request.say(msg!(site.boss_beaten, name = boss.legend.name))) } }
                    @for past in &bosses { li.kill { (request.say(boss_news(past, str::to_owned))) (request.ago(past.ended)) } }
                }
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
                @if bosses.is_empty() { p.empty { (request.say(msg!(site.no_bosses))) } }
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
                    @let name = Arg::Name(name.clone());
                    @let told = if past.boss.has_no_trophy { msg!(site.best_striker, name) } else { msg!(site.keeps_trophy, name, trophy = &past.boss.legend.trophy.name) };
                    p.note { (view.linked(told, pageless)) }
                }
            }
            small.stacked {
                span.badge.won[is_beaten] { (view.say(if is_beaten { msg!(site.beaten) } else { msg!(site.escaped) })) }
                span { (view.say(past.ended)) }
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
