//! Playing from a browser: signing in, and the page of buttons.

mod me;
mod player;
mod sign_in;

use std::sync::Arc;

use axum::Router;
use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::{HeaderMap, HeaderValue, Method, header};
use axum::middleware::{self, Next};
use axum::response::Response;
use axum::routing::{get, post};

pub use player::{Part, Player};

use super::request::Site;
use super::{Failure, Routes, Shown, View, is_loopback};
use crate::settings::WebPlay;

const LARGEST_BODY: usize = 4096;

pub fn routes(site: Arc<Site>) -> Routes {
    Router::new()
        .route("/me", get(me::page).post(me::act))
        .route(
            "/login",
            get(sign_in::password_page).post(sign_in::use_password),
        )
        .route(
            "/login/{token}",
            get(sign_in::link_page).post(sign_in::use_link),
        )
        .route("/logout", post(sign_in::sign_out))
        .layer(DefaultBodyLimit::max(LARGEST_BODY))
        .layer(middleware::from_fn_with_state(site, guard))
}

async fn guard(State(site): State<Arc<Site>>, request: Request, next: Next) -> Shown<Response> {
    let view = View::of(&site.inputs);
    if view.settings.web_play != WebPlay::On {
        return Err(Failure::SWITCHED_OFF);
    }
    if request.method() == Method::POST && !is_from_our_page(request.headers(), &view) {
        return Err(Failure::CrossSite);
    }
    let mut response = next.run(request).await;
    response
        .headers_mut()
        .insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    Ok(response)
}

/// Browsers send `Origin` with every POST, so a request without it is not being forged through one.
/// This also refuses our own pages if a proxy serves them at another address, where the cookie may not be safe.
fn is_from_our_page(headers: &HeaderMap, view: &View) -> bool {
    let text = |name: &str| {
        headers
            .get(name)
            .map(|value| value.to_str().unwrap_or_default())
    };
    let public = view
        .settings
        .public_url
        .as_deref()
        .and_then(|url| url.strip_suffix(view.base()));
    let is_ours = |origin: &str| {
        let is_public = public
            .is_some_and(|public| public.trim_end_matches(":443").eq_ignore_ascii_case(origin));
        is_public || (is_loopback(origin) && origin.strip_prefix("http://") == text("host"))
    };
    text("origin").is_none_or(is_ours)
        && text("sec-fetch-site").is_none_or(|site| matches!(site, "same-origin" | "none"))
}
