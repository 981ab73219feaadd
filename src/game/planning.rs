//! Queued and automatic training.

use strum::IntoEnumIterator;

use super::activity::Action;
use super::character::Character;
use super::plan::{Auto, Queued, Training};
use super::refusal::Refusal;
use super::rules::Rules;
use super::stats::Stat;
use super::time::Time;
use super::training::Offer;
use super::venue::Venue;

impl Character {
    pub fn trains_automatically(&self, rules: &Rules) -> bool {
        self.automatic_from(rules) == Some(Time(0))
    }

    /// Starts a training, or queues it if the character is busy with another or saving up. `None` means queued.
    pub fn order_training(
        &mut self,
        stat: Stat,
        venue: Venue,
        rules: &Rules,
        now: Time,
    ) -> Result<Option<Offer>, Refusal> {
        self.ensure_may(Action::TRAIN, now)?;
        let is_automatic = self.trains_automatically(rules);
        let saves_up = is_automatic && self.offer(stat, rules).cost > self.juice;
        let must_wait = self.training.is_some() || !self.plan.queue.is_empty() || saves_up;
        let started = if must_wait && rules.training_queue > 0 {
            self.enqueue(Queued { stat, venue }, rules)?;
            None
        } else {
            Some(self.train(stat, venue, rules, now)?)
        };
        if self.plan.auto == Auto::Undecided {
            self.plan.auto = if is_automatic {
                Auto::every_stat()
            } else {
                Auto::Off
            };
        }
        Ok(started)
    }

    fn enqueue(&mut self, queued: Queued, rules: &Rules) -> Result<(), Refusal> {
        if self.has_mastered(queued.stat) {
            return Err(Refusal::Mastered(queued.stat));
        }
        if self.plan.queue.len() as i64 >= rules.training_queue {
            return Err(Refusal::QueueFull(rules.training_queue));
        }
        self.plan.queue.push_back(queued);
        Ok(())
    }

    pub fn train_automatically(&mut self, stats: Vec<Stat>, now: Time) {
        self.plan.auto = Auto::On(stats);
        self.plan.ready_since = now;
    }

    /// Clears the queue and stops automatic training. A training that is under way has been paid for, and goes on.
    pub fn drop_plan(&mut self) {
        self.plan.queue.clear();
        self.plan.auto = Auto::Off;
    }

    /// The stat that will be trained next, and the earliest time for it, ignoring the cost.
    pub fn next_planned(&self, rules: &Rules) -> Option<(Stat, Time)> {
        if let Some(queued) = self
            .plan
            .queue
            .iter()
            .find(|queued| !self.has_mastered(queued.stat))
        {
            return Some((queued.stat, Time(0)));
        }
        let from = self.automatic_from(rules)?;
        let is_chosen = |stat: &Stat| match &self.plan.auto {
            Auto::On(stats) => stats.contains(stat),
            Auto::Undecided | Auto::Off => true,
        };
        let open = Stat::iter().filter(|stat| is_chosen(stat) && !self.has_mastered(*stat));
        Some((open.min_by_key(|&stat| self.stats[stat])?, from))
    }

    /// When automatic training begins. `Time(0)` if it already has.
    fn automatic_from(&self, rules: &Rules) -> Option<Time> {
        match self.plan.auto {
            _ if !rules.auto_training || !self.person.kind.earns() => None,
            Auto::On(_) => Some(Time(0)),
            Auto::Undecided if !rules.auto_training_after.is_zero() => {
                self.idling.when_present_for(rules.auto_training_after)
            }
            Auto::Undecided | Auto::Off => None,
        }
    }

    /// When the training under way ends, or else when the next one can be paid for.
    pub fn training_deadline(&self, rules: &Rules) -> Option<Time> {
        if self.training.is_some() {
            return self.training_due();
        }
        self.ensure_may(Action::TRAIN, self.plan.ready_since).ok()?;
        let (stat, from) = self.next_planned(rules)?;
        let lacking = self.offer(stat, rules).cost.get() - self.balance();
        let affordable = self.idling.when_earned(lacking, self.idle_rate(rules))?;
        Some(from.max(affordable).max(self.plan.ready_since))
    }

    /// Starts the next planned training if it is due, backdated to the time when it fell due.
    pub fn start_planned(&mut self, rules: &Rules, now: Time) -> Option<Offer> {
        let start = self
            .training_deadline(rules)
            .filter(|&start| self.training.is_none() && start <= now)?;
        self.settle(rules, start);
        let (stat, _) = self.next_planned(rules)?;
        let offer = self.offer(stat, rules);
        self.juice.spend(offer.cost).ok()?;
        // Any stats queued before this one are at their maximum, and are dropped.
        let queued =
            std::iter::from_fn(|| self.plan.queue.pop_front()).find(|queued| queued.stat == stat);
        self.training = Some(Training {
            stat,
            due: start + offer.time,
            is_automatic: queued.is_none(),
            venue: queued.map(|queued| queued.venue).unwrap_or_default(),
        });
        Some(offer)
    }
}
