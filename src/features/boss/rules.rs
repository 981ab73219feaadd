//! The weekly boss, which the whole world fights.

use std::time::Duration;

use chrono::Weekday;
use serde::{Deserialize, Serialize};
use toml::Spanned;

use crate::features::collection::Keepsake;
use crate::files::duration;
use crate::game::combat::roll_crit;
use crate::game::content::text;
use crate::game::{
    Action, Character, Dice, HOUR, Health, Juice, Level, PersonId, Rules, Time, Weekly, within,
};

/// The bounds of a boss's might, in percent.
const WEAKEST: i64 = 50;
const MIGHTIEST: i64 = 300;
const LEAST_PAY: i64 = 40;
/// Everyone starts with this many strikes saved up, so that one visit earns the full pay.
const MOST_SAVED: i64 = 3;
const STRIKES_FOR_FULL_PAY: i64 = MOST_SAVED;

/// Unlike other attacks, a strike can be made while away on a quest.
pub const STRIKING: Action = Action {
    while_away: true,
    ..Action::WHEN_FREE
};

/// The `[boss]` section.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BossRules {
    pub enabled: bool,
    pub file: Option<Spanned<String>>,
    pub starts: Weekly,
    #[serde(deserialize_with = "duration::between::<_, 1, { 6 * 86_400 }>")]
    pub lasts: Duration,
    #[serde(deserialize_with = "duration::any")]
    pub stands_for: Duration,
    #[serde(deserialize_with = "duration::any")]
    pub strike_every: Duration,
    #[serde(deserialize_with = "within::<_, 1, 1_000_000>")]
    pub health_per_player: i64,
}

impl Default for BossRules {
    fn default() -> Self {
        Self {
            enabled: true,
            file: None,
            starts: Weekly::new(Weekday::Fri, 18),
            lasts: 48 * HOUR,
            stands_for: 24 * HOUR,
            strike_every: 4 * HOUR,
            health_per_player: 45,
        }
    }
}

impl BossRules {
    /// When a player who strikes now will have saved up all that they can.
    pub fn fully_saved_at(&self, now: Time) -> Time {
        now + self.strike_every * MOST_SAVED as u32
    }

    /// How many strikes a player has saved up, who last struck at `struck_at`.
    pub fn saved_strikes(&self, struck_at: Option<Time>, now: Time) -> i64 {
        let rested = struck_at.map_or(Duration::MAX, |at| now.since(at));
        let earned = rested
            .as_millis()
            .checked_div(self.strike_every.as_millis());
        earned.unwrap_or(1).min(MOST_SAVED as u128) as i64
    }

    /// How much is left of the wait that follows a strike at `struck_at`.
    pub fn wait_after(&self, struck_at: Time, now: Time) -> Option<Duration> {
        now.until(struck_at + self.strike_every)
            .filter(|_| !self.strike_every.is_zero())
    }
}

/// An entry of the boss file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BossSpec {
    #[serde(deserialize_with = "text::<_, 40>")]
    pub name: String,
    #[serde(deserialize_with = "text::<_, 160>")]
    pub arrives: String,
    #[serde(deserialize_with = "text::<_, 160>")]
    pub staggers: String,
    #[serde(deserialize_with = "text::<_, 160>")]
    pub falls: String,
    #[serde(deserialize_with = "text::<_, 160>")]
    pub escapes: String,
    pub trophy: Keepsake,
}

/// Counts up from one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BossId(pub i64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    Beaten,
    Escaped,
    /// An admin ended the fight early. It pays as an escape does, but does not change the next boss's might.
    Dismissed,
}

/// One week's boss. Stored as JSON: do not rename fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Boss {
    pub id: BossId,
    pub legend: BossSpec,
    /// Scales the boss's health, in percent. It rises after a boss is beaten, and falls after one escapes.
    might: i64,
    pub max_health: Health,
    damage: Health,
    pub stands_until: Time,
    pub leaves: Time,
    /// `None` while the fight goes on.
    pub fate: Option<Fate>,
    /// When it had taken enough damage to be beaten.
    #[serde(default)]
    pub beaten_at: Option<Time>,
    /// Set if it ended while keepsakes were switched off.
    #[serde(default)]
    pub has_no_trophy: bool,
}

/// One player's part in the fight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Striker {
    pub person: PersonId,
    pub strikes: i64,
    pub damage: Health,
    pub struck_at: Time,
    /// The player's level at their latest strike, so that starting over afterwards does not reduce the pay.
    pub level: Level,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Strike {
    pub damage: Health,
    /// Set if this strike took the boss to half its health or below.
    pub staggers: bool,
}

impl Striker {
    pub fn new(person: PersonId) -> Self {
        Self {
            person,
            strikes: 0,
            damage: Health::ZERO,
            struck_at: Time(0),
            level: Level::new(1),
        }
    }

    /// How long until this player may strike again.
    pub fn wait(&self, bosses: &BossRules, now: Time) -> Option<Duration> {
        bosses
            .wait_after(self.struck_at, now)
            .filter(|_| self.strikes > 0)
    }

    /// This player's reward, before the bonus for stars.
    pub fn pay(&self, fate: Fate) -> Juice {
        let whole = (self.level.get().pow(2) / 12).max(LEAST_PAY);
        let share =
            whole * (2 + self.strikes.min(STRIKES_FOR_FULL_PAY)) / (2 + STRIKES_FOR_FULL_PAY);
        Juice::new(if fate == Fate::Beaten {
            share
        } else {
            share / 4
        })
    }
}

