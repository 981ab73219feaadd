//! An idle-quest game for IRC. The crate is a program, and [`main`] is all that it exports;
//! `docs/architecture.md` is the map.

mod bot;
mod chat;
mod cli;
mod config;
mod connection;
mod engine;
mod features;
mod files;
#[cfg(any(fuzzing, test))]
pub mod fuzzing;
mod game;
mod identity;
mod idlerpg;
mod monster;
mod moving;
mod settings;
mod simulation;
mod stage;
mod store;
mod text;
#[cfg(test)]
mod transcripts;
mod web;

pub use cli::main;
