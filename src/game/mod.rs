//! The rules. State, the time and dice go in; outcomes come out, never sentences.

mod activity;
pub mod brawl;
pub mod cards;
mod character;
pub mod combat;
mod dice;
mod event;
mod form;
mod happening;
pub mod hunt;
mod idling;
mod kind;
pub mod madlib;
mod marks;
mod newcomer;
pub mod odds;
mod person;
mod plan;
mod profile;
mod quantity;
pub mod quest;
mod recovery;
mod refusal;
pub mod relics;
mod rules;
mod stats;
mod time;
mod timer;
mod training;
mod venue;

pub use activity::{Action, Activity};
pub use character::{Character, InBrawl, Shield};
pub use dice::Dice;
pub use event::Event;
pub use form::{Form, TARGET};
pub use happening::Happening;
pub use idling::Idling;
pub use kind::Kind;
pub use marks::{FirstStep, Killer, Marks, Warning, Wound};
pub use person::{Person, PersonId, Proof};
pub use plan::{Auto, Plan};
pub use profile::{Phrase, Profile, Word, fit};
pub use quantity::{Health, Juice, Level, Points};
pub use recovery::{Healing, Revival, RezPrice};
pub use refusal::Refusal;
pub use rules::{Rules, some_time, within};
pub use stats::{Stat, Stats};
pub use time::{HOUR, Time};
pub use timer::Timer;
pub use training::{Offer, Training};
pub use venue::Venue;

#[cfg(test)]
mod tests;
