//! The timers that the store sets for its own tables. A timer's JSON is its key, so do not rename fields.

use serde::{Deserialize, Serialize};

use super::person::PersonId;

/// A training ends, or the next one can be paid for.
#[derive(Serialize, Deserialize)]
pub struct TrainingTimer {
    pub training: PersonId,
}

/// A dead player is rezzed automatically.
#[derive(Serialize, Deserialize)]
pub struct RezTimer {
    pub rez: PersonId,
}

/// The claim on this character has waited long enough.
#[derive(Serialize, Deserialize)]
pub struct ClaimTimer {
    pub claim: PersonId,
}

/// The archived copy with this id expires.
#[derive(Serialize, Deserialize)]
pub struct ArchiveTimer {
    pub archive: PersonId,
}

#[derive(Serialize, Deserialize)]
pub enum BanTimer {
    /// The first of the bans from the game ends.
    #[serde(rename = "bans")]
    FirstEnds,
}
