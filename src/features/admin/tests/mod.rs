//! Transcripts.

pub mod commands;
pub mod restoring;
