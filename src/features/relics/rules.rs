//! The relic gacha: the set, its odds, and how often a person may roll and claim.

use std::time::Duration;

use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use crate::game::{Grammar, HOUR, PersonId, Time};

const RARE_ODDS: f64 = 100.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Relic {
    /// The key under which copies are stored, so it must never change.
    pub id: String,
    pub name: String,
    pub rarity: String,
    pub text: String,
    /// Zero for a relic that is retired.
    pub weight: i64,
    pub picture: Option<String>,
}

/// All the relics, rarest first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RelicSet(Vec<Relic>);

impl RelicSet {
    pub fn new(mut relics: Vec<Relic>) -> Self {
        relics.sort_by_key(|relic| relic.weight);
        Self(relics)
    }

    /// The relics that can still be rolled.
    pub fn current(&self) -> impl Iterator<Item = &Relic> {
        self.0.iter().filter(|relic| relic.weight > 0)
    }

    pub fn total_weight(&self) -> i64 {
        self.0.iter().map(|relic| relic.weight).sum()
    }

    /// Draws a relic by weight. `None` only if nothing in the set can be rolled.
    pub fn draw(&self, rng: &mut impl Rng) -> Option<&Relic> {
        self.at(rng.random_range(0..self.total_weight().max(1)))
    }

    /// The relic for one of the equally likely outcomes, which count from zero up to the total weight.
    pub fn at(&self, outcome: i64) -> Option<&Relic> {
        let mut reached = 0;
        self.current().find(|relic| {
            reached += relic.weight;
            outcome < reached
        })
    }

    /// The N of "1 in N", which is also what a relic scores for a collector.
    pub fn one_in(&self, relic: &Relic) -> Option<f64> {
        (relic.weight > 0).then(|| self.total_weight() as f64 / relic.weight as f64)
    }

    /// Whether a relic is rare enough to be announced and recorded in the chronicle.
    pub fn is_rare(&self, relic: &Relic) -> bool {
        self.one_in(relic).is_some_and(|odds| odds >= RARE_ODDS)
    }

    pub fn with_id(&self, id: &str) -> Option<&Relic> {
        self.0.iter().find(|relic| relic.id == id)
    }

    pub fn all(&self) -> &[Relic] {
        &self.0
    }
}

/// The relic with this name or id, or else the only one whose name holds the text.
pub fn named<'a>(
    relics: impl IntoIterator<Item = &'a Relic>,
    text: &str,
    grammar: &Grammar,
) -> Option<&'a Relic> {
    let text = grammar.fold(text);
    let near: Vec<_> = relics
        .into_iter()
        .filter(|relic| {
            grammar.fold(&relic.id) == text || grammar.fold(&relic.name).contains(&text)
        })
        .collect();
    let exact = near
        .iter()
        .find(|relic| grammar.fold(&relic.id) == text || grammar.fold(&relic.name) == text);
    exact
        .or(near
            .first()
            .filter(|first| near.iter().all(|other| other.id == first.id)))
        .copied()
}

/// The rolls and claims that a person or an address has used. Stored as JSON: do not rename fields.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Allowance {
    rolls: Vec<Time>,
    next_claim: Time,
}

impl Allowance {
    /// How many rolls are left, or else the wait for the next.
    pub fn rolls_left(&self, per_hour: i64, now: Time) -> Result<i64, Duration> {
        let recent = || self.rolls.iter().filter(|&&at| now < at + HOUR);
        match recent().min() {
            Some(&oldest) if recent().count() as i64 >= per_hour => Err((oldest + HOUR).since(now)),
            _ => Ok(per_hour - recent().count() as i64),
        }
    }

    pub fn use_rolls(&mut self, count: usize, now: Time) {
        self.rolls.retain(|&at| now < at + HOUR);
        self.rolls.extend(std::iter::repeat_n(now, count));
    }

    pub fn claim_wait(&self, now: Time) -> Option<Duration> {
        now.until(self.next_claim)
    }

    pub fn use_claim(&mut self, every: Duration, now: Time) {
        self.next_claim = now + every;
    }

    /// When the allowance is fully restored.
    pub fn replenished_at(&self) -> Time {
        self.rolls
            .iter()
            .map(|&at| at + HOUR)
            .fold(self.next_claim, Time::max)
    }
}

/// Whose allowance it is.
#[derive(Clone, Debug, PartialEq)]
pub enum Holder {
    Person(PersonId),
    Address(String),
}
