//! Whoever does something, wherever they do it from.

use crate::chat::{Nick, Origin, Sender};
use crate::settings::Settings;
use crate::store::Switches;

/// A nick on one origin, by which someone present is found.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Handle {
    pub origin: Origin,
    pub nick: Nick,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Actor {
    pub origin: Origin,
    pub sender: Sender,
}

impl Actor {
    /// The name to show.
    pub fn nick(&self) -> &Nick {
        &self.sender.nick
    }

    pub fn handle(&self) -> Handle {
        Handle {
            origin: self.origin.clone(),
            nick: self.sender.nick.clone(),
        }
    }

    pub fn account(&self) -> Option<&Nick> {
        self.sender.account.name()
    }

    /// Their `user@host`, distinct from any on another origin. Empty until the server has shown it.
    pub fn address(&self) -> String {
        match self.sender.address.as_str() {
            "" => String::new(),
            address => self.origin.qualify(address),
        }
    }

    /// What stays the same when their nick changes: their account or else their address, with their origin.
    pub fn subject(&self) -> String {
        self.origin.qualify(&self.sender.subject())
    }

    pub fn answers_to(&self, subject: &str) -> bool {
        let (origin, subject) = Origin::unqualify(subject);
        origin == self.origin && self.sender.answers_to(subject)
    }

    /// The configured masks describe the first network, so they grant nothing on another origin.
    pub fn is_admin(&self, settings: &Settings) -> bool {
        self.origin == Origin::First
            && settings
                .admins
                .iter()
                .any(|mask| mask.matches(&self.sender))
    }

    /// Whether `irc.monsters` matches.
    pub fn is_listed_monster(&self, settings: &Settings) -> bool {
        self.origin == Origin::First
            && settings
                .monsters
                .iter()
                .any(|mask| mask.matches(&self.sender))
    }

    /// Admins are never ignored, so they cannot lock themselves out.
    pub fn is_ignored(&self, settings: &Settings, switches: &Switches) -> bool {
        let mut masks = settings.ignore.iter().chain(&switches.ignored);
        masks.any(|mask| mask.matches(&self.sender)) && !self.is_admin(settings)
    }
}
