//! Buying a stat point with juice and time.

use std::time::Duration;

use super::plan::Training;
use super::{Action, Character, Juice, Level, Points, Refusal, Rules, Stat, Time, Venue};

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
            time: rules.training_time(self.level) * 100 / self.pay_percent(rules) as u32,
        }
    }

    pub(super) fn has_mastered(&self, stat: Stat) -> bool {
        self.stats[stat].get() == Points::MAX || self.level.get() == Level::MAX
    }

    pub fn ensure_can_train(&self, now: Time) -> Result<(), Refusal> {
        self.ensure_may(Action::TRAIN, now)?;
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

    /// When the training ends. `None` while the character is dead, since training waits for the rez.
    pub fn training_due(&self) -> Option<Time> {
        self.training
            .as_ref()
            .filter(|_| !self.is_dead())
            .map(|training| training.due)
    }

    /// Finishes a training that is due, backdated to the time when it fell due.
    pub fn finish_training(&mut self, rules: &Rules, now: Time) -> Option<Training> {
        let due = self.training_due().filter(|&due| due <= now)?;
        self.settle(rules, due);
        let training = self.training.take()?;
        self.plan.ready_since = due;
        self.stats[training.stat] = self.stats[training.stat].next();
        self.level = self.level.next();
        if rules.training_refills_health && !self.is_away() {
            self.health = self.max_health(rules);
        }
        Some(training)
    }
}
