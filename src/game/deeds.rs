//! Deeds: goals that give a title each.

use serde::Deserialize;

use super::content::text;
use super::{Character, FirstStep, Juice, Measure, within};

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Deed {
    #[serde(deserialize_with = "text::<_, 40>")]
    pub id: String,
    #[serde(deserialize_with = "text::<_, 32>")]
    pub title: String,
    #[serde(deserialize_with = "text::<_, 80>")]
    pub text: String,
    pub measure: Measure,
    #[serde(deserialize_with = "within::<_, 1, { Juice::MAX }>")]
    pub goal: i64,
    /// Doing it is not told.
    #[serde(default)]
    pub quiet: bool,
}

impl Character {
    pub fn measure(&self, measure: Measure) -> i64 {
        let shown = match measure {
            Measure::Level => self.level.get(),
            Measure::Stars => self.stars,
            Measure::Departures => self.quests_taken,
            Measure::Places => self.feats.places.len() as i64,
            Measure::Monsters => self.has_taken(FirstStep::Slay).into(),
            Measure::Words => self.has_taken(FirstStep::Words).into(),
            Measure::Rolls => self.has_taken(FirstStep::Roll).into(),
            Measure::Returns => self.has_taken(FirstStep::Return).into(),
            _ => 0,
        };
        shown.max(self.feats.get(measure))
    }

    /// It counts from the moment when the goal is reached, even if the player has yet to be told.
    pub fn has_done(&self, deed: &Deed) -> bool {
        self.feats.deeds.contains(&deed.id) || self.measure(deed.measure) >= deed.goal
    }

    /// Makes the deeds that are done the hero's for good, and returns those that were not yet.
    pub fn award<'d>(&mut self, deeds: &'d [Deed]) -> Vec<&'d Deed> {
        let mut awarded = Vec::new();
        for deed in deeds {
            if self.measure(deed.measure) >= deed.goal && !self.feats.deeds.contains(&deed.id) {
                self.feats.deeds.insert(deed.id.clone());
                awarded.push(deed);
            }
        }
        awarded
    }

    /// The next deed of each measure, the nearest first. One that needs a single try counts as half done.
    pub fn next_deeds<'d>(&self, deeds: impl Iterator<Item = &'d Deed>) -> Vec<&'d Deed> {
        let mut left: Vec<_> = deeds.filter(|deed| !self.has_done(deed)).collect();
        left.sort_by_key(|deed| (deed.measure, deed.goal));
        left.dedup_by_key(|deed| deed.measure);
        let progress = |deed: &Deed| {
            self.measure(deed.measure) as f64 / deed.goal as f64 + 0.5 / deed.goal as f64
        };
        left.sort_by(|a, b| progress(b).total_cmp(&progress(a)));
        left
    }
}
