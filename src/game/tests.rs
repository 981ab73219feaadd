//! The numbers of the rules, asserted as literals, and the invariants that hold whatever happens.

use std::time::Duration;

use proptest::prelude::*;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use super::combat::{Blow, Fighter, KillReward, Relation};
use super::*;

pub const NOON: Time = Time(1_800_000_000_000);

pub fn dice(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

/// Fair dice for tests that roll millions, which take ChaCha many seconds in a debug build. This is SplitMix64.
pub struct Quick(pub u64);

impl Dice for Quick {
    fn roll(&mut self, mut count: i64, sides: i64) -> i64 {
        let mut sum = count;
        while count > 0 {
            self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
            let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
            let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
            sum += ((mixed ^ (mixed >> 31)) % sides as u64) as i64;
            count -= 1;
        }
        sum
    }
}

/// Each roll comes to the next of these sums.
pub struct Loaded(pub std::vec::IntoIter<i64>);

impl Dice for Loaded {
    fn roll(&mut self, _count: i64, _sides: i64) -> i64 {
        self.0.next().unwrap()
    }
}

pub fn hero(id: i64, attack: i64, defense: i64, crit: i64) -> Character {
    let rules = Rules::default();
    let mut hero = Character::new(
        Person {
            id: PersonId(id),
            ..Person::default()
        },
        &rules,
        NOON,
    );
    hero.stats = Stats::new(attack, defense, crit);
    hero.level = hero.stats.level();
    hero.health = hero.max_health(&rules);
    hero
}

#[test]
fn health_rez_cost_and_training_time_follow_the_table() {
    let rules = Rules::default();
    for ((attack, defense, crit), expected) in [
        ((1, 1, 1), (1, 24, 25, 1)),
        ((2, 2, 2), (4, 32, 40, 49)),
        ((5, 5, 5), (13, 56, 121, 1_315)),
        ((20, 20, 20), (58, 176, 1_336, 86_616)),
        ((20, 60, 20), (98, 336, 6_216, 376_212)),
    ] {
        let hero = hero(1, attack, defense, crit);
        let offer = hero.offer(Stat::Defense, &rules);
        assert_eq!(
            (
                hero.level.get(),
                hero.health.get(),
                hero.rez_cost(&rules).get(),
                offer.time.as_secs()
            ),
            expected
        );
        assert_eq!(offer.cost.get(), expected.0 * defense);
    }
}

#[test]
fn kills_pay_by_the_table() {
    for (you, enemy, juice) in [
        (1, 1, 1),
        (5, 2, 1),
        (2, 5, 4),
        (10, 20, 20),
        (20, 20, 4),
        (100, 100, 20),
    ] {
        assert_eq!(
            Rules::default()
                .kill_juice(Level::new(you), Level::new(enemy))
                .get(),
            juice,
            "{you} against {enemy}"
        );
    }
}

#[test]
fn a_blow_is_attack_plus_crit_minus_defense() {
    let blow = |rolls: [i64; 4]| {
        let blow = Blow::roll(
            Stats::even(1),
            Stats::even(1),
            &Rules::default(),
            &mut Loaded(Vec::from(rolls).into_iter()),
        );
        (blow.damage.get(), blow.is_crit)
    };
    assert_eq!(blow([6, 10, 5, 2]), (9, false));
    assert_eq!(blow([6, 11, 5, 2]), (10, true));
    assert_eq!(blow([4, 3, 18, 1]), (3, false));
    assert_eq!(blow([1, 3, 3, 6]), (1, false));
}

#[test]
fn mean_damage_is_as_designed_and_one_blow_in_ten_is_a_crit() {
    const BLOWS: usize = 100_000;
    let rules = Rules::default();
    let mut dice = dice(1);
    for (stat, mean) in [(1, Some(2.69)), (10, Some(7.54)), (500, None)] {
        let stats = Stats::even(stat);
        let blows: Vec<_> = (0..BLOWS)
            .map(|_| Blow::roll(stats, stats, &rules, &mut dice))
            .collect();
        let measured =
            blows.iter().map(|blow| blow.damage.get()).sum::<i64>() as f64 / BLOWS as f64;
        assert!(
            mean.is_none_or(|mean: f64| (measured / mean - 1.0).abs() < 0.015),
            "{stat}: {measured}"
        );
        assert!(
            (8_500..11_000).contains(&blows.iter().filter(|blow| blow.is_crit).count()),
            "{stat}"
        );
    }
}

#[test]
fn many_dice_have_the_mean_and_spread_of_real_ones() {
    let mut dice = dice(2);
    let rolls: Vec<_> = (0..20_000).map(|_| dice.roll(1200, 6) as f64).collect();
    let mean = rolls.iter().sum::<f64>() / 20_000.0;
    let variance = rolls.iter().map(|roll| (roll - mean).powi(2)).sum::<f64>() / 20_000.0;
    assert!(
        (mean - 4200.0).abs() < 2.0 && (variance - 3500.0).abs() < 150.0,
        "{mean} {variance}"
    );
}

/// Trained by always raising the lowest stat.
pub fn even_build(level: i64) -> Character {
    hero(1, (level + 4) / 3, (level + 3) / 3, (level + 2) / 3)
}

#[test]
fn an_even_build_beats_each_monster_nine_times_in_ten_from_its_level() {
    let rules = Rules::default();
    let mut dice = Quick(4);
    for (body, crit, level) in [
        (1, 7, 5),
        (2, 11, 9),
        (4, 16, 15),
        (7, 23, 26),
        (12, 30, 41),
        (19, 40, 62),
    ] {
        let monster = hero(2, body, body, crit).fighter();
        let mut wins = |hero: Fighter| {
            (0..2000)
                .filter(|_| hero.fight(monster, &rules, &mut dice) > Health::ZERO)
                .count()
        };
        let there = wins(even_build(level).fighter());
        let below = wins(even_build(level - 3).fighter());
        assert!(
            there >= 1760 && below < 1800,
            "level {level}: {there} and {below} of 2000"
        );
    }
}

#[test]
fn kills_pay_once_a_victim_in_six_hours_and_for_three_players_a_day() {
    let rules = Rules {
        newcomer_level: 0,
        ..Rules::default()
    };
    let mut killer = hero(1, 500, 1, 1);
    let mut kill = |victim, hours| {
        let exchange = killer.attack(
            &mut hero(victim, 1, 1, 1),
            Relation::DifferentAddresses,
            &rules,
            NOON + HOUR * hours,
            &mut dice(0),
        );
        exchange.unwrap().hit.kill.unwrap()
    };
    let paid = KillReward::Paid(Juice::new(1));
    assert_eq!(
        [kill(2, 0), kill(2, 5), kill(2, 6), kill(3, 7)],
        [paid, KillReward::TooSoon, paid, paid]
    );
    assert_eq!([kill(4, 23), kill(4, 24)], [KillReward::TooMany, paid]);
}

proptest! {

    #[test]
    fn looking_often_or_with_a_wandering_clock_pays_the_same_as_looking_once(
        looks in proptest::collection::vec(0..7_200_u64, 0..40),
    ) {
        let rules = Rules::default();
        let mut hero = hero(1, 9, 9, 9);
        hero.health = Health::ONE;
        hero.idling.start(NOON);
        for seconds in looks {
            hero.settle(&rules, NOON + Duration::from_secs(seconds));
        }
        hero.settle(&rules, NOON + 2 * HOUR);
        prop_assert_eq!((hero.juice.get(), hero.health.get()), (25 + 6, 1 + 88 * 60 / 100));
    }
}

#[test]
fn the_odds_of_a_fight_are_those_of_real_dice() {
    let rules = Rules::default();
    let mut dice = Quick(7);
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
