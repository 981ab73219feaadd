//! The timers of brawls.

use serde::{Deserialize, Serialize};

use crate::features::brawls::rules::Month;
use crate::game::PersonId;

/// A timer's JSON is its key in the database, so keep the serialized names.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BrawlTimer {
    /// A brawl's clock runs out. The brawl is identified by its first side.
    Brawl(PersonId),
    /// The month's board closes.
    MonthEnd(Month),
}
