//! A player's own words on `/me`, each with the line as it will read.

use async_trait::async_trait;
use maud::{Markup, html};
use strum::IntoEnumIterator;

use crate::game::Phrase;
use crate::text::fight;
use crate::text::msg;
use crate::text::phrase::{raw, with_target};
use crate::web::View;
use crate::web::{PageRequest, Pages, Part, Player, Shown, Slot};

pub struct WordsPanel;

#[async_trait]
impl Pages for WordsPanel {
    async fn panel(&self, slot: Slot<'_>, request: &mut PageRequest) -> Shown {
        match slot {
            Slot::Play(Part::Words, player) => Ok(panel(player, request)),
            _ => Ok(Markup::default()),
        }
    }
}

fn panel(player: &Player, view: &View) -> Markup {
    let hero = &player.hero;
    let rules = &view.settings.rules;
    html! {
        details.card.words open[player.has_pressed_button] {
            summary { h2 { (view.say(msg!(browser.words))) } }
            p.note { (view.say(msg!(browser.about_words))) }
            @for phrase in Phrase::iter() {
                (player.form(&phrase.verb(), html! {
                    label {
                        @if phrase == Phrase::Name { bdi { (fight::title(hero)) } }
                        @else { span { bdi { (hero.person.name) } " " em { (view.say(with_target(hero, phrase, None, rules))) } } }
                        input name="text" value=[hero.profile.phrase(phrase)] autocapitalize="none"
                            placeholder=(view.say(raw(hero, phrase))) maxlength=(if phrase == Phrase::Name { rules.name_length } else { rules.phrase_length });
                    }
                    button { (view.say(msg!(browser.save))) }
                }))
            }
        }
    }
}
