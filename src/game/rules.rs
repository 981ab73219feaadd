//! The numbers of the game, and the formulas made of them.

use std::time::Duration;

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::Grammar;
use super::Zone;
use super::{DAY, HOUR, Health, Juice, Level, Points, Stats};
use crate::files::duration;

/// The `[game]` section. The bounds keep every formula far inside 64 bits.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    #[serde(deserialize_with = "within::<_, 1, 10_000>")]
    pub starting_stat: i64,
    #[serde(deserialize_with = "within::<_, 0, { Juice::MAX }>")]
    pub starting_juice: i64,
    #[serde(deserialize_with = "within::<_, 1, 10_000>")]
    pub base_health: i64,
    #[serde(deserialize_with = "within::<_, 0, 20>")]
    pub health_per_level: i64,
    #[serde(deserialize_with = "within::<_, 0, 20>")]
    pub health_per_defense: i64,

    #[serde(deserialize_with = "within::<_, 2, 20>")]
    pub die_sides: i64,
    #[serde(deserialize_with = "within::<_, 1, 1000>")]
    pub min_damage: i64,
    #[serde(deserialize_with = "within::<_, 0, 100>")]
    pub dice_per_crit: i64,
    #[serde(deserialize_with = "within::<_, 0, 1_000_000>")]
    pub crit_threshold: i64,
    pub strike_back: bool,
    #[serde(deserialize_with = "duration::any")]
    pub attack_cooldown: Duration,
    #[serde(deserialize_with = "duration::any")]
    pub fightlag: Duration,
    #[serde(deserialize_with = "duration::any")]
    pub shield: Duration,
    pub fightlag_both_sides: bool,

    pub whole_fights: bool,
    #[serde(deserialize_with = "within::<_, 0, 99>")]
    pub withdraw_percent: i64,
    #[serde(deserialize_with = "within::<_, 0, 100>")]
    pub hopeless_percent: i64,
    #[serde(deserialize_with = "within::<_, 0, 100>")]
    pub helper_percent: i64,

    #[serde(deserialize_with = "within::<_, 0, { Level::MAX }>")]
    pub newcomer_level: i64,
    #[serde(deserialize_with = "within::<_, 0, 1_000_000>")]
    pub first_step_juice: i64,
    pub link_addresses: bool,

    #[serde(deserialize_with = "within::<_, 0, 1000>")]
    pub kill_juice_factor: i64,
    #[serde(deserialize_with = "within::<_, 0, 1000>")]
    pub kill_level_percent: i64,
    #[serde(deserialize_with = "within::<_, 0, 1000>")]
    pub kill_juice_cap: i64,
    #[serde(deserialize_with = "within::<_, 0, 1_000_000>")]
    pub kill_juice_min: i64,
    #[serde(deserialize_with = "duration::any")]
    pub same_victim_every: Duration,
    #[serde(deserialize_with = "within::<_, 0, 1000>")]
    pub paid_kills: i64,
    #[serde(deserialize_with = "duration::any")]
    pub paid_kills_window: Duration,

    #[serde(deserialize_with = "exponent")]
    pub training_exponent: f64,
    pub training_refills_health: bool,
    #[serde(deserialize_with = "within::<_, 0, 20>")]
    pub training_queue: i64,
    pub auto_training: bool,
    #[serde(deserialize_with = "duration::any")]
    pub auto_training_after: Duration,
    #[serde(deserialize_with = "within::<_, 1, 1_000_000>")]
    pub heal_cost: i64,
    #[serde(deserialize_with = "duration::any")]
    pub free_rez_every: Duration,
    #[serde(deserialize_with = "within::<_, 0, 100>")]
    pub free_rez_purse_percent: i64,
    pub free_rez_for_victims: bool,
    #[serde(deserialize_with = "within::<_, 0, 1_000_000>")]
    pub idle_juice_per_hour: i64,
    #[serde(deserialize_with = "within::<_, 0, 10_000>")]
    pub regen_percent_per_hour: i64,

    #[serde(deserialize_with = "within::<_, 1, 100>")]
    pub name_length: i64,
    #[serde(deserialize_with = "within::<_, 1, 100>")]
    pub word_length: i64,
    #[serde(deserialize_with = "within::<_, 1, 200>")]
    pub phrase_length: i64,
    pub frame_phrases: bool,

    #[serde(deserialize_with = "within::<_, 1, 24>")]
    pub quest_max_hours: i64,
    #[serde(deserialize_with = "within::<_, 1, 24>")]
    pub quest_default_hours: i64,
    #[serde(deserialize_with = "within::<_, 0, 100>")]
    pub quest_regen_percent: i64,
    #[serde(deserialize_with = "within::<_, 0, 100>")]
    pub quest_foe_percent_per_hour: i64,
    #[serde(deserialize_with = "within::<_, 0, 100>")]
    pub quest_foe_percent_per_pip: i64,
    #[serde(deserialize_with = "within::<_, 0, 1_000_000>")]
    pub quest_juice_per_hour: i64,
    #[serde(deserialize_with = "within::<_, 0, 20>")]
    pub dared_places: i64,
    #[serde(deserialize_with = "within::<_, 1, { Level::MAX }>")]
    pub place_loot_level: i64,
    #[serde(deserialize_with = "duration::any")]
    pub keepsake_dry_spell: Duration,

    #[serde(deserialize_with = "within::<_, 1, 8>")]
    pub party_size: i64,
    #[serde(deserialize_with = "duration::between::<_, 0, 1800>")]
    pub party_join_time: Duration,
    #[serde(deserialize_with = "within::<_, 0, 100>")]
    pub party_foe_percent: i64,

    #[serde(deserialize_with = "within::<_, 0, { Level::MAX }>")]
    pub retire_level: i64,
    #[serde(deserialize_with = "within::<_, 0, 100>")]
    pub star_percent: i64,
    #[serde(deserialize_with = "within::<_, 0, 1000>")]
    pub star_percent_cap: i64,

    /// From the top of the configuration.
    #[serde(skip)]
    pub timezone: Zone,
    /// From the theme.
    #[serde(skip)]
    pub grammar: Grammar,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            starting_stat: 1,
            starting_juice: 25,
            base_health: 20,
            health_per_level: 2,
            health_per_defense: 2,
            die_sides: 6,
            min_damage: 1,
            dice_per_crit: 3,
            crit_threshold: 30,
            strike_back: true,
            attack_cooldown: Duration::from_secs(5),
            fightlag: Duration::from_secs(60),
            shield: 24 * HOUR,
            fightlag_both_sides: false,
            whole_fights: true,
            withdraw_percent: 25,
            hopeless_percent: 25,
            helper_percent: 10,
            newcomer_level: 10,
            first_step_juice: 5,
            link_addresses: true,
            kill_juice_factor: 2,
            kill_level_percent: 90,
            kill_juice_cap: 2,
            kill_juice_min: 1,
            same_victim_every: 6 * HOUR,
            paid_kills: 3,
            paid_kills_window: 24 * HOUR,
            training_exponent: 2.8,
            training_refills_health: true,
            training_queue: 5,
            auto_training: true,
            auto_training_after: 24 * HOUR,
            heal_cost: 1,
            free_rez_every: 20 * HOUR,
            free_rez_purse_percent: 25,
            free_rez_for_victims: true,
            idle_juice_per_hour: 3,
            regen_percent_per_hour: 30,
            name_length: 32,
            word_length: 24,
            phrase_length: 100,
            frame_phrases: true,
            quest_max_hours: 8,
            quest_default_hours: 4,
            quest_regen_percent: 35,
            quest_foe_percent_per_hour: 2,
            quest_foe_percent_per_pip: 4,
            quest_juice_per_hour: 2,
            dared_places: 3,
            place_loot_level: 30,
            keepsake_dry_spell: 12 * DAY,
            party_size: 4,
            party_join_time: Duration::from_secs(600),
            party_foe_percent: 4,
            retire_level: 50,
            star_percent: 20,
            star_percent_cap: 300,
            timezone: Zone::UTC,
            grammar: Grammar::default(),
        }
    }
}

