//! The `[brawls]` section.

use std::time::Duration;

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use crate::files::duration;
use crate::game::{HOUR, some_time, within};

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BrawlRules {
    pub enabled: bool,
    #[serde(deserialize_with = "channel")]
    pub announce_channel: Option<String>,
    #[serde(deserialize_with = "some_time")]
    pub challenge_time: Duration,
    #[serde(deserialize_with = "within::<_, 1, 1000>")]
    pub pool_percent: i64,
    #[serde(deserialize_with = "within::<_, 0, 1_000_000>")]
    pub heal_cost: i64,
    #[serde(deserialize_with = "within::<_, 1, 100>")]
    pub heal_percent: i64,
    #[serde(deserialize_with = "within::<_, 0, 100>")]
    pub heals: i64,
    #[serde(deserialize_with = "within::<_, 1, 1000>")]
    pub turns: i64,
    #[serde(deserialize_with = "some_time")]
    pub turn_time: Duration,
    #[serde(deserialize_with = "duration::any")]
    pub victory_time: Duration,
    #[serde(deserialize_with = "duration::any")]
    pub resume_time: Duration,
    #[serde(deserialize_with = "duration::any")]
    pub inactive_after: Duration,
    #[serde(deserialize_with = "duration::any")]
    pub rejoin_after: Duration,
}

impl Default for BrawlRules {
    fn default() -> Self {
        Self {
            enabled: true,
            announce_channel: None,
            challenge_time: Duration::from_secs(60),
            pool_percent: 50,
            heal_cost: 1,
            heal_percent: 25,
            heals: 2,
            turns: 15,
            turn_time: Duration::from_secs(120),
            victory_time: Duration::from_secs(60),
            resume_time: Duration::from_secs(600),
            inactive_after: 30 * 24 * HOUR,
            rejoin_after: 30 * 24 * HOUR,
        }
    }
}

fn channel<'de, D: Deserializer<'de>>(from: D) -> Result<Option<String>, D::Error> {
    let name = String::deserialize(from)?;
    let is_name = name.starts_with(['#', '&'])
        && !name.contains(|c: char| c == ',' || c.is_whitespace() || c.is_control());
    if is_name {
        Ok(Some(name))
    } else {
        Err(D::Error::custom(
            "must be a channel's name, such as \"#brawls\"",
        ))
    }
}
