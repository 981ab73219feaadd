//! The scoreboard's figures, and its orders.

use std::cmp::Ordering;

use crate::game::PersonId;

const CHAMPIONS: usize = 3;

/// How many times, and against how many different opponents.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    pub times: i64,
    pub opponents: i64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Standing {
    pub person: PersonId,
    pub name: String,
    pub wins: Score,
    pub losses: Score,
    pub wimpouts: Score,
}

impl Standing {
    pub fn kd(&self) -> f64 {
        self.wins.times as f64 / (self.losses.times + self.wimpouts.times).max(1) as f64
    }

    /// K/D on different opponents, which farming one of them does not raise.
    pub fn kd_star(&self) -> f64 {
        self.wins.opponents as f64 / (self.losses.opponents + self.wimpouts.opponents).max(1) as f64
    }

    fn cmp_names(&self, other: &Self) -> Ordering {
        self.name
            .chars()
            .flat_map(char::to_lowercase)
            .cmp(other.name.chars().flat_map(char::to_lowercase))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    Wins,
    Losses,
    Wimpouts,
    Kd,
    /// By different opponents beaten, then K/D*, then K/D, then name. It also breaks the other orders' ties.
    #[default]
    Unique,
    Name,
}

impl Order {
    pub const ALL: [(Self, &str); 6] = [
        (Self::Name, "name"),
        (Self::Wins, "wins"),
        (Self::Losses, "losses"),
        (Self::Wimpouts, "wimpouts"),
        (Self::Kd, "kd"),
        (Self::Unique, "unique"),
    ];

    pub fn named(text: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|(_, name)| name.eq_ignore_ascii_case(text))
            .map(|(order, _)| order)
    }

    pub fn sort(self, board: &mut [Standing]) {
        board.sort_by(|a, b| {
            let chosen = match self {
                Self::Wins => b.wins.times.cmp(&a.wins.times),
                Self::Losses => b.losses.times.cmp(&a.losses.times),
                Self::Wimpouts => b.wimpouts.times.cmp(&a.wimpouts.times),
                Self::Kd => b.kd().total_cmp(&a.kd()),
                Self::Unique => Ordering::Equal,
                Self::Name => a.cmp_names(b),
            };
            (chosen.then(b.wins.opponents.cmp(&a.wins.opponents)))
                .then_with(|| b.kd_star().total_cmp(&a.kd_star()))
                .then_with(|| b.kd().total_cmp(&a.kd()))
                .then_with(|| a.cmp_names(b))
        });
    }
}

/// The top three of a month, among those who won at all.
pub fn champions(mut board: Vec<Standing>) -> Vec<Standing> {
    board.retain(|standing| standing.wins.times > 0);
    Order::Unique.sort(&mut board);
    board.truncate(CHAMPIONS);
    board
}
