//! Transcripts.

pub mod ownership;
pub mod protection;
