//! The site. It has a thread and a read-only database connection of its own, so that visitors do not delay the game.
//! Whatever a signed-in browser changes goes to the game as a [`Call`].

mod api;
mod calls;
mod chart;
mod failure;
mod inputs;
pub mod joining;
pub mod layout;
mod monitoring;
mod pages;
mod paging;
mod play;
mod plugin;
mod request;
mod routes;
mod server;
mod view;

use std::net::{IpAddr, SocketAddr};

use axum::http::Uri;
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use crate::connection::Address;
use crate::settings::WebPlay;

pub use api::{paged, timestamp};
pub use calls::{Call, Caller, GameReply, GameRequest};
pub use failure::Failure;
pub use inputs::SiteInputs;
pub use layout::Head;
pub use paging::Page;
pub use play::{Part, Player};
pub use plugin::{FeedItem, Pages, Routes, Slot};
pub use request::{PageRequest, Shown};
pub use server::Server;
pub use view::View;

/// The `[web]` section.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Web {
    #[serde(deserialize_with = "listen")]
    pub listen: Option<SocketAddr>,
    #[serde(deserialize_with = "public_url")]
    pub public_url: Option<String>,
    #[serde(deserialize_with = "irc_address")]
    pub irc_address: Option<String>,
    pub cors: bool,
    pub play: Option<bool>,
    #[serde(deserialize_with = "webchat")]
    pub webchat: Option<String>,
}

impl Web {
    pub fn play(&self) -> WebPlay {
        let Some(address) = self.listen else {
            return WebPlay::NoSite;
        };
        let is_safe = match &self.public_url {
            Some(url) => url.starts_with("https://") || is_loopback(url),
            None => address.ip().is_loopback(),
        };
        match (self.play, is_safe) {
            (Some(false), _) => WebPlay::SwitchedOff,
            (_, false) => WebPlay::NeedsHttps,
            (_, true) => WebPlay::On,
        }
    }
}

/// Whether a URL's host is this machine.
fn is_loopback(url: &str) -> bool {
    let uri = url.parse::<Uri>().unwrap_or_default();
    let host = uri.host().unwrap_or_default().trim_matches(['[', ']']);
    host.eq_ignore_ascii_case("localhost")
        || host
            .parse::<IpAddr>()
            .is_ok_and(|address| address.is_loopback())
}

fn webchat<'de, D: Deserializer<'de>>(from: D) -> Result<Option<String>, D::Error> {
    let url = Some(String::deserialize(from)?).filter(|url| crate::text::is_url(url));
    url.map(Some).ok_or_else(|| {
        D::Error::custom("must be an http or https URL, such as \"https://web.libera.chat/\"")
    })
}

pub fn parse_address(text: &str) -> Result<SocketAddr, &'static str> {
    text.replacen("localhost", "127.0.0.1", 1).parse().or(Err(
        "must be an IP address and a port, such as \"127.0.0.1:8080\"",
    ))
}

fn listen<'de, D: Deserializer<'de>>(from: D) -> Result<Option<SocketAddr>, D::Error> {
    parse_address(&String::deserialize(from)?)
        .map(Some)
        .map_err(D::Error::custom)
}

fn public_url<'de, D: Deserializer<'de>>(from: D) -> Result<Option<String>, D::Error> {
    let url = String::deserialize(from)?;
    let rest = url.split_once("://").map_or("", |(_, rest)| rest);
    let (host, path) = rest.split_once('/').unwrap_or((rest, ""));
    let is_plain = path
        .chars()
        .all(|sign| sign.is_ascii_alphanumeric() || "/-_.~".contains(sign));
    if !crate::text::is_url(&url)
        || host.is_empty()
        || host.contains(['?', '#'])
        || !is_plain
        || rest.contains("//")
    {
        return Err(D::Error::custom(
            "must be an http or https URL, with at most a plain path, such as \"https://example.net/quest/\"",
        ));
    }
    Ok(Some(url.trim_end_matches('/').into()))
}

fn irc_address<'de, D: Deserializer<'de>>(from: D) -> Result<Option<String>, D::Error> {
    let text = String::deserialize(from)?;
    let (scheme, rest) = text.split_once("://").unwrap_or(("ircs", &text));
    match rest.trim_end_matches('/').parse::<Address>() {
        Ok(address) if ["ircs", "irc"].contains(&scheme) => {
            Ok(Some(address.link(scheme == "ircs")))
        }
        _ => Err(D::Error::custom(
            "must be a server without a channel, such as \"irc.example.net:6697\" or, without TLS, \"irc://irc.example.net\"",
        )),
    }
}
