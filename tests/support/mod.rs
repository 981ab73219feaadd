//! The harness for tests that run the real program.

pub mod process;
pub mod scripted;
