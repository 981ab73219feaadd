//! Who may brawl.

use super::BrawlRefusal;
use crate::game::{Action, Character, Refusal, Rules, Time};

pub const LEAVING: Action = Action {
    while_duelling: false,
    ..Action::PLAY
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ban {
    ForLife,
    Until(Time),
}

/// Someone who has been in a brawl.
#[derive(Clone, Debug)]
pub struct Brawler {
    /// The address of their latest brawl.
    pub address: String,
    /// Set when they have quit: the time at which they may join again.
    pub barred_until: Option<Time>,
}

/// A character, with the bans and waits that may keep it from brawling.
pub struct Entrant<'a> {
    pub hero: &'a Character,
    /// The ban in force on the person or their address.
    pub ban: Option<Ban>,
    pub barred_until: Option<Time>,
}

impl Entrant<'_> {
    /// Checks that the two may brawl. Neither may have fightlag, so that a brawl is no way out of a real fight.
    pub fn ensure_may_challenge(
        &self,
        foe: &Self,
        rules: &Rules,
        now: Time,
    ) -> Result<(), BrawlRefusal> {
        self.hero.ensure_may(Action::WHEN_FREE, now)?;
        self.hero.ensure_calm(rules, now)?;
        self.ensure_admitted(now)?;
        if foe.hero.id() == self.hero.id() {
            return Err(Refusal::OwnSelf.into());
        }
        if !foe.hero.person.kind.allows(Action::WHEN_FREE) {
            return Err(BrawlRefusal::FoeIsMonster);
        }
        foe.hero.ensure_reachable()?;
        if let Some(left) = foe.hero.fightlag_left(rules, now) {
            return Err(BrawlRefusal::FoeLagged(left));
        }
        foe.ensure_admitted(now).or(Err(BrawlRefusal::FoeBarred))
    }

    fn ensure_admitted(&self, now: Time) -> Result<(), BrawlRefusal> {
        let barred_for = self.barred_until.and_then(|end| now.until(end));
        match (self.ban, barred_for) {
            (Some(Ban::ForLife), _) => Err(BrawlRefusal::BannedForLife),
            (Some(Ban::Until(end)), _) => Err(BrawlRefusal::Banned(end.since(now))),
            (None, Some(left)) => Err(BrawlRefusal::Barred(left)),
            (None, None) => Ok(()),
        }
    }
}
