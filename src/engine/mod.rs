//! Runs the features, and names none of them: batches and their steps, what a handler may touch, timers, events,
//! and where replies go.

mod args;
mod audit;
mod background;
mod chatter;
mod command;
mod context;
mod context_args;
mod dispatch;
mod feature;
mod finding;
mod inspection;
mod job;
mod monster_protocol;
mod paging;
mod parse;
mod people;
mod request;
mod router;
mod scene;
mod steps;
mod stop;
mod table;
mod timers;
mod topic;

pub use args::{Args, split};
pub use audit::audit;
pub use chatter::News;
pub(crate) use command::command;
pub use command::{Command, Handler, Root, Scope, Who};
pub use context::{Call, Context, ReadContext};
pub use dispatch::{Dispatched, Invocation, dispatch};
pub use feature::{Feature, RenderedEntry, Tense, Timer, Tip, Urgency, plug_in, read_timer};
pub use inspection::{Inspection, inspect};
pub use job::{Answer, Job};
pub use monster_protocol::monster_notice;
pub use paging::Page;
pub use parse::Typed;
pub use request::Request;
pub use router::Destination;
pub use scene::{Effect, Scene};
pub use steps::Engine;
pub use stop::{Handled, Stop, Wait};
pub use table::vocabulary;
pub use topic::{ACCOUNT, ADMIN, BASICS, QUESTS, Topic, WORDS};
