//! A brawl in progress. Stored as JSON: do not rename fields or variants.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::{BrawlRefusal, BrawlRules, Outcome, Record, Tally};
use crate::game::combat::Blow;
use crate::game::{Character, Dice, Healing, Health, Juice, PersonId, Refusal, Rules, Stats, Time};

const MOST_INTERRUPTIONS: u8 = 3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Side {
    pub tally: Tally,
    pub stats: Stats,
    pub pool: Health,
    pub full_pool: Health,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Clock {
    Running {
        ends: Time,
    },
    /// The turn's time is up. It counts as a wimpout only once the bot knows that its own connection was working.
    Overdue,
    /// A player or the bot has been disconnected.
    Paused {
        void_at: Time,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Phase {
    Fighting {
        #[serde(rename = "turn")]
        mover: PersonId,
        clock: Clock,
    },
    /// `on_points` is set if the turns ran out, and the side with the larger share of its pool left won.
    Won {
        winner: PersonId,
        on_points: bool,
        at: Time,
        claim_by: Time,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Move {
    Blow(Blow),
    Heal(Healing),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bout {
    pub sides: [Side; 2],
    /// The name of the room.
    #[serde(rename = "channel")]
    pub room: String,
    pub started: Time,
    pub phase: Phase,
    /// How often a side has been cut off.
    pub interruptions: u8,
    /// Set for an unranked brawl: both sides are played from one address, or one is played away from its home.
    #[serde(default)]
    pub is_friendly: bool,
}

impl Bout {
    pub fn new(
        pair: [&Character; 2],
        room: String,
        rules: &Rules,
        brawls: &BrawlRules,
        now: Time,
        dice: &mut impl Dice,
    ) -> Self {
        let sides = pair.map(|hero| {
            let pool = hero
                .max_health(rules)
                .percent(brawls.pool_percent)
                .max(Health::ONE);
            Side {
                tally: Tally {
                    person: hero.id(),
                    ..Tally::default()
                },
                stats: hero.stats,
                pool,
                full_pool: pool,
            }
        });
        let phase = Phase::Fighting {
            mover: toss(pair.map(Character::id), dice),
            clock: running(brawls, now),
        };
        Self {
            sides,
            room,
            started: now,
            phase,
            interruptions: 0,
            is_friendly: false,
        }
    }

    pub fn people(&self) -> [PersonId; 2] {
        self.sides.each_ref().map(|side| side.tally.person)
    }

    pub fn opponent_of(&self, id: PersonId) -> PersonId {
        let [one, other] = self.people();
        if id == one { other } else { one }
    }

    pub fn side(&self, id: PersonId) -> &Side {
        let [one, other] = &self.sides;
        if one.tally.person == id { one } else { other }
    }

    /// This person's side and the other, if it is their turn.
    fn take_turn(&mut self, id: PersonId) -> Result<[&mut Side; 2], BrawlRefusal> {
        match self.phase {
            Phase::Won { .. } => return Err(BrawlRefusal::Over),
            Phase::Fighting {
                clock: Clock::Paused { .. },
                ..
            } => return Err(BrawlRefusal::Paused),
            Phase::Fighting { mover, .. } if mover != id => return Err(BrawlRefusal::OutOfTurn),
            Phase::Fighting { .. } => {}
        }
        let [one, other] = &mut self.sides;
        Ok(if one.tally.person == id {
            [one, other]
        } else {
            [other, one]
        })
    }

    pub fn attack(
        &mut self,
        id: PersonId,
        rules: &Rules,
        brawls: &BrawlRules,
        now: Time,
        dice: &mut impl Dice,
    ) -> Result<Move, BrawlRefusal> {
        let [own, other] = self.take_turn(id)?;
        let blow = Blow::roll(own.stats, other.stats, rules, dice);
        own.tally.damage += blow.damage.get();
        own.tally.turns += 1;
        other.pool -= blow.damage;
        self.pass_turn(id, brawls, now, dice);
        Ok(Move::Blow(blow))
    }

    pub fn heal(
        &mut self,
        hero: &mut Character,
        brawls: &BrawlRules,
        now: Time,
        dice: &mut impl Dice,
    ) -> Result<Move, BrawlRefusal> {
        let [own, _] = self.take_turn(hero.id())?;
        if own.tally.heals >= brawls.heals {
            return Err(BrawlRefusal::NoHealsLeft);
        }
        let points = own
            .full_pool
            .percent(brawls.heal_percent)
            .max(Health::ONE)
            .min(own.full_pool - own.pool);
        if points == Health::ZERO {
            return Err(Refusal::Unhurt.into());
        }
        let cost = Juice::new(brawls.heal_cost);
        hero.juice.spend(cost)?;
        own.pool += points;
        own.tally.heals += 1;
        own.tally.turns += 1;
        self.pass_turn(hero.id(), brawls, now, dice);
        Ok(Move::Heal(Healing { points, cost }))
    }

    fn pass_turn(&mut self, mover: PersonId, brawls: &BrawlRules, now: Time, dice: &mut impl Dice) {
        let next = self.opponent_of(mover);
        let own = self.side(mover);
        let other = self.side(next);
        let won = |winner, on_points| Phase::Won {
            winner,
            on_points,
            at: now,
            claim_by: now + brawls.victory_time,
        };
        self.phase = if other.pool == Health::ZERO {
            won(mover, false)
        } else if other.tally.turns < brawls.turns {
            Phase::Fighting {
                mover: next,
                clock: running(brawls, now),
            }
        } else {
            let own_share = own.pool.get() * other.full_pool.get();
            let other_share = other.pool.get() * own.full_pool.get();
            match own_share.cmp(&other_share) {
                Ordering::Greater => won(mover, true),
                Ordering::Less => won(next, true),
                Ordering::Equal => won(toss([mover, next], dice), true),
            }
        };
    }

    /// The outcome if this person leaves now. Leaving a paused brawl makes it void.
    pub fn if_left_by(&self, id: PersonId) -> Outcome {
        match self.phase {
            Phase::Won { winner, .. } => Outcome::Knockout { winner },
            Phase::Fighting {
                clock: Clock::Paused { .. },
                ..
            } => Outcome::Void,
            Phase::Fighting { .. } => Outcome::Wimpout {
                winner: self.opponent_of(id),
            },
        }
    }

    pub fn claim(&self, id: PersonId) -> Result<Outcome, BrawlRefusal> {
        match self.phase {
            Phase::Won { winner, .. } if winner == id => Ok(Outcome::Knockout { winner }),
            _ => Err(BrawlRefusal::NotWon),
        }
    }

    /// `None` once there has been a knock-out.
    pub fn clock(&self) -> Option<Clock> {
        if let Phase::Fighting { clock, .. } = self.phase {
            Some(clock)
        } else {
            None
        }
    }

    pub fn set_clock(&mut self, to: Clock) {
        if let Phase::Fighting { clock, .. } = &mut self.phase {
            *clock = to;
        }
    }

    pub fn pause(&mut self, brawls: &BrawlRules, now: Time) {
        self.set_clock(Clock::Paused {
            void_at: now + brawls.resume_time,
        });
    }

    /// Pauses because a side was disconnected. On some servers a player can fake that to stall until the other gives
    /// up, so after a few times the brawl is void instead.
    pub fn interrupt(&mut self, brawls: &BrawlRules, now: Time) -> Option<Outcome> {
        self.interruptions += 1;
        self.pause(brawls, now);
        (self.interruptions > MOST_INTERRUPTIONS).then_some(Outcome::Void)
    }

    pub fn resume(&mut self, brawls: &BrawlRules, now: Time) {
        self.set_clock(running(brawls, now));
    }

    pub fn due(&self) -> Option<Time> {
        match self.phase {
            Phase::Fighting {
                clock: Clock::Overdue,
                ..
            } => None,
            Phase::Fighting {
                clock: Clock::Running { ends: at } | Clock::Paused { void_at: at },
                ..
            }
            | Phase::Won { claim_by: at, .. } => Some(at),
        }
    }

    pub fn record(&self, outcome: Outcome, now: Time) -> Record {
        let fought_until = if let Phase::Won { at, .. } = self.phase {
            at
        } else {
            now
        };
        let sides = self.sides.each_ref().map(|side| side.tally);
        Record {
            ended: now,
            duration: fought_until.since(self.started),
            outcome,
            sides,
        }
    }
}

fn running(brawls: &BrawlRules, now: Time) -> Clock {
    Clock::Running {
        ends: now + brawls.turn_time,
    }
}

fn toss([heads, tails]: [PersonId; 2], dice: &mut impl Dice) -> PersonId {
    if dice.roll(1, 2) == 1 { heads } else { tails }
}
