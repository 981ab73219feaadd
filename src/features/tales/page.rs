//! Sagas on `/stories` and `/sagas/ID`, landmarks on the map, and a hero's choices on their page.

use async_trait::async_trait;
use axum::extract::Path;
use axum::routing::get;
use maud::{Markup, html};

use super::store::{PlacedLandmark, Saga, SagaId};
use super::text::{new_landmarks, place_of};
use crate::features::chronicle;
use crate::features::quests::place_path;
use crate::game::Character;
use crate::text::{Arg, msg};
use crate::web::Part;
use crate::web::{Failure, FeedItem, Head, PageRequest, Pages, Routes, Shown, Slot, View, layout};

const CHOICES_SHOWN: usize = 10;
const IN_FEED: usize = 5;

pub struct TalePages;

#[async_trait]
impl Pages for TalePages {
    fn routes(&self) -> Routes {
        Routes::new().route("/sagas/{id}", get(one))
    }

    async fn panel(&self, slot: Slot<'_>, request: &mut PageRequest) -> Shown {
        match slot {
            Slot::Stories if request.is_first_page() => stories(request).await,
            Slot::PlayerMain(hero) => choices(hero, request).await,
            Slot::OnMap(place) => {
                let count = request.store.landmarks(Some(place)).await?.len();
                Ok(html! { @if count > 0 { use.landmark href="#landmark" x="-30" y="-20" {} } })
            }
            Slot::Place(place) => {
                let mut landmarks = request.store.landmarks(Some(place)).await?;
                // A saga that is told again can end in the same way.
                landmarks.sort_by(|one, other| one.name.cmp(&other.name));
                landmarks.dedup_by(|one, other| one.name == other.name);
                Ok(html! { @for landmark in &landmarks { (plaque(landmark, request)) } })
            }
            Slot::Play(Part::Decision, player) if request.settings.tales().enabled => {
                super::panel::waiting(player, request).await
            }
            Slot::Play(Part::Road, player) => super::panel::road(player, request).await,
            _ => Ok(Markup::default()),
        }
    }

    async fn feed(&self, request: &mut PageRequest) -> Shown<Vec<FeedItem>> {
        let landmarks = request.store.landmarks(None).await?;
        let items = landmarks.chunks(1).take(IN_FEED).filter_map(|one| {
            let landmark = one.first()?;
            Some(FeedItem {
                at: landmark.at,
                key: "landmark".into(),
                title: request.say(new_landmarks(one, &request.settings)?),
                text: landmark.text.clone(),
                path: saga_path(landmark.saga),
            })
        });
        Ok(items.collect())
    }
}

fn saga_path(id: SagaId) -> String {
    format!("/sagas/{}", id.0)
}

async fn one(Path(id): Path<i64>, mut request: PageRequest) -> Shown {
    let saga = request
        .store
        .saga(SagaId(id))
        .await?
        .ok_or(Failure::NO_PAGE)?;
    let content = story(&saga, &mut request).await?;
    Ok(layout::frame(
        &request,
        Head::new(&saga_path(saga.id), &saga.name),
        content,
    ))
}

/// The saga under way, if anyone has decided a step of it.
pub async fn under_way(request: &mut PageRequest) -> Shown {
    let Some(id) = request.store.running_saga().await? else {
        return Ok(Markup::default());
    };
    match request
        .store
        .saga(id)
        .await?
        .filter(|saga| !saga.steps.is_empty())
    {
        Some(saga) => story(&saga, request).await,
        None => Ok(Markup::default()),
    }
}

async fn stories(request: &mut PageRequest) -> Shown {
    let running = under_way(request).await?;
    let landmarks = request.store.landmarks(None).await?;
    Ok(html! {
        (running)
        @if !landmarks.is_empty() || (running.0.is_empty() && request.settings.tales().enabled) {
            section.card.narrow {
                h2 { (request.say(msg!(site.sagas))) }
                @if landmarks.is_empty() { p.empty { (request.say(msg!(site.no_sagas))) } }
                ul.people {
                    @for landmark in &landmarks {
                        li {
                            div {
                                a href=(request.href(&saga_path(landmark.saga))) { (landmark.saga_name) }
                                p.note.sentence { (landmark.name) }
                            }
                            (request.ago(landmark.at))
                        }
                    }
                }
            }
        }
    })
}

async fn story(saga: &Saga, request: &mut PageRequest) -> Shown {
    let names: Vec<_> = saga
        .steps
        .iter()
        .filter_map(|step| step.hero.as_deref())
        .collect();
    let pageless = request.store.names_without_page(&names).await?;
    let is_running = request.store.running_saga().await? == Some(saga.id);
    Ok(html! {
        article.card.story.narrow {
            h2 { a href=(request.href(&saga_path(saga.id))) { (saga.name) } }
            ol.chronicle {
                @for step in &saga.steps {
                    @let hero = step.hero.clone().map_or_else(|| msg!(journal.stranger).into(), Arg::Name);
                    li.tale { p { (request.linked(step.told.say(hero, step.friend.as_deref()), &pageless)) } (request.ago(step.at)) }
                }
            }
            @if is_running { p.note { (request.say(msg!(site.saga_goes_on))) } }
            @if let Some(landmark) = &saga.landmark {
                (plaque(landmark, request))
                @if let Some(place) = place_of(&landmark.place, &request.settings) {
                    a href=(request.href(&place_path(&landmark.place))) { (request.say(msg!(site.in_place, place))) }
                }
            }
        }
    })
}

fn plaque(landmark: &PlacedLandmark, view: &View) -> Markup {
    html! {
        div.plaque {
            a.sentence href=(view.href(&saga_path(landmark.saga))) { (landmark.name) }
            p.note { (landmark.text) }
        }
    }
}

async fn choices(hero: &Character, request: &mut PageRequest) -> Shown {
    let mut entries = request.store.journal(hero.id()).await?;
    entries.retain(|entry| entry.kind == "tale");
    entries.truncate(CHOICES_SHOWN);
    Ok(html! {
        @if !entries.is_empty() {
            section.card { h2 { (request.say(msg!(site.choices))) } (chronicle::timeline(&entries, request)) }
        }
    })
}
