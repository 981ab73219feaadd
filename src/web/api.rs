//! The JSON API. Its keys are the fields' names, so those never change.

use axum::Json;
use axum::extract::Path;
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use super::request::{Page, PageRequest, Shown};
use crate::game::brawl::Standing;
use crate::game::{Character, Health, Juice, Level, Rules, Stat, Stats};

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
}

impl Player {
    fn new(hero: &Character, rules: &Rules) -> Self {
        Self {
            name: hero.person.name.clone(),
            level: hero.level,
            stats: hero.stats,
            health: hero.health,
            max_health: hero.max_health(rules),
            juice: hero.juice,
            online: hero.idling.is_present(),
            monster: hero.person.is_monster(),
            training: hero.training.as_ref().map(|training| training.stat),
            questing: hero.quest.is_some(),
        }
    }
}

#[derive(Serialize)]
struct Brawler {
    name: String,
    wins: i64,
    unique_wins: i64,
    losses: i64,
    unique_losses: i64,
    wimpouts: i64,
    unique_wimpouts: i64,
    kd: f64,
    kd_star: f64,
}

impl From<&Standing> for Brawler {
    fn from(standing: &Standing) -> Self {
        Self {
            name: standing.name.clone(),
            wins: standing.wins.times,
            unique_wins: standing.wins.opponents,
            losses: standing.losses.times,
            unique_losses: standing.losses.opponents,
            wimpouts: standing.wimpouts.times,
            unique_wimpouts: standing.wimpouts.opponents,
            kd: standing.kd(),
            kd_star: standing.kd_star(),
        }
    }
}

fn paged(page: Page, items: impl Iterator<Item = impl Serialize>) -> Response {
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

pub async fn brawls(mut request: PageRequest) -> Shown<Response> {
    let board = request.board(PAGE).await?;
    Ok(paged(board.page, board.rows.iter().map(Brawler::from)))
}
