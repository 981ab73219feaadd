//! The monsters on `/me`, with the odds and the pay of each.

use async_trait::async_trait;
use maud::{Markup, html};

use super::prospects::Prospects;
use crate::game::Action;
use crate::text::msg;
use crate::web::{PageRequest, Pages, Part, Player, Shown, Slot};

pub struct MonsterPanel;

#[async_trait]
impl Pages for MonsterPanel {
    async fn panel(&self, slot: Slot<'_>, request: &mut PageRequest) -> Shown {
        match slot {
            Slot::Play(Part::Fights, player) => panel(player, request).await,
            _ => Ok(Markup::default()),
        }
    }
}

const MOST_SHOWN: usize = 4;

async fn panel(player: &Player, request: &mut PageRequest) -> Shown {
    let hero = &player.hero;
    let monsters = request.store.monsters_present().await?;
    let monsters = request.characters(monsters).await?;
    let Prospects(mut prospects) =
        Prospects::against(monsters, hero, &request.settings.rules, request.now);
    // The strongest that can be beaten, and the next one up.
    prospects.truncate(
        prospects
            .iter()
            .rposition(|prospect| prospect.is_likely())
            .map_or(2, |last| last + 2),
    );
    let is_free = hero.ensure_may(Action::FIGHT, request.now).is_ok();
    Ok(html! {
        @if !prospects.is_empty() {
            section.card {
                h2 { (request.say(msg!(site.monsters))) }
                fieldset.buttons disabled[!is_free] {
                    @for prospect in prospects.iter().rev().take(MOST_SHOWN) {
                        @let name = prospect.monster.person.name.nick();
                        @let note = match prospect.wait {
                            Some(left) => msg!(browser.pays_again, left),
                            None if prospect.monster.is_dead() => msg!(sheet.dead_monster),
                            None => msg!(browser.odds, odds = prospect.odds, amount = prospect.pay),
                        };
                        fieldset disabled[!prospect.is_open()] {
                            (player.button(&format!("attack {}", request.settings.rules.grammar.with_article(name)), name, &request.say(note.with_own_words(hero))))
                        }
                    }
                }
            }
        }
    })
}
