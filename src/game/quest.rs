//! Quests. Stats are fixed at departure, so the whole quest is rolled then, and kept secret until it ends.

use serde::{Deserialize, Serialize};

use super::combat::{Fighter, roll_crit};
use super::{
    Action, Character, Dice, HOUR, Health, Juice, Killer, Refusal, Rules, Stats, Time, Venue,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct QuestId(pub i64);

/// One hour's fight.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Encounter {
    /// Zero if the hero fell.
    pub health_left: Health,
    pub loot: Juice,
}

/// A quest as one member goes through it. The chronicle stores it, so fields keep their names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Quest {
    pub departed: Time,
    pub hours: i64,
    /// One for each hour that the hero lives to see.
    pub encounters: Vec<Encounter>,
    /// Picks the place and the foes. It counts up, so that a hero sees every place before any repeats.
    pub tale: usize,
    pub venue: Venue,
}

impl Quest {
    /// When the hero is expected, which is all that anyone is told.
    pub fn planned_end(&self) -> Time {
        self.departed + HOUR * self.hours as u32
    }

    pub fn end(&self) -> Time {
        self.departed + HOUR * self.encounters.len() as u32
    }

    pub fn health_left(&self) -> Health {
        self.encounters
            .last()
            .map_or(Health::ZERO, |last| last.health_left)
    }

    /// `None` if the hero fell.
    pub fn purse(&self) -> Option<Juice> {
        (self.health_left() > Health::ZERO)
            .then(|| Juice::new(self.encounters.iter().map(|fight| fight.loot.get()).sum()))
    }
}

impl Character {
    pub fn depart(
        &mut self,
        hours: i64,
        venue: Venue,
        rules: &Rules,
        now: Time,
        dice: &mut impl Dice,
    ) -> Result<Quest, Refusal> {
        self.ensure_may(Action::Quest, now)?;
        if !(1..=rules.quest_max_hours).contains(&hours) {
            return Err(Refusal::QuestHours(rules.quest_max_hours));
        }
        self.ensure_calm(rules, now)?;
        let encounters = self.roll_quest(hours, rules, dice);
        // The offset keeps people who start together from visiting the same places together.
        let tale = (self.id().0 * 7 + self.quests_taken) as usize;
        self.quests_taken += 1;
        let quest = Quest {
            departed: now,
            hours,
            encounters,
            tale,
            venue,
        };
        self.quest = Some(quest.clone());
        Ok(quest)
    }

    pub(super) fn roll_quest(
        &self,
        hours: i64,
        rules: &Rules,
        dice: &mut impl Dice,
    ) -> Vec<Encounter> {
        let mut hero = self.fighter();
        let max = self.max_health(rules);
        let mut encounters = Vec::new();
        for hour in 1..=hours {
            hero.health = (hero.health + max.percent(rules.quest_regen_percent)).min(max);
            hero.health = hero.fight(foe(hero.stats, max, hour, rules, dice), rules, dice);
            if hero.health == Health::ZERO {
                encounters.push(Encounter {
                    health_left: Health::ZERO,
                    loot: Juice::ZERO,
                });
                break;
            }
            let loot = rules.quest_juice_per_hour * hour + roll_crit(hero.stats.crit, rules, dice);
            encounters.push(Encounter {
                health_left: hero.health,
                loot: Juice::new(loot),
            });
        }
        encounters
    }

    /// Ends a quest that is over, as of the time when it was.
    pub fn come_home(&mut self, rules: &Rules, now: Time) -> Option<Quest> {
        let end = self
            .quest
            .as_ref()
            .map(Quest::end)
            .filter(|&end| end <= now)?;
        self.settle(rules, end);
        let quest = self.quest.take()?;
        self.health = quest.health_left().min(self.max_health(rules));
        self.rested_at = end;
        self.plan.ready_since = end;
        if self.is_dead() {
            self.marks.killer = Some(Killer::Foe {
                tale: quest.tale,
                hour: quest.encounters.len(),
            });
        }
        self.juice.earn(quest.purse().unwrap_or(Juice::ZERO));
        Some(quest)
    }
}

pub(super) fn foe(
    hero: Stats,
    max_health: Health,
    hour: i64,
    rules: &Rules,
    dice: &mut impl Dice,
) -> Fighter {
    let might = hero.attack.get() + hero.defense.get();
    let percent = rules.quest_foe_percent_per_hour * hour
        + rules.quest_foe_percent_per_pip * dice.roll(1, rules.die_sides);
    Fighter {
        stats: Stats::new((might + 1) / 2, might / 2, (hero.crit.get() + 1) / 2),
        health: max_health.percent(percent).max(Health::ONE),
    }
}
