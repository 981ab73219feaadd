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
use crate::web::{GameReply, GameRequest, Head, PageRequest, Shown, Slot, View, layout};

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
    query: QueryParams,
    Form(action): Form<Action>,
) -> Shown<Response> {
    let view = View::of(&site.inputs);
    let Action {
        turn,
        command,
        text,
    } = action;
    let told = match token_in(&jar) {
        Some(token) => {
            site.ask(GameRequest::Act {
                browser: token.hash(),
                turn,
                words: format!("{command} {text}"),
            })
            .await?
        }
        None => GameReply::NotSignedIn,
    };
    let after = match told {
        GameReply::Done => turn,
        GameReply::Stale => STALE,
        _ => {
            return Ok((
                StatusCode::FORBIDDEN,
                password_form(&view, Some(msg!(browser.not_signed_in))),
            )
                .into_response());
        }
    };
    let path = path_to(query.part.unwrap_or_default(), &query);
    Ok(Redirect::to(&view.href(&format!("{path}&after={after}#answer"))).into_response())
}

/// The page's path for an action in one part. It keeps the chosen hours and place, so that the player can confirm after a warning.
fn path_to(part: usize, query: &QueryParams) -> String {
    let hours = query.hours.map(|hours| format!("&hours={hours}"));
    let place = query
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
    query: QueryParams,
) -> Shown<Response> {
    let signed_out = || Ok(password_form(&View::of(&site.inputs), None).into_response());
    let Some(token) = token_in(&jar) else {
        return signed_out();
    };
    let after = query.after;
    let GameReply::Page {
        person,
        turn,
        mut answer,
        advice,
    } = site
        .ask(GameRequest::Look {
            browser: token.hash(),
            after,
        })
        .await?
    else {
        return signed_out();
    };
    answer.extend((after == Some(STALE)).then(|| msg!(browser.stale).into()));

    let mut request = PageRequest::open(&site, query).await;
    let hero = request.characters(vec![person]).await?.pop();
    let mut parts = Vec::new();
    let mut verbs = HashSet::new();
    let answered = request.query.part.filter(|_| !answer.is_empty());
    if let Some(hero) = hero.filter(|hero| !hero.person.is_out()) {
        let mut player = Player {
            hero,
            has_pressed_button: false,
            turn,
            action: String::new(),
            verbs: Mutex::default(),
        };
        for (index, part) in Part::iter().enumerate() {
            player.has_pressed_button = answered == Some(index);
            player.action = request.href(&path_to(index, &request.query));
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
    // Hide advice that needs IRC, unless there is no hero to show.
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
