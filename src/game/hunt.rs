//! A whole fight with a monster, from the first blow until one side falls or the hero withdraws.

use super::combat::{Blow, Fighter, KillReward};
use super::memory::WARNING_LASTS;
use super::{Character, Dice, Health, Killer, PersonId, Refusal, Rules, Time, Warning};

/// Limits a fight in which neither side can do much damage, which could otherwise last a million rounds.
const MOST_ROUNDS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Round {
    pub blow: Blow,
    /// The monster's counterattack, if it made one.
    pub riposte: Option<Blow>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Won(KillReward),
    Withdrew,
    Fell,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Hunt {
    pub rounds: Vec<Round>,
    pub ending: Ending,
}

impl Fighter {
    /// Trades blows, striking first, until one side falls or this one's health is down to `withdraw_at`.
    pub(super) fn trade_blows(
        &mut self,
        foe: &mut Self,
        withdraw_at: Health,
        rules: &Rules,
        dice: &mut impl Dice,
        mut watch: impl FnMut(Round),
    ) {
        for _ in 0..MOST_ROUNDS {
            let blow = Blow::roll(self.stats, foe.stats, rules, dice);
            foe.health -= blow.damage;
            let is_answered = rules.strike_back && foe.health > Health::ZERO;
            let riposte = is_answered.then(|| Blow::roll(foe.stats, self.stats, rules, dice));
            self.health -= riposte.map_or(Health::ZERO, |riposte| riposte.damage);
            watch(Round { blow, riposte });
            if foe.health == Health::ZERO || (is_answered && self.health <= withdraw_at) {
                break;
            }
        }
    }
}

impl Character {
    pub(super) fn withdraws_at(&self, rules: &Rules) -> Health {
        self.max_health(rules).percent(rules.withdraw_percent)
    }

    /// Whether the player must repeat the command to start a fight with such poor odds. If so, records the warning.
    pub fn needs_warning(
        &mut self,
        monster: PersonId,
        odds: i64,
        rules: &Rules,
        now: Time,
    ) -> bool {
        let is_fresh =
            |warning: Warning| warning.monster == monster && now.since(warning.at) <= WARNING_LASTS;
        if odds >= rules.hopeless_percent || self.memory.warning.is_some_and(is_fresh) {
            return false;
        }
        self.memory.warning = Some(Warning { monster, at: now });
        true
    }

    /// Fights a monster. `odds` is the hero's chance of winning, in percent.
    /// Unless the odds are hopeless, a newcomer withdraws instead of dying.
    pub fn hunt(
        &mut self,
        monster: &mut Self,
        odds: i64,
        rules: &Rules,
        now: Time,
        dice: &mut impl Dice,
    ) -> Result<Hunt, Refusal> {
        self.ensure_may_attack(monster, rules, now)?;
        self.cooldown_until = now + rules.attack_cooldown;
        self.memory.warning = None;
        let mut own = self.fighter();
        let mut foe = monster.fighter();
        let mut rounds = Vec::new();
        own.trade_blows(&mut foe, self.withdraws_at(rules), rules, dice, |round| {
            rounds.push(round)
        });

        let is_spared = self.is_newcomer(rules) && odds >= rules.hopeless_percent;
        self.health = if is_spared {
            own.health.max(Health::ONE)
        } else {
            own.health
        };
        // A hero who dies does no damage, or a newcomer could wear down any monster with free rezzes.
        if !self.is_dead() {
            monster.take_damage(monster.health - foe.health, self.id(), rules, now);
        }
        let ending = if monster.is_dead() {
            Ending::Won(self.collect(monster, rules, now))
        } else if self.is_dead() {
            self.die(Killer::Person(monster.id()), rules, now);
            Ending::Fell
        } else {
            Ending::Withdrew
        };
        Ok(Hunt { rounds, ending })
    }
}
