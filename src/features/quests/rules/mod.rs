//! The rules of quests. State, the time and dice go in, and outcomes come out.

mod fights;
mod finds;
mod odds;
mod party;
mod places;
mod quest;

pub use fights::{Difficulty, Encounter, StatsAtDeparture};
pub use finds::{is_owed_a_keepsake, pick_find};
pub use odds::{likely_purse, of_falling};
pub use places::{Place, Places};
pub use quest::{
    Companion, DARES, LONGEST_QUEST, PARTIES, PLACES, Quest, QuestId, RESCUES, RETURNS, WORST_RISK,
    suggested_hours, usual_hours,
};

#[cfg(test)]
mod tests;