impl Boss {
    /// Creates a boss. `players` is how many typed a command in the past week.
    pub fn new(
        id: BossId,
        legend: BossSpec,
        previous: Option<&Self>,
        players: i64,
        bosses: &BossRules,
        now: Time,
    ) -> Self {
        let might = previous.map_or(100, |previous| match previous.fate {
            Some(Fate::Beaten) => previous.might * 11 / 10,
            Some(Fate::Escaped) => previous.might * 3 / 4,
            Some(Fate::Dismissed) | None => previous.might,
        });
        let might = might.clamp(WEAKEST, MIGHTIEST);
        let health = Health::new(bosses.health_per_player * players.max(1)).percent(might);
        Self {
            id,
            legend,
            might,
            max_health: health.max(Health::ONE),
            damage: Health::ZERO,
            stands_until: now + bosses.stands_for.min(bosses.lasts),
            leaves: now + bosses.lasts,
            fate: None,
            beaten_at: None,
            has_no_trophy: false,
        }
    }

    /// The boss's health, which stays at 1 or more until the fight ends.
    pub fn health(&self) -> Health {
        (self.max_health - self.damage).max(Health::ONE)
    }

    /// Whether the boss has taken enough damage to be beaten. It still does not fall before `stands_until`.
    pub fn is_exhausted(&self) -> bool {
        self.damage >= self.max_health
    }

    /// When the fight ends, unless further strikes change that.
    pub fn due(&self) -> Time {
        if self.is_exhausted() {
            self.stands_until
        } else {
            self.leaves
        }
    }

    pub fn strike(
        &mut self,
        hero: &Character,
        striker: &mut Striker,
        strikes: i64,
        rules: &Rules,
        now: Time,
        dice: &mut impl Dice,
    ) -> Strike {
        let damage = Health::new((0..strikes).map(|_| blow(hero, rules, dice).get()).sum());
        let was_hale = self.damage + self.damage < self.max_health;
        self.damage += damage;
        self.beaten_at = self.beaten_at.or(self.is_exhausted().then_some(now));
        striker.strikes += strikes;
        striker.damage += damage;
        striker.struck_at = now;
        striker.level = hero.level;
        Strike {
            damage,
            staggers: was_hale && self.damage + self.damage >= self.max_health,
        }
    }

    /// Decides the boss's fate, which is `otherwise` if it has health left.
    pub fn end(&mut self, otherwise: Fate) -> Fate {
        *self.fate.insert(if self.is_exhausted() {
            Fate::Beaten
        } else {
            otherwise
        })
    }
}

/// Scales damage so that a balanced hero deals about 10 at any level.
pub fn blow(hero: &Character, rules: &Rules, dice: &mut impl Dice) -> Health {
    let rolled = dice.roll(hero.stats.attack.get(), rules.die_sides)
        + roll_crit(hero.stats.crit, rules, dice);
    let usual = (rules.die_sides + 1) * (hero.level.get() + 2);
    Health::new((60 * rolled + usual / 2) / usual).max(Health::ONE)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::features::collection::Rarity;
    use crate::game::tests::{NOON, Quick, hero};

    #[test]
    fn a_newcomer_strikes_the_boss_as_hard_as_a_veteran_and_attack_counts() {
        let mut dice = Quick(5);
        let mut mean = |attack, rest| {
            let hero = hero(1, attack, rest, rest);
            (0..5000)
                .map(|_| blow(&hero, &Rules::default(), &mut dice).get())
                .sum::<i64>()
                / 5000
        };
        assert_eq!([mean(1, 1), mean(20, 20), mean(30, 15)], [14, 11, 15]);
    }

    #[test]
    fn the_boss_pays_by_level_and_strikes_and_a_quarter_for_an_escape() {
        let pay = |level, strikes, fate| {
            Striker {
                strikes,
                level: Level::new(level),
                ..Striker::new(PersonId(1))
            }
            .pay(fate)
            .get()
        };
        assert_eq!(
            [1, 2, 3, 4, 9].map(|strikes| pay(60, strikes, Fate::Beaten)),
            [180, 240, 300, 300, 300]
        );
        assert_eq!(
            [pay(1, 4, Fate::Beaten), pay(60, 4, Fate::Escaped)],
            [40, 75]
        );
    }

    #[test]
    fn a_boss_grows_a_tenth_after_a_win_and_shrinks_a_quarter_after_an_escape_within_bounds() {
        let trophy = Keepsake {
            id: String::new(),
            name: String::new(),
            text: String::new(),
            rarity: Rarity::Common,
        };
        let [name, arrives, staggers, falls, escapes] = Default::default();
        let legend = BossSpec {
            name,
            arrives,
            staggers,
            falls,
            escapes,
            trophy,
        };
        let health_after = |fates: &[Fate]| {
            let next = |previous: Option<&Boss>| {
                Boss::new(
                    BossId(1),
                    legend.clone(),
                    previous,
                    10,
                    &BossRules::default(),
                    NOON,
                )
            };
            let last = fates.iter().fold(next(None), |mut boss, &fate| {
                boss.fate = Some(fate);
                next(Some(&boss))
            });
            last.max_health.get()
        };
        assert_eq!(health_after(&[]), 450);
        assert_eq!(health_after(&[Fate::Beaten, Fate::Dismissed]), 495);
        assert_eq!(health_after(&[Fate::Escaped]), 337);
        assert_eq!(health_after(&[Fate::Beaten; 20]), 1350);
        assert_eq!(health_after(&[Fate::Escaped; 20]), 225);
    }
}
