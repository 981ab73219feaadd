//! The numbers of quests, and the invariants that hold whatever a hero does between them.

use super::fights::foe;
use super::places::{foe_percent, loot_percent};
use super::*;
use crate::game::combat::Relation;
use crate::game::tests::*;
use crate::game::*;
use proptest::prelude::*;

/// A place of the first level.
fn green() -> Place {
    toml::from_str("id = 'green'\nname = 'the Green'\nlevel = 1\ntext = 'Flat.'\nspot = [1, 1]\nfoes = ['a goose']").unwrap()
}

fn depart(
    hero: &mut Character,
    hours: i64,
    place: &Place,
    rules: &Rules,
    now: Time,
    dice: &mut impl Dice,
) -> Result<Quest, Refusal> {
    Quest::planned(hero, hours, place, Venue(None), now).embark(hero, Vec::new(), rules, now, dice)
}

/// Fires the hero's timers in the order in which they fell due, and counts them.
fn advance(hero: &mut Character, quest: &mut Option<Quest>, rules: &Rules, now: Time) -> usize {
    let mut fired = 0;
    loop {
        let next = quest
            .iter()
            .map(Quest::end)
            .chain(hero.training_due())
            .min();
        let Some(due) = next.filter(|&due| due <= now) else {
            break;
        };
        match quest.take_if(|quest| quest.end() <= due) {
            Some(mut quest) => quest.finish(hero, &[], rules),
            None => assert!(hero.finish_training(rules, due).is_some()),
        }
        fired += 1;
    }
    hero.settle(rules, now);
    fired
}

#[test]
fn quest_risks_are_as_designed_and_the_estimate_is_close() {
    let rules = Rules::default();
    let mut dice = Quick(3);
    for (level, hours, percent) in [
        (1, 4, 1.2),
        (1, 8, 6.5),
        (28, 4, 0.5),
        (28, 8, 3.0),
        (58, 4, 0.2),
        (58, 8, 1.5),
    ] {
        let hero = even_build(level);
        let difficulty = Difficulty {
            hours,
            place: hero.level,
            friends: 0,
        };
        let falls = (0..2000).filter(|_| {
            StatsAtDeparture::of(&hero, &rules)
                .roll(difficulty, &rules, &mut dice)
                .last()
                .unwrap()
                .health_left
                == Health::ZERO
        });
        let measured = falls.count() as f64 / 20.0;
        let estimate = of_falling(&hero, difficulty, &rules) as f64;
        assert!(
            (measured - percent).abs() <= 1.0 + percent / 10.0,
            "level {level}, {hours} h: {measured}"
        );
        assert!(
            (estimate - percent).abs() <= 2.0 + percent / 5.0,
            "level {level}, {hours} h: told {estimate}"
        );
    }
}

#[test]
fn a_quest_foe_is_made_from_the_hero() {
    let stats = Stats::new(4, 3, 5);
    let foe = foe(
        stats,
        Level::new(10),
        2,
        &Rules::default(),
        &mut Loaded(vec![4].into_iter()),
    );
    assert_eq!((foe.stats, foe.health.get()), (Stats::new(3, 4, 2), 9));
}

#[test]
fn a_training_due_after_a_fatal_quest_waits_for_the_rez() {
    let rules = Rules::default();
    let mut hero = hero(1, 1, 1, 1);
    let encounters = vec![Encounter {
        health_left: Health::ZERO,
        loot: Juice::ZERO,
    }];
    hero.engagement = Some(Engagement::Away {
        until: NOON + 4 * HOUR,
    });
    let mut quest = Some(Quest {
        departed: NOON,
        hours: 4,
        encounters,
        wording: 0,
        venue: Venue(None),
        place: green().snapshot(0, 4),
        party_hours: 0,
        own: Default::default(),
    });
    hero.training = Some(Training {
        is_automatic: false,
        stat: Stat::Crit,
        due: NOON + 2 * HOUR,
        venue: Venue(None),
    });
    assert_eq!(advance(&mut hero, &mut quest, &rules, NOON + 9 * HOUR), 1);
    assert_eq!(
        (hero.health.get(), hero.level.get(), hero.juice.get()),
        (0, 1, 25)
    );
    assert_eq!(hero.rez(&rules, NOON + 9 * HOUR), Ok(Revival::Free));
    assert_eq!(advance(&mut hero, &mut quest, &rules, NOON + 9 * HOUR), 1);
    assert_eq!((hero.health.get(), hero.level.get()), (26, 2));
}

#[derive(Clone, Debug)]
enum Step {
    Attack,
    Heal(i64),
    Rez,
    Train(Stat),
    Quest(i64),
    Wait(i64),
}

fn step() -> impl Strategy<Value = Step> {
    prop_oneof![
        4 => Just(Step::Attack),
        1 => prop_oneof![1..30_i64, Just(i64::MAX)].prop_map(Step::Heal),
        1 => Just(Step::Rez),
        1 => proptest::sample::select(&[Stat::Attack, Stat::Defense, Stat::Crit]).prop_map(Step::Train),
        1 => (1..=8_i64).prop_map(Step::Quest),
        4 => prop_oneof![0..70_000_i64, -7_200_000..90_000_000_i64].prop_map(Step::Wait),
    ]
}

