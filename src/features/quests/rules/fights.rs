//! A hero's stats at departure, and the fights that are rolled from them.

use serde::{Deserialize, Serialize};

use super::places::{foe_percent, loot_percent};
use crate::game::combat::{Fighter, roll_crit};
use crate::game::{Character, Dice, Health, Juice, Level, PersonId, Points, Rules, Stats};

/// One hour's fight.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Encounter {
    /// Zero if the hero fell.
    pub health_left: Health,
    pub loot: Juice,
}

impl Encounter {
    /// What a quest of these fights pays. `None` if the hero fell.
    pub fn purse(fights: &[Self]) -> Option<Juice> {
        let loot = fights.iter().map(|fight| fight.loot.get()).sum();
        (fights.last()?.health_left > Health::ZERO).then(|| Juice::new(loot))
    }
}

/// How long a quest is, and how hard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Difficulty {
    pub hours: i64,
    /// The level of the place.
    pub place: Level,
    /// The companions who weaken the foes.
    pub friends: usize,
}

/// Everything needed to roll a member's fights again when someone joins. Stored as JSON: do not rename fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StatsAtDeparture {
    stats: Stats,
    pub level: Level,
    health: Health,
    max_health: Health,
    /// The percentage by which the hero's stars scale their pay.
    pay_percent: i64,
    pub(super) seed: u64,
    /// The other members, except those played from the same address.
    pub friends: Vec<PersonId>,
    /// For each friend who joined later, how many of this member's hours they missed.
    #[serde(default)]
    pub(super) late_by: Vec<i64>,
}

impl StatsAtDeparture {
    pub fn of(hero: &Character, rules: &Rules) -> Self {
        Self {
            stats: hero.stats,
            level: hero.level,
            health: hero.health,
            max_health: hero.max_health(rules),
            pay_percent: hero.pay_percent(rules),
            seed: 0,
            friends: Vec::new(),
            late_by: Vec::new(),
        }
    }

    /// Rolls the fights. Each fight and each loot has its own sequence of rolls, so a weaker foe only dies sooner, and
    /// another friend can never make the result worse.
    pub fn roll(
        &self,
        difficulty: Difficulty,
        rules: &Rules,
        dice: &mut impl Dice,
    ) -> Vec<Encounter> {
        let by_place = foe_percent(difficulty.place, self.level);
        let mut hero = Fighter {
            stats: self.stats,
            health: self.health,
        };
        let mut encounters = Vec::new();
        for hour in 1..=difficulty.hours {
            let rest = self.max_health.percent(rules.quest_regen_percent);
            hero.health = (hero.health + rest).min(self.max_health);
            dice.turn_to(2 * hour as u64);
            let absent = self
                .late_by
                .iter()
                .filter(|&&missed| missed >= hour)
                .count();
            let friends = difficulty.friends.saturating_sub(absent) as i64;
            let by_friends = (100 - rules.party_foe_percent * friends).max(0);
            let mut foe = foe(self.stats, self.level, hour, rules, dice);
            foe.health =
                Health::new(foe.health.get() * by_place * by_friends / 10_000).max(Health::ONE);
            hero.health = hero.fight(foe, rules, dice);
            if hero.health == Health::ZERO {
                encounters.push(Encounter {
                    health_left: Health::ZERO,
                    loot: Juice::ZERO,
                });
                break;
            }
            dice.turn_to(2 * hour as u64 + 1);
            encounters.push(Encounter {
                health_left: hero.health,
                loot: self.loot(hour, difficulty.place, rules, dice),
            });
        }
        encounters
    }

    pub(super) fn loot(
        &self,
        hour: i64,
        place: Level,
        rules: &Rules,
        dice: &mut impl Dice,
    ) -> Juice {
        let plain = rules.quest_juice_per_hour * hour + roll_crit(self.stats.crit, rules, dice);
        let by_place = loot_percent(place, self.level, rules);
        Juice::new(plain)
            .percent(by_place)
            .percent(self.pay_percent)
    }
}

/// A foe is mostly a match for the hero, and partly for an even build with as many points.
/// So each stat helps, and defense helps most: the hero gains health by it, and the foe does not.
pub(super) fn foe(
    hero: Stats,
    level: Level,
    hour: i64,
    rules: &Rules,
    dice: &mut impl Dice,
) -> Fighter {
    let even = (hero.attack.get() + hero.defense.get() + hero.crit.get()) / 3;
    let attack = (3 * hero.defense.get() + even + 2) / 4;
    let defense = (7 * hero.attack.get() + even + 4) / 8;
    let percent = rules.quest_foe_percent_per_hour * hour
        + rules.quest_foe_percent_per_pip * dice.roll(1, rules.die_sides);
    Fighter {
        stats: Stats::new(attack, defense, (even + 1) / 2),
        health: rules
            .max_health(level, Points::new(even))
            .percent(percent)
            .max(Health::ONE),
    }
}
