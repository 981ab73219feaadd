//! What the rules remember of a character's past. It is stored, so fields and variants keep their names.

use std::collections::BTreeSet;
use std::ops::Not;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Health, Juice, Level, PersonId, Time};

/// How long after a warning the same command goes ahead.
pub(super) const WARNING_LASTS: Duration = Duration::from_secs(60);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Marks {
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub first_steps: BTreeSet<FirstStep>,
    /// A newcomer who has is no longer protected from veterans.
    #[serde(skip_serializing_if = "Not::not")]
    pub has_attacked_player: bool,
    /// Dead by the attack of a player who is no kin.
    #[serde(skip_serializing_if = "Not::not")]
    pub is_victim: bool,
    /// Set while dead.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub killer: Option<Killer>,
    /// Set while a player is dead.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub death: Option<Death>,
    /// The part of a rez that the purse did not cover. Earnings go to it first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub debt: Option<Juice>,
    /// The last warning that a quest would most likely kill.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quest_warning: Option<QuestWarning>,
    /// The last warning that a fight was hopeless.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub warning: Option<Warning>,
    /// For a monster: who has hurt it, and how much, since it was last whole.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub wounds: Vec<Wound>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FirstStep {
    Slay,
    Words,
    Roll,
    SetOut,
    Return,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Killer {
    Person(PersonId),
    /// The foe that a quest with this tale has in this hour.
    Foe {
        tale: usize,
        hour: usize,
    },
    /// A foe that a place has named.
    Native(String),
    Admin,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Warning {
    pub monster: PersonId,
    pub at: Time,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wound {
    pub by: PersonId,
    pub amount: Health,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Death {
    pub at: Time,
    /// What the daily rez takes a share of: the juice at death, and what the training under way had cost.
    pub purse: Juice,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct QuestWarning {
    pub hours: i64,
    /// The level of the place.
    pub place: Option<Level>,
    pub at: Time,
}
