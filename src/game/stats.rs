//! The three stats, and juice.

use std::fmt;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

pub const MAX_STAT: i64 = 10_000;
pub const MAX_LEVEL: i64 = 30_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stat {
    Attack,
    Defense,
    Crit,
}

impl Stat {
    pub const ALL: [Self; 3] = [Self::Attack, Self::Defense, Self::Crit];

    pub fn name(self) -> &'static str {
        match self {
            Self::Attack => "attack",
            Self::Defense => "defense",
            Self::Crit => "crit",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|stat| stat.name().eq_ignore_ascii_case(name))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stats {
    pub attack: i64,
    pub defense: i64,
    pub crit: i64,
}

impl Stats {
    pub const fn even(each: i64) -> Self {
        Self {
            attack: each,
            defense: each,
            crit: each,
        }
    }

    /// The level of someone who trained to these stats.
    pub fn level(self) -> i64 {
        self.attack + self.defense + self.crit - 2
    }

    pub fn lowest(self) -> Stat {
        Stat::ALL
            .into_iter()
            .min_by_key(|&stat| self[stat])
            .unwrap_or(Stat::Attack)
    }
}

impl Index<Stat> for Stats {
    type Output = i64;

    fn index(&self, stat: Stat) -> &i64 {
        match stat {
            Stat::Attack => &self.attack,
            Stat::Defense => &self.defense,
            Stat::Crit => &self.crit,
        }
    }
}

impl IndexMut<Stat> for Stats {
    fn index_mut(&mut self, stat: Stat) -> &mut i64 {
        match stat {
            Stat::Attack => &mut self.attack,
            Stat::Defense => &mut self.defense,
            Stat::Crit => &mut self.crit,
        }
    }
}

/// Gold and experience in one. Always between zero and [`Juice::MAX`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Juice(i64);

impl Juice {
    pub const MAX: i64 = 1_000_000_000_000_000;

    pub fn new(amount: i64) -> Self {
        Self(amount.clamp(0, Self::MAX))
    }

    pub fn get(self) -> i64 {
        self.0
    }

    pub fn earn(&mut self, amount: Self) {
        *self = Self::new(self.0 + amount.0);
    }

    pub fn spend(&mut self, cost: Self) -> Result<(), super::Refusal> {
        if cost > *self {
            return Err(super::Refusal::TooPoor { cost, purse: *self });
        }
        self.0 -= cost.0;
        Ok(())
    }
}

impl fmt::Display for Juice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
