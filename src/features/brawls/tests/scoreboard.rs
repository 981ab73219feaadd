//! The scoreboard, its months, and arbitration.

use std::collections::HashSet;
use std::time::Duration;

use proptest::prelude::*;

use crate::features::brawls::rules::{Month, Outcome, Record, Score, Tally};
use crate::features::brawls::store::Period;
use crate::game::{HOUR, PersonId, Time};
use crate::store::Store;
use crate::transcripts::{Game, START, has};

pub fn beat(game: &mut Game, winner: &str, loser: &str) {
    game.gather(&[winner, loser]);
    game.set(&format!(
        "{winner} attack 99, {winner} defense 99, {loser} attack 1, {loser} defense 1"
    ));
    if game.square_up(winner, loser)[0] == loser {
        game.say(loser, "!q attack");
    }
    game.say(winner, "!q attack");
    has(
        game.say(winner, "!q victory"),
        &format!("{winner} has claimed victory over {loser}!"),
    );
}

fn seven_brawls() -> Game {
    let mut game = Game::new();
    for (winner, loser) in
        [("ann", "bob"); 4]
            .into_iter()
            .chain([("ann", "cat"), ("bob", "cat"), ("cat", "bob")])
    {
        beat(&mut game, winner, loser);
    }
    game
}

#[test]
fn seven_brawls_give_the_board_with_its_sorts_and_lists() {
    let mut game = seven_brawls();
    assert_eq!(
        game.say("ann", "!q scoreboard")
            .replace("-QuestBot to ann- ", ""),
        "Name  Wins  Losses  Wimpouts    K/D   K/D*\n\
         ann   5(2)    0(0)      0(0)  5.000  2.000\n\
         cat   1(1)    2(2)      0(0)  0.500  0.500\n\
         bob   1(1)    5(2)      0(0)  0.200  0.500"
    );
    for (sort, order) in [
        ("losses", "bca"),
        ("name all", "abc"),
        ("2026-10 KD 1", "acb"),
        ("wins", "acb"),
    ] {
        let board = game.say("ann", &format!("!q scoreboard {sort}"));
        assert_eq!(
            board
                .lines()
                .skip(1)
                .map(|row| &row["-QuestBot to ann- ".len()..][..1])
                .collect::<String>(),
            order,
            "{sort}"
        );
    }
    has(game.say("ann", "!q scoreboard 2"), "no such page");
    has(
        game.say("ann", "!q brawllist bob"),
        "[  7] Oct 23 2026: Loss against cat\n",
    );
    has(
        game.say("bob", "!q brawllist 2"),
        "[  1] Oct 23 2026: Loss against ann\n-QuestBot to bob- (page 2 of 2)",
    );
}

#[test]
fn a_month_that_ends_while_the_bot_is_down_is_closed_once_and_follows_arbitration() {
    let mut game = seven_brawls();
    has(game.say("cat", "!q dispute 5 lag"), "filed");
    has(game.say("bob", "!q dispute 5 me too"), "Only the two sides");
    assert_eq!(
        game.crash("40d"),
        "<QuestBot> The brawl board for 2026-10 is closed. Its champions: 1. ann, 2. cat, 3. bob!"
    );
    assert_eq!(game.crash("1d"), "");
    has(game.say("ann", "!q scoreboard all"), "empty");
    has(game.say("ann", "!q scoreboard 2026-10"), "ann   5(2)");
    has(
        game.say("hero", "!debug brawls"),
        "inactive 3 (ann, bob, cat) | bans 0 | open disputes 1 (#5) | inconsistent records 0",
    );

    game.say("bob", "!q optout");
    ["ann", "cat"]
        .iter()
        .for_each(|nick| drop(game.quit(nick, false)));
    game.say("hero", "!admin delete cat yes");
    has(game.say("hero", "!admin disputes"), "[5] cat: lag");
    has(
        game.say("hero", "!admin brawl 5 winner bob"),
        "weren't in that brawl",
    );
    has(
        game.say("hero", "!admin brawl 5 wimpout ann"),
        "ann wimped out against cat",
    );
    game.say("bob", "!q optin");
    assert_eq!(
        game.say("hero", "!q champions"),
        "<QuestBot> Champions of 2026-10: 1. cat, 2. ann, 3. bob"
    );
    has(game.say("hero", "!admin disputes"), "no open disputes");
    game.sql("UPDATE brawls SET one_heals = 9, outcome = 'void', winner = NULL WHERE id = 2");
    has(
        game.say("hero", "!debug brawls"),
        "inconsistent records 1 (#2) | the boards DIFFER",
    );
}

