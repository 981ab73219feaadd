//! The character that an actor plays, or why they play none.

use crate::chat::Nick;
use crate::game::Character;
use crate::text::{Msg, msg};

#[derive(Clone, Debug)]
pub enum Role {
    Playing { hero: Box<Character>, is_new: bool },
    Barred(Bar),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Bar {
    /// Not in a game channel.
    Absent,
    /// A bot, a service, someone ignored or banned, or someone whose channel waits for their first command.
    Bystander,
    /// Only accounts may play.
    NeedsAccount,
    /// The nick's character belongs to an account.
    Account,
    /// The nick's character has a password.
    Password,
    /// The nick's character is a monster.
    Monster,
    /// Someone who has since changed nick is playing the nick's character.
    InUse,
    /// A monster has the nick of a player's character.
    PlayersName,
    /// The name that their character would get has a filtered word.
    FilteredName,
    /// The character's row cannot be decoded.
    Damaged,
}

impl Bar {
    /// Whether learning the actor's account could remove this bar.
    pub fn depends_on_account(&self) -> bool {
        matches!(self, Self::NeedsAccount | Self::Account | Self::Monster)
    }

    pub fn explain(&self, nick: &Nick) -> Msg {
        match self {
            Self::Absent | Self::Bystander => msg!(account.absent),
            Self::NeedsAccount => msg!(account.needs_account),
            Self::Account => msg!(account.held_by_account, nick),
            Self::Password => msg!(account.held_by_password, nick),
            Self::Monster => msg!(account.held_by_monster, nick),
            Self::InUse | Self::PlayersName => msg!(account.in_use, nick),
            Self::FilteredName => msg!(filter.name),
            Self::Damaged => msg!(account.damaged, nick),
        }
    }
}
