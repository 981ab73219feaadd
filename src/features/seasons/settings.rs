//! The `[seasons]` section.

use std::time::Duration;

use serde::Deserialize;

use crate::files::duration;
use crate::settings::Settings;

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SeasonSettings {
    /// How long a season lasts. Zero means no limit.
    #[serde(deserialize_with = "duration::any")]
    pub length: Duration,
}

impl Settings {
    pub fn seasons(&self) -> &SeasonSettings {
        self.part()
    }
}
