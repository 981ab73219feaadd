//! Where something was started, and so where its end is told.

use serde::{Deserialize, Serialize};

/// The name of a room. `None` is in private.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Venue(pub Option<String>);
