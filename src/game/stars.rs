//! Starting over, by retiring or at a season's end, and the stars that retiring earns.

use std::time::Duration;

use super::{Action, Character, Deed, Juice, Measure, Refusal, Rules, Shield, Time};

impl Character {
    /// What the hero's stars make of all that they earn.
    pub fn pay_percent(&self, rules: &Rules) -> i64 {
        rules.pay_percent(self.stars)
    }

    /// An amount with the stars' share added.
    pub fn starred(&self, amount: Juice, rules: &Rules) -> Juice {
        amount.percent(self.pay_percent(rules))
    }

    /// The stars that retiring now would bring. Each costs at least one level that was trained for.
    pub fn stars_due(&self, rules: &Rules) -> i64 {
        let trained = (self.level.get() - rules.starting_level().get()).max(0);
        let by_curve = (trained + 1).pow(3).checked_div(rules.retire_level.pow(3));
        by_curve.unwrap_or_default().min(trained)
    }

    pub fn ensure_may_retire(&self, rules: &Rules, now: Time) -> Result<(), Refusal> {
        if self.stars_due(rules) == 0 {
            return Err(Refusal::TooYoung(rules.level_for_stars(1)));
        }
        self.ensure_may(Action::Retire, now)?;
        self.ensure_calm(rules, now)
    }

    /// Returns the stars gained.
    pub fn retire(&mut self, rules: &Rules, now: Time) -> Result<i64, Refusal> {
        self.ensure_may_retire(rules, now)?;
        let gained = self.stars_due(rules);
        self.stars = self.stars.saturating_add(gained);
        self.feats.raise(Measure::Level, self.level.get());
        let new = Self::new(self.person.clone(), rules, now);
        self.stats = new.stats;
        self.level = new.level;
        self.health = new.health;
        self.rested_at = now;
        self.set_balance(new.balance());
        self.idling.unpaid = Duration::ZERO;
        self.shield = Shield::DOWN;
        self.training = None;
        self.plan.queue.clear();
        self.plan.ready_since = now;
        self.bounties.clear();
        self.marks.killer = None;
        self.marks.death = None;
        self.marks.is_victim = false;
        self.marks.has_attacked_player = false;
        Ok(gained)
    }

    /// Undoes a retirement that brought so many stars. `before` goes on, unless this character has outgrown it.
    pub fn unretire(mut self, before: Self, stars: i64, deeds: &[Deed]) -> Self {
        self.stars = (self.stars - stars).max(0);
        for deed in deeds {
            if deed.measure == Measure::Stars && deed.goal > self.stars {
                self.feats.deeds.remove(&deed.id);
                self.profile.title.take_if(|worn| *worn == deed.id);
            }
        }
        if self.level > before.level {
            return self;
        }
        self.with_sheet_of(before)
    }
}

impl Rules {
    pub fn pay_percent(&self, stars: i64) -> i64 {
        100 + stars
            .saturating_mul(self.star_percent)
            .min(self.star_percent_cap)
    }

    /// The level from which retiring brings so many stars.
    pub fn level_for_stars(&self, stars: i64) -> i64 {
        let cube = stars * self.retire_level.pow(3);
        let climb = (self.retire_level..).find(|level| level.pow(3) >= cube);
        let trained = (climb.unwrap_or_default() - 1).max(stars);
        self.starting_level().get() + trained
    }
}
