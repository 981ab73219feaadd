//! All that a character has ever done, which outlasts retiring and seasons. It is stored, so fields and variants keep
//! their names.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::quest::Quest;
use super::{HOUR, Level, Time};

/// Something that a deed can ask for. `config/deeds.toml` lists them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    Level,
    StrongestMonster,
    LongestQuest,
    WorstRisk,
    Monsters,
    Deaths,
    Departures,
    Returns,
    Dares,
    Places,
    Keepsakes,
    Parties,
    Rescues,
    Bosses,
    Trophies,
    Brawls,
    Rolls,
    Relics,
    RareRelics,
    Words,
    StoryWords,
    Hands,
    Fortunes,
    Days,
    Stars,
    Juice,
}

/// A verb that `!q` points to until it has been tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sight {
    Places,
    Deeds,
    Retire,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Feats {
    tally: BTreeMap<Measure, i64>,
    /// The ids of the deeds that have been awarded.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub(super) deeds: BTreeSet<String>,
    /// The ids of the places that the hero has come back from.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub places: BTreeSet<String>,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub seen: BTreeSet<Sight>,
    /// When the hero set out for their last keepsake, or else on their first quest.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) dry_since: Option<Time>,
    /// When the player last typed a command, to within an hour.
    played_at: Time,
}

impl Feats {
    pub(super) fn get(&self, measure: Measure) -> i64 {
        self.tally.get(&measure).copied().unwrap_or_default()
    }

    pub fn add(&mut self, measure: Measure, amount: i64) {
        self.raise(measure, self.get(measure).saturating_add(amount));
    }

    /// Keeps the highest.
    pub fn raise(&mut self, measure: Measure, value: i64) {
        if value > self.get(measure) {
            self.tally.insert(measure, value);
        }
    }

    /// Takes in another character's deeds, places and counts. The caller recounts the different keepsakes and relics.
    pub(super) fn absorb(&mut self, other: &Self) {
        use Measure::{Days, Keepsakes, Level, LongestQuest, Relics, StrongestMonster, WorstRisk};
        for (&measure, &value) in &other.tally {
            match measure {
                // These are records, or count things that the two may have in common.
                Level | StrongestMonster | LongestQuest | WorstRisk | Days | Keepsakes | Relics => {
                    self.raise(measure, value)
                }
                _ => self.add(measure, value),
            }
        }
        self.deeds.extend(other.deeds.iter().cloned());
        self.places.extend(other.places.iter().cloned());
        self.seen.extend(&other.seen);
    }

    /// Whether a command now would be worth noting. Noting every one would turn each read into a write.
    pub fn is_visit_due(&self, now: Time) -> bool {
        now.since(self.played_at) >= HOUR
    }

    pub fn note_visit(&mut self, now: Time) {
        let is_new_day = now.date().date_naive() != self.played_at.date().date_naive();
        self.add(Measure::Days, is_new_day.into());
        self.played_at = now;
    }

    /// Notes a quest that a hero who set out at this level has survived.
    pub(super) fn note_return(&mut self, quest: &Quest, level: Level) {
        self.add(Measure::Returns, 1);
        self.raise(Measure::LongestQuest, quest.hours);
        self.raise(Measure::WorstRisk, quest.lot.risk);
        let Some(place) = &quest.place else { return };
        self.places.insert(place.id.clone());
        self.add(Measure::Dares, (place.level > level).into());
        if quest.find().is_some() || self.dry_since.is_none() {
            self.dry_since = Some(quest.departed);
        }
    }
}
