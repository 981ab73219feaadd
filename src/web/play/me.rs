//! `/me`: the last answer, what to do now, and each feature's panel of buttons.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use axum::Form;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use axum_extra::extract::CookieJar;
use maud::{Markup, html};
use serde::Deserialize;
use strum::IntoEnumIterator;

use super::player::anchor;
use super::sign_in::{cookie, password_form, token_in};
use super::{Part, Player};
use crate::text::{Arg, Span, encoded, msg};
use crate::web::request::{QueryParams, Site};
use crate::web::{Ask, Head, PageRequest, Shown, Slot, Told, View, layout};

/// The value of `after` when a form was out of date. No real turn is negative.
const STALE: i64 = -1;

#[derive(Deserialize)]
pub struct Action {
    turn: i64,
    #[serde(rename = "do")]
    command: String,
    #[serde(default)]
    text: String,
}

pub async fn act(
    State(site): State<Arc<Site>>,
    jar: CookieJar,
    choices: QueryParams,
    Form(action): Form<Action>,
) -> Shown<Response> {
    let view = View::of(&site.subject);
    let Action {
        turn,
        command,
        text,
    } = action;
    let told = match token_in(&jar) {
        Some(token) => {
            site.subject
                .game
                .ask(Ask::Act {
                    browser: token.hash(),
                    turn,
                    words: format!("{command} {text}"),
                })
                .await?
        }
        None => Told::NotSignedIn,
    };
    let after = match told {
        Told::Done => turn,
        Told::Stale => STALE,
        _ => {
            return Ok((
                StatusCode::FORBIDDEN,
                password_form(&view, Some(msg!(browser.not_signed_in))),
            )
                .into_response());
        }
    };
    let path = path_to(choices.part.unwrap_or_default(), &choices);
    Ok(Redirect::to(&view.href(&format!("{path}&after={after}#answer"))).into_response())
}

/// The page's path for an action in one part. It keeps the quest that was picked, which a warning asks to repeat.
fn path_to(part: usize, choices: &QueryParams) -> String {
    let hours = choices.hours.map(|hours| format!("&hours={hours}"));
    let place = choices
        .place
        .as_ref()
        .map(|place| format!("&place={}", encoded(place)));
    format!(
        "/me?part={part}{}{}",
        hours.unwrap_or_default(),
        place.unwrap_or_default()
    )
}

pub async fn page(
    State(site): State<Arc<Site>>,
    jar: CookieJar,
    choices: QueryParams,
) -> Shown<Response> {
    let signed_out = || Ok(password_form(&View::of(&site.subject), None).into_response());
    let Some(token) = token_in(&jar) else {
        return signed_out();
    };
    let after = choices.after;
    let Told::Seen {
        person,
        turn,
        mut answer,
        advice,
    } = site
        .subject
        .game
        .ask(Ask::Look {
            browser: token.hash(),
            after,
        })
        .await?
    else {
        return signed_out();
    };
    answer.extend((after == Some(STALE)).then(|| msg!(browser.stale).into()));

    let mut request = PageRequest::open(&site, choices).await;
    let hero = request.characters(vec![person]).await?.pop();
    let mut parts = Vec::new();
    let mut verbs = HashSet::new();
    let answered = request.choices.part.filter(|_| !answer.is_empty());
    if let Some(hero) = hero.filter(|hero| !hero.person.is_out()) {
        let mut player = Player {
            hero,
            was_here: false,
            turn,
            action: String::new(),
            verbs: Mutex::default(),
        };
        for (index, part) in Part::iter().enumerate() {
            player.was_here = answered == Some(index);
            player.action = request.href(&path_to(index, &request.choices));
            parts.push(request.panels(Slot::Play(part, &player)).await?);
        }
        verbs = player.verbs.into_inner().unwrap_or_default();
    }
    let linked = |lines: Vec<Arg>| {
        lines
            .into_iter()
            .map(|line| LinkedLine::new(line, &verbs, &request))
            .collect::<Vec<_>>()
    };
    let answer = linked(answer);
    let mut advice = linked(advice);
    // A player is advised only what this page can do. Anyone else is told how to play again.
    advice.retain(|line| !line.needs_irc || parts.is_empty());
    if !answer.is_empty() {
        let card = html! { div.card.answer #answer role="status" { @for line in answer { p { (line.markup) } } } };
        parts.insert(answered.unwrap_or_default().min(parts.len()), card);
    }
    let content = content(&advice, &parts, &request);
    let page = layout::frame(
        &request,
        Head::new("/me", &request.say(msg!(site.play))),
        content,
    );
    // Sending the cookie again makes it last from this visit.
    Ok((CookieJar::new().add(cookie(token, &request)), page).into_response())
}

/// A line in which each command is a link to its button.
struct LinkedLine {
    markup: Markup,
    /// Whether it names a command that has no button.
    needs_irc: bool,
}

impl LinkedLine {
    fn new(line: Arg, verbs: &HashSet<String>, view: &View) -> Self {
        let mut parts = Vec::new();
        let mut needs_irc = false;
        view.settings.theme.say_in_spans(line, |span| match span {
            Span::Command { verb, typed } if verbs.contains(verb) => {
                parts.push(html! { a href={ "#" (anchor(verb)) } { (typed) } })
            }
            Span::Command { typed, .. } => {
                needs_irc = true;
                parts.push(html! { (typed) });
            }
            Span::Text(text) | Span::Name(text) => parts.push(html! { (text) }),
            Span::Inset(_) => {}
        });
        Self {
            markup: html! { @for part in parts { (part) } },
            needs_irc,
        }
    }
}

fn content(advice: &[LinkedLine], parts: &[Markup], view: &View) -> Markup {
    html! {
        div.me {
            section.card.advice {
                h1 { (view.say(msg!(browser.now))) }
                @if advice.is_empty() { p.empty { (view.say(msg!(browser.no_advice))) } }
                @else { ul { @for line in advice { li { (line.markup) } } } }
            }
            div.panels { @for part in parts { (part) } }
            form.leave method="post" action=(view.href("/logout")) { button { (view.say(msg!(browser.sign_out))) } }
        }
        script src=(view.href(concat!("/me.js?v=", env!("CARGO_PKG_VERSION")))) defer {}
    }
}
