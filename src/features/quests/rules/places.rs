//! The places where quests go, who may go where, and what a place does to foes and loot.

use serde::{Deserialize, Deserializer, Serialize};

use crate::features::collection::Keepsake;
use crate::game::content::{Text, list, text};
use crate::game::{Level, Rules, within};

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Place {
    #[serde(deserialize_with = "text::<_, 40>")]
    pub id: String,
    #[serde(deserialize_with = "text::<_, 40>")]
    pub name: String,
    #[serde(deserialize_with = "level")]
    pub level: Level,
    #[serde(deserialize_with = "text::<_, 120>")]
    pub text: String,
    /// The position on the map, as percentages from the left and from the top.
    #[serde(deserialize_with = "list::<_, _, 2, 2>")]
    pub spot: Vec<Percent>,
    #[serde(deserialize_with = "list::<_, _, 1, 100>")]
    pub foes: Vec<Text<50>>,
    #[serde(default, deserialize_with = "list::<_, _, 0, 12>")]
    pub keepsakes: Vec<Keepsake>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub struct Percent(#[serde(deserialize_with = "within::<_, 0, 100>")] pub i64);

fn level<'de, D: Deserializer<'de>>(from: D) -> Result<Level, D::Error> {
    within::<_, 1, { Level::MAX }>(from).map(Level::new)
}

/// A quest's copy of its place, since the file may change meanwhile. Stored as JSON: do not rename fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlaceSnapshot {
    pub id: String,
    pub name: String,
    pub level: Level,
    /// The foe of each hour.
    pub foes: Vec<String>,
}

impl Place {
    pub fn snapshot(&self, wording: usize, hours: i64) -> PlaceSnapshot {
        let foes = self
            .foes
            .iter()
            .cycle()
            .skip(wording % self.foes.len().max(1));
        PlaceSnapshot {
            id: self.id.clone(),
            name: self.name.clone(),
            level: self.level,
            foes: foes.take(hours as usize).map(|foe| foe.0.clone()).collect(),
        }
    }
}

/// All the places, lowest level first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Places(Vec<Place>);

impl Places {
    pub fn new(mut places: Vec<Place>) -> Self {
        places.sort_by_key(|place| place.level);
        Self(places)
    }

    pub fn all(&self) -> &[Place] {
        &self.0
    }

    pub fn with_id(&self, id: &str) -> Option<&Place> {
        self.0.iter().find(|place| place.id == id)
    }

    pub fn keepsakes(&self) -> impl Iterator<Item = &Keepsake> {
        self.0.iter().flat_map(|place| &place.keepsakes)
    }

    /// Where a hero goes who names no place: the highest at or below their level, or else the lowest.
    pub fn usual(&self, level: Level) -> Option<&Place> {
        self.0.get(self.reached(level) - 1)
    }

    /// The places above a hero's level that they may still go to.
    pub fn dares(&self, level: Level, rules: &Rules) -> &[Place] {
        let open = self.within_reach(level, rules);
        open.get(self.reached(level)..).unwrap_or_default()
    }

    pub fn within_reach(&self, level: Level, rules: &Rules) -> &[Place] {
        let count = self.reached(level) + rules.dared_places as usize;
        self.0.get(..count).unwrap_or(&self.0)
    }

    /// The level that a hero still needs for a place of this level. `None` if it is within their reach.
    pub fn level_needed(&self, hero: Level, place: Level, rules: &Rules) -> Option<Level> {
        let index = self.reached(place) - 1;
        let needed = index.checked_sub(rules.dared_places as usize)?;
        let needed = self.0.get(needed).filter(|_| needed > 0)?.level;
        (needed > hero).then_some(needed)
    }

    /// How many places are at or below a level. The lowest always counts.
    fn reached(&self, level: Level) -> usize {
        self.0.partition_point(|place| place.level <= level).max(1)
    }
}

/// How high a place is for a hero, in percent.
fn height(place: Level, hero: Level) -> i64 {
    (100 * (place.get() + 10) / (hero.get() + 10)).clamp(50, 250)
}

/// The percentage by which a place scales a foe's health. Height above the hero counts twice.
pub fn foe_percent(place: Level, hero: Level) -> i64 {
    let height = height(place, hero);
    height.max(2 * height - 100)
}

/// The percentage by which a place scales loot. A place above the hero pays at least as much more as it is higher.
pub fn loot_percent(place: Level, hero: Level, rules: &Rules) -> i64 {
    let usual =
        |level: Level| (100 * level.get() / rules.place_loot_level).max(100 + level.get() / 2);
    let for_daring = usual(hero.min(place)) * height(place, hero).max(100) / 100;
    usual(place).max(for_daring)
}
