//! The message for a highlight.

use super::store::{Highlight, HighlightKind};
use crate::text::{Arg, Msg, msg};

pub fn news(best: &Highlight, name: Arg) -> Msg {
    match best.kind {
        HighlightKind::Rise => msg!(recap.rise, name, count = best.score),
        HighlightKind::Quest => msg!(recap.quest, name, place = &best.subject, risk = best.score),
        HighlightKind::Find => msg!(recap.find, name, keepsake = &best.subject),
    }
}
