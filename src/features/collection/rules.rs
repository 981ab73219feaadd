//! Keepsakes: what other games give a character to keep.

use serde::{Deserialize, Serialize};

use crate::game::Measure;
use crate::game::content::text;
use crate::settings::Settings;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rarity {
    #[default]
    Common,
    Uncommon,
    Rare,
    #[serde(rename = "very rare")]
    VeryRare,
}

impl Rarity {
    /// The average hours of questing needed to find a keepsake of this rarity.
    pub fn hours(self) -> i64 {
        match self {
            Self::Common => 16,
            Self::Uncommon => 60,
            Self::Rare => 240,
            Self::VeryRare => 1200,
        }
    }
}

/// A find or a trophy. A game that will award one stores a full copy, since the content file may change meanwhile.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Keepsake {
    #[serde(deserialize_with = "text::<_, 40>")]
    pub id: String,
    #[serde(deserialize_with = "text::<_, 60>")]
    pub name: String,
    #[serde(deserialize_with = "text::<_, 120>")]
    pub text: String,
    #[serde(default)]
    pub rarity: Rarity,
}

pub const KEEPSAKES: Measure = Measure::distinct("keepsakes");

/// The keepsakes of all games. Other features add theirs as they are configured.
#[derive(Clone, Debug, Default)]
pub struct Keepsakes {
    /// Whether keepsakes can be won.
    pub enabled: bool,
    /// The keepsakes in the current content files.
    pub known: Vec<Keepsake>,
}

impl Keepsakes {
    pub fn with_id(&self, id: &str) -> Option<&Keepsake> {
        self.known.iter().find(|keepsake| keepsake.id == id)
    }

    /// A keepsake's current name, or `stored` if it is not in any content file.
    pub fn name<'a>(&'a self, id: &str, stored: &'a str) -> &'a str {
        self.with_id(id).map_or(stored, |keepsake| &keepsake.name)
    }
}

impl Settings {
    pub fn keepsakes(&self) -> &Keepsakes {
        self.part()
    }
}
