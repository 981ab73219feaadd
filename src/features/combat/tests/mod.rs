//! Transcripts.

pub mod absence;
pub mod fighting;
