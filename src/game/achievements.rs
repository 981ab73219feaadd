//! A character's lifetime counts and awards, which survive retiring and seasons. Stored as JSON: do not rename fields.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::Zone;
use super::measure::Measure;
use super::{HOUR, Time};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Achievements {
    tally: BTreeMap<String, i64>,
    /// The ids of the deeds that have been awarded.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub deeds: BTreeSet<String>,
    /// The ids of the awarded deeds that the player has yet to be told of.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub untold: BTreeSet<String>,
    /// The titles that came from something other than a deed.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub titles: BTreeSet<String>,
    /// The ids of the places that the hero has come back from.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub places: BTreeSet<String>,
    /// The verbs that the player has tried, which `!q` therefore does not suggest.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub seen: BTreeSet<String>,
    /// When the hero set out on the last quest that found a keepsake, or else on the first quest that they survived.
    #[serde(rename = "dry_since", skip_serializing_if = "Option::is_none")]
    pub without_keepsake_since: Option<Time>,
    /// When the player last typed a command, to within an hour.
    played_at: Time,
}

impl Achievements {
    /// The stored count of the measure with this name. [`Character::count`] also knows those that are not stored.
    pub(super) fn get(&self, measure: &str) -> i64 {
        self.tally.get(measure).copied().unwrap_or_default()
    }

    pub fn note(&mut self, measure: Measure, amount: i64) {
        self.raise(measure, measure.after(self.get(measure.name), amount));
    }

    /// Sets a count, unless it is higher already.
    pub fn raise(&mut self, measure: Measure, value: i64) {
        if value > self.get(measure.name) {
            self.tally.insert(measure.name.into(), value);
        }
    }

    /// Adds another character's deeds, places and counts to these, for a merge.
    pub(super) fn absorb(&mut self, other: &Self, measures: &[Measure]) {
        for &measure in measures {
            self.raise(
                measure,
                measure.merged(self.get(measure.name), other.get(measure.name)),
            );
        }
        self.deeds.extend(other.deeds.iter().cloned());
        self.titles.extend(other.titles.iter().cloned());
        self.places.extend(other.places.iter().cloned());
        self.seen.extend(other.seen.iter().cloned());
    }

    /// Whether an hour has passed since the last recorded visit. Recording every command would make each read a write.
    pub fn is_visit_due(&self, now: Time) -> bool {
        now.since(self.played_at) >= HOUR
    }

    /// When the last visit was recorded, if one has been.
    pub fn last_visit(&self) -> Option<Time> {
        Some(self.played_at).filter(|&at| at != Time::default())
    }

    pub fn note_visit(&mut self, now: Time, zone: Zone) {
        let is_new_day =
            now.in_zone(zone).date_naive() != self.played_at.in_zone(zone).date_naive();
        self.note(Measure::DAYS, is_new_day.into());
        self.played_at = now;
    }
}
