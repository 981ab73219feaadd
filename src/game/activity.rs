//! What a character is doing, and what that allows.

use super::character::Engagement;
use super::kind::Kind;
use super::{Character, Refusal, Time};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity<'a> {
    OptedOut,
    Dead,
    /// Holds the time at which the character is expected back.
    Away(Time),
    /// Holds the opponent's nick.
    Duelling(&'a str),
    Free,
}

/// The states in which an action is allowed. A game defines its own actions, starting from [`Action::WHEN_FREE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Action {
    pub while_dead: bool,
    pub while_away: bool,
    pub while_duelling: bool,
    pub for_monsters: bool,
}

impl Action {
    /// For a living player who is not engaged in anything.
    pub const WHEN_FREE: Self = Self {
        while_dead: false,
        while_away: false,
        while_duelling: false,
        for_monsters: false,
    };
    /// For any player who has not opted out.
    pub const AT_ANY_TIME: Self = Self {
        while_dead: true,
        while_away: true,
        while_duelling: true,
        for_monsters: false,
    };
    /// Any command that uses the character.
    pub const PLAY: Self = Self {
        for_monsters: true,
        ..Self::AT_ANY_TIME
    };
    pub const TRAIN: Self = Self {
        while_dead: false,
        ..Self::PLAY
    };
    /// Attacking or healing.
    pub const FIGHT: Self = Self {
        for_monsters: true,
        ..Self::WHEN_FREE
    };
    /// Opting out or retiring.
    pub const LEAVE: Self = Self {
        while_dead: true,
        ..Self::WHEN_FREE
    };
}

impl Activity<'_> {
    fn allows(self, action: Action, now: Time) -> Result<(), Refusal> {
        match self {
            Self::OptedOut => Err(Refusal::OptedOut),
            Self::Dead if !action.while_dead => Err(Refusal::Dead),
            Self::Away(end) if !action.while_away => Err(Refusal::Away(end.since(now))),
            Self::Duelling(foe) if !action.while_duelling => Err(Refusal::Duelling(foe.into())),
            _ => Ok(()),
        }
    }
}

impl Character {
    pub fn activity(&self) -> Activity<'_> {
        if self.person.is_out() {
            Activity::OptedOut
        } else if self.is_dead() {
            Activity::Dead
        } else {
            match &self.engagement {
                Some(Engagement::Away { until }) => Activity::Away(*until),
                Some(Engagement::Duel { nick, .. }) => Activity::Duelling(nick),
                None => Activity::Free,
            }
        }
    }

    pub fn ensure_may(&self, action: Action, now: Time) -> Result<(), Refusal> {
        if !self.person.kind.allows(action) {
            return Err(Refusal::Monster);
        }
        self.activity().allows(action, now)
    }

    /// Refuses to make this character the target of an attack or a challenge, unless it is free.
    pub fn ensure_reachable(&self) -> Result<(), Refusal> {
        let nick = self.person.nick.clone();
        match self.activity() {
            Activity::OptedOut => Err(Refusal::TargetOptedOut(nick)),
            Activity::Dead => Err(Refusal::TargetDead(nick)),
            Activity::Away(_) => Err(Refusal::TargetAway(nick)),
            Activity::Duelling(_) => Err(Refusal::TargetDuelling(nick)),
            Activity::Free => Ok(()),
        }
    }
}

impl Kind {
    pub fn allows(self, action: Action) -> bool {
        self == Self::Player || action.for_monsters
    }
}
