//! `/players`: every player by name, or those who match a search.

use std::sync::Arc;

use axum::extract::State;
use maud::html;

use crate::chat::plain;
use crate::game::Word;
use crate::store::Search;
use crate::text::{Arg, encoded, msg};
use crate::web::failure::Failure;
use crate::web::layout::{self, Head};
use crate::web::request::{PageRequest, QueryParams, Shown, Site};
use crate::web::{GameReply, GameRequest};

const PLAYERS: i64 = 48;
const LONGEST_SEARCH: usize = 64;

pub async fn page(State(site): State<Arc<Site>>, query: QueryParams) -> Shown {
    let text = plain(query.q.as_deref().unwrap_or_default());
    if text.chars().count() > LONGEST_SEARCH {
        return Err(Failure::BadRequest(|| msg!(failure.long_search)));
    }
    let is_busy = match query.only.as_deref() {
        None => false,
        Some("busy") => true,
        Some(_) => {
            return Err(Failure::BadRequest(|| msg!(failure.bad_only)));
        }
    };
    // People copy a nick with the sign that their client puts before it.
    let wanted = Some(text.trim_start_matches(['@', '+']))
        .filter(|rest| !rest.is_empty())
        .unwrap_or(&text);
    let mut nicks = Vec::new();
    if !wanted.is_empty()
        && let GameReply::Nicks(found) = site
            .ask(GameRequest::FindNicks {
                text: wanted.into(),
            })
            .await?
    {
        nicks = found;
    }
    let mut request = PageRequest::open(&site, query).await;
    let offset = request.offset(PLAYERS);
    let found = request
        .store
        .search(
            &Search {
                text: wanted,
                by_nick: nicks.iter().map(|(id, _)| *id).collect(),
                is_busy,
            },
            offset,
            PLAYERS,
        )
        .await?;
    let page = request.page(found.total, PLAYERS)?;
    let heroes = request.characters(found.items).await?;

    let mut query = if text.is_empty() {
        String::new()
    } else {
        format!("q={}&", encoded(&text))
    };
    query += if is_busy { "only=busy&" } else { "" };
    let title = request.say(msg!(site.players));
    let content = html! {
        (layout::banner(&title, html! { (request.say(msg!(site.about_players))) }))
        section.card #list {
            div.heading {
                nav.tabs {
                    a href=(request.href("/players")) aria-current=[query.is_empty().then_some("page")] { (request.say(msg!(site.everyone))) }
                    a href=(request.href("/players?only=busy")) aria-current=[is_busy.then_some("page")] { (request.say(msg!(site.right_now))) }
                }
                (layout::search_box(&request, &text, is_busy))
            }
            @if !text.is_empty() {
                p.note { (request.with_insets(msg!(site.found, count = found.total, text = Arg::Inset(0)), &[html! { bdi { (text) } }])) @if heroes.is_empty() { " " (request.say(msg!(site.try_a_part))) } }
            } @else if heroes.is_empty() {
                p.empty { @if is_busy { (request.say(msg!(site.all_quiet))) } @else { (request.say(msg!(sheet.top_empty))) } }
            }
            ul.directory {
                @for hero in &heroes {
                    li {
                        (layout::who(hero, &request))
                        small.level-tag {
                            @if let Some((_, nick)) = nicks.iter().find(|(id, nick)| *id == hero.id() && nick != hero.person.name.nick()) {
                                bdi.nick { (request.say(msg!(site.as_nick, nick))) }
                            }
                            @if hero.idling.is_present() { span.online title=(request.say(msg!(site.online))) {} }
                            (request.say(Word::Level)) " " b { (hero.level) }
                        }
                    }
                }
            }
            (layout::pager(page, &query, &request))
        }
    };
    Ok(layout::frame(
        &request,
        Head::new("/players", &title),
        content,
    ))
}
