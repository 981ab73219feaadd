//! The core rules. State, the time and dice go in; outcomes come out, never sentences.

mod achievements;
mod activity;
mod ban;
mod character;
mod claim;
pub mod combat;
pub mod content;
mod dice;
mod event;
mod filter;
mod form;
mod grammar;
pub mod hunt;
mod idling;
mod kind;
mod measure;
mod memory;
mod merging;
mod monster;
mod newcomer;
pub mod odds;
mod person;
mod plan;
mod planning;
mod profile;
mod quantity;
mod recovery;
mod refusal;
mod rules;
mod stars;
mod stats;
mod time;
mod timer;
mod training;
mod venue;
mod weekly;
mod zone;

pub use achievements::Achievements;
pub use activity::Action;
pub use ban::{GameBan, Reach, lift};
pub use character::{Character, Engagement, Shield};
pub use claim::{CLAIM_WAIT, Claim, ClaimState};
pub use dice::{Dice, Replay};
pub use event::{Event, Homecoming, Telling};
pub use filter::Filter;
pub use form::{Form, TARGET};
pub use grammar::Grammar;
pub use idling::Idling;
pub use kind::Kind;
pub use measure::Measure;
pub use memory::{
    Death, FirstStep, Killer, LastQuest, Memory, QuestWarning, WARNING_LASTS, Warning, Wound,
};
pub use person::{Person, PersonId, Proof, Status};
pub use plan::{Auto, Plan, Training};
pub use profile::{HeldKeepsake, Phrase, Profile, Word, fit};
pub use quantity::{Health, Juice, Level, Points};
pub use recovery::{Healing, Revival, RezPrice};
pub use refusal::Refusal;
pub use rules::{Rules, some_time, within};
pub use stats::{Stat, Stats};
pub use time::{DAY, HOUR, Time};
pub use timer::{ArchiveTimer, BanTimer, ClaimTimer, RezTimer, TrainingTimer};
pub use training::Offer;
pub use venue::Venue;
pub use weekly::{WEEK, Weekly};
pub use zone::Zone;

#[cfg(test)]
pub mod tests;
