//! Transcripts.

pub mod erasure;
pub mod tools;
