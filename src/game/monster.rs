//! The rules that only monsters have.

use super::character::{Character, Shield};
use super::kind::Kind;
use super::refusal::Refusal;
use super::rules::Rules;
use super::stats::Stats;
use super::time::Time;

impl Character {
    /// Turns the character into a monster, which has no shield and no engagement.
    pub fn become_monster(&mut self) {
        self.person.kind = Kind::Monster;
        self.shield = Shield::DOWN;
        self.engagement = None;
        self.memory.death = None;
    }

    /// Sets a monster's stats and level. A monster sends its stats at every connection, so only a change heals it.
    pub fn set_monster_stats(&mut self, stats: Stats, rules: &Rules, now: Time) {
        if self.stats == stats && self.level == stats.level() {
            return;
        }
        self.stats = stats;
        self.level = stats.level();
        if !self.is_dead() {
            self.restore(rules, now);
        }
    }

    /// Brings a dead monster back, and leaves a living one as it is.
    pub fn respawn(&mut self, rules: &Rules, now: Time) {
        if self.is_dead() {
            self.restore(rules, now);
        }
    }

    /// Heals a living monster fully, at no cost.
    pub fn mend(&mut self, rules: &Rules, now: Time) -> Result<(), Refusal> {
        if self.is_dead() {
            return Err(Refusal::Dead);
        }
        self.restore(rules, now);
        Ok(())
    }
}
