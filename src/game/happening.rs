//! Things worth remembering about a character. They are stored, so variants and fields keep their names.

use serde::{Deserialize, Serialize};

use super::quest::Quest;
use super::{Juice, Stat};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Happening {
    Trained {
        stat: Stat,
        value: i64,
        level: i64,
    },
    Quest(Quest),
    Kill {
        victim: super::PersonId,
        juice: Juice,
    },
    Relic {
        name: String,
    },
}
