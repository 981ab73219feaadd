//! Transcripts.

pub mod parties;
pub mod places;
pub mod questing;
