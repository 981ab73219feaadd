//! The chat types that the connection, the bot and the monsters share.

mod channel_options;
mod event;
mod mask;
mod name;
mod nick_and_channels;
mod origin;
mod plain;
mod qualified;
mod relay;
mod relayed_text;
mod reply;
mod secret;
mod vitals;

pub use channel_options::{ChannelOptions, Chatter, Induct};
pub use event::{Account, ChatEvent, Place, Sender};
pub use mask::{Mask, TrustedMask};
pub use name::{Casemapping, Channel, Nick, is_valid_nick};
pub use nick_and_channels::{ChannelEntry, NickAndChannels};
pub use origin::{NetworkId, Origin, Room};
pub use plain::{plain, rehighlight, unhighlight, unmention};
pub use qualified::{Name, UserHost};
pub use relay::{Pattern, Relayed, Speaker, is_relayed_name, one_word};
pub use relayed_text::RelayedText;
pub use reply::{Backlog, Fallback, Order, Priority, Reply, SenderId, Shape, Target, Ticket, Tone};
pub use secret::Secret;
pub use vitals::{LinkVitals, Vitals, Whereabouts};