impl Rules {
    pub fn starting_level(&self) -> Level {
        Stats::even(self.starting_stat).level()
    }

    pub fn max_health(&self, level: Level, defense: Points) -> Health {
        Health::new(
            self.health_per_level * level.get()
                + self.health_per_defense * defense.get()
                + self.base_health,
        )
    }

    /// The juice for a kill, given the levels of the killer and the victim.
    pub fn kill_juice(&self, you: Level, enemy: Level) -> Juice {
        let hundredths =
            self.kill_juice_factor * (100 * enemy.get() - self.kill_level_percent * you.get());
        Juice::new(
            hundredths
                .div_euclid(100)
                .max(self.kill_juice_min)
                .min(self.kill_juice_cap * you.get()),
        )
    }

    pub fn training_time(&self, level: Level) -> Duration {
        Duration::from_secs((level.get() as f64).powf(self.training_exponent).round() as u64)
    }

    pub fn usual_quest_hours(&self) -> i64 {
        self.quest_default_hours.min(self.quest_max_hours)
    }
}

/// Deserializes a whole number from `MIN` to `MAX`. Checking here lets the error give the line in the file.
pub fn within<'de, D: Deserializer<'de>, const MIN: i64, const MAX: i64>(
    from: D,
) -> Result<i64, D::Error> {
    (i64::deserialize(from)
        .ok()
        .filter(|number| (MIN..=MAX).contains(number)))
    .ok_or_else(|| {
        D::Error::custom(format_args!(
            "must be a whole number from {MIN} to {MAX}, without quotes"
        ))
    })
}

fn exponent<'de, D: Deserializer<'de>>(from: D) -> Result<f64, D::Error> {
    (f64::deserialize(from)
        .ok()
        .filter(|number| (0.0..=4.0).contains(number)))
    .ok_or_else(|| D::Error::custom("must be a number from 0 to 4"))
}

/// Deserializes a time limit for a player to act in, which must be at least a second.
pub fn some_time<'de, D: Deserializer<'de>>(from: D) -> Result<Duration, D::Error> {
    Some(duration::any(from)?)
        .filter(|&time| time >= Duration::from_secs(1))
        .ok_or_else(|| D::Error::custom("must be at least \"1s\""))
}
