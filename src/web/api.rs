//! The JSON API.

use axum::Json;
use axum::extract::Path;
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use super::visit::{Page, Shown, Visit};
use crate::game::Character;

const PAGE: i64 = 100;

fn describe(hero: &Character, visit: &Visit) -> Value {
    json!({
        "name": hero.person.name,
        "level": hero.level,
        "attack": hero.stats.attack,
        "defense": hero.stats.defense,
        "crit": hero.stats.crit,
        "health": hero.health,
        "max_health": hero.max_health(&visit.settings.rules),
        "juice": hero.juice,
        "online": hero.present_since.is_some(),
        "monster": hero.person.is_monster,
        "training": hero.training.as_ref().map(|training| training.stat),
        "questing": hero.quest.is_some(),
    })
}

fn paged(page: Page, items: impl Iterator<Item = Value>) -> Response {
    (
        [("x-total-pages", page.last.to_string())],
        Json(Value::from_iter(items)),
    )
        .into_response()
}

pub async fn players(mut visit: Visit) -> Shown<Response> {
    let (page, heroes) = visit.ranking(PAGE).await?;
    Ok(paged(
        page,
        heroes.iter().map(|hero| describe(hero, &visit)),
    ))
}

pub async fn player(Path(name): Path<String>, mut visit: Visit) -> Shown<Json<Value>> {
    Ok(Json(describe(&visit.character(&name).await?, &visit)))
}

pub async fn brawls(mut visit: Visit) -> Shown<Response> {
    let board = visit.board(PAGE).await?;
    let rows = board.rows.iter().map(|row| {
        json!({
            "name": row.name,
            "wins": row.wins.times,
            "unique_wins": row.wins.opponents,
            "losses": row.losses.times,
            "unique_losses": row.losses.opponents,
            "wimpouts": row.wimpouts.times,
            "unique_wimpouts": row.wimpouts.opponents,
            "kd": row.kd(),
            "kd_star": row.kd_star(),
        })
    });
    Ok(paged(board.page, rows))
}
