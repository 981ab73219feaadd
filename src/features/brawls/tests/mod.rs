//! Transcripts.

pub mod brawling;
pub mod scoreboard;
