//! Training on `/me`: what is under way, the three prices, and automatic training.

use async_trait::async_trait;
use maud::{Markup, html};
use strum::IntoEnumIterator;

use crate::game::{Action, Stat};
use crate::text::{Arg, Msg, msg};
use crate::web::{PageRequest, Pages, Part, Player, Shown, Slot, View, layout};

pub struct TrainingPanel;

#[async_trait]
impl Pages for TrainingPanel {
    async fn panel(&self, slot: Slot<'_>, request: &mut PageRequest) -> Shown {
        match slot {
            Slot::Play(Part::Training, player) => Ok(panel(player, request)),
            _ => Ok(Markup::default()),
        }
    }
}

fn panel(player: &Player, view: &View) -> Markup {
    let hero = &player.hero;
    let rules = &view.settings.rules;
    let say = |line: Msg| view.say(line.with_own_words(hero));
    let queue = &hero.plan.queue;
    let is_automatic = hero.trains_automatically(rules);
    html! {
        section.card {
            h2 { (say(msg!(browser.training))) }
            @if let Some(training) = &hero.training {
                (layout::countdown(&say(msg!(browser.word, word = training.stat)), hero.offer(training.stat, rules).time, training.due, view))
            }
            @if !queue.is_empty() { p.note { (say(msg!(train.queued, stats = Arg::list(queue.iter().map(|queued| queued.stat))))) } }
            fieldset.buttons.three disabled[hero.ensure_may(Action::TRAIN, view.now).is_err()] {
                @for stat in Stat::iter() {
                    @let label = say(msg!(browser.stat, stat, value = hero.stats[stat]));
                    @let note = if hero.training.is_some() { msg!(browser.queue) } else { msg!(browser.price, cost = hero.offer(stat, rules).cost) };
                    (player.button(&format!("train {stat}"), &label, &say(note)))
                }
            }
            p.note { (say(msg!(browser.takes, time = hero.offer(Stat::Attack, rules).time))) }
            div.buttons {
                @if rules.auto_training && !is_automatic { (player.button("train auto", &say(msg!(browser.auto_on)), "")) }
                @if is_automatic && queue.is_empty() { (player.button("train off", &say(msg!(browser.auto_off)), "")) }
                @else if is_automatic { (player.button("train off", &say(msg!(browser.auto_off)), &say(msg!(browser.clear_queue)))) }
                @else if !queue.is_empty() { (player.button("train off", &say(msg!(browser.clear_queue)), "")) }
            }
        }
    }
}
