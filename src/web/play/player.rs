//! What a feature's panel on `/me` is drawn with: the hero, and forms that run commands.

use std::collections::HashSet;
use std::sync::Mutex;

use maud::{Markup, html};
use strum::EnumIter;

use crate::game::Character;

/// The parts of `/me`, from the top.
#[derive(Clone, Copy, PartialEq, Eq, EnumIter)]
pub enum Part {
    Decision,
    Hero,
    Training,
    Quest,
    Fights,
    Road,
    Words,
    Belongings,
    Journal,
}

pub struct Player {
    pub hero: Character,
    /// Whether the last button that was pressed is in the part that is being drawn.
    pub has_pressed_button: bool,
    pub(super) turn: i64,
    /// The URL that forms post to. It differs for each [`Part`], so that the answer is shown beside the button.
    pub(super) action: String,
    /// The verbs that have a form so far.
    pub(super) verbs: Mutex<HashSet<String>>,
}

/// The id of the first form that runs a verb.
pub(super) fn anchor(verb: &str) -> String {
    format!("do-{verb}")
}

impl Player {
    /// A form that runs a command, as it would be typed after `!q`. A field called `text` is added to its end.
    pub fn form(&self, command: &str, content: Markup) -> Markup {
        let verb = command.split(' ').next().unwrap_or_default();
        let is_first = self
            .verbs
            .lock()
            .is_ok_and(|mut verbs| verbs.insert(verb.into()));
        html! {
            form id=[is_first.then(|| anchor(verb))] method="post" action=(self.action) {
                input type="hidden" name="turn" value=(self.turn);
                input type="hidden" name="do" value=(command);
                (content)
            }
        }
    }

    /// A button that runs a command. `note` goes under its label, and may be empty.
    pub fn button(&self, command: &str, label: &str, note: &str) -> Markup {
        self.form(command, html! { button { span.sentence { (label) } @if !note.is_empty() { " " small { (note) } } } })
    }
}
