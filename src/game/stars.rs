//! Starting over, by retiring or at a season's end, and the stars that retiring earns.

use std::time::Duration;

use super::{Character, Juice, Measure, Rules, Shield, Time};

impl Character {
    /// The percentage by which stars scale the hero's earnings and their speed of training. It is 100 with no stars.
    pub fn pay_percent(&self, rules: &Rules) -> i64 {
        rules.pay_percent(self.stars)
    }

    /// `amount` with the bonus for stars added.
    pub fn with_star_bonus(&self, amount: Juice, rules: &Rules) -> Juice {
        amount.percent(self.pay_percent(rules))
    }

    /// Goes back to a new character's stats and juice. Stars, deeds, own words and belongings stay.
    pub fn start_over(&mut self, rules: &Rules, now: Time) {
        self.settle(rules, now);
        self.achievements.raise(Measure::LEVEL, self.level.get());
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
        self.memory.killer = None;
        self.memory.death = None;
        self.memory.is_victim = false;
        self.memory.has_attacked_player = false;
    }
}

impl Rules {
    pub fn pay_percent(&self, stars: i64) -> i64 {
        100 + stars
            .saturating_mul(self.star_percent)
            .min(self.star_percent_cap)
    }
}
