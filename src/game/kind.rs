//! Players and monsters: how they differ, and the rules that only monsters have.

use super::{Action, Character, Refusal, Rules, Shield, Stats, Time};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Player,
    Monster,
}

impl Kind {
    pub fn allows(self, action: Action) -> bool {
        self == Self::Player
            || matches!(
                action,
                Action::Play | Action::Train | Action::Fight | Action::LeaveBrawlers
            )
    }

    /// Whether idling and kills pay.
    pub fn earns(self) -> bool {
        self == Self::Player
    }

    /// Whether it is ranked, greeted and bidden farewell.
    pub fn is_listed(self) -> bool {
        self == Self::Player
    }

    /// Whether it comes back to life by itself, and so needs no rez.
    pub fn respawns(self) -> bool {
        self == Self::Monster
    }
}

impl Character {
    /// A monster has no shield, and goes on no quest.
    pub fn become_monster(&mut self) {
        self.person.kind = Kind::Monster;
        self.shield = Shield::DOWN;
        self.quest = None;
        self.marks.death = None;
    }

    /// A monster's level follows from its stats. It states them each time it connects, so only a change heals it.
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

    /// Heals a living monster fully, for nothing.
    pub fn mend(&mut self, rules: &Rules, now: Time) -> Result<(), Refusal> {
        if self.is_dead() {
            return Err(Refusal::Dead);
        }
        self.restore(rules, now);
        Ok(())
    }
}
