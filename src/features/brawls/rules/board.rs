//! The scoreboard's figures, and the ways to sort it.

use std::cmp::Ordering;

use strum::{Display, EnumIter, EnumString};

use crate::game::PersonId;

pub const CHAMPIONS: usize = 3;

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

    /// K/D counted by distinct opponents, so that beating one opponent repeatedly does not raise it.
    pub fn kd_star(&self) -> f64 {
        self.wins.opponents as f64 / (self.losses.opponents + self.wimpouts.opponents).max(1) as f64
    }

    /// Orders the better standing first.
    fn cmp_merit(&self, other: &Self) -> Ordering {
        (other.wins.opponents.cmp(&self.wins.opponents))
            .then_with(|| other.kd_star().total_cmp(&self.kd_star()))
            .then_with(|| other.kd().total_cmp(&self.kd()))
    }

    fn cmp_names(&self, other: &Self) -> Ordering {
        self.name
            .chars()
            .flat_map(char::to_lowercase)
            .cmp(other.name.chars().flat_map(char::to_lowercase))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumIter, EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Sort {
    Name,
    Wins,
    Losses,
    Wimpouts,
    Kd,
    #[strum(to_string = "kdstar", serialize = "kd*")]
    KdStar,
    /// By different opponents beaten, then K/D*, then K/D, then name. It also breaks the other sorts' ties.
    #[default]
    Unique,
}

impl Sort {
    pub fn apply(self, board: &mut [Standing]) {
        board.sort_by(|a, b| {
            let chosen = match self {
                Self::Wins => b.wins.times.cmp(&a.wins.times),
                Self::Losses => b.losses.times.cmp(&a.losses.times),
                Self::Wimpouts => b.wimpouts.times.cmp(&a.wimpouts.times),
                Self::Kd => b.kd().total_cmp(&a.kd()),
                Self::KdStar => b.kd_star().total_cmp(&a.kd_star()),
                Self::Unique => Ordering::Equal,
                Self::Name => a.cmp_names(b),
            };
            chosen
                .then_with(|| a.cmp_merit(b))
                .then_with(|| a.cmp_names(b))
        });
    }
}

/// The top three of a month, among those with a win. Ties keep their order in `before`, since names can change.
pub fn champions(mut board: Vec<Standing>, before: &[PersonId]) -> Vec<Standing> {
    let old_rank = |standing: &Standing| {
        before
            .iter()
            .position(|&id| id == standing.person)
            .unwrap_or(CHAMPIONS)
    };
    board.retain(|standing| standing.wins.times > 0);
    board.sort_by(|a, b| {
        a.cmp_merit(b)
            .then_with(|| old_rank(a).cmp(&old_rank(b)))
            .then_with(|| a.cmp_names(b))
    });
    board.truncate(CHAMPIONS);
    board
}
