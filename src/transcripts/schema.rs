//! Walks the schema, so that no column that refers to a person escapes erasing and merging.

use std::collections::BTreeSet;

use super::formats::{format_9, resume_format_9};
use super::{Game, has};
use crate::features::FEATURES;

/// Records of what others took part in. They go on pointing at an erased person's row, which then names nobody.
const KEPT_ANONYMOUSLY: [&str; 6] = [
    "brawls.one",
    "brawls.other",
    "standings.person",
    "champions.person",
    "bosses.champion",
    "brawl_bans.person",
];

/// Every `table.column` that is a foreign key to people or characters, or is called `person`.
fn person_columns(game: &Game) -> BTreeSet<String> {
    game.ask(
        "SELECT t.name || '.' || k.\"from\" FROM sqlite_schema t, pragma_foreign_key_list(t.name) k
         WHERE t.type = 'table' AND k.\"table\" IN ('people', 'characters')
         UNION SELECT t.name || '.person' FROM sqlite_schema t, pragma_table_info(t.name) c
         WHERE t.type = 'table' AND c.name = 'person'",
    )
}

fn columns_holding(game: &Game, people: &str) -> BTreeSet<String> {
    let selects: Vec<_> = person_columns(game)
        .iter()
        .map(|column| {
            let (table, _) = column.split_once('.').unwrap();
            format!("SELECT '{column}' FROM {table} WHERE {column} IN ({people})")
        })
        .collect();
    game.ask(&selects.join(" UNION "))
}

#[test]
fn every_column_that_refers_to_a_person_is_handled_by_a_feature_or_the_store() {
    let of_features = FEATURES.iter().flat_map(|feature| feature.person_columns());
    let handled = of_features
        .chain(crate::store::PERSON_COLUMNS)
        .map(ToString::to_string);
    assert_eq!(
        person_columns(&Game::new()),
        handled.collect(),
        "erase and merge the column's rows in its feature, and list it in `person_columns`"
    );
}

const PLAYERS: [&str; 7] = ["ann", "bob", "cat", "dario", "eve", "gus", "ivy"];

fn ids(game: &mut Game) -> String {
    PLAYERS
        .map(|name| game.character(&format!("{name}@")).id().0.to_string())
        .join(", ")
}

#[test]
fn after_erasing_players_in_the_middle_of_every_game_only_shared_records_refer_to_them() {
    let mut game = format_9();
    resume_format_9(&mut game);
    let people = ids(&mut game);
    assert!(columns_holding(&game, &people).len() >= 20);
    for name in PLAYERS {
        has(
            game.say("hero", &format!("!admin erase {name}@ yes")),
            "is erased",
        );
    }
    let mut left = columns_holding(&game, &people);
    left.retain(|column| !KEPT_ANONYMOUSLY.contains(&column.as_str()));
    assert_eq!(left, BTreeSet::new());
}

#[test]
fn after_merging_players_only_their_void_brawls_with_each_other_refer_to_them() {
    let mut game = format_9();
    resume_format_9(&mut game);
    game.wait("9h");
    game.say("heir", "!q stats");
    let people = ids(&mut game);
    assert!(columns_holding(&game, &people).len() >= 18);
    for name in PLAYERS {
        has(
            game.say("hero", &format!("!admin merge {name}@ heir yes")),
            "heir",
        );
    }
    let mut left = columns_holding(&game, &people);
    left.retain(|column| !column.starts_with("brawls."));
    assert_eq!(left, BTreeSet::new());
}
