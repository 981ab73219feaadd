//! Decides which keepsake a quest finds.

use super::quest::Quest;
use crate::features::collection::Keepsake;
use crate::game::{Character, Dice, Rules, Time};

/// Which of the `lacking` keepsakes the quest finds, if any. After a long time with no find, the commonest is certain.
pub fn pick_find<'k>(
    hero: &Character,
    mut lacking: Vec<&'k Keepsake>,
    quest: &Quest,
    rules: &Rules,
    dice: &mut impl Dice,
) -> Option<&'k Keepsake> {
    lacking.sort_by_key(|keepsake| keepsake.rarity);
    let lucky = lacking.iter().rfind(|keepsake| {
        (0..quest.own_hours()).any(|_| dice.roll(1, keepsake.rarity.hours()) == 1)
    });
    let owed = lacking
        .first()
        .filter(|_| is_owed_a_keepsake(hero, rules, quest.departed));
    lucky.or(owed).copied()
}

pub fn is_owed_a_keepsake(hero: &Character, rules: &Rules, now: Time) -> bool {
    let spell = rules.keepsake_dry_spell;
    !spell.is_zero()
        && hero
            .achievements
            .without_keepsake_since
            .is_some_and(|since| now.since(since) >= spell)
}
