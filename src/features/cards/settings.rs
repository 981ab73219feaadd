//! The `[cards]` section.

use std::time::Duration;

use serde::Deserialize;

use crate::engine::Topic;
use crate::files::duration;
use crate::settings::Settings;
use crate::text::msg;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CardSettings {
    pub enabled: bool,
    /// How long a dealer may be silent before anyone can replace them. Zero means no limit.
    #[serde(deserialize_with = "duration::any")]
    pub dealer_silence: Duration,
}

impl Default for CardSettings {
    fn default() -> Self {
        Self {
            enabled: true,
            dealer_silence: Duration::from_secs(30 * 60),
        }
    }
}

impl Settings {
    pub fn cards(&self) -> &CardSettings {
        self.part()
    }
}

pub const TOPIC: Topic = Topic {
    name: "cards",
    summary: || msg!(topics.cards),
    is_on: |settings| settings.cards().enabled,
};
