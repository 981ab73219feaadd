//! Buying a stat point with juice and time.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Character, Happening, Juice, MAX_LEVEL, MAX_STAT, Refusal, Rules, Stat, Time, Venue};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Training {
    pub stat: Stat,
    pub due: Time,
    pub venue: Venue,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Offer {
    pub stat: Stat,
    pub cost: Juice,
    pub time: Duration,
}

impl Character {
    pub fn offer(&self, stat: Stat, rules: &Rules) -> Offer {
        Offer {
            stat,
            cost: Juice::new(self.level * self.stats[stat]),
            time: rules.training_time(self.level),
        }
    }

    pub fn ensure_can_train(&self, now: Time) -> Result<(), Refusal> {
        match &self.training {
            _ if self.is_dead() => Err(Refusal::Dead),
            Some(training) => Err(Refusal::Training(training.stat, training.due.since(now))),
            None => Ok(()),
        }
    }

    pub fn train(
        &mut self,
        stat: Stat,
        venue: Venue,
        rules: &Rules,
        now: Time,
    ) -> Result<Offer, Refusal> {
        self.ensure_can_train(now)?;
        if self.stats[stat] >= MAX_STAT || self.level >= MAX_LEVEL {
            return Err(Refusal::Mastered(stat));
        }
        let offer = self.offer(stat, rules);
        self.juice.spend(offer.cost)?;
        self.training = Some(Training {
            stat,
            due: now + offer.time,
            venue,
        });
        Ok(offer)
    }

    pub(super) fn gain(&mut self, stat: Stat, rules: &Rules) -> Happening {
        self.stats[stat] = (self.stats[stat] + 1).min(MAX_STAT);
        self.level = (self.level + 1).min(MAX_LEVEL);
        if rules.training_refills_health && self.quest.is_none() {
            self.health = self.max_health(rules);
        }
        Happening::Trained {
            stat,
            value: self.stats[stat],
            level: self.level,
        }
    }
}
