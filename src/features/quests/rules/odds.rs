//! Estimates a quest's risk and pay by simulating it.

use super::fights::{Difficulty, StatsAtDeparture};
use crate::game::odds::{Budget, SIMULATIONS, SimulatedDice, percent};
use crate::game::{Character, Health, Juice, Rules};

const QUEST: Budget = Budget {
    rolls: 30_000,
    rolls_if_alike: 30_000,
};

/// The chance, in percent, that `hero` falls on a quest.
pub fn of_falling(hero: &Character, difficulty: Difficulty, rules: &Rules) -> i64 {
    of_falling_after(&StatsAtDeparture::of(hero, rules), difficulty, rules)
}

pub(super) fn of_falling_after(
    at_departure: &StatsAtDeparture,
    difficulty: Difficulty,
    rules: &Rules,
) -> i64 {
    percent(QUEST, |dice| {
        at_departure
            .roll(difficulty, rules, dice)
            .last()
            .is_some_and(|last| last.health_left == Health::ZERO)
    })
}

/// What a quest pays on average, if `hero` does not fall.
pub fn likely_purse(hero: &Character, difficulty: Difficulty, rules: &Rules) -> Juice {
    let at_departure = StatsAtDeparture::of(hero, rules);
    let mut dice = SimulatedDice::new();
    let hours = (0..SIMULATIONS).flat_map(|_| 1..=difficulty.hours);
    let loot = hours.map(|hour| {
        at_departure
            .loot(hour, difficulty.place, rules, &mut dice)
            .get()
    });
    Juice::new(loot.fold(0, i64::saturating_add) / SIMULATIONS)
}
