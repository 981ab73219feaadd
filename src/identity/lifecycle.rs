//! The comings and goings, of the bot and of people, that any feature may react to.

use super::actor::Handle;
use super::role::Bar;
use crate::chat::{Nick, Origin, Room};
use crate::game::PersonId;

#[derive(Clone, Debug)]
pub enum Lifecycle {
    /// The bot is in a room, and has recognised everyone there.
    Entered { room: Room, has_newcomers: bool },
    /// The bot cannot hear this origin, or with `None` any, and may have missed what was said.
    Deafened(Option<Origin>),
    /// New settings are in force.
    Reloaded { has_new_rules: bool },
    /// This origin has answered a PING, so everything said there before has been heard.
    CaughtUp(Origin),
    /// People have come, or are now known by an account or an address.
    Arrived,
    /// Someone who joined a room was given a new character.
    Inducted { room: Room, nick: Nick },
    /// A nick has begun to play a person.
    TookUp { handle: Handle, person: PersonId },
    /// Someone has joined, and plays nothing until they log in.
    LockedOut { handle: Handle, bar: Bar },
    /// Someone's account has been given another character than the one that they played, or whose name they have.
    LeftBehind { handle: Handle, person: PersonId },
    /// Someone's account has claimed a character from away.
    ClaimedByAccount { handle: Handle, person: PersonId },
    /// Two claims on this character have cancelled each other.
    Contested(PersonId),
    /// Someone has left these rooms or, with no rooms, has stopped playing this person. A netsplit, a kick and the
    /// bot's own leaving are not by choice.
    Left {
        person: PersonId,
        nick: Nick,
        rooms: Vec<Room>,
        by_choice: bool,
    },
    /// A private message to this player was refused. It is reported once, until delivery is expected again.
    Bounced { person: PersonId, handle: Handle },
    /// A reaction may refuse this, and then the player stays in the game.
    OptedOut(PersonId),
    /// An admin has killed a character, or changed who it is or who may play it.
    Altered(PersonId),
    /// The character is gone. The person remains.
    Deleted(PersonId),
    /// Comes before [`Self::Deleted`] when the person goes on as another.
    Merged { from: PersonId, into: PersonId },
    /// The game is no longer played in some channel.
    ChannelDropped,
    /// A player has been put out of the game, whatever they were doing.
    Banned(PersonId),
    /// Follows [`Self::Deleted`] when nothing that the person wrote may remain.
    Erased(PersonId),
    /// The backup with this name, which a feature asked for, is finished or has failed.
    BackedUp { name: String, is_made: bool },
    /// A season has ended, and every player is back at the start.
    StartedOver,
}

impl Lifecycle {
    /// Whether a game may have been switched off, or a channel dropped, with something under way.
    pub fn may_strand_games(&self) -> bool {
        self.brings_settings() || matches!(self, Self::ChannelDropped)
    }

    /// Whether the bot has started or reloaded, so that the settings may be new.
    pub fn brings_settings(&self) -> bool {
        matches!(self, Self::Deafened(None) | Self::Reloaded { .. })
    }
}
