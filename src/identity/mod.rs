//! Who is present where, and which character they play.

mod actor;
mod attempts;
mod lifecycle;
mod presence;
mod recognition;
mod registry;
mod role;
mod roster;

pub use actor::{Actor, Handle};
pub use attempts::Attempts;
pub use lifecycle::Lifecycle;
pub use presence::Arrival;
pub use registry::{Registry, RosterLog};
pub use role::{Bar, Role};
pub use roster::Roster;
