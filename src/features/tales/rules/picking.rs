//! When a hero meets a tale, and which.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use super::Tale;
use crate::files::Several;
use crate::game::{Dice, Time};

/// Just under two days, so that someone who plays at about the same time each day meets a tale every other day.
const BETWEEN_TALES: Duration = Duration::from_secs(44 * 3600);
/// How long a tale from the road is kept for the hero who met it.
pub const HOLD: Duration = Duration::from_secs(3 * 86_400);
/// How long a tale lies on the road before the one who left it may meet it.
pub const RETURNS_TO_LEAVER: Duration = Duration::from_secs(4 * 86_400);
pub const SAGA_EVERY: Duration = Duration::from_secs(21 * 86_400);

/// What a hero has met, and what they remember of it.
#[derive(Debug, Default)]
pub struct History {
    /// When each tale was last met, by id.
    pub seen: BTreeMap<String, Time>,
    pub memories: BTreeSet<String>,
}

impl History {
    /// Whether the hero may meet a tale that nobody left for them.
    pub fn is_due(&self, now: Time) -> bool {
        self.seen
            .values()
            .max()
            .is_none_or(|&last| now.since(last) >= BETWEEN_TALES)
    }

    fn has_any(&self, memories: &Option<Several<String>>) -> Option<bool> {
        Some(
            memories
                .as_ref()?
                .iter()
                .any(|memory| self.memories.contains(memory)),
        )
    }

    fn allows(&self, tale: &Tale, place: &str) -> bool {
        tale.is_standalone()
            && tale.place.as_ref().is_none_or(|own| own == place)
            && self.has_any(&tale.needs) != Some(false)
            && self.has_any(&tale.unless) != Some(true)
    }
}

/// Picks a tale for a hero who is back from `place`.
pub fn pick_own<'t>(
    tales: impl Iterator<Item = &'t Tale>,
    history: &History,
    place: &str,
    dice: &mut impl Dice,
) -> Option<&'t Tale> {
    least_recent(
        tales.filter(|tale| history.allows(tale, place)),
        &history.seen,
        dice,
    )
}

/// A random one of the tales that are not in `seen`, or else the one that was seen longest ago.
pub fn least_recent<'t>(
    tales: impl Iterator<Item = &'t Tale>,
    seen: &BTreeMap<String, Time>,
    dice: &mut impl Dice,
) -> Option<&'t Tale> {
    let mut tales: Vec<_> = tales.collect();
    let oldest = tales.iter().map(|tale| seen.get(tale.id())).min()?;
    tales.retain(|tale| seen.get(tale.id()) == oldest);
    // Prefer this place's tales, since the hero will soon move on to harder places.
    if tales.iter().any(|tale| tale.place.is_some()) {
        tales.retain(|tale| tale.place.is_some());
    }
    tales
        .get(dice.roll(1, tales.len() as i64) as usize - 1)
        .copied()
}
