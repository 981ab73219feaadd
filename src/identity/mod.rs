//! Who is present where, and which character they play.

mod accounts;
mod actor;
mod attempts;
mod bans;
mod bridged;
mod channel_options;
mod invitation;
mod lifecycle;
mod origins;
mod ownership;
pub mod password;
mod presence;
mod recognition;
mod registry;
mod residents;
mod role;
mod roster;
mod ties;

pub use actor::{Actor, Handle};
pub use attempts::Attempts;
pub use bans::{ban_on, ban_on_player};
pub use bridged::RELAYED_PRESENCE;
pub use channel_options::options_of;
pub use lifecycle::Lifecycle;
pub use origins::KnownOrigins;
pub use presence::Arrival;
pub use registry::{Registry, RosterLog};
pub use role::{Bar, Role};
pub use roster::Roster;
