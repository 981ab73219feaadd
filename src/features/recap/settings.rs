//! The `[recap]` section.

use chrono::Weekday;
use serde::Deserialize;

use crate::game::Weekly;
use crate::settings::Settings;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RecapSettings {
    pub enabled: bool,
    pub at: Weekly,
}

impl Default for RecapSettings {
    fn default() -> Self {
        Self {
            enabled: true,
            at: Weekly::new(Weekday::Mon, 18),
        }
    }
}

impl Settings {
    pub fn recap(&self) -> &RecapSettings {
        self.part()
    }
}
