//! The state of one request: its lock on the database connection, and its query parameters.

use std::ops::Deref;
use std::sync::Arc;

use axum::extract::{FromRequestParts, Query};
use axum::http::request::Parts;
use serde::Deserialize;
use tokio::sync::{Mutex, OwnedMutexGuard};

use super::SiteInputs;
use super::failure::Failure;
use super::paging::Page;
use super::view::View;
use super::{GameReply, GameRequest};
use crate::chat::Name;
use crate::game::{Character, Person, PersonId};
use crate::store::Reader;
use crate::text::msg;

pub struct Site {
    pub inputs: SiteInputs,
    /// Requests lock this in turn, so only one reads the database at a time.
    pub store: Arc<Mutex<Reader>>,
}

impl Site {
    /// Do not hold a [`PageRequest`] while waiting for this, since every other page would wait too.
    pub async fn ask(&self, request: GameRequest) -> Shown<GameReply> {
        self.inputs.game.ask(request).await
    }
}

pub type Shown<T = maud::Markup> = Result<T, Failure>;

#[derive(Default, Deserialize)]
pub struct QueryParams {
    page: Option<u32>,
    pub sort: Option<String>,
    pub month: Option<String>,
    pub q: Option<String>,
    pub only: Option<String>,
    pub before: Option<i64>,
    pub after: Option<i64>,
    pub hours: Option<i64>,
    pub place: Option<String>,
    /// The part of `/me` whose button was pressed, from 0.
    pub part: Option<usize>,
}

pub struct PageRequest {
    pub site: Arc<Site>,
    pub store: OwnedMutexGuard<Reader>,
    pub query: QueryParams,
    view: View,
}

impl Deref for PageRequest {
    type Target = View;

    fn deref(&self) -> &View {
        &self.view
    }
}

impl FromRequestParts<Arc<Site>> for QueryParams {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, _: &Arc<Site>) -> Shown<Self> {
        let query = Query::<Self>::try_from_uri(&parts.uri)
            .ok()
            .filter(|query| query.page != Some(0));
        Ok(query
            .ok_or(Failure::BadRequest(|| msg!(failure.bad_query)))?
            .0)
    }
}

impl FromRequestParts<Arc<Site>> for PageRequest {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, site: &Arc<Site>) -> Shown<Self> {
        Ok(Self::open(site, QueryParams::from_request_parts(parts, site).await?).await)
    }
}

impl PageRequest {
    /// Waits for a turn at the database.
    pub async fn open(site: &Arc<Site>, query: QueryParams) -> Self {
        let store = site.store.clone().lock_owned().await;
        Self {
            site: site.clone(),
            store,
            view: View::of(&site.inputs),
            query,
        }
    }

    pub fn require(is_enabled: bool) -> Shown<()> {
        is_enabled.then_some(()).ok_or(Failure::SWITCHED_OFF)
    }

    pub fn page(&self, items: i64, size: i64) -> Shown<Page> {
        let number = self.query.page.map_or(1, i64::from);
        let last = ((items + size - 1) / size).max(1);
        (number <= last)
            .then_some(Page { number, last, size })
            .ok_or(Failure::NO_PAGE)
    }

    pub fn is_first_page(&self) -> bool {
        self.query.page.is_none_or(|page| page == 1)
    }

    /// The offset of the requested page, without checking that the page exists.
    pub fn offset(&self, size: i64) -> i64 {
        (self.query.page.map_or(1, i64::from) - 1) * size
    }

    /// Loads the characters, with income and regeneration applied.
    pub async fn characters(&mut self, ids: Vec<PersonId>) -> Shown<Vec<Character>> {
        let mut heroes = self.store.characters(ids).await?;
        heroes.iter_mut().for_each(|hero| self.settle(hero));
        Ok(heroes)
    }

    fn settle(&self, hero: &mut Character) {
        self.settings.apply_to(hero);
        hero.settle(&self.settings.rules, self.now);
    }

    pub async fn ranking(&mut self, size: i64) -> Shown<(Page, Vec<Character>)> {
        let listed = self.store.count_listed().await?;
        let page = self.page(listed, size)?;
        let ranked = self.store.ranking(page.offset(), size).await?;
        let ids = ranked.into_iter().map(|hero| hero.id).collect();
        Ok((page, self.characters(ids).await?))
    }

    /// Loads a character by name. Someone who opted out or never played is reported as not found.
    pub async fn character(&mut self, name: &str) -> Shown<Character> {
        let unknown = Failure::NotFound(|| msg!(failure.no_player));
        let name = self
            .store
            .casemapping(Name::parse(name).origin())
            .await?
            .nick(name);
        let has_page =
            |person: &Person| person.is_listed() || (person.is_monster() && !person.is_out());
        let mut person = self.store.person_named(&name).await?.filter(has_page);
        // IRC folds the case of few letters, so a name with any other can only be searched for.
        if person.is_none() && !name.as_str().is_ascii() {
            person = self
                .store
                .person_in_any_case(name.as_str())
                .await?
                .filter(has_page);
        }
        let mut hero = self
            .store
            .character(person.ok_or(unknown)?.id)
            .await?
            .ok_or(unknown)?;
        self.settle(&mut hero);
        Ok(hero)
    }
}
