//! Blows, kills and what they pay.

use std::time::Duration;

use super::memory::Bounty;
use super::{
    Action, Character, Dice, Health, Juice, Killer, Kind, PersonId, Points, Refusal, Rules, Shield,
    Stats, Time, Wound,
};

/// The most attackers whose damage a monster remembers.
const MOST_WOUNDS: usize = 20;
/// The most rounds that are rolled. A longer fight is extrapolated from these, since two fighters who can hardly hurt
/// each other could take a million rounds.
const ROUNDS_ROLLED: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blow {
    pub attack_roll: i64,
    pub crit_roll: i64,
    pub defense_roll: i64,
    pub damage: Health,
    pub is_crit: bool,
}

impl Blow {
    pub fn roll(attacker: Stats, victim: Stats, rules: &Rules, dice: &mut impl Dice) -> Self {
        let counts = [
            attacker.attack.get(),
            crit_dice(attacker.crit, rules),
            victim.defense.get(),
        ];
        let [attack_roll, crit_roll, defense_roll] = dice.blow(counts, rules.die_sides);
        let damage = Health::new((attack_roll + crit_roll - defense_roll).max(rules.min_damage));
        let is_crit = crit_roll * crit_roll > rules.crit_threshold * attacker.crit.get();
        Self {
            attack_roll,
            crit_roll,
            defense_roll,
            damage,
            is_crit,
        }
    }
}

pub fn roll_crit(crit: Points, rules: &Rules, dice: &mut impl Dice) -> i64 {
    dice.surplus(crit_dice(crit, rules), rules.die_sides)
}

fn crit_dice(crit: Points, rules: &Rules) -> i64 {
    rules.dice_per_crit * crit.get()
}

/// Stats and health, which is all that a fight to the death needs.
#[derive(Clone, Copy, Debug)]
pub struct Fighter {
    pub stats: Stats,
    pub health: Health,
}

