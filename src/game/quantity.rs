//! The numbers that describe a character. Each has a type of its own, and stays within its bounds.

use std::fmt;
use std::ops::{Add, AddAssign, Sub, SubAssign};

use serde::{Deserialize, Serialize};

macro_rules! quantity {
    ($(#[$doc:meta])* $name:ident, $least:literal..=$most:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[serde(from = "i64")]
        pub struct $name(i64);

        impl $name {
            pub const MAX: i64 = $most;

            /// The nearest value within the bounds.
            pub fn new(amount: i64) -> Self {
                Self(amount.clamp($least, Self::MAX))
            }

            pub fn get(self) -> i64 {
                self.0
            }
        }

        impl From<i64> for $name {
            fn from(amount: i64) -> Self {
                Self::new(amount)
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

quantity! {
    /// The game's currency, which serves as both gold and experience.
    Juice, 0..=1_000_000_000_000_000
}

quantity! {
    /// A character's level, which rises by one with each finished training.
    Level, 1..=30_000
}

quantity! {
    /// The value of one stat, which is how many dice it rolls.
    Points, 1..=10_000
}

quantity! {
    /// An amount of health: what someone has, loses to a blow, or gets back.
    Health, 0..=1_000_000_000
}

impl Juice {
    pub const ZERO: Self = Self(0);

    pub fn earn(&mut self, amount: Self) {
        *self = Self::new(self.0 + amount.0);
    }

    /// A percentage of this amount, rounded to the nearest whole number.
    pub fn percent(self, percent: i64) -> Self {
        Self::new(self.0.saturating_mul(percent).saturating_add(50) / 100)
    }
}

impl Level {
    pub fn next(self) -> Self {
        Self::new(self.0 + 1)
    }
}

impl Points {
    pub fn next(self) -> Self {
        Self::new(self.0 + 1)
    }
}

impl Health {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self(1);

    /// A percentage of this amount, rounded down.
    pub fn percent(self, percent: i64) -> Self {
        Self::new(self.0 * percent / 100)
    }
}

impl Add for Health {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.0 + other.0)
    }
}

/// Stops at zero.
impl Sub for Health {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.0 - other.0)
    }
}

impl AddAssign for Health {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Health {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
