//! One playing card.

use std::fmt;

use serde::{Deserialize, Serialize};

const RANKS: [&str; 13] = [
    "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A",
];
const SUITS: [char; 4] = ['C', 'D', 'H', 'S'];

/// Ordered by rank, then by suit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Card(u8);

impl Card {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..52).map(Self)
    }

    /// The indexes of its rank, from 2 up, and of its suit.
    pub fn rank_and_suit(self) -> [usize; 2] {
        [usize::from(self.0) / 4 % 13, usize::from(self.0) % 4]
    }

    /// Reads the English name, such as `2H`, `10h` or `AS`.
    pub fn parse(text: &str) -> Option<Self> {
        Self::all().find(|card| card.to_string().eq_ignore_ascii_case(text))
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [rank, suit] = self.rank_and_suit();
        write!(f, "{}{}", RANKS[rank], SUITS[suit])
    }
}
