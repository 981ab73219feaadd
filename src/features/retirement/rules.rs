//! The stars that retiring brings.

use std::time::Duration;

use crate::game::{Character, Rules};

/// The stars that retiring now would bring. Each costs at least one level that was trained for.
pub fn stars_due(hero: &Character, rules: &Rules) -> i64 {
    let trained = (hero.level.get() - rules.starting_level().get()).max(0);
    let by_curve = (trained + 1).pow(3).checked_div(rules.retire_level.pow(3));
    by_curve.unwrap_or_default().min(trained)
}

/// The lowest level at which retiring earns this many stars.
pub fn level_for_stars(rules: &Rules, stars: i64) -> i64 {
    let cube = stars * rules.retire_level.pow(3);
    let climb = (rules.retire_level..).find(|level| level.pow(3) >= cube);
    let trained = (climb.unwrap_or_default() - 1).max(stars);
    rules.starting_level().get() + trained
}

/// About how long after retiring the hero would draw level with where they would otherwise be, playing as they have for
/// the `climb` since they last started. `None` if the new stars would add no speed.
pub fn catch_up_time(hero: &Character, climb: Duration, rules: &Rules) -> Option<Duration> {
    let before = hero.pay_percent(rules);
    let after = rules.pay_percent(hero.stars.saturating_add(stars_due(hero, rules)));
    // Not everything goes faster with stars. In `simulate`, catching up takes up to half as long again as if it did.
    (climb * before as u32 * 3 / 2).checked_div((after - before) as u32)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::tests::hero;

    #[test]
    fn stars_go_by_the_cube_of_the_level_and_add_up_to_a_cap() {
        let rules = Rules::default();
        let due = [49, 50, 62, 63, 100, 127].map(|level| stars_due(&hero(1, level, 1, 1), &rules));
        assert_eq!(due, [0, 1, 1, 2, 8, 16]);
        assert_eq!(
            [0, 1, 15, 16].map(|stars| rules.pay_percent(stars)),
            [100, 120, 400, 400]
        );
    }
}
