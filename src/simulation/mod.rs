//! Model players, who type real commands to the real bot in virtual time. They read their state from the store
//! where a person would read it from `stats`.

mod builds;
mod griefer;
mod habit;
mod judgement;
mod player;
pub mod tale_trials;
pub mod trials;
mod world;

pub use builds::{Build, BuildResults};
pub use habit::Habit;
pub use player::Temper;
