//! Which ban keeps an actor out.

use super::actor::Actor;
use super::roster::Roster;
use crate::game::{GameBan, PersonId, Reach};
use crate::settings::Settings;
use crate::store::AdminSettings;

impl Actor {
    /// Admins and listed monsters are exempt from bans, so that a wide mask locks neither out.
    pub fn is_beyond_bans(&self, settings: &Settings) -> bool {
        self.is_admin(settings) || self.is_listed_monster(settings)
    }

    pub fn is_within(&self, reach: &Reach) -> bool {
        match reach {
            Reach::Mask(origin, mask) => *origin == self.origin && mask.matches(&self.sender),
            Reach::Subjects(subjects) => subjects.iter().any(|subject| self.answers_to(subject)),
        }
    }
}

/// The longest-lasting ban on the actor or on the character that they play.
pub fn ban_on<'a>(
    actor: &Actor,
    roster: &Roster,
    settings: &Settings,
    admin_settings: &'a AdminSettings,
) -> Option<&'a GameBan> {
    if admin_settings.bans.is_empty() {
        return None;
    }
    ban_on_player(
        actor,
        roster.plays(&actor.handle()),
        settings,
        admin_settings,
    )
}

/// Like [`ban_on`], for an actor who need not be present.
pub fn ban_on_player<'a>(
    actor: &Actor,
    played: Option<PersonId>,
    settings: &Settings,
    admin_settings: &'a AdminSettings,
) -> Option<&'a GameBan> {
    if actor.is_beyond_bans(settings) {
        return None;
    }
    let applies = |ban: &&GameBan| {
        actor.is_within(&ban.reach) || played.is_some_and(|id| ban.people.contains(&id))
    };
    admin_settings
        .bans
        .iter()
        .filter(applies)
        .max_by_key(|ban| (ban.until.is_none(), ban.until))
}
