//! The real program from outside: over a scripted server, and in the ignored tests over real ones.

#[path = "../support/mod.rs"]
mod support;

mod playing;
