//! The numbers of places, parties, the boss and stars.

use proptest::prelude::*;
use rand::rngs::ChaCha8Rng;

use super::{NOON, dice, hero};
use crate::game::boss::{self, Boss, BossId, BossRules, Fate, Legend, Striker};
use crate::game::combat::Fighter;
use crate::game::places::{foe_percent, loot_percent};
use crate::game::{
    Dice, Health, Juice, Keepsake, Level, PersonId, Rarity, Rules, Stat, Venture, Venue, odds,
};

#[test]
fn a_place_scales_foes_by_the_two_levels_and_loot_by_its_own() {
    let foes = [(54, 58), (93, 58), (1, 58), (155, 1)]
        .map(|(place, hero)| foe_percent(Level::new(place), Level::new(hero)));
    assert_eq!(foes, [94, 151, 50, 200]);
    let loot = [1, 27, 54, 93, 155].map(|place| loot_percent(Level::new(place), &Rules::default()));
    assert_eq!(loot, [100, 113, 180, 310, 516]);
}

#[test]
fn harder_places_are_riskier_and_friends_make_them_safer() {
    let rules = Rules::default();
    let hero = hero(1, 20, 20, 20);
    let risk = |hours, place, friends| {
        odds::of_falling(
            &hero,
            Venture {
                hours,
                place: Some(Level::new(place)),
                friends,
            },
            &rules,
        )
    };
    for (hours, expected) in [(4, [2, 4, 8, 14]), (8, [10, 23, 46, 65])] {
        for (place, percent) in [54, 65, 78, 93].into_iter().zip(expected) {
            let told = risk(hours, place, 0);
            assert!(
                (told - percent).abs() <= 3 + percent / 5,
                "{hours} hours at {place}: {told}"
            );
        }
    }
    assert!(risk(8, 93, 3) + 10 <= risk(8, 93, 0));
}

#[test]
fn the_odds_of_a_fight_are_those_of_real_dice() {
    let rules = Rules::default();
    let mut dice = dice(7);
    for (ours, theirs) in [
        ((2, 1, 1), (1, 1, 1)),
        ((11, 10, 10), (10, 10, 10)),
        ((15, 15, 30), (17, 16, 16)),
        ((27, 29, 48), (27, 27, 48)),
    ] {
        let ours = hero(1, ours.0, ours.1, ours.2);
        let theirs = hero(2, theirs.0, theirs.1, theirs.2);
        let withdraw_at = ours.withdraws_at(&rules);
        let wins = (0..2000).filter(|_| {
            let mut foe = theirs.fighter();
            ours.fighter()
                .trade_blows(&mut foe, withdraw_at, &rules, &mut dice, |_| {});
            foe.health == Health::ZERO
        });
        let measured = wins.count() as i64 / 20;
        let told = odds::of_winning(&ours, &theirs, &rules);
        assert!((5..=95).contains(&measured), "a foregone fight: {measured}");
        assert!((told - measured).abs() <= 6, "{told} against {measured}");
    }
}

#[test]
fn a_newcomer_strikes_the_boss_as_hard_as_a_veteran_and_attack_counts() {
    let mut dice = dice(5);
    let mut mean = |attack, rest| {
        let hero = hero(1, attack, rest, rest);
        (0..5000)
            .map(|_| boss::blow(&hero, &Rules::default(), &mut dice).get())
            .sum::<i64>()
            / 5000
    };
    assert_eq!([mean(1, 1), mean(20, 20), mean(30, 15)], [14, 11, 15]);
}

#[test]
fn the_boss_pays_by_level_and_strikes_and_a_quarter_for_an_escape() {
    let pay = |level, strikes, fate| {
        Striker {
            strikes,
            level: Level::new(level),
            ..Striker::new(PersonId(1))
        }
        .pay(fate)
        .get()
    };
    assert_eq!(
        [1, 2, 3, 4, 9].map(|strikes| pay(60, strikes, Fate::Beaten)),
        [150, 200, 250, 300, 300]
    );
    assert_eq!(
        [pay(1, 4, Fate::Beaten), pay(60, 4, Fate::Escaped)],
        [40, 75]
    );
}

