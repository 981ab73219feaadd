//! The checks of a tales file, and the tales that ship.

use super::*;
use crate::config::{Config, Flags};
use crate::features::tales::rules::{Outcome, Tale};

fn load(configuration: &str, tales: &str) -> Result<Config, String> {
    let folder = tempfile::TempDir::new().unwrap();
    let path = folder.path().join("idlequest.toml");
    std::fs::write(&path, configuration).unwrap();
    std::fs::write(folder.path().join("mine.toml"), tales).unwrap();
    Config::load(Some(&path), Flags::default()).map_err(|problems| problems.to_string())
}

#[test]
fn check_gives_the_line_and_the_cause() {
    let long = format!("A {}troll", "véry ".repeat(54));
    for (from, to, expected) in [
        (
            "needs = \"paid\"",
            "needs = \"payed\"",
            "line 20: tale.needs: no outcome has `remember = \"payed\"`",
        ),
        (
            ", pass = \"goat\"",
            "",
            "line 30: tale.passed: nothing reaches this tale",
        ),
        (
            "A troll",
            &long,
            "line 5: tale.text: with its options and stakes this is",
        ),
        (
            "{place}.\", juice",
            "{plaice}.\", juice",
            "line 8: tale.option.then.text: unknown placeholder {plaice}",
        ),
        (
            "{hero} wins",
            "{friend} wins",
            "line 15: tale: only a `passed` tale or a `pack` has a {friend}",
        ),
        (
            "chance = 1\n",
            "",
            "line 13: tale.option: needs both a `chance` under 100 and an `else`",
        ),
        (
            "unless = \"paid\"",
            "place = \"mrash\"",
            "line 4: tale.place: no place has the id \"mrash\"",
        ),
        (
            "id = \"butler\"",
            "id = \"toll\"",
            "line 19: tale.id: an earlier entry has this too",
        ),
        (
            "juice = 2,",
            "landmark = { place = 'marsh', name = 'x', text = 'y' },",
            "only the end of a saga leaves a landmark",
        ),
    ] {
        has(
            load("tales.file = 'mine.toml'", &TOLL.replacen(from, to, 1))
                .err()
                .unwrap(),
            expected,
        );
    }
}

#[test]
fn the_built_in_tales_pass_every_check_and_so_does_the_example() {
    let mut folders = std::collections::BTreeMap::<String, String>::new();
    for (path, text) in crate::features::tales::settings::samples() {
        *folders
            .entry(path.split('/').next().unwrap().into())
            .or_default() += text;
    }
    assert_eq!(
        load("tales.file = 'mine.toml'", &folders["tales"]).err(),
        None
    );
    let (head, example) = include_str!("../../../../config/tales.toml")
        .split_once("# [[tale]]")
        .unwrap();
    let example = example.replace("\n# ", "\n").replace("\n#\n", "\n");
    assert_eq!(
        load(
            "tales.file = 'mine.toml'",
            &format!("{head}[[tale]]{example}")
        )
        .err(),
        None
    );
}

#[test]
fn enough_tales_ship_and_the_pony_theme_shares_half() {
    let config = load("", "").unwrap();
    let book = config.settings.tales();
    let own: Vec<_> = book.all().filter(|tale| tale.is_standalone()).collect();
    assert!(own.len() >= 100);
    assert!(own.iter().filter(|tale| tale.needs.is_some()).count() >= 30);
    assert!(
        own.iter()
            .filter(|tale| tale.outcomes().any(|outcome| outcome.pass.is_some()))
            .count()
            >= 30
    );
    for place in config.settings.atlas().all() {
        assert!(
            own.iter()
                .filter(|tale| tale.place.as_ref() == Some(&place.id))
                .count()
                >= 3,
            "{}",
            place.id
        );
    }
    let sagas: Vec<_> = book.all().filter(|tale| tale.saga.is_some()).collect();
    assert_eq!(sagas.len(), 18);
    let mut paths: Vec<(&Tale, usize)> = sagas.into_iter().map(|tale| (tale, 1)).collect();
    while let Some((tale, steps)) = paths.pop() {
        for Outcome { pass, landmark, .. } in tale.outcomes() {
            assert!(
                steps <= 8 && pass.is_some() != landmark.is_some(),
                "{}",
                tale.id()
            );
            assert!(landmark.is_none() || steps >= 5, "{}", tale.id());
            paths.extend(
                pass.iter()
                    .map(|next| (book.with_id(next).unwrap(), steps + 1)),
            );
        }
    }

    let pony = load("theme = 'pony'", "").unwrap();
    let gentle = pony.settings.tales();
    assert!(2 * gentle.all().count() >= book.all().count());
    assert!(gentle.all().all(|tale| !tale.rough));
    let mut passed = gentle
        .all()
        .flat_map(Tale::outcomes)
        .filter_map(|outcome| outcome.pass.as_ref());
    assert!(passed.all(|next| gentle.with_id(next).is_some()));
}
