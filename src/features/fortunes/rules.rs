//! The effects of a fortune. It never kills, and never takes juice.

use std::time::Duration;

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use crate::game::content::{list, text};
use crate::game::{Character, Dice, Juice, Measure, Rules, Time};

const HERO: &str = "{hero}";
/// A training with less time left than this is not changed, since the change would be too small to announce.
const LONG_ENOUGH: Duration = Duration::from_secs(20 * 60);
const LEAST_WINDFALL: i64 = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fortune {
    Windfall(Juice),
    /// The training ends this much sooner.
    Haste(Duration),
    /// The training ends this much later.
    Mishap(Duration),
}

/// The fortune file.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FortuneLines {
    #[serde(deserialize_with = "list::<_, _, 1, 1000>")]
    pub windfalls: Vec<FortuneLine>,
    #[serde(deserialize_with = "list::<_, _, 1, 1000>")]
    pub hastes: Vec<FortuneLine>,
    #[serde(deserialize_with = "list::<_, _, 1, 1000>")]
    pub mishaps: Vec<FortuneLine>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct FortuneLine(#[serde(deserialize_with = "names_the_hero")] String);

impl FortuneLine {
    pub fn about(&self, nick: &str) -> String {
        self.0.replace(HERO, nick)
    }
}

fn names_the_hero<'de, D: Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    Some(text::<_, 200>(from)?)
        .filter(|line| line.contains(HERO) && !line.replace(HERO, "").contains(['{', '}']))
        .ok_or_else(|| D::Error::custom("must hold {hero}, and no other braces"))
}

/// Applies a random fortune. A hero with no long training under way always gets a windfall.
pub fn meet_fortune(
    hero: &mut Character,
    rules: &Rules,
    now: Time,
    dice: &mut impl Dice,
) -> Fortune {
    hero.achievements.note(FORTUNES, 1);
    let training = hero.training.as_mut();
    match (
        dice.roll(1, 3),
        training.filter(|training| training.due.since(now) >= LONG_ENOUGH),
    ) {
        (1, Some(training)) => {
            let gain = training.due.since(now) / 10;
            training.due = training.due - gain;
            Fortune::Haste(gain)
        }
        (2, Some(training)) => {
            let loss = training.due.since(now) / 20;
            training.due = training.due + loss;
            Fortune::Mishap(loss)
        }
        _ => {
            let amount = LEAST_WINDFALL + dice.roll(1, hero.level.get() / 2 + 1);
            let amount = hero.with_star_bonus(Juice::new(amount), rules);
            hero.earn(amount);
            Fortune::Windfall(amount)
        }
    }
}

pub const FORTUNES: Measure = Measure::total("fortunes");

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::game::tests::{NOON, dice, hero};
    use crate::game::{Stat, Venue};

    proptest! {
        #[test]
        fn a_fortune_never_hurts_or_takes_juice_and_moves_a_training_by_a_tenth_at_most(seed: u64) {
            let rules = Rules::default();
            let mut hero = hero(1, 20, 20, 20);
            hero.juice = Juice::new(5000);
            let time = hero.train(Stat::Crit, Venue(None), &rules, NOON).unwrap().time;
            let before = hero.clone();
            meet_fortune(&mut hero, &rules, NOON, &mut dice(seed));
            prop_assert!(hero.health == before.health && hero.juice >= before.juice);
            let left = hero.training_due().unwrap().since(NOON);
            prop_assert!([time, time * 9 / 10, time * 21 / 20].contains(&left));
        }
    }
}
