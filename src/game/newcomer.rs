//! What eases a new player in: protection, and pay for their first steps.

use super::{Character, FirstStep, Juice, Kind, Rules};

impl Character {
    pub fn is_newcomer(&self, rules: &Rules) -> bool {
        self.person.kind == Kind::Player && self.level.get() < rules.newcomer_level
    }

    /// A newcomer is safe from veterans, until they attack a player themselves.
    pub(super) fn is_sheltered_from(&self, attacker: &Self, rules: &Rules) -> bool {
        self.is_newcomer(rules) && !self.memory.has_attacked_player && !attacker.is_newcomer(rules)
    }

    /// Whether the player has been on two quests, and so is ready to hear about the rest of the game.
    pub fn has_settled_in(&self) -> bool {
        self.quests_taken >= 2
    }

    pub fn has_taken(&self, step: FirstStep) -> bool {
        self.memory.first_steps.contains(&step)
    }

    /// Records a first step, and returns what it paid. `None` if the step was taken before, or by a monster.
    pub fn take_first_step(&mut self, step: FirstStep, rules: &Rules) -> Option<Juice> {
        if !self.person.kind.earns() || !self.memory.first_steps.insert(step) {
            return None;
        }
        let pay = self.with_star_bonus(Juice::new(rules.first_step_juice), rules);
        self.earn(pay);
        Some(pay)
    }
}
