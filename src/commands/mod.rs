//! The command table, the dispatcher, and the world that handlers act on.

mod args;
mod attempts;
mod dispatch;
mod identity;
mod parse;
mod referee;
mod roster;
mod settings;
pub mod table;
mod timers;
mod turn;
mod verbs;
mod world;

pub use dispatch::{Outcome, Request, dispatch};
pub use identity::Standing;
pub use parse::{Call, Root};
pub use roster::Roster;
pub use settings::{Cards, Limits, Loader, Madlibs, Relics, Reloaded, Settings};
pub use turn::{Answer, Job, Wait};
pub use world::{Effect, World};
