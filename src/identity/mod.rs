//! Who is present where, and which character they play.

mod accounts;
mod actor;
mod attempts;
mod bans;
mod bridged;
mod invitation;
mod lifecycle;
mod manners;
mod origins;
mod ownership;
mod presence;
mod recognition;
mod registry;
mod residents;
mod role;
mod roster;
mod ties;

pub use actor::{Actor, Handle};
pub use attempts::Attempts;
pub use bans::ban_on;
pub use bridged::RELAYED_PRESENCE;
pub use lifecycle::Lifecycle;
pub use manners::manners_in;
pub use origins::KnownOrigins;
pub use presence::Arrival;
pub use registry::{Registry, RosterLog};
pub use role::{Bar, Role};
pub use roster::Roster;
