//! Healing the living and raising the dead.

use std::time::Duration;

use super::{
    Action, Character, DAY, Death, HOUR, Health, Juice, Killer, Refusal, Rules, Shield, Time,
};

/// How long after death a player is rezzed automatically, if the rez is free and if it is not.
const FREE_REZ_WAIT: Duration = HOUR.saturating_mul(12);
const PAID_REZ_WAIT: Duration = DAY.saturating_mul(3);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Healing {
    pub points: Health,
    pub cost: Juice,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Revival {
    Free,
    Paid(Juice),
}

/// What a rez would cost now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RezPrice {
    /// Always free for a newcomer, and for a player who was killed by another player.
    Waived,
    /// The cheap rez that anyone can have once a day: a share of the purse at death. Any shortfall becomes debt.
    Daily(Juice),
    /// The full price, because the daily rez has been used. `daily_in` is the wait until it is available again.
    Full { cost: Juice, daily_in: Duration },
}

impl Character {
    /// Heals up to `wanted` points, limited by the missing health and by what the character can pay.
    pub fn heal(&mut self, wanted: Health, rules: &Rules, now: Time) -> Result<Healing, Refusal> {
        self.ensure_may(Action::FIGHT, now)?;
        self.ensure_cooled_down(rules, now)?;
        let wound = self.max_health(rules) - self.health;
        if wound == Health::ZERO {
            return Err(Refusal::Unhurt);
        }
        let affordable = Health::new(self.juice.get() / rules.heal_cost);
        let points = wanted.min(wound).min(affordable).max(Health::ONE);
        let cost = Juice::new(points.get() * rules.heal_cost);
        self.juice.spend(cost)?;
        self.health += points;
        self.cooldown_until = now + rules.attack_cooldown;
        Ok(Healing { points, cost })
    }

    pub fn is_badly_hurt(&self, rules: &Rules) -> bool {
        self.health + self.health < self.max_health(rules)
    }

    pub fn rez_cost(&self, rules: &Rules) -> Juice {
        Juice::new(self.level.get() * self.stats.defense.get() + self.max_health(rules).get())
    }

    /// Records a death, which fixes the price of the rez. Spending juice on a training first does not lower that price.
    pub fn die(&mut self, killer: Killer, rules: &Rules, now: Time) {
        self.memory.killer = Some(killer);
        if self.person.kind.respawns() {
            return;
        }
        let training = self.training.as_ref();
        let invested = training.map_or(0, |training| self.offer(training.stat, rules).cost.get());
        let purse = Juice::new(self.balance() + invested);
        self.memory.death = Some(Death { at: now, purse });
    }

    fn daily_rez_cost(&self, rules: &Rules) -> Juice {
        let purse = self.memory.death.map_or(0, |death| death.purse.get());
        Juice::new(purse * rules.free_rez_purse_percent / 100).min(self.rez_cost(rules))
    }

    pub fn rez_price(&self, rules: &Rules, now: Time) -> RezPrice {
        let is_victim = rules.free_rez_for_victims && self.memory.is_victim;
        match now.until(self.free_rez_at) {
            _ if self.is_newcomer(rules) || is_victim => RezPrice::Waived,
            Some(daily_in) => RezPrice::Full {
                cost: self.rez_cost(rules),
                daily_in,
            },
            None => RezPrice::Daily(self.daily_rez_cost(rules)),
        }
    }

    pub fn rez(&mut self, rules: &Rules, now: Time) -> Result<Revival, Refusal> {
        if !self.is_dead() {
            return Err(Refusal::Alive);
        }
        match self.rez_price(rules, now) {
            RezPrice::Full { cost, daily_in } if cost > self.juice => Err(Refusal::RezTooDear {
                cost,
                purse: self.juice,
                free_in: daily_in,
            }),
            _ => Ok(self.rise(rules, now)),
        }
    }

    /// When a dead player is rezzed automatically.
    pub fn rez_due(&self, rules: &Rules) -> Option<Time> {
        let died = self.memory.death?.at;
        let soon = died + FREE_REZ_WAIT;
        let late = died + PAID_REZ_WAIT;
        Some(if self.rez_price(rules, soon) == RezPrice::Waived {
            soon
        } else if self.daily_rez_cost(rules) == Juice::ZERO {
            self.free_rez_at.clamp(soon, late)
        } else {
            late
        })
    }

    /// Performs the automatic rez if it is due, backdated to the time when it fell due.
    pub fn rez_if_due(&mut self, rules: &Rules, now: Time) -> Option<Revival> {
        let due = self.rez_due(rules).filter(|&due| due <= now)?;
        self.settle(rules, due);
        Some(self.rise(rules, due))
    }

    fn rise(&mut self, rules: &Rules, now: Time) -> Revival {
        let cost = match self.rez_price(rules, now) {
            RezPrice::Waived => Juice::ZERO,
            RezPrice::Daily(cost) => {
                self.free_rez_at = now + rules.free_rez_every;
                cost
            }
            RezPrice::Full { cost, .. } => cost,
        };
        self.set_balance(self.balance() - cost.get());
        self.restore(rules, now);
        if cost == Juice::ZERO {
            Revival::Free
        } else {
            Revival::Paid(cost)
        }
    }

    pub fn restore(&mut self, rules: &Rules, now: Time) {
        self.set_health(self.max_health(rules), rules, now);
    }

    /// Sets health directly, handling any death or revival that results. A death is attributed to an admin.
    pub fn set_health(&mut self, health: Health, rules: &Rules, now: Time) {
        if !self.is_dead() && health == Health::ZERO {
            self.die(Killer::Admin, rules, now);
        }
        if self.is_dead() && health > Health::ZERO {
            self.memory.killer = None;
            self.memory.death = None;
            self.memory.is_victim = false;
            if self.shield == Shield::AfterRez {
                self.shield = Shield::Until(now + rules.shield);
            }
            if let Some(training) = &mut self.training {
                training.due = training.due.max(now);
            }
        }
        self.health = health.min(self.max_health(rules));
        self.rested_at = self.rested_at.max(now);
        self.memory.wounds.clear();
        if self.is_dead() && self.is_away() {
            self.engagement = None;
        }
    }
}
