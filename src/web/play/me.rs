//! `/me`: the last answer, what to do now, and each feature's panel of buttons.

use std::sync::Arc;

use axum::Form;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use axum_extra::extract::CookieJar;
use maud::{Markup, html};
use serde::Deserialize;
use strum::IntoEnumIterator;

use super::sign_in::{cookie, password_form, token_in};
use super::{Part, Player};
use crate::text::{Arg, msg};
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
    Ok(Redirect::to(&view.href(&format!("/me?after={after}"))).into_response())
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
    let mut panels = Vec::new();
    if let Some(hero) = hero.filter(|hero| !hero.person.is_out()) {
        let player = Player {
            hero,
            turn,
            action: request.href("/me"),
        };
        for part in Part::iter() {
            panels.push(request.panels(Slot::Play(part, &player)).await?);
        }
    }
    let content = content(&answer, &advice, &panels, &request);
    let page = layout::frame(
        &request,
        Head::new("/me", &request.say(msg!(site.play))),
        content,
    );
    // Sending the cookie again makes it last from this visit.
    Ok((CookieJar::new().add(cookie(token, &request)), page).into_response())
}

fn content(answer: &[Arg], advice: &[Arg], panels: &[Markup], view: &View) -> Markup {
    html! {
        div.me {
            @if !answer.is_empty() {
                div.card.answer role="status" { @for line in answer { p { (view.say(line.clone())) } } }
            }
            section.card.advice {
                h1 { (view.say(msg!(browser.now))) }
                ul { @for line in advice { li { (view.say(line.clone())) } } }
            }
            div.panels { @for panel in panels { (panel) } }
            form.leave method="post" action=(view.href("/logout")) { button { (view.say(msg!(browser.sign_out))) } }
        }
        script src=(view.href(concat!("/me.js?v=", env!("CARGO_PKG_VERSION")))) defer {}
    }
}
