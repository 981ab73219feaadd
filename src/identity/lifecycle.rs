//! Events about the bot's and people's presence, which any feature may react to.

use super::actor::Handle;
use super::role::Bar;
use crate::chat::{Nick, Origin, Room};
use crate::game::PersonId;

#[derive(Clone, Debug)]
pub enum Lifecycle {
    /// The bot is in a room, and has recognised everyone there.
    Entered { room: Room, has_newcomers: bool },
    /// The bot has lost this origin, or all of them if `None`, and may have missed messages.
    Disconnected(Option<Origin>),
    /// New settings are in force.
    Reloaded { has_new_rules: bool },
    /// This origin has answered a PING, so all its earlier messages have been handled.
    CaughtUp(Origin),
    /// People have joined, or a member's account or address has become known.
    Arrived,
    /// Someone who joined a room was given a new character.
    Inducted { room: Room, nick: Nick },
    /// A nick has begun to play a person.
    TookUp { handle: Handle, person: PersonId },
    /// Someone has joined, but cannot play until they log in.
    LockedOut { handle: Handle, bar: Bar },
    /// Someone's account plays a different character from `person`, which they played before or which has their name.
    LeftBehind { handle: Handle, person: PersonId },
    /// Someone's account has claimed a character from an address other than its home.
    ClaimedByAccount { handle: Handle, person: PersonId },
    /// Two claims on this character have cancelled each other.
    Contested(PersonId),
    /// Someone has left these rooms or, if `rooms` is empty, has stopped playing this person. `by_choice` is false for
    /// a netsplit, a kick and the bot's own leaving.
    Left {
        person: PersonId,
        nick: Nick,
        rooms: Vec<Room>,
        by_choice: bool,
    },
    /// A player has opted out. A feature may refuse this, and then the player stays in the game.
    OptedOut(PersonId),
    /// An admin has killed a character, or changed who it is or who may play it.
    Altered(PersonId),
    /// A character has been deleted. Its person remains.
    Deleted(PersonId),
    /// The game is no longer played in some channel.
    ChannelDropped,
    /// A player has been banned, and whatever they were doing must end.
    Banned(PersonId),
    /// The backup with this name, which a feature asked for, is finished or has failed.
    BackedUp { name: String, is_made: bool },
}

impl Lifecycle {
    /// Whether a game in progress may have been switched off, or lost its channel.
    pub fn may_strand_games(&self) -> bool {
        self.brings_settings() || matches!(self, Self::ChannelDropped)
    }

    /// Whether the bot has started or reloaded, so that the settings may be new.
    pub fn brings_settings(&self) -> bool {
        matches!(self, Self::Disconnected(None) | Self::Reloaded { .. })
    }
}
