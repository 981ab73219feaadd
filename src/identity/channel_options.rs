//! Which channel options apply in a room.

use super::roster::Roster;
use crate::chat::{ChannelOptions, Room};
use crate::settings::Settings;
use crate::store::AdminSettings;

/// An admin's setting for the room overrides the room's configuration, which overrides its network's.
pub fn options_of(
    room: &Room,
    roster: &Roster,
    settings: &Settings,
    admin_settings: &AdminSettings,
) -> ChannelOptions {
    let is_room = |name: &String| roster.room(name) == *room;
    let network = settings.network(&room.origin);
    let configured = network
        .own_options
        .iter()
        .find(|(name, _)| is_room(&room.origin.qualify(name)));
    let mut channel_options = configured.map_or(network.channel_options, |(_, channel_options)| {
        *channel_options
    });
    if let Some((_, chatter)) = admin_settings
        .chatter
        .iter()
        .find(|(name, _)| is_room(name))
    {
        channel_options.chatter = *chatter;
    }
    channel_options
}
