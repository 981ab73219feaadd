//! IRC. A session and an outbox, both free of I/O, over a thin transport.

mod link;
mod outbox;
mod session;
mod settings;
mod split;
mod transport;

pub use link::{Link, connect};
pub use settings::{Address, ChannelEntry, Flood, NickServ, Sasl, Secret, Settings};
pub use transport::Dialer;
