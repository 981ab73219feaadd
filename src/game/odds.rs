//! Estimates odds by simulating a fight, with separate dice so that the game's rolls are not affected.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;

use super::{Character, Dice, Health, Rules};

pub const SIMULATIONS: i64 = 400;

/// Limits the rolls in one estimate. Long fights are simulated fewer times, so that they do not delay the game.
pub struct Budget {
    pub rolls: u64,
    /// A lower limit, which applies while every simulation has had the same outcome.
    pub rolls_if_alike: u64,
}

/// Kept small because a hero's odds are estimated against every monster at once, and most of those fights are
/// one-sided.
const FIGHT: Budget = Budget {
    rolls: 60_000,
    rolls_if_alike: 6_000,
};

/// Fast dice with a fixed seed. The sum of many dice is drawn from a normal distribution.
///
/// A die's opposite faces add up to `sides + 1`, so subtracting a die is the same as adding a die and subtracting
/// `sides + 1`. Two opposed rolls therefore need only one draw.
pub struct SimulatedDice {
    rng: Xoshiro256PlusPlus,
    rolls: u64,
}

impl SimulatedDice {
    pub fn new() -> Self {
        Self {
            rng: Xoshiro256PlusPlus::seed_from_u64(0),
            rolls: 0,
        }
    }
}

impl Dice for SimulatedDice {
    fn roll(&mut self, count: i64, sides: i64) -> i64 {
        self.rolls += 1;
        if count <= 3 {
            return (0..count).map(|_| self.rng.random_range(1..=sides)).sum();
        }
        let luck: f64 = self.rng.sample(StandardNormal);
        let mean = (count * (sides + 1)) as f64 / 2.0;
        let spread = ((count * (sides * sides - 1)) as f64 / 12.0).sqrt();
        (mean + spread * luck + 0.5) as i64
    }

    fn surplus(&mut self, count: i64, sides: i64) -> i64 {
        (self.roll(2 * count, sides) - count * (sides + 1)).max(0)
    }

    /// The attack and defense rolls are not realistic on their own. Only their difference is.
    fn blow(&mut self, [attack, crit, defense]: [i64; 3], sides: i64) -> [i64; 3] {
        [
            self.roll(attack + defense, sides),
            self.surplus(crit, sides),
            defense * (sides + 1),
        ]
    }
}

pub fn percent(budget: Budget, mut happens: impl FnMut(&mut SimulatedDice) -> bool) -> i64 {
    let mut dice = SimulatedDice::new();
    let mut tries = 0;
    let mut hits = 0;
    while tries < SIMULATIONS && dice.rolls < budget.rolls {
        tries += 1;
        hits += i64::from(happens(&mut dice));
        let are_alike = hits == 0 || hits == tries;
        if are_alike && (tries == SIMULATIONS / 4 || dice.rolls >= budget.rolls_if_alike) {
            break;
        }
    }
    (100 * hits + tries / 2) / tries
}

/// The chance, in percent, that `hero` beats a monster, at their current health.
pub fn of_winning(hero: &Character, monster: &Character, rules: &Rules) -> i64 {
    if !rules.whole_fights && !rules.strike_back {
        return 100;
    }
    // Without `whole_fights`, a hero never withdraws automatically.
    let withdraw_at = if rules.whole_fights {
        hero.withdraws_at(rules)
    } else {
        Health::ZERO
    };
    percent(FIGHT, |dice| {
        let mut foe = monster.fighter();
        hero.fighter()
            .trade_blows(&mut foe, withdraw_at, rules, dice, |_| {});
        foe.health == Health::ZERO
    })
}
