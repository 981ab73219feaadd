//! The reasons for which the rules refuse an action.

use std::time::Duration;

use super::{Juice, Stat};

/// A refused action has changed nothing.
#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    /// The player has opted out.
    OptedOut,
    /// The dead can only rez.
    Dead,
    /// The living cannot rez.
    Alive,
    /// Away for this much longer.
    Away(Duration),
    /// In a duel with the named player.
    Duelling(String),
    /// The last attack or heal was too recent.
    Cooldown(Duration),
    /// The last blow, given or taken, was too recent.
    Fightlag(Duration),
    /// The target is oneself.
    OwnSelf,
    /// The named target has opted out.
    TargetOptedOut(String),
    /// The named target is in a duel.
    TargetDuelling(String),
    /// The named target is dead.
    TargetDead(String),
    /// The named target is away.
    TargetAway(String),
    /// The named target is shielded from players for this much longer.
    TargetShielded(String, Duration),
    /// The named target is a newcomer, under this level, who has attacked no player.
    TargetSheltered(String, i64),
    /// The named monster would pay nothing for this much longer.
    NoBounty(String, Duration),
    /// The purse does not cover the cost.
    TooPoor { cost: Juice, purse: Juice },
    /// The purse does not cover a rez, and the free one is still this far off.
    RezTooDear {
        cost: Juice,
        purse: Juice,
        free_in: Duration,
    },
    /// There is nothing to heal.
    Unhurt,
    /// One training runs at a time.
    Training(Stat, Duration),
    /// This many trainings are queued already.
    QueueFull(i64),
    /// The stat or the level is at its limit.
    Mastered(Stat),
    /// A monster tried something that only players may do.
    Monster,
    /// The text has too many characters.
    TooLong { length: i64, limit: i64 },
}

impl Juice {
    pub fn spend(&mut self, cost: Self) -> Result<(), Refusal> {
        if cost > *self {
            return Err(Refusal::TooPoor { cost, purse: *self });
        }
        *self = Self::new(self.get() - cost.get());
        Ok(())
    }
}
