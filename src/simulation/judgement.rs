//! Which monster a model player fights, and which quest they go on.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::engine::Scene;
use crate::features::quests::{self, Difficulty, Place, likely_purse, of_falling};
use crate::game::{Character, HOUR, Health, PersonId, Rules, odds};
use crate::store::Result;

/// The odds of winning, in percent, at which a monster counts as safe. They are lower for whole fights, where a loss is
/// usually only a withdrawal.
const SAFE: i64 = 80;
const SAFE_BLOW_BY_BLOW: i64 = 90;
/// The risks of falling, in percent, that a player accepts on the usual quest and on a long one.
const FAIR_RISK: i64 = 10;
const BOLD_RISK: i64 = 25;

/// What a player considers when choosing a quest.
#[derive(Clone, Copy)]
pub struct Outlook {
    /// How long until the player's next visit.
    pub away: Duration,
    pub friends: usize,
}

/// A model player's cached odds, which are discarded when the level has risen by 5%.
#[derive(Default)]
pub struct Tactics {
    level: i64,
    /// The monsters that pay and are safe at full health, weakest first.
    game: Option<Vec<PersonId>>,
    /// Forecasts, by difficulty and by the hero's starting health in quarters.
    quests: BTreeMap<(Difficulty, i64), Forecast>,
}

#[derive(Clone, Copy)]
struct Forecast {
    risk: i64,
    purse: i64,
}

impl Tactics {
    fn rested(&mut self, hero: &Character, rules: &Rules) -> Character {
        if 20 * hero.level.get() >= 21 * self.level {
            *self = Self {
                level: hero.level.get(),
                ..Self::default()
            };
        }
        Character {
            health: hero.max_health(rules),
            ..hero.clone()
        }
    }

    /// The strongest monster that is safe and pays now.
    pub async fn prey(
        &mut self,
        scene: &mut Scene<'_>,
        hero: &Character,
    ) -> Result<Option<Character>> {
        let rules = scene.rules;
        let rested = self.rested(hero, rules);
        if self.game.is_none() {
            self.game = Some(safe_monsters(scene, &rested).await?);
        }
        for &id in self.game.iter().flatten().rev() {
            if hero.bounty_wait(id, rules, scene.now).is_none()
                && let Some(monster) = scene.character(id).await?
                && !monster.is_dead()
                && !pays_too_little(hero, &monster, rules)
                && (hero.health == rested.health || is_safe(hero, &monster, rules))
            {
                return Ok(Some(monster));
            }
        }
        Ok(None)
    }

    /// The hours and the place that pay best at an acceptable risk. A long quest needs the daily rez to be available.
    pub async fn quest<'s>(
        &mut self,
        scene: &mut Scene<'s>,
        hero: &Character,
        outlook: Outlook,
    ) -> Result<(i64, Option<&'s Place>)> {
        let rules = scene.rules;
        let mut fit = self.rested(hero, rules);
        // The first hour begins with a rest, so lighter wounds make no difference.
        let rest = fit.health.percent(rules.quest_regen_percent);
        let quarters = if hero.health + rest >= fit.health {
            4
        } else {
            4 * hero.health.get() / fit.health.get()
        };
        fit.health = fit.health.percent(25 * quarters).max(Health::ONE);
        let places = destinations(scene, hero).await?;
        let usual = rules.usual_quest_hours();
        let longest = HOUR * rules.quest_max_hours as u32;
        let mut lengths = vec![(usual, FAIR_RISK)];
        if hero.free_rez_at <= scene.now + longest
            && (outlook.away.is_zero() || outlook.away >= longest)
        {
            lengths.push((rules.quest_max_hours, BOLD_RISK));
        }
        let mut best = (0.0, (usual, places.first().copied()));
        for (hours, most_risk) in lengths {
            let spent = outlook.away.max(HOUR * hours as u32).as_secs_f64();
            for &place in &places {
                let difficulty = Difficulty {
                    hours,
                    place: place.level,
                    friends: outlook.friends,
                };
                let forecast = self.forecast(&fit, quarters, difficulty, rules);
                if forecast.risk > most_risk {
                    break;
                }
                let worth = (forecast.purse * (100 - forecast.risk)) as f64 / spent;
                if worth > best.0 {
                    best = (worth, (hours, Some(place)));
                }
            }
        }
        Ok(best.1)
    }

    fn forecast(
        &mut self,
        hero: &Character,
        quarters: i64,
        difficulty: Difficulty,
        rules: &Rules,
    ) -> Forecast {
        *self
            .quests
            .entry((difficulty, quarters))
            .or_insert_with(|| Forecast {
                risk: of_falling(hero, difficulty, rules),
                purse: likely_purse(hero, difficulty, rules).get(),
            })
    }
}

async fn safe_monsters(scene: &mut Scene<'_>, hero: &Character) -> Result<Vec<PersonId>> {
    let rules = scene.rules;
    let ids = scene.store.monsters_present().await?;
    let mut monsters = scene.store.characters(ids).await?;
    monsters.retain(|monster| !pays_too_little(hero, monster, rules));
    for monster in &mut monsters {
        monster.health = monster.max_health(rules);
    }
    let safe = monsters
        .iter()
        .take_while(|monster| is_safe(hero, monster, rules));
    Ok(safe.map(Character::id).collect())
}

fn is_safe(hero: &Character, monster: &Character, rules: &Rules) -> bool {
    let safe = if rules.whole_fights {
        SAFE
    } else {
        SAFE_BLOW_BY_BLOW
    };
    odds::of_winning(hero, monster, rules) >= safe
}

/// Whether a monster pays at most 1 juice, so that `!q` advises against fighting it.
fn pays_too_little(hero: &Character, monster: &Character, rules: &Rules) -> bool {
    rules.whole_fights && rules.kill_juice(hero.level, monster.level).get() < 2
}

/// The usual place and its neighbours, easiest first. If a keepsake is due, only the best place with one left to find.
async fn destinations<'s>(scene: &mut Scene<'s>, hero: &Character) -> Result<Vec<&'s Place>> {
    let atlas = scene.settings.atlas();
    let open = atlas.within_reach(hero.level, scene.rules);
    if quests::is_owed_a_keepsake(hero, scene.rules, scene.now) {
        let owned = scene.store.keepsakes(hero.id()).await?;
        let hides_one = |place: &&Place| {
            let mut keepsakes = place.keepsakes.iter();
            keepsakes.any(|keepsake| owned.iter().all(|kept| kept.id != keepsake.id))
        };
        if let Some(place) = open
            .iter()
            .filter(|place| place.level <= hero.level)
            .rfind(hides_one)
        {
            return Ok(vec![place]);
        }
    }
    let nearby = atlas.dares(hero.level, scene.rules).len() + 2;
    Ok(open
        .iter()
        .skip(open.len().saturating_sub(nearby))
        .collect())
}
