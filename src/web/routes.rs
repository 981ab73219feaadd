//! The site's routes, and the middleware that every request passes through.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use percent_encoding::{CONTROLS, utf8_percent_encode};
use tokio::time::timeout;

use super::failure::Failure;
use super::request::Site;
use super::view::View;
use super::{api, monitoring, pages, play};
use crate::text::msg;

pub const REQUEST_TIME: Duration = Duration::from_secs(5);
const HEADERS: [(header::HeaderName, &str); 3] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; style-src 'self'; img-src 'self'; script-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    // With `no-referrer`, our own forms would be sent with a null `Origin`.
    (header::REFERRER_POLICY, "same-origin"),
];
const CORS_HEADERS: [(header::HeaderName, &str); 2] = [
    (header::ACCESS_CONTROL_ALLOW_ORIGIN, "*"),
    (header::ACCESS_CONTROL_EXPOSE_HEADERS, "x-total-pages"),
];

pub fn app(site: Arc<Site>) -> Router {
    let asset = |kind: &'static str, body: &'static [u8]| {
        get(move || async move {
            (
                [
                    (header::CONTENT_TYPE, kind),
                    (header::CACHE_CONTROL, "max-age=3600"),
                ],
                body,
            )
        })
    };
    let settings = site.inputs.settings.borrow().clone();
    let features = settings.pages().iter().map(|pages| pages.routes());
    let routes = features
        .fold(Router::new(), Router::merge)
        .route("/", get(pages::home::page))
        .route("/players", get(pages::directory::page))
        .route("/players/{*name}", get(pages::player::page))
        .route("/stories", get(pages::stories::page))
        .route("/api/players", get(api::players))
        .route("/api/players/{*name}", get(api::player))
        .route("/healthz", get(monitoring::health))
        .route("/metrics", get(monitoring::metrics))
        .route(
            "/site.css",
            asset("text/css; charset=utf-8", include_bytes!("assets/site.css")),
        )
        .route(
            "/icon.svg",
            asset("image/svg+xml", include_bytes!("assets/icon.svg")),
        )
        .route(
            "/icon.png",
            asset("image/png", include_bytes!("assets/icon.png")),
        )
        .route(
            "/me.js",
            asset("text/javascript", include_bytes!("assets/me.js")),
        )
        .route(
            "/manifest.json",
            asset(
                "application/manifest+json",
                include_bytes!("assets/manifest.json"),
            ),
        )
        .merge(play::routes(site.clone()))
        .fallback(async || Failure::NO_PAGE)
        .with_state(site.clone());
    // A router's own layers run after it has picked a route, which is too late to change the path.
    Router::new()
        .fallback_service(routes)
        .layer(middleware::from_fn_with_state(site, guard))
}

async fn guard(State(site): State<Arc<Site>>, mut request: Request, next: Next) -> Response {
    let view = View::of(&site.inputs);
    let query = request
        .uri()
        .query()
        .map(|query| format!("?{query}"))
        .unwrap_or_default();
    let path = within(view.base(), request.uri().path()).to_owned();
    let is_api = path.starts_with("/api/");
    // Redirect to drop a trailing slash, except that a browser would take `/\host` for another site.
    let mut response = if path.len() > 1 && path.ends_with('/') && !path.contains('\\') {
        let trimmed = view.href(&format!("/{}{query}", path.trim_matches('/')));
        Redirect::permanent(&utf8_percent_encode(&trimmed, CONTROLS).to_string()).into_response()
    } else if let Ok(uri) = format!("{path}{query}").parse() {
        *request.uri_mut() = uri;
        timeout(REQUEST_TIME, next.run(request))
            .await
            .or(Err(Failure::Busy))
            .into_response()
    } else {
        Failure::MALFORMED_PATH.into_response()
    };
    let failure = match response.status() {
        StatusCode::METHOD_NOT_ALLOWED => Some(Failure::WrongMethod),
        StatusCode::PAYLOAD_TOO_LARGE => Some(Failure::TooLarge),
        StatusCode::UNSUPPORTED_MEDIA_TYPE | StatusCode::UNPROCESSABLE_ENTITY => {
            Some(Failure::BadRequest(|| msg!(failure.bad_form)))
        }
        StatusCode::BAD_REQUEST => response
            .extensions()
            .get()
            .copied()
            .or(Some(Failure::MALFORMED_PATH)),
        _ => response.extensions().get().copied(),
    };
    if let Some(failure) = failure {
        let allowed = response.headers_mut().remove(header::ALLOW);
        response = if is_api {
            failure.as_json(&view)
        } else {
            failure.as_page(&view)
        };
        response
            .headers_mut()
            .extend(allowed.map(|methods| (header::ALLOW, methods)));
    }
    let cors = CORS_HEADERS
        .into_iter()
        .filter(|_| is_api && view.settings.cors);
    let headers = HEADERS.into_iter().chain(cors);
    response
        .headers_mut()
        .extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

/// Strips the site's base path, if it is there. A proxy may already have removed it.
fn within<'a>(base: &str, path: &'a str) -> &'a str {
    match path.strip_prefix(base) {
        Some("") => "/",
        Some(rest) if rest.starts_with('/') => rest,
        _ => path,
    }
}
