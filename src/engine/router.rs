//! Chooses where a message for a player or a room goes, if it can be delivered at all.

use crate::chat::{Origin, Room, Target};
use crate::game::{PersonId, Venue};
use crate::identity::{Handle, Roster};

#[derive(Clone, Debug, PartialEq)]
pub struct Destination {
    pub origin: Origin,
    pub target: Target,
}

impl From<&Room> for Destination {
    fn from(room: &Room) -> Self {
        Self {
            origin: room.origin.clone(),
            target: Target::Channel(room.channel.clone()),
        }
    }
}

impl From<&Handle> for Destination {
    fn from(handle: &Handle) -> Self {
        Self {
            origin: handle.origin.clone(),
            target: Target::Nick(handle.nick.clone()),
        }
    }
}

impl Destination {
    /// A player in private, if they are present or their browser is being answered.
    pub fn player(roster: &Roster, id: PersonId) -> Option<Self> {
        match &roster.browsing {
            Some((browsing, handle)) if *browsing == id => Some(handle.into()),
            _ => roster.actor_of(id).map(|actor| Self::from(&actor.handle())),
        }
    }

    pub fn as_room(&self) -> Option<Room> {
        match &self.target {
            Target::Channel(channel) => Some(Room {
                origin: self.origin.clone(),
                channel: channel.clone(),
            }),
            Target::Nick(_) => None,
        }
    }

    /// A room, if the bot is in it.
    pub fn room(roster: &Roster, room: &Room) -> Option<Self> {
        roster.rooms().contains(room).then(|| room.into())
    }

    /// Where to announce the end of something: the room where it was started, or in private if it was started in
    /// private or its owner is present only in other rooms.
    pub fn venue(roster: &Roster, owner: PersonId, venue: &Venue) -> Option<Self> {
        match venue.0.as_deref().map(|name| roster.room(name)) {
            Some(room) if roster.is_in(owner, &room) || !roster.is_present(owner) => {
                Self::room(roster, &room)
            }
            _ => Self::player(roster, owner),
        }
    }
}
