//! What programs read: JSON, the health check and the metrics.

use std::fmt::Write;
use std::sync::Arc;

use axum::Json;
use axum::extract::{Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use super::visit::{Page, Shown, Site, Visit};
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
    ([("x-total-pages", page.last.to_string())], Json(Value::from_iter(items))).into_response()
}

pub async fn players(mut visit: Visit) -> Shown<Response> {
    let (page, heroes) = visit.ranking(PAGE).await?;
    Ok(paged(page, heroes.iter().map(|hero| describe(hero, &visit))))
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

pub async fn health(mut visit: Visit) -> (StatusCode, &'static str) {
    match (visit.site.subject.vitals.connected.get(), visit.store.casemapping().await) {
        (0, _) => (StatusCode::SERVICE_UNAVAILABLE, "not connected\n"),
        (_, Err(_)) => (StatusCode::SERVICE_UNAVAILABLE, "the database does not answer\n"),
        (_, Ok(_)) => (StatusCode::OK, "ok\n"),
    }
}

/// See <https://prometheus.io/docs/instrumenting/exposition_formats/>.
pub async fn metrics(State(site): State<Arc<Site>>) -> Result<impl IntoResponse, StatusCode> {
    let vitals = &site.subject.vitals;
    let whole = |name, kind, help, value: u64| (name, kind, help, vec![("", value as f64)]);
    let commits =
        vec![("_sum", vitals.commit_micros.get() as f64 / 1e6), ("_count", vitals.commits.get() as f64)];
    let families = [
        whole("commands_total", "counter", "Commands answered, refusals included.", vitals.commands.get()),
        whole("refusals_total", "counter", "Commands refused.", vitals.refusals.get()),
        whole("faults_total", "counter", "Failures of the database.", vitals.faults.get()),
        whole(
            "reconnects_total",
            "counter",
            "Times that the server was dialled again.",
            vitals.reconnects.get(),
        ),
        whole("queue_depth", "gauge", "Lines waiting in the outbox.", vitals.queue_depth.get()),
        whole("connected", "gauge", "1 while registered with the server.", vitals.connected.get()),
        (
            "lag_seconds",
            "gauge",
            "The latest PING's round trip.",
            vec![("", vitals.lag_ms.get() as f64 / 1e3)],
        ),
        ("commit_seconds", "summary", "Time spent in commits.", commits),
    ];
    let mut text = String::new();
    let written = families.iter().try_for_each(|(name, kind, help, samples)| {
        writeln!(text, "# HELP idlequest_{name} {help}\n# TYPE idlequest_{name} {kind}")?;
        samples.iter().try_for_each(|(suffix, value)| writeln!(text, "idlequest_{name}{suffix} {value}"))
    });
    written.or(Err(StatusCode::INTERNAL_SERVER_ERROR))?;
    Ok(([(header::CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], text))
}
