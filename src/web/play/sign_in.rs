//! `/login`, with a link or a password, and `/logout`.

use std::sync::Arc;
use std::time::Duration;

use axum::Form;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use axum_extra::extract::CookieJar;
use cookie::{Cookie, SameSite};
use maud::{Markup, html};
use serde::Deserialize;
use tokio::sync::Semaphore;
use tokio::time::{Instant, sleep_until};

use crate::identity::password::renew;
use crate::store::{SIGN_IN_LASTS, Token};
use crate::text::{Msg, msg};
use crate::web::request::Site;
use crate::web::{Failure, GameReply, GameRequest, Head, PageRequest, Shown, View, layout};

const COOKIE: &str = "idlequest";

/// Longer than a hash takes, unless the machine is overloaded. So the time does not show whether a name has a password.
const REFUSAL_TAKES: Duration = Duration::from_millis(500);

/// A hash takes a core and 19 MiB, so one is checked at a time.
static HASHING: Semaphore = Semaphore::const_new(1);

pub fn token_in(jar: &CookieJar) -> Option<Token> {
    Some(Token(jar.get(COOKIE)?.value().into()))
}

pub fn cookie(token: Token, view: &View) -> Cookie<'static> {
    let is_https = view
        .settings
        .public_url
        .as_ref()
        .is_some_and(|url| url.starts_with("https://"));
    let path = Some(view.base())
        .filter(|base| !base.is_empty())
        .unwrap_or("/");
    Cookie::build((COOKIE, token.0))
        .http_only(true)
        .same_site(SameSite::Lax)
        .secure(is_https)
        .path(path.to_owned())
        .max_age(SIGN_IN_LASTS.try_into().unwrap_or_default())
        .build()
}

/// Gives the browser its new cookie, and ends the sign-in that this replaces.
async fn signed_in(token: Token, jar: &CookieJar, site: &Site, view: &View) -> Shown<Response> {
    if let Some(old) = token_in(jar).filter(|old| old.0 != token.0) {
        site.ask(GameRequest::SignOut {
            browser: old.hash(),
        })
        .await?;
    }
    Ok((
        CookieJar::new().add(cookie(token, view)),
        Redirect::to(&view.href("/me")),
    )
        .into_response())
}

fn page(view: &View, content: Markup) -> Markup {
    let title = view.say(msg!(browser.sign_in));
    layout::frame(
        view,
        Head::new("/me", &title),
        html! { section.card.gate { h1 { (title) } (content) } },
    )
}

/// Both ways to sign in. `refusal` says why the last try failed.
pub fn password_form(view: &View, refusal: Option<Msg>) -> Markup {
    form_with_name(view, refusal, "")
}

fn form_with_name(view: &View, refusal: Option<Msg>, name: &str) -> Markup {
    page(
        view,
        html! {
            @if let Some(why) = refusal { p.refusal role="alert" { (view.say(why)) } }
            p { (view.say(msg!(browser.by_link))) }
            form method="post" action=(view.href("/login")) {
                p.note { (view.say(msg!(browser.by_password))) }
                label {
                    (view.say(msg!(browser.name)))
                    input name="name" value=(name) required maxlength="100" autocomplete="username" autocapitalize="none";
                }
                label {
                    (view.say(msg!(browser.password)))
                    input name="password" type="password" required maxlength="400" autocomplete="current-password";
                }
                button.main { (view.say(msg!(browser.sign_in))) }
            }
        },
    )
}

fn refused(view: &View, why: Msg) -> Response {
    (StatusCode::FORBIDDEN, password_form(view, Some(why))).into_response()
}

pub async fn password_page(State(site): State<Arc<Site>>) -> Markup {
    password_form(&View::of(&site.inputs), None)
}

#[derive(Deserialize)]
pub struct Credentials {
    name: String,
    password: String,
}

