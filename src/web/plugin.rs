//! What a feature can add to the site: routes of its own, and panels on shared pages.

use std::sync::Arc;

use async_trait::async_trait;
use axum::Router;
use maud::{Markup, html};

use super::request::{PageRequest, Shown, Site};
use super::{Part, Player};
use crate::game::{Character, Time};
use crate::settings::Settings;

pub type Routes = Router<Arc<Site>>;

/// A place on a shared page.
#[derive(Clone, Copy)]
pub enum Slot<'a> {
    /// Across the front page, above the standings.
    HomeTop,
    HomeSide,
    /// Among the badges under a character's name.
    Badges(&'a Character),
    PlayerMain(&'a Character),
    PlayerSide(&'a Character),
    ChronicleSide,
    FameSide,
    /// A part of the page from which a signed-in player plays.
    Play(Part, &'a Player),
    /// On `/stories`.
    Stories,
    /// Inside the SVG marker of the place with this id.
    OnMap(&'a str),
    /// Under the description of the place with this id.
    Place(&'a str),
}

pub struct FeedItem {
    pub at: Time,
    /// Together with `at`, this is the item's permanent, unique id.
    pub key: String,
    pub title: String,
    pub text: String,
    pub path: String,
}

#[async_trait]
pub trait Pages: Sync {
    fn routes(&self) -> Routes {
        Routes::new()
    }

    /// The feature's panel for a slot, which is empty if it has none.
    async fn panel(&self, _slot: Slot<'_>, _request: &mut PageRequest) -> Shown {
        Ok(Markup::default())
    }

    /// The feature's latest items for `/feed.atom`.
    async fn feed(&self, _request: &mut PageRequest) -> Shown<Vec<FeedItem>> {
        Ok(Vec::new())
    }
}

impl Settings {
    pub fn pages(&self) -> &[&'static dyn Pages] {
        self.part::<Vec<&'static dyn Pages>>()
    }
}

impl PageRequest {
    /// Every feature's panel for a slot. Later features come first.
    pub async fn panels(&mut self, slot: Slot<'_>) -> Shown {
        let mut panels = Vec::new();
        for pages in self.settings.clone().pages().iter().rev() {
            panels.push(pages.panel(slot, self).await?);
        }
        Ok(html! { @for panel in panels { (panel) } })
    }
}
