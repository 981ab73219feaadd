//! The words that the connection, the bot and the monsters share.

mod event;
mod manners;
mod mask;
mod name;
mod origin;
mod plain;
mod post;
mod relay;
mod reply;
mod secret;
mod vitals;

pub use event::{Account, ChatEvent, Place, Sender};
pub use manners::{Chatter, Induct, Manners};
pub use mask::{Mask, TrustedMask};
pub use name::{Casemapping, Channel, Nick, is_valid_nick};
pub use origin::{NetworkId, Origin, Room};
pub use plain::{plain, rehighlight, unhighlight};
pub use post::{ChannelEntry, Post};
pub use relay::{Pattern, Relayed, Speaker, one_word};
pub use reply::{Backlog, Order, Priority, Reply, SenderId, Shape, Target, Ticket, Tone};
pub use secret::Secret;
pub use vitals::{LinkVitals, Vitals, Whereabouts};