pub async fn use_password(
    State(site): State<Arc<Site>>,
    jar: CookieJar,
    Form(form): Form<Credentials>,
) -> Shown<Response> {
    let view = View::of(&site.inputs);
    let refuse_at = Instant::now() + REFUSAL_TAKES;
    match check_password(&site, &form).await? {
        Ok(token) => signed_in(token, &jar, &site, &view).await,
        Err(why) => {
            sleep_until(refuse_at).await;
            let page = form_with_name(&view, Some(why), &form.name);
            Ok((StatusCode::FORBIDDEN, page).into_response())
        }
    }
}

/// The token of a new sign-in, or why there is none.
async fn check_password(site: &Site, form: &Credentials) -> Shown<Result<Token, Msg>> {
    let name = form.name.clone();
    let (person, checked) = match site.ask(GameRequest::Guess { name }).await? {
        GameReply::Hash(person, hash) => (person, hash),
        GameReply::Refused(why) => return Ok(Err(why)),
        _ => return Ok(Err(msg!(account.login_failed))),
    };
    let permit = HASHING.acquire().await;
    let stored = checked.clone();
    // A password is set on IRC, where its spaces are tidied in the same way.
    let password = crate::chat::plain(&form.password);
    let checking = tokio::task::spawn_blocking(move || {
        let _permit = permit;
        renew(&stored, &password)
    });
    let Some(renewed) = checking.await.or(Err(Failure::Busy))? else {
        return Ok(Err(msg!(account.login_failed)));
    };
    let token = Token::random();
    let request = GameRequest::UsePassword {
        person,
        checked,
        renewed,
        browser: token.hash(),
    };
    Ok(match site.ask(request).await? {
        GameReply::Done => Ok(token),
        _ => Err(msg!(account.login_failed)),
    })
}

/// Only the button uses the link up, since chat clients fetch links to preview them.
pub async fn link_page(
    Path(link): Path<String>,
    jar: CookieJar,
    mut request: PageRequest,
) -> Shown<Response> {
    let now = request.now;
    let Some(id) = request
        .store
        .link_holder(&Token(link.clone()).hash(), now)
        .await?
    else {
        if let Some(token) = token_in(&jar)
            && request.store.browser(&token.hash(), now).await?.is_some()
        {
            return Ok(Redirect::to(&request.href("/me")).into_response());
        }
        return Ok(refused(&request, msg!(browser.link_used)));
    };
    let name = request.store.person(id).await?.name;
    let content = html! {
        form method="post" action=(request.href(&format!("/login/{link}"))) {
            input type="hidden" name="nonce" value=(Token::random().0);
            p { (request.say(msg!(browser.stays, time = SIGN_IN_LASTS))) }
            button.main { (request.say(msg!(browser.play_as, name))) }
        }
    };
    Ok(page(&request, content).into_response())
}

#[derive(Deserialize)]
pub struct LinkForm {
    /// Made with the page, so that both taps of a double tap ask for the same cookie.
    nonce: Option<String>,
}

pub async fn use_link(
    Path(link): Path<String>,
    State(site): State<Arc<Site>>,
    jar: CookieJar,
    Form(form): Form<LinkForm>,
) -> Shown<Response> {
    let view = View::of(&site.inputs);
    let token = form
        .nonce
        .filter(|nonce| !nonce.is_empty())
        .map_or_else(Token::random, |nonce| Token(nonce + &link));
    Ok(
        match site
            .ask(GameRequest::UseLink {
                link: Token(link).hash(),
                browser: token.hash(),
            })
            .await?
        {
            GameReply::Done => signed_in(token, &jar, &site, &view).await?,
            _ => refused(&view, msg!(browser.link_used)),
        },
    )
}

pub async fn sign_out(State(site): State<Arc<Site>>, jar: CookieJar) -> Shown<Response> {
    let view = View::of(&site.inputs);
    if let Some(token) = token_in(&jar) {
        site.ask(GameRequest::SignOut {
            browser: token.hash(),
        })
        .await?;
    }
    let jar = jar.remove(cookie(Token(String::new()), &view));
    Ok((jar, Redirect::to(&view.href("/login"))).into_response())
}
