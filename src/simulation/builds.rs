//! Compares four ways of spending the same stat points.

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use serde::Serialize;
use strum::{EnumIter, IntoEnumIterator, IntoStaticStr};

use crate::features::boss;
use crate::features::brawls::{Bout, Phase};
use crate::features::quests::{Difficulty, Encounter, StatsAtDeparture};
use crate::game::{Character, Person, PersonId, Rules, Stat, Stats, Time};
use crate::settings::Settings;

const TRIES: u32 = 1000;

/// Every build but `Even` has as much of its own stat as of the other two together.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, EnumIter, IntoStaticStr, Serialize,
)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub enum Build {
    Even,
    Attack,
    Defense,
    Crit,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct BuildResults {
    /// The juice that it takes to train the build.
    pub training_cost: i64,
    /// The mean damage of a strike.
    pub boss_damage: f64,
    /// The share of brawls won against the other three builds.
    pub duels_won_percent: f64,
    /// The share of maximum-length quests survived, in the usual place.
    pub long_quests_survived_percent: f64,
    /// The mean juice from the usual quest, counting a fall as zero.
    pub loot: f64,
}

impl Build {
    pub fn stats(self) -> Stats {
        match self {
            Self::Even => Stats::even(20),
            Self::Attack => Stats::new(30, 15, 15),
            Self::Defense => Stats::new(15, 30, 15),
            Self::Crit => Stats::new(15, 15, 30),
        }
    }

    pub fn merits(self, settings: &Settings, seed: u64) -> BuildResults {
        let rules = &settings.rules;
        let dice = &mut ChaCha8Rng::seed_from_u64(seed);
        let hero = self.hero(rules);
        let rivals: Vec<_> = Self::iter()
            .filter(|&other| other != self)
            .map(|other| other.hero(rules))
            .collect();
        let place = settings.atlas().usual(hero.level);
        let at_departure = StatsAtDeparture::of(&hero, rules);
        let purse = |hours: i64, dice: &mut ChaCha8Rng| {
            let difficulty = Difficulty {
                hours,
                place: place.map_or(hero.level, |place| place.level),
                friends: 0,
            };
            Encounter::purse(&at_departure.roll(difficulty, rules, dice))
        };
        BuildResults {
            training_cost: self.training_cost(rules),
            boss_damage: mean(|| boss::blow(&hero, rules, dice).get() as f64),
            duels_won_percent: mean(|| {
                let won = rivals
                    .iter()
                    .filter(|rival| wins(&hero, rival, settings, dice));
                100.0 * won.count() as f64 / rivals.len() as f64
            }),
            long_quests_survived_percent: mean(|| {
                purse(rules.quest_max_hours, dice).map_or(0.0, |_| 100.0)
            }),
            loot: mean(|| {
                purse(rules.usual_quest_hours(), dice).map_or(0.0, |purse| purse.get() as f64)
            }),
        }
    }

    fn hero(self, rules: &Rules) -> Character {
        let person = Person {
            id: PersonId(self as i64),
            ..Person::default()
        };
        let mut hero = Character::new(person, rules, Time(0));
        hero.stats = self.stats();
        hero.level = hero.stats.level();
        hero.health = hero.max_health(rules);
        hero
    }

    /// The juice needed to train this build from the start, keeping the stats in proportion on the way.
    fn training_cost(self, rules: &Rules) -> i64 {
        let goal = self.stats();
        let mut hero = Character::new(Person::default(), rules, Time(0));
        let mut cost = 0;
        let share = |stats: Stats, stat: Stat| 1000 * stats[stat].get() / goal[stat].get();
        while let Some(stat) = Stat::iter()
            .filter(|&stat| hero.stats[stat] < goal[stat])
            .min_by_key(|&stat| share(hero.stats, stat))
        {
            cost += hero.offer(stat, rules).cost.get();
            hero.stats[stat] = hero.stats[stat].next();
            hero.level = hero.level.next();
        }
        cost
    }
}

/// The mean of [`TRIES`] samples, rounded to one decimal.
fn mean(sample: impl FnMut() -> f64) -> f64 {
    let sum: f64 = std::iter::repeat_with(sample).take(TRIES as usize).sum();
    (10.0 * sum / f64::from(TRIES)).round() / 10.0
}

/// Plays a brawl in which nobody heals.
fn wins(hero: &Character, rival: &Character, settings: &Settings, dice: &mut ChaCha8Rng) -> bool {
    let rules = &settings.rules;
    let brawls = settings.brawls();
    let mut bout = Bout::new([hero, rival], String::new(), rules, brawls, Time(0), dice);
    while let Phase::Fighting { mover, .. } = bout.phase
        && bout.attack(mover, rules, brawls, Time(0), dice).is_ok()
    {}
    matches!(bout.phase, Phase::Won { winner, .. } if winner == hero.id())
}
