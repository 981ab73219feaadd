//! `timezone`. The game starts on Friday 23 October 2026 at noon UTC, and Berlin's clocks go back that Sunday.

use chrono::{DateTime, Utc};
use proptest::prelude::*;

use super::{Game, START, has, lacks};
use crate::game::Zone;
use crate::game::{DAY, HOUR, Time, WEEK, Weekly};

const BERLIN: &str = "timezone = 'Europe/Berlin'";
const BOSS: &str = "you can't be hurt";

fn time(text: &str) -> Time {
    text.parse::<DateTime<Utc>>().unwrap().into()
}

fn played(configuration: &str) -> Game {
    let mut game = Game::with(configuration);
    game.say("ann", "!q train attack");
    game
}

#[test]
fn the_boss_comes_at_the_same_local_hour_before_and_after_the_clocks_change() {
    let mut game = played(BERLIN);
    lacks(game.wait("3h 59m"), BOSS);
    has(game.wait("1m"), BOSS);
    lacks(game.wait("6d"), BOSS);
    game.say("ann", "!q stats");
    lacks(game.wait("1d 59m"), BOSS);
    has(game.wait("1m"), BOSS);
}

#[test]
fn a_new_zone_moves_the_next_boss_and_does_not_repeat_the_last() {
    let mut game = played("boss.lasts = '1h'");
    has(game.wait("8h"), BOSS);
    // It is now 13:00 on Friday there.
    game.reload("timezone = 'America/Los_Angeles'\nboss.lasts = '1h'");
    has(game.say("ann", "!q attack boss"), "7 days 5 hours");
    lacks(game.wait("6d"), BOSS);
    game.say("ann", "!q stats");
    lacks(game.wait("1d 4h 59m"), BOSS);
    has(game.wait("1m"), BOSS);
}

#[test]
fn a_new_zone_does_not_skip_a_boss_whose_hour_has_passed_there() {
    let mut game = played("");
    let told = game.reload("timezone = 'Asia/Tokyo'") + &game.wait("1m");
    has(told, BOSS);
}

#[test]
fn a_brawl_month_ends_at_local_midnight_and_stays_closed_in_a_new_zone() {
    let mut game = Game::calm(BERLIN);
    crate::features::brawls::tests::scoreboard::beat(&mut game, "ann", "bob");
    let closed = "The brawl board for 2026-10 is closed";
    lacks(game.wait("8d 10h 50m"), closed);
    has(game.wait("10m"), closed);
    game.reload("timezone = 'America/New_York'");
    crate::features::brawls::tests::scoreboard::beat(&mut game, "cat", "dan");
    lacks(game.say("ann", "!q scoreboard 2026-10"), "cat");
    has(game.say("ann", "!q scoreboard"), "cat");
    lacks(game.wait("1d"), closed);
}

#[test]
fn another_day_for_the_boss_is_not_taken_for_another_zone() {
    let mut game = played("");
    lacks(
        game.reload("boss.starts = 'Thu 18:00'") + &game.wait("1m"),
        BOSS,
    );
    has(game.say("ann", "!q attack boss"), "6 days");
}

#[test]
fn a_time_is_shown_on_the_local_clock() {
    let mut game = played(BERLIN);
    has(
        game.say("hero", "!admin ban ann 2d"),
        "until 2026-10-25 13:00 CET",
    );
}

#[test]
fn an_hour_that_comes_twice_counts_once_and_one_that_is_skipped_comes_late() {
    let weekly = Weekly::try_from("Sun 02:30".to_owned()).unwrap();
    let after = |now| weekly.after(time(now), Zone::named("Europe/Berlin").unwrap());
    assert_eq!(after("2026-10-24T00:00:00Z"), time("2026-10-25T00:30:00Z"));
    assert_eq!(after("2026-10-25T00:30:00Z"), time("2026-11-01T01:30:00Z"));
    assert_eq!(after("2027-03-27T00:00:00Z"), time("2027-03-28T01:30:00Z"));
}

proptest! {
    #[test]
    fn a_weekly_time_comes_once_a_week_in_every_zone(name in proptest::sample::select(Zone::names()), day in 0..7_u8, hour in 0..24_u32) {
        let zone = Zone::named(name).unwrap();
        let weekly = Weekly::new(day.try_into().unwrap(), hour);
        let mut last = weekly.after(START, zone);
        for _ in 0..60 {
            let next = weekly.after(last, zone);
            prop_assert!((WEEK - 2 * HOUR..=WEEK + 2 * HOUR).contains(&next.since(last)));
            prop_assert_eq!(weekly.latest(last + DAY, zone), last);
            last = next;
        }
    }
}
