//! Turns a line of chat into a command, and runs it.

mod dispatch;
mod parse;

pub use dispatch::{Dispatched, Invocation, dispatch};
pub use parse::Typed;
