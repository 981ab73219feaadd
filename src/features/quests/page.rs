//! `/map` and `/map/ID`: the places, and who is questing in them. Also a player's quests on their page.

use async_trait::async_trait;
use axum::extract::Path;
use axum::routing::get;
use maud::{Markup, html};

use super::map::place_path;
use super::rules::Place;
use super::store::Quester;
use super::text;
use crate::features::quests::keyword;
use crate::features::{chronicle, collection};
use crate::game::{Character, Word};
use crate::store::skip_damaged;
use crate::text::{Arg, msg};
use crate::web::layout::{self, Head};
use crate::web::{Failure, PageRequest, Pages, Part, Routes, Shown, Slot, View};

const QUESTERS_AT_EACH: i64 = 4;
const QUESTERS: i64 = 25;

const JOURNAL: usize = 10;

pub struct QuestPages;

#[async_trait]
impl Pages for QuestPages {
    fn routes(&self) -> Routes {
        Routes::new()
            .route("/map", get(page))
            .route("/map/{id}", get(place))
    }

    async fn panel(&self, slot: Slot<'_>, request: &mut PageRequest) -> Shown {
        match slot {
            Slot::Badges(hero) if hero.is_away() => whereabouts(hero, request).await,
            Slot::PlayerMain(hero) => journal(hero, request).await,
            Slot::Play(Part::Quest, player) => super::panel::quest(player, request).await,
            _ => Ok(Markup::default()),
        }
    }
}

async fn page(mut request: PageRequest) -> Shown {
    let questers = request.store.questers(None, 0, QUESTERS_AT_EACH).await?;
    let settings = request.settings.clone();
    let places = settings.atlas().all();
    let mut markers = Vec::new();
    let mut panels = Vec::new();
    for place in places {
        markers.push(request.panels(Slot::OnMap(&place.id)).await?);
        panels.push(request.panels(Slot::Place(&place.id)).await?);
    }
    let at = |place: &Place| {
        questers
            .iter()
            .filter(|quester| quester.place == place.id)
            .collect::<Vec<_>>()
    };
    let title = request.say(msg!(site.map));
    let content = html! {
        (layout::banner(&title, html! { (request.say(msg!(site.about_map))) }))
        (super::map::map(places, at, &markers, |place| place_path(&place.id), &request))
        div.tiles.places {
            @for (place, panel) in places.iter().zip(&panels) {
                @let here = at(place);
                @let href = request.href(&place_path(&place.id));
                article.card {
                    div.who {
                        (super::map::emblem(place))
                        div { h2.sentence { a href=(href) { (place.name) } } small { (request.say(Word::Level)) " " (place.level) } }
                    }
                    p.flavour { (place.text) }
                    (panel)
                    (company(here.iter().copied(), &request))
                    @if let Some(first) = here.first() { (layout::more(first.company, here.len(), &href, &request)) }
                }
            }
        }
    };
    Ok(layout::frame(&request, Head::new("/map", &title), content))
}

fn company<'a>(questers: impl Iterator<Item = &'a Quester>, view: &View) -> Markup {
    html! {
        ul.people { @for quester in questers { li { (view.name(&quester.name)) small { (view.with_insets(msg!(site.back, when = Arg::Inset(0)), &[view.wait_for(quester.due)])) } } } }
    }
}

async fn place(Path(id): Path<String>, mut request: PageRequest) -> Shown {
    let settings = request.settings.clone();
    let place = settings
        .atlas()
        .with_id(&id)
        .ok_or(Failure::NotFound(|| msg!(failure.no_place)))?;
    let offset = request.offset(QUESTERS);
    let questers = request.store.questers(Some(&id), offset, QUESTERS).await?;
    let page = request.page(questers.first().map_or(0, |first| first.company), QUESTERS)?;
    let panel = request.panels(Slot::Place(&id)).await?;
    let order = format!(
        "{} {}",
        settings.theme.command("quest"),
        keyword(&settings, place)
    );
    let content = html! {
        (super::map::symbols())
        section.card.sheet {
            div.who {
                (super::map::emblem(place))
                div { h1.sentence { (place.name) } p.alias { (place.text) } }
            }
            p.lead {
                (request.with_insets(msg!(site.place_is_for, level = place.level, command = Arg::Inset(0)), &[html! { code { (order) } }]))
                " · " a href=(request.href("/map")) { (request.say(msg!(site.back_to_map))) }
            }
            (panel)
        }
        div.columns {
            div {
                section.card #list {
                    h2 { (request.say(msg!(site.there_now))) }
                    @if questers.is_empty() { p.empty { (request.say(msg!(site.nobody_there))) } }
                    (company(questers.iter(), &request))
                    (layout::pager(page, "", &request))
                }
                section.card { h2 { (request.say(msg!(site.foes))) } ul.rules { @for foe in &place.foes { li { (foe.0) } } } }
            }
            div {
                @if settings.keepsakes().enabled && !place.keepsakes.is_empty() {
                    section.card {
                        h2 { (request.say(msg!(site.keepsakes))) }
                        ul.people {
                            @for keepsake in &place.keepsakes {
                                li {
                                    div { b.sentence { (keepsake.name) } p.note { (keepsake.text) } }
                                    (collection::rarity_badge(keepsake.rarity, &request))
                                }
                            }
                        }
                    }
                }
            }
        }
    };
    Ok(layout::frame(
        &request,
        Head::new(&place_path(&id), &place.name).about(place.text.clone()),
        content,
    ))
}

async fn whereabouts(hero: &Character, request: &mut PageRequest) -> Shown {
    let quest = skip_damaged(request.store.quest(hero.id()).await)?.flatten();
    let place = quest.and_then(|quest| request.settings.atlas().with_id(&quest.place.id));
    Ok(
        html! { @if let Some(place) = place { a.badge href=(request.href(&place_path(&place.id))) { (request.say(msg!(site.whereabouts, place = &place.name))) } } },
    )
}

async fn journal(hero: &Character, request: &mut PageRequest) -> Shown {
    let mut entries = request.store.journal(hero.id()).await?;
    entries.retain(|entry| entry.kind == "quest");
    entries.truncate(JOURNAL);
    Ok(html! {
        section.card {
            h2 { (request.say(msg!(site.journal))) }
            @if let Some(latest) = entries.iter().find_map(text::quest_in) {
                (chronicle::timeline(&entries, request))
                details { summary { (request.say(msg!(site.hour_by_hour))) } p { (request.say(text::hours(&latest))) } }
            } @else {
                p.empty { (request.say(msg!(site.nothing_yet))) }
            }
        }
    })
}
