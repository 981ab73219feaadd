//! How fast anyone may send commands.

use serde::Deserialize;

use crate::game::within;

/// The `[limits]` section.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    /// Zero turns the limit off.
    #[serde(deserialize_with = "within::<_, 0, 60_000>")]
    pub commands_per_minute: i64,
    #[serde(deserialize_with = "within::<_, 1, 10_000>")]
    pub burst: i64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            commands_per_minute: 30,
            burst: 10,
        }
    }
}
