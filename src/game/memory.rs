//! What the rules remember of a character's past. Stored as JSON: do not rename fields or variants.

use std::collections::BTreeSet;
use std::ops::Not;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Health, Juice, Level, PersonId, Time};

/// How long after a warning the player can repeat the command to go ahead anyway.
pub const WARNING_LASTS: Duration = Duration::from_secs(60);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Memory {
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub first_steps: BTreeSet<FirstStep>,
    /// Set by the first attack on a player. It ends newcomer protection.
    #[serde(skip_serializing_if = "Not::not")]
    pub has_attacked_player: bool,
    /// Set while dead, if the killer was a player from a different address.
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
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_quest: Option<LastQuest>,
    /// The last warning that a quest would probably kill the hero.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quest_warning: Option<QuestWarning>,
    /// The last warning that a fight was hopeless.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub warning: Option<Warning>,
    /// For a monster: who has hurt it, and how much, since it last had full health.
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
    /// The name of a foe met on a quest.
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
    /// The juice at death, plus the cost of any training under way. The daily rez costs a share of this.
    pub purse: Juice,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct QuestWarning {
    pub hours: i64,
    /// The level of the place.
    pub place: Level,
    pub at: Time,
}

/// A kill that was paid, kept for as long as it limits further pay. Stored as JSON.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bounty {
    pub victim: PersonId,
    pub was_player: bool,
    pub at: Time,
}

/// The last quest that the hero set out on by themselves.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LastQuest {
    pub hours: i64,
    /// When they set out, or last joined someone else's quest.
    pub at: Time,
}
