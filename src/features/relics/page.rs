//! `/relics` and `/relics/ID`.

use async_trait::async_trait;
use axum::extract::Path;
use axum::routing::get;
use maud::{Markup, html};

use super::rules::Relic;
use super::text;
use crate::game::Character;
use crate::text::{encoded, msg};
use crate::web::layout::{self, Head};
use crate::web::{Failure, PageRequest, Pages, Routes, Shown, Slot, View};

const RELICS: i64 = 36;
const OWNERS_OF_EACH: i64 = 5;
const OWNERS: i64 = 100;

pub struct RelicPages;

#[async_trait]
impl Pages for RelicPages {
    fn routes(&self) -> Routes {
        Routes::new()
            .route("/relics", get(all))
            .route("/relics/{id}", get(one))
    }

    async fn panel(&self, slot: Slot<'_>, request: &mut PageRequest) -> Shown {
        match slot {
            Slot::PlayerSide(hero) => owned(hero, request).await,
            _ => Ok(Markup::default()),
        }
    }
}

fn path(relic: &Relic) -> String {
    format!("/relics/{}", encoded(&relic.id))
}

pub async fn all(mut request: PageRequest) -> Shown {
    let settings = request.settings.clone();
    PageRequest::require(settings.relics().enabled)?;
    let relics = settings.relic_set().all();
    let page = request.page(relics.len() as i64, RELICS)?;
    let mut shown = Vec::new();
    for relic in relics
        .iter()
        .skip(page.offset() as usize)
        .take(RELICS as usize)
    {
        let owners = request.store.owners(&relic.id, 0, OWNERS_OF_EACH).await?;
        let more = layout::more(
            owners.total,
            owners.items.len(),
            &request.href(&path(relic)),
            &request,
        );
        shown.push(card(relic, &owners.items, more, &request));
    }
    let title = request.say(msg!(site.relics));
    let content = html! {
        (layout::banner(&title, html! { (request.say(msg!(topics.relics))) }))
        div.tiles #list { @for card in shown { (card) } }
        (layout::pager(page, "", &request))
    };
    Ok(layout::frame(
        &request,
        Head::new("/relics", &title),
        content,
    ))
}

pub async fn one(Path(id): Path<String>, mut request: PageRequest) -> Shown {
    let settings = request.settings.clone();
    PageRequest::require(settings.relics().enabled)?;
    let relic = settings
        .relic_set()
        .with_id(&id)
        .ok_or(Failure::NotFound(|| msg!(failure.no_relic)))?;
    let offset = request.offset(OWNERS);
    let owners = request.store.owners(&id, offset, OWNERS).await?;
    let page = request.page(owners.total, OWNERS)?;
    let content = html! { div.narrow #list { (card(relic, &owners.items, html! {}, &request)) (layout::pager(page, "", &request)) } };
    Ok(layout::frame(
        &request,
        Head::new(&path(relic), &relic.name).about(relic.text.clone()),
        content,
    ))
}

fn card(relic: &Relic, owners: &[String], more: Markup, view: &View) -> Markup {
    let set = view.settings.relic_set();
    // Rarities are the operator's own words, so the colour goes by the odds.
    let tier = set.one_in(relic).map_or(0, |odds| {
        [10.0, 50.0, 250.0, 1000.0, 5000.0]
            .iter()
            .filter(|&&from| odds >= from)
            .count()
    });
    html! {
        article class={ "card relic tier" (tier) } {
            p.rarity { span { (relic.rarity) } span { (view.say(text::odds(relic, set))) } }
            h2 { a href=(view.href(&path(relic))) { (relic.name) } }
            p.flavour { (relic.text) @if let Some(url) = &relic.picture { " " a href=(url) rel="nofollow" { (view.say(msg!(site.picture))) } } }
            p.note {
                @if owners.is_empty() { (view.say(msg!(site.no_owner))) } @else { (view.say(msg!(site.owned_by))) " " }
                @for (index, owner) in owners.iter().enumerate() {
                    span.owner { (view.name(owner)) @if index + 1 < owners.len() { "," } } " "
                }
                (more)
            }
        }
    }
}

async fn owned(hero: &Character, request: &mut PageRequest) -> Shown {
    let settings = request.settings.clone();
    let held = request
        .store
        .collection(hero.id(), settings.relic_set())
        .await?;
    Ok(html! {
        @if settings.relics().enabled && !held.is_empty() {
            section.card {
                h2 { (request.say(msg!(site.relics))) }
                ul.people {
                    @for holding in &held {
                        @let name = layout::belonging(&holding.name, holding.copies, hero.profile.relic.as_ref() == Some(&holding.relic), request);
                        @match settings.relic_set().with_id(&holding.relic) {
                            Some(relic) => li { a href=(request.href(&path(relic))) { (name) } },
                            None => li { (name) },
                        }
                    }
                }
            }
        }
    })
}
