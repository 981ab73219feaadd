//! Keepsakes, and the luck of finding one.

use serde::{Deserialize, Serialize};

use super::content::text;
use super::quest::Quest;
use super::{Character, Dice, Rules, Time};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rarity {
    #[default]
    Common,
    Uncommon,
    Rare,
    #[serde(rename = "very rare")]
    VeryRare,
}

impl Rarity {
    /// It turns up once in so many hours of questing.
    pub fn hours(self) -> i64 {
        match self {
            Self::Common => 16,
            Self::Uncommon => 60,
            Self::Rare => 240,
            Self::VeryRare => 1200,
        }
    }
}

/// A find from a place, or a boss's trophy. A quest and a boss store theirs whole, so the file may change meanwhile.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Keepsake {
    #[serde(deserialize_with = "text::<_, 40>")]
    pub id: String,
    #[serde(deserialize_with = "text::<_, 60>")]
    pub name: String,
    #[serde(deserialize_with = "text::<_, 120>")]
    pub text: String,
    #[serde(default)]
    pub rarity: Rarity,
}

impl Character {
    /// Which of the keepsakes that the hero lacks a quest will turn up, if any. A long dry spell ends with the commonest.
    pub fn search<'k>(
        &self,
        mut lacking: Vec<&'k Keepsake>,
        quest: &Quest,
        rules: &Rules,
        dice: &mut impl Dice,
    ) -> Option<&'k Keepsake> {
        lacking.sort_by_key(|keepsake| keepsake.rarity);
        let lucky = lacking
            .iter()
            .rfind(|keepsake| (0..quest.hours).any(|_| dice.roll(1, keepsake.rarity.hours()) == 1));
        let owed = lacking
            .first()
            .filter(|_| self.is_owed_a_keepsake(rules, quest.departed));
        lucky.or(owed).copied()
    }

    pub fn is_owed_a_keepsake(&self, rules: &Rules, now: Time) -> bool {
        let spell = rules.keepsake_dry_spell;
        !spell.is_zero()
            && self
                .feats
                .dry_since
                .is_some_and(|since| now.since(since) >= spell)
    }
}