proptest! {
    #[test]
    fn whatever_two_players_do_the_invariants_hold(
        stats in proptest::array::uniform3(prop_oneof![20 => 1..9_i64, 1 => Just(Points::MAX)]),
        juice in prop_oneof![0..200_i64, Just(Juice::MAX)],
        steps in proptest::collection::vec((step(), any::<bool>()), 0..60),
        seed: u64,
    ) {
        let rules = Rules::default();
        let mut dice = dice(seed);
        let mut now = NOON;
        let mut one = hero(1, stats[0], stats[1], stats[2]);
        let mut other = hero(2, 3, 3, 3);
        one.juice = Juice::new(juice);
        one.idling.start(NOON);
        let mut quests = [None, None];
        for (step, swap) in steps {
            if swap {
                std::mem::swap(&mut one, &mut other);
                quests.swap(0, 1);
            }
            let before = (one.clone(), other.clone());
            let outcome = match step {
                Step::Attack => one.attack(&mut other, Relation::DifferentAddresses, &rules, now, &mut dice).map(|exchange| {
                    assert!(exchange.hit.blow.damage.get() >= 1 && exchange.riposte.is_none_or(|hit| hit.blow.damage.get() >= 1));
                    assert!(!before.1.is_dead());
                }),
                Step::Heal(points) => one.heal(Health::new(points), &rules, now).map(drop),
                Step::Rez => one.rez(&rules, now).map(drop),
                Step::Train(stat) => one.train(stat, Venue(None), &rules, now).map(drop),
                Step::Quest(hours) => depart(&mut one, hours, &green(), &rules, now, &mut dice).map(|quest| quests[0] = Some(quest)),
                Step::Wait(millis) => {
                    now = Time(now.0 + millis);
                    advance(&mut one, &mut quests[0], &rules, now);
                    advance(&mut other, &mut quests[1], &rules, now);
                    Ok(())
                }
            };
            if outcome.is_err() {
                prop_assert_eq!(&(one.clone(), other.clone()), &before, "a refusal changed something");
            }
            if before.0.is_dead() && !matches!(step, Step::Rez) {
                prop_assert!(one.is_dead() && one.stats == before.0.stats && one.juice >= before.0.juice);
                prop_assert!(outcome.is_err() || matches!(step, Step::Wait(_)));
            }
            for hero in [&one, &other] {
                prop_assert!(hero.health <= hero.max_health(&rules));
                prop_assert!((0..=Juice::MAX).contains(&hero.juice.get()));
                prop_assert_eq!(hero.level, hero.stats.level());
            }
        }
    }
}

#[test]
fn a_place_scales_foes_by_the_two_levels_and_loot_by_its_own() {
    let foes = [(54, 58), (93, 58), (1, 58), (155, 1)]
        .map(|(place, hero)| foe_percent(Level::new(place), Level::new(hero)));
    assert_eq!(foes, [94, 202, 50, 400]);
    let loot = [1, 27, 54, 93, 155]
        .map(|place| loot_percent(Level::new(place), Level::new(155), &Rules::default()));
    assert_eq!(loot, [100, 113, 180, 310, 516]);
}

#[test]
fn daring_pays_at_every_level() {
    for level in 1..150 {
        let loot = |place| loot_percent(Level::new(place), Level::new(level), &Rules::default());
        let place = level + 6 + level / 5;
        assert!(loot(place) * 100 >= loot(level) * 115, "level {level}");
    }
}

#[test]
fn defense_makes_a_long_quest_safe_and_an_even_build_seldom_falls() {
    let risk = |attack, defense, crit| {
        let hero = hero(1, attack, defense, crit);
        of_falling(
            &hero,
            Difficulty {
                hours: 8,
                place: hero.level,
                friends: 0,
            },
            &Rules::default(),
        )
    };
    for points in 1..=50 {
        assert!(risk(points, points, points) <= 10, "{points} points each");
    }
    assert!(risk(15, 30, 15) <= risk(20, 20, 20));
    assert!(risk(30, 15, 15) > risk(15, 30, 15));
    assert!(risk(40, 1, 19) > 3 * risk(20, 20, 20));
}

#[test]
fn harder_places_are_riskier_and_friends_make_them_safer() {
    let rules = Rules::default();
    let hero = hero(1, 20, 20, 20);
    let risk = |hours, place, friends| {
        of_falling(
            &hero,
            Difficulty {
                hours,
                place: Level::new(place),
                friends,
            },
            &rules,
        )
    };
    for (hours, expected) in [(4, [0, 1, 3, 8]), (8, [0, 2, 16, 40])] {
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

proptest! {
    #[test]
    fn a_friend_who_joins_never_makes_a_quest_go_worse(stats in proptest::array::uniform3(1..40_i64), hours in 1..=8_i64, seed: u64) {
        let rules = Rules { quest_foe_percent_per_pip: 9, ..Rules::default() };
        let mut hero = hero(1, stats[0], stats[1], stats[2]);
        let place = Place { level: hero.level, ..green() };
        let mut quest = depart(&mut hero, hours, &place, &rules, NOON, &mut dice(seed)).unwrap();
        for friend in 2..=4 {
            let before = quest.clone();
            quest.welcome(PersonId(friend), friend - 2, &rules);
            prop_assert!(quest.encounters.len() >= before.encounters.len());
            for (now, then) in quest.encounters.iter().zip(&before.encounters) {
                prop_assert!(now.health_left >= then.health_left);
                prop_assert!(now.loot == then.loot || then.health_left == Health::ZERO);
            }
        }
    }
}
