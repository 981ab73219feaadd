//! The part of a scoreboard that a visitor of the site asks for, and `/api/brawls`.

use axum::response::Response;
use serde::Serialize;

use super::rules::{Sort, Standing};
use super::store::Period;
use crate::text::msg;
use crate::web::{Failure, Page, PageRequest, Shown, paged};

const IN_API: i64 = 100;

/// One page of a scoreboard.
pub struct Board {
    pub period: Period,
    pub sort: Sort,
    pub page: Page,
    pub rows: Vec<Standing>,
}

pub async fn board(request: &mut PageRequest, size: i64) -> Shown<Board> {
    PageRequest::require(request.settings.brawls().enabled)?;
    let sort = match &request.query.sort {
        Some(name) => name
            .parse()
            .or(Err(Failure::BadRequest(|| msg!(failure.bad_sort))))?,
        None => Sort::default(),
    };
    let period = match &request.query.month {
        Some(name) => Period::named(name).ok_or(Failure::BadRequest(|| msg!(failure.bad_month)))?,
        None => Period::Current,
    };
    let now = request.now;
    let active_since = now - request.settings.brawls().inactive_after;
    let zone = request.settings.rules.timezone;
    let current = request.store.current_month(now, zone).await?;
    let mut rows = request.store.board(period, active_since, current).await?;
    if rows.is_empty() && matches!(period, Period::Month(month) if month != current) {
        return Err(Failure::NotFound(|| msg!(failure.no_board)));
    }
    sort.apply(&mut rows);
    let page = request.page(rows.len() as i64, size)?;
    let rows = rows
        .into_iter()
        .skip(page.offset() as usize)
        .take(size as usize)
        .collect();
    Ok(Board {
        period,
        sort,
        page,
        rows,
    })
}

/// Field names are the API's keys, so do not rename them.
#[derive(Serialize)]
struct ApiBrawler {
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

impl From<&Standing> for ApiBrawler {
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

pub async fn api(mut request: PageRequest) -> Shown<Response> {
    let board = board(&mut request, IN_API).await?;
    Ok(paged(board.page, board.rows.iter().map(ApiBrawler::from)))
}
