//! Buying a stat point with juice and time.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Action, Character, Juice, Level, Points, Refusal, Rules, Stat, Time, Venue};

/// Stored as JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Training {
    pub stat: Stat,
    pub due: Time,
    pub venue: Venue,
    /// Nobody asked for it, so its end is not announced.
    #[serde(default)]
    pub is_automatic: bool,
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
            cost: Juice::new(self.level.get() * self.stats[stat].get()),
            time: rules.training_time(self.level),
        }
    }

    pub(super) fn has_mastered(&self, stat: Stat) -> bool {
        self.stats[stat].get() == Points::MAX || self.level.get() == Level::MAX
    }

    pub fn ensure_can_train(&self, now: Time) -> Result<(), Refusal> {
        self.ensure_may(Action::Train, now)?;
        match &self.training {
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
        if self.has_mastered(stat) {
            return Err(Refusal::Mastered(stat));
        }
        let offer = self.offer(stat, rules);
        self.juice.spend(offer.cost)?;
        self.training = Some(Training {
            stat,
            due: now + offer.time,
            venue,
            is_automatic: false,
        });
        Ok(offer)
    }

    /// When the training ends. That of a dead character waits for the rez.
    pub fn training_due(&self) -> Option<Time> {
        self.training
            .as_ref()
            .filter(|_| !self.is_dead())
            .map(|training| training.due)
    }

    /// Ends a training that has fallen due, as of the time when it did.
    pub fn finish_training(&mut self, rules: &Rules, now: Time) -> Option<Training> {
        let due = self.training_due().filter(|&due| due <= now)?;
        self.settle(rules, due);
        let training = self.training.take()?;
        self.plan.ready_since = due;
        self.stats[training.stat] = self.stats[training.stat].next();
        self.level = self.level.next();
        if rules.training_refills_health && self.quest.is_none() {
            self.health = self.max_health(rules);
        }
        Some(training)
    }
}
