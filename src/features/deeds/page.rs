//! Deeds on a player's page.

use async_trait::async_trait;
use maud::{Markup, html};

use crate::game::Character;
use crate::text::msg;
use crate::web::{PageRequest, Pages, Shown, Slot, View};

pub struct DeedPages;

#[async_trait]
impl Pages for DeedPages {
    async fn panel(&self, slot: Slot<'_>, request: &mut PageRequest) -> Shown {
        match slot {
            Slot::PlayerMain(hero) => Ok(deeds(hero, request)),
            _ => Ok(Markup::default()),
        }
    }
}

fn deeds(hero: &Character, view: &View) -> Markup {
    let all = view.settings.deeds();
    let done: Vec<_> = all.iter().filter(|deed| deed.is_done_by(hero)).collect();
    html! {
        @if !done.is_empty() {
            section.card {
                div.heading { h2 { (view.say(msg!(site.deeds))) } small { (view.say(msg!(site.of, count = done.len(), total = all.len()))) } }
                ul.deeds { @for deed in done { li { b { (deed.title) } small { (deed.text) } } } }
            }
        }
    }
}