#[test]
fn a_boss_grows_a_tenth_after_a_win_and_shrinks_a_quarter_after_an_escape_within_bounds() {
    let trophy = Keepsake {
        id: String::new(),
        name: String::new(),
        text: String::new(),
        rarity: Rarity::Common,
    };
    let [name, arrives, staggers, falls, escapes] = Default::default();
    let legend = Legend {
        name,
        arrives,
        staggers,
        falls,
        escapes,
        trophy,
    };
    let health_after = |fates: &[Fate]| {
        let next = |previous: Option<&Boss>| {
            Boss::new(
                BossId(1),
                legend.clone(),
                previous,
                10,
                &BossRules::default(),
                NOON,
            )
        };
        let last = fates.iter().fold(next(None), |mut boss, &fate| {
            boss.fate = Some(fate);
            next(Some(&boss))
        });
        last.max_health.get()
    };
    assert_eq!(health_after(&[]), 300);
    assert_eq!(health_after(&[Fate::Beaten, Fate::Dismissed]), 330);
    assert_eq!(health_after(&[Fate::Escaped]), 225);
    assert_eq!(health_after(&[Fate::Beaten; 20]), 900);
    assert_eq!(health_after(&[Fate::Escaped; 20]), 150);
}

#[test]
fn stars_go_by_the_cube_of_the_level_and_add_up_to_half() {
    let rules = Rules::default();
    let due = [49, 50, 62, 63, 100, 127].map(|level| hero(1, level, 1, 1).stars_due(&rules));
    assert_eq!(due, [0, 1, 1, 2, 8, 16]);
    assert_eq!(
        [0, 1, 10, 11].map(|stars| rules.pay_percent(stars)),
        [100, 105, 150, 150]
    );
}

proptest! {
    #[test]
    fn a_friend_who_joins_never_makes_a_quest_go_worse(stats in proptest::array::uniform3(1..40_i64), hours in 1..=8_i64, seed: u64) {
        let rules = Rules { quest_foe_percent_per_pip: 9, ..Rules::default() };
        let mut hero = hero(1, stats[0], stats[1], stats[2]);
        let mut quest = hero.depart(hours, None, Venue(None), &rules, NOON, &mut dice(seed)).unwrap();
        for friend in 2..=4 {
            let before = quest.clone();
            quest.welcome(PersonId(friend), &rules);
            prop_assert!(quest.encounters.len() >= before.encounters.len());
            for (now, then) in quest.encounters.iter().zip(&before.encounters) {
                prop_assert!(now.health_left >= then.health_left);
                prop_assert!(now.loot == then.loot || then.health_left == Health::ZERO);
            }
        }
    }

    #[test]
    fn a_fortune_never_hurts_or_takes_juice_and_moves_a_training_by_a_tenth_at_most(seed: u64) {
        let rules = Rules::default();
        let mut hero = hero(1, 20, 20, 20);
        hero.juice = Juice::new(5000);
        let time = hero.train(Stat::Crit, Venue(None), &rules, NOON).unwrap().time;
        let before = hero.clone();
        hero.meet_fortune(&rules, NOON, &mut dice(seed));
        prop_assert!(hero.health == before.health && hero.juice >= before.juice);
        let left = hero.training_due().unwrap().since(NOON);
        prop_assert!([time, time * 9 / 10, time * 21 / 20].contains(&left));
    }
}

/// Counts the rolls that it is asked for.
struct Counted(ChaCha8Rng, usize);

impl Dice for Counted {
    fn roll(&mut self, count: i64, sides: i64) -> i64 {
        self.1 += 1;
        self.0.roll(count, sides)
    }
}

#[test]
fn a_fight_between_two_who_cannot_hurt_each_other_takes_few_rolls_and_ends_as_it_would_have() {
    let wall = hero(1, 1, 10_000, 1).fighter();
    let foe = Fighter {
        health: Health::new(30_000),
        ..wall
    };
    let mut dice = Counted(dice(1), 0);
    let left = wall.fight(foe, &Rules::default(), &mut dice);
    assert!(dice.1 <= 512);
    assert!(
        (left.get() - (wall.health.get() - 30_000)).abs() <= 1,
        "{left}"
    );
}
