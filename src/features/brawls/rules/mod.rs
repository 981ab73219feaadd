//! The rules of brawls: duels by consent, fought with pools of points that are separate from real health.

mod board;
mod bout;
mod entry;
mod record;
mod refusal;
mod settings;

pub use board::{CHAMPIONS, Score, Sort, Standing, champions};
pub use bout::{Bout, Clock, Move, Phase};
pub use entry::{Ban, Brawler, Entrant, LEAVING};
pub use record::{Month, Outcome, Record, Tally};
pub use refusal::BrawlRefusal;
pub use settings::BrawlRules;
