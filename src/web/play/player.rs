//! What a feature's panel on `/me` is drawn with: the hero, and forms that run commands.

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
    pub(super) turn: i64,
    /// Where the forms are sent.
    pub(super) action: String,
}

impl Player {
    /// A form that runs a command, as it would be typed after `!q`. A field called `text` is added to its end.
    pub fn form(&self, command: &str, content: Markup) -> Markup {
        html! {
            form method="post" action=(self.action) {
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
