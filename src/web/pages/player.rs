//! `/players/NAME`: one character's sheet, history and belongings.

use axum::extract::Path;
use maud::{Markup, html};
use strum::IntoEnumIterator;

use crate::game::{Character, Phrase, Stat, Word};
use crate::text::{fight, msg, phrase, player_path};
use crate::web::chart;
use crate::web::layout::{self, Head, crest, health, states};
use crate::web::plugin::Slot;
use crate::web::request::{PageRequest, Shown};
use crate::web::view::View;

pub async fn page(Path(name): Path<String>, mut request: PageRequest) -> Shown {
    let hero = request.character(&name).await?;
    let rest = if hero.person.is_monster() {
        words(&hero, &request)
    } else {
        life(&hero, &mut request).await?
    };
    let head = Head::new(
        &player_path(&hero.person.name),
        &fight::with_title(&hero.person.name, &hero),
    );
    let badges = request.panels(Slot::Badges(&hero)).await?;
    let content = html! { (sheet(&hero, badges, &request)) (rest) };
    Ok(layout::frame(
        &request,
        head.about(summary(&hero, &request)),
        content,
    ))
}

/// The description shown in a preview of a link to the page.
fn summary(hero: &Character, view: &View) -> String {
    let mut parts = vec![format!("{} {}", view.say(Word::Level), hero.level)];
    parts.extend((hero.stars > 0).then(|| format!("★{}", hero.stars)));
    parts.extend(Stat::iter().map(|stat| format!("{} {}", view.say(stat), hero.stats[stat])));
    parts.extend(hero.wielding.clone());
    parts.join(" · ")
}

async fn life(hero: &Character, request: &mut PageRequest) -> Shown {
    let history = request.store.level_history(hero).await?;
    let main = request.panels(Slot::PlayerMain(hero)).await?;
    let side = request.panels(Slot::PlayerSide(hero)).await?;
    let over_time = request.say(msg!(site.over_time));
    Ok(html! {
            div.columns {
                div {
                    section.card { h2 { (over_time) } (chart::levels(&history, hero.level.get(), &over_time, request)) }
                    (main)
    }
                div { (words(hero, request)) (side) }
            }
        })
}

fn sheet(hero: &Character, badges: Markup, view: &View) -> Markup {
    let label = |word: Word| {
        html! {
            dt { (view.say(word)) @if let Some(own) = hero.profile.words.get(&word) { " " q { bdi { (own) } } } }
        }
    };
    html! {
        section.card.sheet {
            div.who {
                (crest(&hero.person.name))
                div {
                    h1 { bdi { (hero.person.name) } @if hero.stars > 0 { " " span.stars { "★" (hero.stars) } } }
                    @for alias in hero.title.as_deref().into_iter().chain(hero.profile.phrase(Phrase::Name)) {
                        p.alias { bdi { (alias) } }
                    }
                }
            }
            p.lead { (states(hero, view)) (badges) }
            dl.figures {
                div.level { (label(Word::Level)) dd { (hero.level) } }
                @for stat in Stat::iter() { div { (label(stat.into())) dd { (hero.stats[stat]) } } }
                @if !hero.person.is_monster() { div { (label(Word::Juice)) dd { (hero.juice) } } }
                div { (label(Word::Health)) dd { (hero.health) "/" wbr; (hero.max_health(&view.settings.rules)) } }
            }
            (health(hero, view))
        }
    }
}

fn words(hero: &Character, view: &View) -> Markup {
    html! {
        section.card {
            h2 { (view.say(msg!(site.own_words))) }
            ul.quotes {
                @for phrase in Phrase::iter().filter(|&phrase| phrase != Phrase::Name) {
                    li.own[hero.profile.phrase(phrase).is_some()] {
                        bdi { (hero.person.name) } " "
                        em { (view.say(phrase::with_target(hero, phrase, Some(&view.say(msg!(site.you))), &view.settings.rules))) }
                    }
                }
            }
        }
    }
}
