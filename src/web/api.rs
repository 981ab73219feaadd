//! The JSON API. Field names are its keys, so do not rename them.

use axum::Json;
use axum::extract::Path;
use axum::response::{IntoResponse, Response};
use chrono::SecondsFormat;
use serde::Serialize;

use super::paging::Page;
use super::request::{PageRequest, Shown};
use crate::game::{Character, Health, Juice, Level, Rules, Stat, Stats, Time};

const PAGE: i64 = 100;

#[derive(Serialize)]
pub struct Player {
    name: String,
    level: Level,
    #[serde(flatten)]
    stats: Stats,
    health: Health,
    max_health: Health,
    juice: Juice,
    online: bool,
    monster: bool,
    training: Option<Stat>,
    questing: bool,
    stars: i64,
    title: Option<String>,
}

impl Player {
    fn new(hero: &Character, rules: &Rules) -> Self {
        Self {
            name: hero.person.name.to_string(),
            level: hero.level,
            stats: hero.stats,
            health: hero.health,
            max_health: hero.max_health(rules),
            juice: hero.juice,
            online: hero.idling.is_present(),
            monster: hero.person.is_monster(),
            training: hero.training.as_ref().map(|training| training.stat),
            questing: hero.is_away(),
            stars: hero.stars,
            title: hero.title.clone(),
        }
    }
}

/// Formats a time for the API, as RFC 3339 in UTC.
pub fn timestamp(at: Time) -> String {
    at.date().to_rfc3339_opts(SecondsFormat::Secs, true)
}

pub fn paged(page: Page, items: impl Iterator<Item = impl Serialize>) -> Response {
    let items: Vec<_> = items.collect();
    ([("x-total-pages", page.last.to_string())], Json(items)).into_response()
}

pub async fn players(mut request: PageRequest) -> Shown<Response> {
    let (page, heroes) = request.ranking(PAGE).await?;
    let rules = &request.settings.rules;
    Ok(paged(
        page,
        heroes.iter().map(|hero| Player::new(hero, rules)),
    ))
}

pub async fn player(Path(name): Path<String>, mut request: PageRequest) -> Shown<Json<Player>> {
    let hero = request.character(&name).await?;
    Ok(Json(Player::new(&hero, &request.settings.rules)))
}
