//! Where something was started, and so where its end is announced.

use serde::{Deserialize, Serialize};

/// The name of a room, or `None` for a private message.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Venue(pub Option<String>);
