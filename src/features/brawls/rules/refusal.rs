//! The reasons for which the rules of brawls refuse an action.

use std::time::Duration;

use crate::game::Refusal;

#[derive(Clone, Debug, PartialEq)]
pub enum BrawlRefusal {
    /// It is the other side's turn.
    OutOfTurn,
    /// The brawl is paused until a disconnected side returns.
    Paused,
    /// There has been a knock-out, and only the claim remains.
    Over,
    /// There has been no knock-out in this side's favour.
    NotWon,
    /// This side has used its heals.
    NoHealsLeft,
    /// An admin has banned this side for this much longer.
    Banned(Duration),
    /// An admin has banned this side for good.
    BannedForLife,
    /// This side left the brawlers, and must wait this much longer.
    Barred(Duration),
    /// Monsters do not brawl.
    FoeIsMonster,
    /// The other side has fightlag for this much longer.
    FoeLagged(Duration),
    /// The other side is banned or barred.
    FoeBarred,
    /// A core rule of the game refuses it.
    Game(Refusal),
}

impl From<Refusal> for BrawlRefusal {
    fn from(refusal: Refusal) -> Self {
        Self::Game(refusal)
    }
}
