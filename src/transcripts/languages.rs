//! Themes in other languages: plurals, forms, verbs and keywords, and German.

use super::{Game, has, lacks};

fn themed(theme: &str) -> Game {
    Game::with_files(&[
        (
            "idlequest.toml",
            "theme = 'mine.toml'\ngame.starting_juice = 20000",
        ),
        ("mine.toml", theme),
    ])
}

fn german() -> Game {
    Game::with("theme = 'de'")
}

#[test]
fn a_word_agrees_with_the_number_before_it() {
    let mut game = themed("[words]\njuice = { one = 'doubloon', other = 'doubloons' }");
    has(game.say("ann", "!q train crit"), "1 doubloon.");
    game.wait("1h");
    has(game.say("ann", "!q stats"), "doubloons:");
}

#[test]
fn polish_has_three_plurals_and_its_own_numbers() {
    let mut game = themed(
        "language = 'pl'\n[words]\njuice = { one = 'dukat', few = 'dukaty', many = 'dukatów', other = 'dukata' }\n\
         [train]\noffers = 'masz {purse} {@juice}.'\n\
         [time]\nhours = { one = '{count} godzina', few = '{count} godziny', many = '{count} godzin', other = '{count} godziny' }",
    );
    game.gather(&["ann"]);
    for (purse, told) in [
        (1, "1 dukat."),
        (3, "3 dukaty."),
        (12, "12 dukatów."),
        (22, "22 dukaty."),
        (12_345, "12\u{a0}345 dukatów."),
    ] {
        game.set(&format!("ann juice {purse}"));
        has(game.say("ann", "!q train"), told);
    }
    for (nick, hours, told) in [
        ("a", 1, "1 godzina"),
        ("b", 2, "2 godziny"),
        ("c", 5, "5 godzin."),
    ] {
        has(game.say(nick, &format!("!q quest {hours}")), told);
    }
}

#[test]
fn a_whole_line_can_depend_on_a_number() {
    let mut game = themed(
        "[train]\noffers = { count = 'purse', one = 'A single coin.', other = '{purse} coins.' }",
    );
    has(game.say("ann", "!q train"), "20,000 coins.");
    game.set("ann juice 1");
    has(game.say("ann", "!q train"), "A single coin.");
}

#[test]
fn verbs_and_keywords_can_be_in_any_script_and_the_english_ones_still_work() {
    let mut game = themed(
        "language = 'ru'\n[verbs]\ntrain = 'учёба'\n[keywords]\nauto = ['сама', 'авто']\nSTAT = 'НАВЫК'",
    );
    for typed in ["УЧЕБА Авто", "учёба сама", "train auto"] {
        has(game.say("ann", &format!("!q {typed}")), "You now train");
    }
    has(game.say("ann", "!help учёба"), "!q учёба [НАВЫК...]");
    has(game.say("bob", "!q"), "!q учёба сама");
}

#[test]
fn a_theme_can_be_based_on_another() {
    let mut game = themed("base = 'de'\n[words]\njuice = 'Taler'");
    has(game.say("ann", "!q stats"), "Taler");
    has(game.say("ann", "!q quest 1"), "Gänsewiese");
}

#[test]
fn german_lacks_no_line_and_no_plural() {
    assert_eq!(german().stage().bot.engine.settings.theme.gaps, [""; 0]);
}

#[test]
fn a_german_place_is_found_however_its_umlaut_is_typed_and_is_told_in_the_right_case() {
    let mut game = german();
    for (nick, typed) in [
        ("a", "GÄNSEWIESE"),
        ("b", "gansewiese"),
        ("c", "die Gaensewiese"),
    ] {
        let told = game.say(nick, &format!("!q quest 1 {typed}"));
        has(told.clone(), "Gänsewiese");
        lacks(told, "in die die");
    }
    has(game.say("d", "!q quest mit a"), "auf die Gänsewiese");
}

#[test]
fn german_content_has_the_ids_of_the_english() {
    fn ids(path: &std::path::Path) -> Vec<String> {
        let text = std::fs::read_to_string(path).unwrap();
        text.lines()
            .filter(|line| line.starts_with("id = "))
            .map(|line| line.split('"').nth(1).unwrap().into())
            .collect()
    }
    let config = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("config");
    let mut pairs: Vec<_> = ["places", "deeds", "relics"]
        .map(|kind| {
            (
                config.join(format!("{kind}.toml")),
                config.join(format!("{kind}-de.toml")),
            )
        })
        .into();
    for file in std::fs::read_dir(config.join("tales")).unwrap() {
        let file = file.unwrap();
        pairs.push((file.path(), config.join("tales-de").join(file.file_name())));
    }
    for (english, german) in pairs {
        assert!(!ids(&english).is_empty(), "{english:?}");
        assert_eq!(ids(&english), ids(&german));
    }
}

#[test]
fn a_german_duration_takes_the_case_that_its_line_asks_for() {
    let mut game = german();
    game.say("ann", "!q");
    has(game.say("hero", "!admin ban ann 2d"), "für 2 Tage (");
    game.wait("3d");
    has(game.say("bob", "!q angriff boss"), "in 4 Tagen 6 Stunden");
}

#[test]
fn a_part_of_a_word_names_a_place_only_where_words_are_joined() {
    has(Game::new().say("ann", "!q quest 1 reen"), "I know no place");
    has(german().say("ann", "!q quest 2std wiese"), "2 Stunden");
}

#[test]
fn digits_are_the_ones_that_commands_take() {
    has(
        themed("language = 'fa'").say("ann", "!q quest 2"),
        "2 hours",
    );
}

#[test]
fn a_verb_can_have_several_names_and_its_own_with_an_accent() {
    let mut game = themed("[verbs]\nstats = ['státs', 'ficha']");
    for verb in ["státs", "ficha"] {
        has(game.say("ann", &format!("!q {verb}")), "attack:1");
    }
}

#[test]
fn a_place_is_found_by_any_of_its_forms() {
    let places = include_str!("../../config/places.toml").to_owned()
        + "\n[forms]\n'Goose Green' = { to = 'na Łąkę' }";
    let mut game = Game::with_files(&[
        ("idlequest.toml", "places.file = 'mine.toml'"),
        ("mine.toml", &places),
    ]);
    has(game.say("ann", "!q quest 1 na łąkę"), "Goose Green");
}
