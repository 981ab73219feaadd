//! `/feed.atom`: each feature's notable news. See RFC 4287.

use std::cmp::Reverse;

use axum::http::header;
use axum::response::{IntoResponse, Response};
use maud::{PreEscaped, html};

use crate::game::Time;
use crate::text::msg;
use crate::web::{PageRequest, Shown};

pub async fn atom(mut request: PageRequest) -> Shown<Response> {
    let mut items = Vec::new();
    for pages in request.settings.clone().pages() {
        items.extend(pages.feed(&mut request).await?);
    }
    items.sort_by_key(|item| Reverse(item.at));
    let date = |at: Time| at.date().to_rfc3339();
    let id = request
        .settings
        .public_url
        .as_deref()
        .unwrap_or("urn:idlequest:world");
    let feed = html! {
        (PreEscaped("<?xml version=\"1.0\" encoding=\"utf-8\"?>\n"))
        feed xmlns="http://www.w3.org/2005/Atom" xml:lang=(request.settings.theme.language().tag()) {
            id { (id) "/feed.atom" }
            title { (request.say(msg!(site.chronicle))) " · idlequest" }
            updated { (date(items.first().map_or(request.now, |item| item.at))) }
            author { name { "idlequest" } }
            link href=(request.url("/chronicle")) {}
            link rel="self" href=(request.url("/feed.atom")) {}
            @for item in &items {
                entry {
                    id { (id) "/feed.atom#" (item.key) "-" (item.at.0) }
                    title type="text" { (item.title) }
                    updated { (date(item.at)) }
                    link href=(request.url(&item.path)) {}
                    content type="text" { (item.text) }
                }
            }
        }
    };
    // These are the only characters that a name can hold and XML cannot.
    let body = feed.into_string().replace(['\u{FFFE}', '\u{FFFF}'], "");
    Ok((
        [(header::CONTENT_TYPE, "application/atom+xml; charset=utf-8")],
        body,
    )
        .into_response())
}
