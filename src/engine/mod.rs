//! Runs the features, and names none of them: batches and their steps, what a handler may touch, timers, events,
//! and where replies go.

mod args;
mod chatter;
mod command;
mod context;
mod job;
mod request;
mod router;
mod scene;
mod steps;
mod stop;
mod table;
mod timers;

pub use args::{Args, Page, split};
pub use chatter::News;
pub(crate) use command::command;
pub use command::{Command, Handler, Root, Scope, Who};
pub use context::{Call, Context, ReadContext};
pub use job::{Answer, Job};
pub use request::Request;
pub use router::Destination;
pub use scene::{Effect, Scene};
pub use steps::{Engine, Features};
pub use stop::{Handled, Stop, Wait};
pub use table::CommandTable;
