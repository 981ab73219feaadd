//! The files of places, bosses, deeds and fortunes, as operators edit them.

use super::{CALM, Game, STILL, has};

const ATTIC: &str = "[[place]]\nid = 'attic'\nname = 'the Attic'\nlevel = 1\ntext = 'Dusty.'\nspot = [1, 2]\nfoes = ['a moth']\n\
                     keepsakes = [{ id = 'hat', name = 'an old hat', text = 'Felt.' }]\n";
const CELLAR: &str = "[[place]]\nid = 'cellar'\nname = 'the Cellar'\nlevel = 1\ntext = 'Damp.'\nspot = [1, 9]\nfoes = ['a newt']\n";

fn game_with(configuration: &str, files: &[(&str, &str)]) -> Game {
    let configuration = format!("{STILL}game.quest_foe_percent_per_pip = 0\n{configuration}");
    Game::open(
        &[&[("idlequest.toml", configuration.as_str())], files].concat(),
        CALM,
        1,
    )
}

#[test]
fn taking_a_place_out_loses_no_quest_and_no_keepsake() {
    let mut game = game_with(
        "places.file = 'p.toml'\ngame.keepsake_dry_spell = '1h'",
        &[("p.toml", ATTIC)],
    );
    for nick in ["bob", "ann", "bob"] {
        game.say(nick, "!q quest 1");
        game.wait("1h");
    }
    game.say("ann", "!q quest 1");
    has(game.say("bob", "!q equip hat"), "an old hat");
    game.write("p.toml", CELLAR);
    game.say("hero", "!admin reload");
    has(game.say("cat", "!q quest with ann"), "the Attic");
    let home = game.wait("1h");
    has(home.clone(), "the Attic");
    has(home, "a moth");
    has(game.say("ann", "!q collection"), "an old hat");
    has(game.say("bob", "!q attack cat"), "wielding an old hat");
    has(game.say("ann", "!q quest"), "the Cellar");
}

#[test]
fn a_mistake_is_reported_with_its_file_and_line_and_changes_nothing() {
    let boss = "[[boss]]\nname = 'X'\narrives = ''\n";
    let deed = "[[deed]]\nid = 'a'\ntitle = 'b'\ntext = 'c'\nmeasure = 'naps'\ngoal = 1";
    let fortunes =
        "windfalls = ['{hero} wins.']\nhastes = ['{hero} runs.']\nmishaps = ['Somebody trips.']";
    for (section, text, line, cause) in [
        (
            "places",
            ATTIC.replace("level = 1", "level = 0"),
            4,
            "whole number from 1",
        ),
        (
            "places",
            format!("{ATTIC}{}", CELLAR.replace("'cellar'", "'attic'")),
            10,
            "an earlier entry has this too",
        ),
        ("places", ATTIC.replace("foes", "fose"), 7, "fose"),
        ("boss", boss.into(), 3, "arrives"),
        ("deeds", deed.into(), 5, "naps"),
        ("fortunes", fortunes.into(), 3, "must hold {hero}"),
    ] {
        let mut game = game_with("", &[]);
        game.write("idlequest.toml", &format!("{section}.file = 'mine.toml'"));
        game.write("mine.toml", &text);
        let said = game.say("hero", "!admin reload");
        has(said.clone(), &format!("mine.toml, line {line}:"));
        has(said, cause);
        has(game.say("hero", "!q quest"), "Goose Green");
    }
}

#[test]
fn each_mistake_in_an_entry_is_counted_once() {
    let place = ATTIC
        .replace("level = 1", "level = 0")
        .replace("'Dusty.'", "''")
        .replace("'a moth'", "''");
    let monster =
        "[[monster]]\nname = 'Imp'\nattack = 'x'\ndefense = 0\ncrit = 1\nrespawn = 5".to_owned();
    let relic = "[[relic]]\nid = ''\nname = ''\nrarity = 'r'\ntext = 't'\nweight = -1".to_owned();
    for (section, text) in [("places", place), ("monsters", monster), ("relics", relic)] {
        let mut game = game_with("", &[]);
        game.write("idlequest.toml", &format!("{section}.file = 'mine.toml'"));
        game.write("mine.toml", &text);
        has(game.say("hero", "!admin reload"), "Problem 1 of 3");
    }
}

#[test]
fn a_theme_brings_its_own_files_unless_the_operator_names_theirs() {
    let theme = "[content]\nplaces = 'cellar.toml'";
    for (own, expected) in [("", "the Cellar"), ("places.file = 'p.toml'", "the Attic")] {
        let files = [
            ("themes/t.toml", theme),
            ("themes/cellar.toml", CELLAR),
            ("p.toml", ATTIC),
        ];
        let mut game = game_with(&format!("theme = 'themes/t.toml'\n{own}"), &files);
        has(game.say("ann", "!q quest"), expected);
    }
    let mut game = game_with("theme = 'pony'\nboss.enabled = true", &[]);
    has(game.say("hero", "!q quest"), "Buttercup Meadow");
    has(game.say("hero", "!admin boss start"), "The Goose Empress");
}

#[test]
fn a_place_may_have_a_number_in_its_name() {
    let mut game = game_with(
        "places.file = 'p.toml'",
        &[("p.toml", &ATTIC.replace("the Attic", "Area 51"))],
    );
    has(game.say("ann", "!q quest area 51"), "Area 51");
}

#[test]
fn a_monster_file_that_was_cut_down_gains_no_built_in_monsters() {
    let cut_down = include_str!("../../config/monsters.toml")
        .split("[[monster]]\nname = \"Giant")
        .next()
        .unwrap();
    let mut game = game_with("monsters.file = 'm.toml'", &[("m.toml", cut_down)]);
    has(game.say("ann", "!q stats Lich"), "I know nobody");
    has(Game::new().say("ann", "!q stats Lich"), "level:130");
}
