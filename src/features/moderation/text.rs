//! Words what the moderation tools have in common.

use crate::chat::Origin;
use crate::text::{Arg, msg};

pub fn located(origin: &Origin, what: &str) -> Arg {
    match origin {
        Origin::First => what.into(),
        other => msg!(whois.elsewhere, what, network = other.name()).into(),
    }
}
