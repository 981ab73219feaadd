//! Rough odds of a fight or a quest, found by rehearsing it with dice that are not the game's.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;

use super::outset::Outset;
use super::{Character, Dice, Health, Juice, Rules, Venture};

const REHEARSALS: i64 = 400;

/// Giants and long quests take many blows, so they get fewer rehearsals, and hold the game up no longer.
struct Budget {
    rolls: u64,
    /// While every rehearsal has ended the same way.
    rolls_if_alike: u64,
}

/// A hero is weighed against every monster at once, and most of those fights are foregone.
const FIGHT: Budget = Budget {
    rolls: 60_000,
    rolls_if_alike: 6_000,
};
const QUEST: Budget = Budget {
    rolls: 30_000,
    rolls_if_alike: 30_000,
};

/// Quick dice with a fixed seed: many dice at once are drawn from a bell curve.
///
/// A die's opposite faces add up to `sides + 1`, so to subtract a die is to add one and subtract that. Dice that are
/// set against each other thus take one draw between them.
struct Rehearsal {
    rng: Xoshiro256PlusPlus,
    rolls: u64,
}

impl Rehearsal {
    fn new() -> Self {
        Self {
            rng: Xoshiro256PlusPlus::seed_from_u64(0),
            rolls: 0,
        }
    }
}

impl Dice for Rehearsal {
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

    /// Only the difference between attack and defense is true to real dice.
    fn blow(&mut self, [attack, crit, defense]: [i64; 3], sides: i64) -> [i64; 3] {
        [
            self.roll(attack + defense, sides),
            self.surplus(crit, sides),
            defense * (sides + 1),
        ]
    }
}

fn percent(budget: Budget, mut happens: impl FnMut(&mut Rehearsal) -> bool) -> i64 {
    let mut dice = Rehearsal::new();
    let mut tries = 0;
    let mut hits = 0;
    while tries < REHEARSALS && dice.rolls < budget.rolls {
        tries += 1;
        hits += i64::from(happens(&mut dice));
        let are_alike = hits == 0 || hits == tries;
        if are_alike && (tries == REHEARSALS / 4 || dice.rolls >= budget.rolls_if_alike) {
            break;
        }
    }
    (100 * hits + tries / 2) / tries
}

/// The chance, in percent, that `hero` beats a monster, with both as they are now.
pub fn of_winning(hero: &Character, monster: &Character, rules: &Rules) -> i64 {
    if !rules.whole_fights && !rules.strike_back {
        return 100;
    }
    // Blow by blow, nothing makes a hero withdraw.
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

/// The chance, in percent, that `hero` falls on a quest.
pub fn of_falling(hero: &Character, venture: Venture, rules: &Rules) -> i64 {
    of_falling_after(&Outset::of(hero, rules), venture, rules)
}

pub(super) fn of_falling_after(outset: &Outset, venture: Venture, rules: &Rules) -> i64 {
    percent(QUEST, |dice| {
        outset
            .roll(venture, rules, dice)
            .last()
            .is_some_and(|last| last.health_left == Health::ZERO)
    })
}

/// What a quest pays on average, if `hero` does not fall.
pub fn likely_purse(hero: &Character, venture: Venture, rules: &Rules) -> Juice {
    let outset = Outset::of(hero, rules);
    let mut dice = Rehearsal::new();
    let hours = (0..REHEARSALS).flat_map(|_| 1..=venture.hours);
    let loot = hours.map(|hour| outset.loot(hour, venture.place, rules, &mut dice).get());
    Juice::new(loot.fold(0, i64::saturating_add) / REHEARSALS)
}
