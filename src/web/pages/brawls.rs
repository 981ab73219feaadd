//! `/brawls`: the scoreboard and the champions.

use maud::{Markup, html};
use strum::IntoEnumIterator;

use crate::game::brawl::{Month, Sort};
use crate::store::Period;
use crate::text::{brawl, msg};
use crate::web::layout;
use crate::web::request::{Board, PageRequest, Shown};

const ROWS: i64 = 25;
const MONTHS: usize = 24;

pub async fn page(mut request: PageRequest) -> Shown {
    let board = request.board(ROWS).await?;
    let pageless = request.store.brawlers_without_character().await?;
    let name = |who: &String| {
        if pageless.contains(who) {
            html! { (who) }
        } else {
            layout::name(who)
        }
    };
    let months = request.store.brawl_months().await?;
    let champions = request.store.champions().await?;
    let request = &request;
    let fixed = [
        (Period::Current, "This month".into()),
        (Period::All, "All time".into()),
    ];
    let periods = fixed.into_iter().chain(
        months
            .iter()
            .filter(|&&month| month != Month::of(request.now))
            .take(MONTHS)
            .map(|&month| (Period::Month(month), month.to_string())),
    );
    let title = request.say(msg!(site.brawls));
    let content = html! {
        section.banner { h1 { (title) } p { (request.say(msg!(topics.brawls))) } }
        div.columns {
            section.card {
                nav.tabs { @for (period, label) in periods {
                    a href={ "/brawls?" (choices(period, board.sort).trim_end_matches('&')) }
                        aria-current=[(period == board.period).then_some("page")] { (label) }
                } }
                (table(&board, request, name))
            }
            section.card {
                h2 { "Champions" }
                @if champions.is_empty() { p.empty { "The first are named when a month ends." } }
                @for (month, best) in champions.iter().take(MONTHS) {
                    h3 { (month) }
                    ol.podium { @for (rank, who) in best { li { span class={ "rank rank" (rank) } { (rank) } (name(who)) } } }
                }
            }
        }
    };
    Ok(layout::frame(request, "/brawls", &title, content))
}

fn choices(period: Period, sort: Sort) -> String {
    match period {
        Period::Current => format!("sort={sort}&"),
        Period::All => format!("month=all&sort={sort}&"),
        Period::Month(month) => format!("month={month}&sort={sort}&"),
    }
}

fn table(board: &Board, request: &PageRequest, name: impl Fn(&String) -> Markup) -> Markup {
    if board.rows.is_empty() {
        return html! { p.empty { (request.say(msg!(board.empty))) } };
    }
    html! {
        div.scrolls { table.board {
            thead { tr {
                th.wide { "#" }
                // The sorts are listed as their columns are.
                @for (heading, sort) in brawl::headings(&request.settings.theme).into_iter().zip(Sort::iter()) {
                    @let direction = if sort == Sort::Name { "ascending" } else { "descending" };
                    th.text[sort == Sort::Name] aria-sort=[(sort == board.sort).then_some(direction)] {
                        a href={ "/brawls?" (choices(board.period, sort).trim_end_matches('&')) } { (heading) }
                    }
                }
            } }
            tbody { @for (row, rank) in board.rows.iter().zip(board.page.offset() + 1..) {
                tr {
                    td.wide { span.rank { (rank) } }
                    td.text { (name(&row.name)) }
                    @for cell in brawl::cells(row).into_iter().skip(1) { td { (cell) } }
                }
            } }
        } }
        p.note { "In brackets is the number of different opponents, which the last column and the usual order go by." }
        (layout::pager(board.page, &choices(board.period, board.sort)))
    }
}
