//! The three stats.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, EnumString, IntoEnumIterator};

use super::{Level, Points};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, EnumIter, EnumString,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Stat {
    Attack,
    Defense,
    Crit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stats {
    pub attack: Points,
    pub defense: Points,
    pub crit: Points,
}

impl Stats {
    pub fn new(attack: i64, defense: i64, crit: i64) -> Self {
        Self {
            attack: Points::new(attack),
            defense: Points::new(defense),
            crit: Points::new(crit),
        }
    }

    pub fn even(each: i64) -> Self {
        Self::new(each, each, each)
    }

    /// The level of someone who trained to these stats.
    pub fn level(self) -> Level {
        Level::new(self.attack.get() + self.defense.get() + self.crit.get() - 2)
    }

    pub fn lowest(self) -> Stat {
        Stat::iter()
            .min_by_key(|&stat| self[stat])
            .unwrap_or(Stat::Attack)
    }
}

impl Index<Stat> for Stats {
    type Output = Points;

    fn index(&self, stat: Stat) -> &Points {
        match stat {
            Stat::Attack => &self.attack,
            Stat::Defense => &self.defense,
            Stat::Crit => &self.crit,
        }
    }
}

impl IndexMut<Stat> for Stats {
    fn index_mut(&mut self, stat: Stat) -> &mut Points {
        match stat {
            Stat::Attack => &mut self.attack,
            Stat::Defense => &mut self.defense,
            Stat::Crit => &mut self.crit,
        }
    }
}
