//! The weekly boss, which the whole world fights.

use std::time::Duration;

use chrono::Weekday;
use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::combat::roll_crit;
use super::content::text;
use super::{
    Action, Character, Dice, HOUR, Health, Juice, Keepsake, Level, PersonId, Refusal, Rules, Time,
    Weekly, within,
};
use crate::files::duration;

/// The bounds of a boss's might, in percent.
const WEAKEST: i64 = 50;
const MIGHTIEST: i64 = 300;
const LEAST_PAY: i64 = 40;
const STRIKES_FOR_FULL_PAY: i64 = 4;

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
            health_per_player: 30,
        }
    }
}

impl BossRules {
    /// What is left of the wait after a strike.
    pub fn wait_after(&self, struck_at: Time, now: Time) -> Option<Duration> {
        now.until(struck_at + self.strike_every)
            .filter(|_| !self.strike_every.is_zero())
    }
}

/// An entry of the boss file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Legend {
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
    /// An admin cut its time short. It pays as an escape, but leaves the next one's might alone.
    Dismissed,
}

/// It is stored, so fields keep their names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Boss {
    pub id: BossId,
    pub legend: Legend,
    /// What the fates of those before it have made of its health, in percent.
    might: i64,
    pub max_health: Health,
    damage: Health,
    pub stands_until: Time,
    pub leaves: Time,
    /// `None` while it is about.
    pub fate: Option<Fate>,
}

/// One player's part in the fight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Striker {
    pub person: PersonId,
    pub strikes: i64,
    pub damage: Health,
    pub struck_at: Time,
    /// At the latest strike. Starting over afterwards takes nothing off the pay.
    pub level: Level,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Strike {
    pub damage: Health,
    /// It took the boss to half its health or below.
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

    /// How long until the next strike.
    pub fn wait(&self, bosses: &BossRules, now: Time) -> Option<Duration> {
        bosses
            .wait_after(self.struck_at, now)
            .filter(|_| self.strikes > 0)
    }

    /// What this part pays, before stars.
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
    /// `players` are those who typed a command in the past week.
    pub fn new(
        id: BossId,
        legend: Legend,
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
        }
    }

    /// It keeps its last point for as long as it stands.
    pub fn health(&self) -> Health {
        (self.max_health - self.damage).max(Health::ONE)
    }

    /// Whether it has taken all that it can, and only waits for its time to fall.
    pub fn is_spent(&self) -> bool {
        self.damage >= self.max_health
    }

    /// When it ends, unless someone strikes it first.
    pub fn due(&self) -> Time {
        if self.is_spent() {
            self.stands_until
        } else {
            self.leaves
        }
    }

    pub fn strike(
        &mut self,
        hero: &Character,
        striker: &mut Striker,
        bosses: &BossRules,
        rules: &Rules,
        now: Time,
        dice: &mut impl Dice,
    ) -> Result<Strike, Refusal> {
        hero.ensure_may(Action::StrikeBoss, now)?;
        if let Some(left) = striker.wait(bosses, now) {
            return Err(Refusal::StruckBoss(left));
        }
        let damage = blow(hero, rules, dice);
        let was_hale = self.damage + self.damage < self.max_health;
        self.damage += damage;
        striker.strikes += 1;
        striker.damage += damage;
        striker.struck_at = now;
        striker.level = hero.level;
        Ok(Strike {
            damage,
            staggers: was_hale && self.damage + self.damage >= self.max_health,
        })
    }

    /// `otherwise` is its fate if it has health left.
    pub fn end(&mut self, otherwise: Fate) -> Fate {
        *self.fate.insert(if self.is_spent() {
            Fate::Beaten
        } else {
            otherwise
        })
    }
}

/// Ten, for what an even build of the hero's level would roll on its attack dice.
pub fn blow(hero: &Character, rules: &Rules, dice: &mut impl Dice) -> Health {
    let rolled = dice.roll(hero.stats.attack.get(), rules.die_sides)
        + roll_crit(hero.stats.crit, rules, dice);
    let usual = (rules.die_sides + 1) * (hero.level.get() + 2);
    Health::new((60 * rolled + usual / 2) / usual).max(Health::ONE)
}
