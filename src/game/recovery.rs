//! Healing the living and raising the dead.

use super::{Character, Juice, Refusal, Rules, Shield, Time};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Healing {
    pub points: i64,
    pub cost: Juice,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Revival {
    Free,
    Paid(Juice),
}

impl Character {
    /// Heals up to `wanted` points, as far as the wound and the purse go.
    pub fn heal(&mut self, wanted: i64, rules: &Rules, now: Time) -> Result<Healing, Refusal> {
        self.ensure_ready(rules, now)?;
        let wound = self.max_health(rules) - self.health;
        if wound == 0 {
            return Err(Refusal::Unhurt);
        }
        let points = wanted
            .min(wound)
            .min(self.juice.get() / rules.heal_cost)
            .max(1);
        let cost = Juice::new(points * rules.heal_cost);
        self.juice.spend(cost)?;
        self.health += points;
        self.cooldown_until = now + rules.attack_cooldown;
        Ok(Healing { points, cost })
    }

    pub fn rez_cost(&self, rules: &Rules) -> Juice {
        Juice::new(self.level * self.stats.defense + self.max_health(rules))
    }

    pub fn rez(&mut self, rules: &Rules, now: Time) -> Result<Revival, Refusal> {
        if !self.is_dead() {
            return Err(Refusal::Alive);
        }
        let revival = if let Some(free_in) = now.until(self.free_rez_at) {
            let cost = self.rez_cost(rules);
            let purse = self.juice;
            self.juice.spend(cost).map_err(|_| Refusal::RezTooDear {
                cost,
                purse,
                free_in,
            })?;
            Revival::Paid(cost)
        } else {
            self.free_rez_at = now + rules.free_rez_every;
            Revival::Free
        };
        self.set_health(self.max_health(rules), rules, now);
        Ok(revival)
    }

    /// Sets health outright, with what follows from dying or coming back.
    pub fn set_health(&mut self, health: i64, rules: &Rules, now: Time) {
        if self.is_dead() && health > 0 {
            if self.shield == Shield::AfterRez {
                self.shield = Shield::Until(now + rules.shield);
            }
            if let Some(training) = &mut self.training {
                training.due = training.due.max(now);
            }
        }
        self.health = health.clamp(0, self.max_health(rules));
        self.rested_at = self.rested_at.max(now);
        if self.is_dead() {
            self.quest = None;
        }
    }
}
