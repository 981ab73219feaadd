//! A tale that waits for its answer, and what the answer does to the hero.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Choice, Line, Outcome, Tale};
use crate::game::content::called;
use crate::game::{Character, Dice, Grammar, Juice, Measure, Rules, Time};

const LEAST_SHARE: i64 = 3;

pub const CHOICES: Measure = Measure::total("choices");
/// The choices that another player had left.
pub const PASSED_CHOICES: Measure = Measure::total("passed_choices");

/// A copy of a tale, so that the answer pays what was shown even if the file changes.
/// Stored as JSON: do not rename fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Question {
    pub tale: String,
    pub text: Line,
    pub options: Vec<Choice>,
    /// The juice of one share.
    pub share: i64,
    pub setting: TalePlace,
}

/// Where a tale happens, and what its lines call the place and the foe. Stored as JSON: do not rename fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TalePlace {
    pub place_id: String,
    pub place: String,
    pub foe: String,
}

/// What an answer did.
pub struct Answered<'q> {
    pub outcome: &'q Outcome,
    /// The juice won, or lost if negative.
    pub juice: i64,
    /// The time taken off the training.
    pub haste: Duration,
}

impl Question {
    pub fn new(tale: &Tale, hero: &Character, mut setting: TalePlace, rules: &Rules) -> Self {
        if let Some(foe) = &tale.foe {
            setting.foe.clone_from(&foe.0);
        }
        let share = Juice::new((hero.level.get() / 2).max(LEAST_SHARE));
        Self {
            tale: tale.id().into(),
            text: tale.text.clone(),
            options: tale.options.clone(),
            share: hero.with_star_bonus(share, rules).get(),
            setting,
        }
    }

    pub fn drop_keepsakes(&mut self) {
        for choice in &mut self.options {
            choice.then.keepsake = None;
            choice
                .otherwise
                .iter_mut()
                .for_each(|outcome| outcome.keepsake = None);
        }
    }

    /// The option with this number, or the only one whose label has these words.
    pub fn option_called(&self, typed: &str, grammar: &Grammar) -> Option<&Choice> {
        match (
            number_in(typed),
            &called(typed, &self.options, grammar, |choice| &choice.label)[..],
        ) {
            (Some(number), _) => self.options.get(number.checked_sub(1)?),
            (None, &[only]) => Some(only),
            (None, _) => None,
        }
    }

    pub fn answer<'q>(
        &self,
        choice: &'q Choice,
        hero: &mut Character,
        now: Time,
        dice: &mut impl Dice,
    ) -> Answered<'q> {
        let outcome = match &choice.otherwise {
            Some(otherwise) if dice.roll(1, 100) > choice.chance => otherwise,
            _ => &choice.then,
        };
        // With no training to shorten, that stake pays a share instead.
        let shares = outcome.juice + i64::from(outcome.training > 0 && hero.training.is_none());
        let juice = (shares * self.share).max(-hero.juice.get());
        if juice > 0 {
            hero.earn(Juice::new(juice));
        } else {
            hero.set_balance(hero.balance() + juice);
        }
        let mut haste = Duration::ZERO;
        if let Some(training) = &mut hero.training {
            haste = training.due.since(now) * outcome.training as u32 / 100;
            training.due = training.due - haste;
        }
        hero.achievements
            .titles
            .extend(outcome.title.iter().map(|title| title.0.clone()));
        hero.achievements.note(CHOICES, 1);
        Answered {
            outcome,
            juice,
            haste,
        }
    }
}

/// The number that a text starts with, as in `2`, `2)` or `2 please`.
pub fn number_in(typed: &str) -> Option<usize> {
    let typed = typed.split(' ').next()?;
    // On IRC, "+1" is agreement.
    typed
        .trim_end_matches([')', '.', '!'])
        .parse()
        .ok()
        .filter(|_| !typed.starts_with('+'))
}
