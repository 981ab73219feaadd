//! Tales on `/me`: the one that waits, what friends did with the hero's, and the saga so far.

use maud::{Markup, html};

use super::page::under_way;
use super::store::Waiting;
use super::text::{Cast, stakes};
use crate::features::chronicle;
use crate::store::skip_damaged;
use crate::text::msg;
use crate::web::{PageRequest, Player, Shown};

const REPORTS: usize = 5;

pub async fn waiting(player: &Player, request: &mut PageRequest) -> Shown {
    let hero = &player.hero;
    let Some(Waiting { question, item }) =
        skip_damaged(request.store.waiting_tale(hero.id()).await)?.flatten()
    else {
        return Ok(Markup::default());
    };
    let friend = request
        .characters(Vec::from_iter(item.and_then(|item| item.friend)))
        .await?
        .pop();
    let friend = friend.filter(|friend| friend.person.is_listed());
    let cast = Cast::live(hero, friend.as_ref(), &question.setting, &request.settings);
    Ok(html! {
        section.card.decision {
            h2 { (request.say(msg!(browser.decision))) }
            p.flavour { (request.say(cast.say(&question.text).with_own_words(hero))) }
            div.buttons.stacked {
                @for (choice, number) in question.options.iter().zip(1..) {
                    @let stakes = msg!(browser.word, word = stakes(choice, question.share)).with_own_words(hero);
                    (player.button(&format!("choose {number}"), &choice.label, &request.say(stakes)))
                }
            }
        }
    })
}

pub async fn road(player: &Player, request: &mut PageRequest) -> Shown {
    let mut reports = request.store.journal(player.hero.id()).await?;
    reports.retain(|entry| entry.kind == "report");
    reports.truncate(REPORTS);
    let saga = under_way(request).await?;
    Ok(html! {
        @if !reports.is_empty() { section.card { h2 { (request.say(msg!(browser.road))) } (chronicle::timeline(&reports, request)) } }
        (saga)
    })
}
