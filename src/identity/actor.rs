//! An actor is a sender together with the network that they are on.

use crate::chat::{Nick, Origin, Sender, UserHost};
use crate::settings::Settings;
use crate::store::AdminSettings;

/// A nick on one origin. It is the key by which the roster finds a member.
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

    pub fn address(&self) -> UserHost {
        UserHost::new(&self.origin, &self.sender.address)
    }

    /// An identifier that survives a nick change: the actor's account or else their address, with their origin.
    pub fn subject(&self) -> String {
        self.origin.qualify(&self.sender.subject())
    }

    pub fn answers_to(&self, subject: &str) -> bool {
        let (origin, subject) = Origin::unqualify(subject);
        origin == self.origin && self.sender.answers_to(subject)
    }

    /// Whether the actor speaks through a relay.
    pub fn is_bridged(&self) -> bool {
        self.nick().is_bridged()
    }

    /// Whether their own network's `admins` matches. A relay is never an admin, since its lines are other people's.
    pub fn is_admin(&self, settings: &Settings) -> bool {
        let network = settings.network(&self.origin);
        network.admins.iter().any(|mask| mask.matches(&self.sender))
            && network.relay_of(&self.sender).is_none()
    }

    /// Whether their network's `monsters` setting matches the actor.
    pub fn is_listed_monster(&self, settings: &Settings) -> bool {
        let masks = &settings.network(&self.origin).monsters;
        masks.iter().any(|mask| mask.matches(&self.sender))
    }

    /// Whether the actor is on an ignore list, or is a relay. Admins never are, so they cannot lock themselves out.
    pub fn is_ignored(&self, settings: &Settings, admin_settings: &AdminSettings) -> bool {
        let network = settings.network(&self.origin);
        let mut masks = network.ignore.iter().chain(&admin_settings.ignored);
        let is_listed = masks.any(|mask| mask.matches(&self.sender))
            || network.relay_of(&self.sender).is_some();
        is_listed && !self.is_admin(settings)
    }

    /// Whether the actor's network requires an account to play. Bridged players have none, and are exempt.
    pub fn needs_account(&self, settings: &Settings) -> bool {
        settings.network(&self.origin).require_account && !self.is_bridged()
    }
}
