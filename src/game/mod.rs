//! The rules. State, the time and dice go in; outcomes come out, never sentences.

pub mod brawl;
pub mod cards;
mod character;
pub mod combat;
mod dice;
mod happening;
pub mod madlib;
pub mod odds;
mod person;
mod profile;
pub mod quest;
mod recovery;
mod refusal;
pub mod relics;
mod rules;
mod stats;
mod time;
mod training;

pub use character::{Character, Shield, Venue};
pub use dice::Dice;
pub use happening::Happening;
pub use person::{Person, PersonId};
pub use profile::{Phrase, Profile, Word, fit};
pub use recovery::{Healing, Revival};
pub use refusal::Refusal;
pub use rules::{Rules, some_time, within};
pub use stats::{Juice, MAX_LEVEL, MAX_STAT, Stat, Stats};
pub use time::{HOUR, Time};
pub use training::{Offer, Training};

#[cfg(test)]
mod tests;
