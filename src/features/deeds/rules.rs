//! Deeds: goals that give a title each.

use serde::Deserialize;
use toml::Spanned;

use crate::game::content::text;
use crate::game::{Character, Juice, Measure, within};

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Deed {
    #[serde(deserialize_with = "text::<_, 40>")]
    pub id: String,
    #[serde(deserialize_with = "text::<_, 32>")]
    pub title: String,
    #[serde(deserialize_with = "text::<_, 80>")]
    pub text: String,
    pub measure: Spanned<String>,
    #[serde(deserialize_with = "within::<_, 1, { Juice::MAX }>")]
    pub goal: i64,
    /// Set for a deed that is awarded without an announcement.
    #[serde(default)]
    pub quiet: bool,
}

impl Deed {
    /// The hero's count of this deed's measure.
    pub fn progress(&self, hero: &Character) -> i64 {
        hero.count(self.measure.get_ref())
    }

    /// Whether the hero has reached the goal, even if the deed has not been awarded yet.
    pub fn is_done_by(&self, hero: &Character) -> bool {
        hero.achievements.deeds.contains(&self.id) || self.progress(hero) >= self.goal
    }

    pub fn is_about(&self, measure: Measure) -> bool {
        self.measure.get_ref() == measure.name
    }
}

/// Permanently awards the deeds whose goals are reached, and returns the newly awarded ones.
pub fn award<'d>(hero: &mut Character, deeds: &'d [Deed]) -> Vec<&'d Deed> {
    let is_new = |deed: &&Deed| {
        deed.progress(hero) >= deed.goal && hero.achievements.deeds.insert(deed.id.clone())
    };
    deeds.iter().filter(is_new).collect()
}

/// Takes back the deeds of a measure that the hero no longer reaches.
pub fn revoke(hero: &mut Character, measure: Measure, deeds: &[Deed]) {
    for deed in deeds {
        if deed.is_about(measure) && deed.progress(hero) < deed.goal {
            hero.achievements.deeds.remove(&deed.id);
            hero.profile.title.take_if(|worn| *worn == deed.id);
        }
    }
}

/// The next deed of each measure, the nearest first. A deed that needs a single try counts as half done.
pub fn next_deeds<'d>(
    hero: &Character,
    deeds: &'d [Deed],
    measures: impl Iterator<Item = Measure>,
) -> Vec<&'d Deed> {
    let next_of = |measure| {
        let left = deeds
            .iter()
            .filter(|deed| deed.is_about(measure) && !deed.is_done_by(hero));
        left.min_by_key(|deed| deed.goal)
    };
    let mut next: Vec<_> = measures.filter_map(next_of).collect();
    let share = |deed: &Deed| (deed.progress(hero) as f64 + 0.5) / deed.goal as f64;
    next.sort_by(|one, other| share(other).total_cmp(&share(one)));
    next
}