fn outcome(kind: u8, one: PersonId, other: PersonId) -> Outcome {
    let winner = if kind.is_multiple_of(2) { one } else { other };
    [
        Outcome::Knockout { winner },
        Outcome::Wimpout { winner },
        Outcome::Void,
    ][usize::from(kind / 2)]
}

/// `None` for a brawl between the two.
fn merged(mut record: Record, from: PersonId, into: PersonId) -> Option<Record> {
    if let Outcome::Knockout { winner } | Outcome::Wimpout { winner } = &mut record.outcome
        && *winner == from
    {
        *winner = into;
    }
    for side in record.sides.iter_mut().filter(|side| side.person == from) {
        side.person = into;
    }
    (record.sides[0].person != record.sides[1].person).then_some(record)
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(32))]

    #[test]
    fn the_board_equals_a_plain_recount(
        brawls in proptest::collection::vec((0..6_i64, 1..6_i64, 0..5_u8, 0..60_u32, proptest::option::of(0..5_u8)), 0..60),
        is_merged: bool,
    ) {
        tokio::runtime::Builder::new_current_thread().build().unwrap().block_on(async {
            let mut store = Store::in_memory().await.unwrap();
            let mut records = Vec::new();
            for name in ["a", "b", "c", "d", "e", "f"] {
                store.add_person(&crate::chat::Casemapping::Ascii.nick(name), &Default::default()).await.unwrap();
            }
            for (first, step, kind, day, amended) in brawls {
                let one = PersonId(first + 1);
                let other = PersonId((first + step) % 6 + 1);
                let ended = START + 24 * HOUR * day;
                let sides = [one, other].map(|person| Tally { person, ..Tally::default() });
                let mut record = Record { ended, duration: Duration::ZERO, outcome: outcome(kind, one, other), sides };
                let id = store.add_brawl(&record, crate::game::Zone::UTC).await.unwrap();
                if let Some(kind) = amended {
                    record.outcome = outcome(kind, one, other);
                    let stored = store.brawl(id).await.unwrap().unwrap();
                    store.amend_brawl(&stored, record.outcome).await.unwrap();
                }
                records.push(record);
            }
            if is_merged {
                store.merge_brawlers(PersonId(1), PersonId(2)).await.unwrap();
                records = records.into_iter().filter_map(|record| merged(record, PersonId(1), PersonId(2))).collect();
            }
            for period in [Period::All, Period::Month(Month(202_610)), Period::Month(Month(202_611))] {
                let board = store.board(period, Time(0), Month::of(START, crate::game::Zone::UTC)).await.unwrap();
                for id in (1..=6).map(PersonId) {
                    let count = |counts: &dyn Fn(Outcome) -> bool| {
                        let within = records.iter().filter(|record| [Period::All, Period::Month(Month::of(record.ended, crate::game::Zone::UTC))].contains(&period));
                        let foes: Vec<_> = within.filter(|record| counts(record.outcome)).filter_map(|record| record.opponent_of(id)).collect();
                        Score { times: foes.len() as i64, opponents: foes.iter().collect::<HashSet<_>>().len() as i64 }
                    };
                    let row = board.iter().find(|row| row.person == id).cloned().unwrap_or_default();
                    assert_eq!(row.wins, count(&|outcome| outcome.winner() == Some(id)));
                    assert_eq!(row.losses, count(&|outcome| matches!(outcome, Outcome::Knockout { winner } if winner != id)));
                    assert_eq!(row.wimpouts, count(&|outcome| matches!(outcome, Outcome::Wimpout { winner } if winner != id)));
                }
            }
        });
    }
}

#[test]
fn a_dispute_that_is_too_long_is_told_the_limit_that_it_broke() {
    let mut game = Game::new();
    game.gather(&["ann", "bob"]);
    for (nick, line) in [
        ("ann", "!q clobber bob"),
        ("bob", "!q clobber"),
        ("bob", "!q flee"),
    ] {
        game.say(nick, line);
    }
    has(
        game.say("bob", &format!("!q dispute 1 {}", "x".repeat(350))),
        "the limit is 200",
    );
    has(
        game.say("bob", &format!("!q dispute 1 {}", "盾".repeat(150))),
        "the limit is 80",
    );
}

#[test]
fn a_rename_does_not_reorder_a_past_months_champions() {
    let mut game = Game::still("");
    for winner in ["ann", "bob", "cat", "dan"] {
        beat(&mut game, winner, &format!("not{winner}"));
    }
    game.wait("10d");
    has(game.say("hero", "!admin rename ann zoe"), "zoe");
    let before = game.say("hero", "!q champions");
    has(before.clone(), "1. zoe, 2. bob, 3. cat");
    has(game.say("hero", "!admin brawl 2 uphold"), "settled");
    assert_eq!(game.say("hero", "!q champions"), before);
}
