//! `/healthz` and `/metrics`.

use std::fmt::Write;
use std::sync::Arc;

use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;

use super::request::Site;
use crate::chat::{LinkVitals, Origin};

pub async fn health(State(site): State<Arc<Site>>) -> (StatusCode, String) {
    match problem(&site).await {
        Some(why) => (StatusCode::SERVICE_UNAVAILABLE, format!("{why}\n")),
        None => (StatusCode::OK, "ok\n".into()),
    }
}

async fn problem(site: &Site) -> Option<String> {
    let vitals = &site.inputs.vitals;
    let alone = vitals.links.len() == 1;
    // The message for a problem, if any network has it: `one` if there is a single network, or else `several` followed
    // by the names of those affected.
    let describe = |one: &str, several: &str, has_problem: fn(&LinkVitals) -> bool| {
        let affected = vitals.links.iter().filter(|(_, link)| has_problem(link));
        let names: Vec<_> = affected.map(|(origin, _)| origin.label()).collect();
        let why = if alone {
            one.into()
        } else {
            format!("{several} {}", names.join(", "))
        };
        (!names.is_empty()).then_some(why)
    };
    if vitals.displaced.get() > 0 {
        return Some("the database has been deleted or replaced".into());
    }
    let away = describe("not connected", "not connected to", |link| {
        link.connected.get() == 0
    })
    .or_else(|| {
        describe("connected, but in no channel", "in no channel on", |link| {
            !link.whereabouts.borrow().is_in_a_channel
        })
    })
    .or_else(|| {
        describe("muted in a channel", "muted in a channel on", |link| {
            link.muted.get() > 0
        })
    });
    if away.is_some() {
        return away;
    }
    let is_failing = vitals.failing.get() > 0 || site.store.lock().await.alive_at().await.is_err();
    is_failing.then(|| "the database does not answer".into())
}

/// See <https://prometheus.io/docs/instrumenting/exposition_formats/>.
pub async fn metrics(State(site): State<Arc<Site>>) -> Result<impl IntoResponse, StatusCode> {
    let vitals = &site.inputs.vitals;
    let whole =
        |name, kind, help, value: u64| (name, kind, help, vec![(String::new(), value as f64)]);
    let each = |name, kind, help, read: fn(&LinkVitals) -> f64| {
        let samples = vitals
            .links
            .iter()
            .map(|(origin, link)| (labels(origin), read(link)));
        (name, kind, help, samples.collect())
    };
    let commits = vec![
        ("_sum".into(), vitals.commit_micros.get() as f64 / 1e6),
        ("_count".into(), vitals.commits.get() as f64),
    ];
    let families = [
        whole(
            "commands_total",
            "counter",
            "Commands answered, refusals included.",
            vitals.commands.get(),
        ),
        whole(
            "refusals_total",
            "counter",
            "Commands refused.",
            vitals.refusals.get(),
        ),
        whole(
            "faults_total",
            "counter",
            "Failures of the database.",
            vitals.faults.get(),
        ),
        each(
            "reconnects_total",
            "counter",
            "Times that the server was dialled again.",
            |link| link.reconnects.get() as f64,
        ),
        each(
            "queue_depth",
            "gauge",
            "Lines waiting in the outbox.",
            |link| link.queue_depth.get() as f64,
        ),
        each(
            "connected",
            "gauge",
            "1 while registered with the server.",
            |link| link.connected.get() as f64,
        ),
        each(
            "lag_seconds",
            "gauge",
            "The latest PING's round trip.",
            |link| link.lag_ms.get() as f64 / 1e3,
        ),
        (
            "commit_seconds",
            "summary",
            "Time spent in commits.",
            commits,
        ),
    ];
    let mut text = String::new();
    let written = families.iter().try_for_each(|(name, kind, help, samples)| {
        writeln!(
            text,
            "# HELP idlequest_{name} {help}\n# TYPE idlequest_{name} {kind}"
        )?;
        samples
            .iter()
            .try_for_each(|(suffix, value)| writeln!(text, "idlequest_{name}{suffix} {value}"))
    });
    written.or(Err(StatusCode::INTERNAL_SERVER_ERROR))?;
    Ok((
        [(
            header::CONTENT_TYPE,
            "text/plain; version=0.0.4; charset=utf-8",
        )],
        text,
    ))
}

/// The Prometheus labels for a network. The first network has none.
fn labels(origin: &Origin) -> String {
    match origin {
        Origin::First => String::new(),
        other => format!("{{network=\"{}\"}}", other.name()),
    }
}
