//! `/brawls`: the scoreboard and the champions. Also a player's brawls on their page.

use async_trait::async_trait;
use axum::routing::get;
use maud::{Markup, html};
use strum::IntoEnumIterator;

use super::api::Board;
use super::rules::Sort;
use super::store::Period;
use super::text;
use crate::game::Character;
use crate::text::{Arg, msg};
use crate::web::layout::{self, Head};
use crate::web::{PageRequest, Pages, Routes, Shown, Slot, View};

const ROWS: i64 = 25;
const MONTHS: usize = 24;
const BRAWLS: i64 = 10;

pub struct BrawlPages;

#[async_trait]
impl Pages for BrawlPages {
    fn routes(&self) -> Routes {
        Routes::new()
            .route("/brawls", get(page))
            .route("/api/brawls", get(super::api::api))
    }

    async fn panel(&self, slot: Slot<'_>, request: &mut PageRequest) -> Shown {
        match slot {
            Slot::PlayerSide(hero) => history(hero, request).await,
            _ => Ok(Markup::default()),
        }
    }
}

async fn page(mut request: PageRequest) -> Shown {
    let board = super::api::board(&mut request, ROWS).await?;
    let months = request.store.brawl_months().await?;
    let champions = request.store.champions().await?;
    let best = champions
        .iter()
        .flat_map(|(_, best)| best)
        .map(|(_, name)| name);
    let names: Vec<_> = board
        .rows
        .iter()
        .map(|row| &row.name)
        .chain(best)
        .map(String::as_str)
        .collect();
    let pageless = request.store.names_without_page(&names).await?;
    let (now, zone) = (request.now, request.settings.rules.timezone);
    let current = request.store.current_month(now, zone).await?;
    let view = &request;
    let past = months
        .iter()
        .filter(|&&month| month != current)
        .take(MONTHS);
    let periods = [
        (Period::Current, view.say(msg!(site.this_month))),
        (Period::All, view.say(msg!(site.all_time))),
    ]
    .into_iter()
    .chain(past.map(|&month| (Period::Month(month), month.to_string())));
    let title = view.say(msg!(site.brawls));
    let content = html! {
        (layout::banner(&title, html! { (view.say(msg!(topics.brawls))) }))
        div.columns {
            section.card #list {
                nav.tabs aria-label=(view.say(msg!(site.months))) {
                    @for (period, label) in periods {
                        a href=(link(period, board.sort, view)) aria-current=[(period == board.period).then_some("page")] { (label) }
                    }
                }
                @if !board.rows.is_empty() { (table(&board, &pageless, view)) }
                @else if let Some(&month) = months.iter().find(|&&month| month != current && Period::Month(month) != board.period) {
                    p.empty { (view.say(msg!(site.empty_board))) " " a href=(link(Period::Month(month), board.sort, view)) { (view.say(msg!(site.see_month, month = month.to_string()))) } }
                } @else { p.empty { (view.say(msg!(site.no_brawls))) } }
                @if !matches!(board.period, Period::Month(_)) {
                    p.note {
                        (view.say(msg!(site.left_out, time = view.settings.brawls().inactive_after)))
                    }
                }
            }
            section.card {
                h2 { (view.say(msg!(site.champions))) }
                @if champions.is_empty() { p.empty { (view.say(msg!(site.no_champions))) } }
                @for (month, best) in champions.iter().take(MONTHS) {
                    h3 { (month) }
                    ol.podium {
                        @for (rank, who) in best {
                            li { span class={ "rank rank" (rank) } { (rank) } (view.name_unless(who, &pageless)) }
                        }
                    }
                }
            }
        }
    };
    Ok(layout::frame(view, Head::new("/brawls", &title), content))
}

fn choices(period: Period, sort: Sort) -> String {
    match period {
        Period::Current => format!("sort={sort}&"),
        Period::All => format!("month=all&sort={sort}&"),
        Period::Month(month) => format!("month={month}&sort={sort}&"),
    }
}

fn link(period: Period, sort: Sort, view: &View) -> String {
    view.href(&format!(
        "/brawls?{}",
        choices(period, sort).trim_end_matches('&')
    ))
}

fn table(board: &Board, pageless: &[String], view: &View) -> Markup {
    html! {
        table.board {
            thead {
                tr {
                    th.wide { "#" }
                    // The variants of `Sort` are in the same order as the columns.
                    @for (heading, sort) in text::headings(&view.settings.theme).into_iter().zip(Sort::iter()) {
                        @let direction = if sort == Sort::Name { "ascending" } else { "descending" };
                        th.text[sort == Sort::Name] aria-sort=[(sort == board.sort).then_some(direction)] {
                            a href=(link(board.period, sort, view)) { (heading) }
                        }
                    }
                }
            }
            tbody {
                @for (row, rank) in board.rows.iter().zip(board.page.offset() + 1..) {
                    tr {
                        td.wide { span.rank { (rank) } }
                        td.text.fills { (view.name_unless(&row.name, pageless)) }
                        @for cell in text::cells(row, &view.settings.theme).into_iter().skip(1) { td { (cell) } }
                    }
                }
            }
        }
        (layout::pager(board.page, &choices(board.period, board.sort), view))
        p.note {
            @let usual = html! { a href=(link(board.period, Sort::Unique, view)) { (view.say(msg!(site.usual_order))) } };
            (view.with_insets(msg!(site.in_brackets, link = Arg::Inset(0)), &[usual]))
        }
    }
}

async fn history(hero: &Character, request: &mut PageRequest) -> Shown {
    let id = hero.id();
    let count = request.store.count_brawls(id).await?;
    let page = request.page(count, BRAWLS)?;
    let brawls = request.store.brawls_of(id, page.offset(), BRAWLS).await?;
    Ok(html! {
        @if request.settings.brawls().enabled && count > 0 {
            section.card #list {
                h2 { (request.say(msg!(site.brawls))) }
                ul.people {
                    @for entry in &brawls {
                        @let foe = entry.opponents_name(id).map_or_else(|| msg!(journal.stranger).into(), Arg::from);
                        li {
                            @let has_won = entry.record.outcome.winner() == Some(id);
                            span.won[has_won] { (request.say(text::result(&entry.record, id, foe))) }
                            small { "#" (entry.id) ", " (request.say(entry.record.ended)) }
                        }
                    }
                }
                (layout::pager(page, "", request))
            }
        }
    })
}