impl Fighter {
    /// Trades blows to the death, striking first. Returns the health left, which is zero for a loss.
    pub fn fight(mut self, mut foe: Self, rules: &Rules, dice: &mut impl Dice) -> Health {
        let fresh = [self.health, foe.health];
        for _ in 0..ROUNDS_ROLLED {
            foe.health -= Blow::roll(self.stats, foe.stats, rules, dice).damage;
            if foe.health == Health::ZERO {
                return self.health;
            }
            self.health -= Blow::roll(foe.stats, self.stats, rules, dice).damage;
            if self.health == Health::ZERO {
                return Health::ZERO;
            }
        }
        let taken = (fresh[0] - self.health).get();
        let dealt = (fresh[1] - foe.health).get().max(1);
        self.health - Health::new(taken * foe.health.get() / dealt)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum KillReward {
    Paid(Juice),
    /// The killer was paid for this victim too recently.
    TooSoon,
    /// The killer has reached the limit on paid player kills.
    TooMany,
    /// The killer and the victim are played from the same address.
    SameAddress,
    /// Monsters earn nothing.
    Nothing,
}

impl KillReward {
    pub fn juice(self) -> Juice {
        match self {
            Self::Paid(juice) => juice,
            Self::TooSoon | Self::TooMany | Self::SameAddress | Self::Nothing => Juice::ZERO,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub blow: Blow,
    /// Set when the blow killed.
    pub kill: Option<KillReward>,
}

/// Whether two characters are played from one address, and so may well be one person.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    DifferentAddresses,
    SameAddress,
}

/// An attack, and the victim's counterattack if there was one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Exchange {
    pub hit: Hit,
    pub riposte: Option<Hit>,
}

impl Character {
    pub fn fighter(&self) -> Fighter {
        Fighter {
            stats: self.stats,
            health: self.health,
        }
    }

    pub fn attack(
        &mut self,
        victim: &mut Self,
        relation: Relation,
        rules: &Rules,
        now: Time,
        dice: &mut impl Dice,
    ) -> Result<Exchange, Refusal> {
        self.ensure_may_attack(victim, rules, now)?;
        let between_players =
            self.person.kind == Kind::Player && victim.person.kind == Kind::Player;
        if between_players {
            self.shield = Shield::DOWN;
            self.memory.has_attacked_player = true;
        }
        self.cooldown_until = now + rules.attack_cooldown;
        self.fightlag_until = now + rules.fightlag;
        if rules.fightlag_both_sides {
            victim.fightlag_until = self.fightlag_until;
        }

        let hit = self.strike(victim, relation, rules, now, dice);
        if victim.is_dead() && between_players {
            victim.shield = Shield::AfterRez;
            victim.memory.is_victim = relation == Relation::DifferentAddresses;
        }
        let riposte = (rules.strike_back && !victim.is_dead())
            .then(|| victim.strike(self, relation, rules, now, dice));
        Ok(Exchange { hit, riposte })
    }

    pub fn ensure_may_attack(
        &self,
        victim: &Self,
        rules: &Rules,
        now: Time,
    ) -> Result<(), Refusal> {
        self.ensure_may(Action::FIGHT, now)?;
        if self.id() == victim.id() {
            return Err(Refusal::OwnSelf);
        }
        victim.ensure_reachable()?;
        let name = || victim.person.nick.clone();
        let barred = match (self.person.kind, victim.person.kind) {
            (Kind::Monster, _) => None,
            (Kind::Player, Kind::Monster) => self
                .bounty_wait(victim.id(), rules, now)
                .map(|left| Refusal::NoBounty(name(), left)),
            (Kind::Player, Kind::Player) if victim.is_sheltered_from(self, rules) => {
                Some(Refusal::TargetSheltered(name(), rules.newcomer_level))
            }
            (Kind::Player, Kind::Player) => victim
                .shield_left(now)
                .map(|left| Refusal::TargetShielded(name(), left)),
        };
        barred.map_or_else(|| self.ensure_cooled_down(rules, now), Err)
    }

    /// How long until killing this victim pays again.
    pub fn bounty_wait(&self, victim: PersonId, rules: &Rules, now: Time) -> Option<Duration> {
        let last = self
            .bounties
            .iter()
            .rfind(|bounty| bounty.victim == victim)?;
        now.until(last.at + rules.same_victim_every)
    }

    fn strike(
        &mut self,
        victim: &mut Self,
        relation: Relation,
        rules: &Rules,
        now: Time,
        dice: &mut impl Dice,
    ) -> Hit {
        let blow = Blow::roll(self.stats, victim.stats, rules, dice);
        victim.take_damage(blow.damage, self.id(), rules, now);
        let kill = victim.is_dead().then(|| match relation {
            Relation::SameAddress => KillReward::SameAddress,
            Relation::DifferentAddresses => self.collect(victim, rules, now),
        });
        Hit { blow, kill }
    }

    pub fn take_damage(&mut self, damage: Health, by: PersonId, rules: &Rules, now: Time) {
        let amount = damage.min(self.health);
        self.health -= amount;
        if self.is_dead() {
            self.die(Killer::Person(by), rules, now);
        }
        if self.person.kind != Kind::Monster {
            return;
        }
        let wounds = &mut self.memory.wounds;
        if let Some(wound) = wounds.iter_mut().find(|wound| wound.by == by) {
            wound.amount += amount;
        } else if wounds.len() < MOST_WOUNDS {
            wounds.push(Wound { by, amount });
        }
    }

    /// The attackers, other than the killer, who hurt this monster enough to be paid for it too.
    pub fn helpers(&self, killer: PersonId, rules: &Rules) -> Vec<PersonId> {
        let enough = self.max_health(rules).get() * rules.helper_percent;
        let counts = |wound: &&Wound| {
            wound.by != killer && rules.helper_percent > 0 && wound.amount.get() * 100 >= enough
        };
        self.memory
            .wounds
            .iter()
            .filter(counts)
            .map(|wound| wound.by)
            .collect()
    }

    pub fn bounty_for(&self, victim: &Self, rules: &Rules) -> Juice {
        self.with_star_bonus(rules.kill_juice(self.level, victim.level), rules)
    }

    /// Takes the pay for a kill, if it is due.
    pub fn collect(&mut self, victim: &Self, rules: &Rules, now: Time) -> KillReward {
        let was_player = victim.person.kind == Kind::Player;
        let counts = |bounty: &Bounty| {
            rules.paid_kills > 0 && bounty.was_player && now < bounty.at + rules.paid_kills_window
        };
        let paid_for = self.bounties.iter().filter(|bounty| counts(bounty)).count() as i64;
        if !self.person.kind.earns() {
            KillReward::Nothing
        } else if self.bounty_wait(victim.id(), rules, now).is_some() {
            KillReward::TooSoon
        } else if was_player && rules.paid_kills > 0 && paid_for >= rules.paid_kills {
            KillReward::TooMany
        } else {
            self.bounties
                .retain(|bounty| counts(bounty) || now < bounty.at + rules.same_victim_every);
            self.bounties.push(Bounty {
                victim: victim.id(),
                was_player,
                at: now,
            });
            let juice = self.bounty_for(victim, rules);
            self.earn(juice);
            KillReward::Paid(juice)
        }
    }
}
