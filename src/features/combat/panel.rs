//! The hero on `/me`: health, juice, and buttons to heal and to rez.

use async_trait::async_trait;
use maud::{Markup, html};

use crate::game::{Health, Time, Word};
use crate::text::msg;
use crate::text::{Arg, sheet};
use crate::web::{PageRequest, Pages, Part, Player, Shown, Slot};
use crate::web::{View, layout};

pub struct HeroPanel;

#[async_trait]
impl Pages for HeroPanel {
    async fn panel(&self, slot: Slot<'_>, request: &mut PageRequest) -> Shown {
        match slot {
            Slot::Play(Part::Hero, player) => Ok(panel(player, request)),
            _ => Ok(Markup::default()),
        }
    }
}

fn panel(player: &Player, view: &View) -> Markup {
    let hero = &player.hero;
    let rules = &view.settings.rules;
    let word = |word: Word| view.say(msg!(browser.word, word).with_own_words(hero));
    let mut healed = hero.clone();
    healed.cooldown_until = Time(0);
    let healing = healed.heal(Health::new(Health::MAX), rules, view.now).ok();
    html! {
        section.card.hero {
            div.heading { (layout::who(hero, view)) small.level-tag { (word(Word::Level)) " " b { (hero.level) } } }
            dl.figures {
                div { dt { (word(Word::Health)) } dd { (hero.health) "/" (hero.max_health(rules)) } }
                div { dt { (word(Word::Juice)) } dd { (hero.balance()) } }
            }
            (layout::health(hero, view))
            div.buttons {
                @if hero.is_dead() {
                    @let price = sheet::states(hero, rules, view.now, msg!(site.automatic)).into_iter().take(1);
                    (player.button("rez", &word(Word::Rez), &view.say(Arg::list(price))))
                }
                @if let Some(healing) = healing {
                    (player.button("heal", &word(Word::Heal), &view.say(msg!(browser.heal, amount = healing.points, cost = healing.cost).with_own_words(hero))))
                }
            }
        }
    }
}
