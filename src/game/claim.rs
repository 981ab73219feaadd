//! A request to protect a character, made from somewhere other than its home address.

use std::time::Duration;

use super::{DAY, Time};
use crate::chat::{Origin, UserHost};

/// How long the owner has to cancel a claim by playing from home.
pub const CLAIM_WAIT: Duration = DAY.saturating_mul(30);

#[derive(Clone, Debug, PartialEq)]
pub enum ClaimState {
    Unclaimed,
    Waiting(Claim),
    /// Two different claims have cancelled each other.
    /// Further claims are refused until an admin or the owner, playing from home, resolves it.
    Contested,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Claim {
    pub origin: Origin,
    /// The claimant's latest `nick!user@host`.
    pub hostmask: String,
    /// The claimant's services account, case-folded.
    pub account: Option<String>,
    pub password_hash: Option<String>,
    pub due: Time,
}

impl Claim {
    /// The claimant's `user@host` with its origin, which becomes the character's home.
    pub fn address(&self) -> UserHost {
        let address = self.hostmask.split_once('!').map(|(_, address)| address);
        UserHost::new(&self.origin, address.unwrap_or_default())
    }
}
