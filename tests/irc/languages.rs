//! Translations in the real binary: no English from the code, what `check` tells a translator, and text without spaces.

use std::collections::BTreeSet;

use toml::{Table, Value};

use crate::support::assert_has;
use crate::support::http::{Visitor, get, link_in, send};
use crate::support::process::Home;
use crate::support::scripted::Server;
use crate::support::site::{World, crawl};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Swaps each Latin letter outside braces for a Cyrillic one.
fn disguised(text: &str) -> String {
    let mut is_inside = false;
    let swap = |sign: char| {
        is_inside = (is_inside || sign == '{') && sign != '}';
        match sign {
            'a'..='z' if !is_inside => {
                char::from_u32(sign as u32 - 'a' as u32 + 'к' as u32 - 4).unwrap()
            }
            'A'..='Z' if !is_inside => {
                char::from_u32(sign as u32 - 'A' as u32 + 'К' as u32 - 4).unwrap()
            }
            _ => sign,
        }
    };
    text.chars().map(swap).collect()
}

fn disguise(value: &mut Value) {
    match value {
        Value::String(text) => *text = disguised(text),
        Value::Array(items) => items.iter_mut().for_each(disguise),
        Value::Table(table) => table
            .iter_mut()
            .filter(|(key, _)| *key != "count")
            .for_each(|(_, value)| disguise(value)),
        _ => {}
    }
}

/// The usual form of each command, such as `!q attack`.
fn commands() -> Vec<String> {
    let rows = include_str!("../../docs/commands.md")
        .lines()
        .filter_map(|row| row.strip_prefix("| `"));
    let is_name = |word: &&str| {
        word.chars()
            .all(|sign| sign.is_ascii_lowercase() || sign == '!')
    };
    rows.map(|row| {
        row.split('`')
            .next()
            .unwrap()
            .split(' ')
            .take_while(is_name)
            .take(2)
            .collect::<Vec<_>>()
            .join(" ")
    })
    .collect()
}

/// The default theme without a Latin letter. Its content is the German, whose words can be told from English ones.
fn pseudo_theme() -> String {
    let mut theme: Table = include_str!("../../config/themes/default.toml")
        .parse()
        .unwrap();
    for (_, section) in theme.iter_mut().filter(|(name, _)| *name != "grammar") {
        section
            .as_table_mut()
            .into_iter()
            .flatten()
            .for_each(|(_, line)| disguise(line));
    }
    theme["language"] = "fa".into();
    for verb in commands()
        .iter()
        .filter_map(|command| command.strip_prefix("!q "))
        .chain(["help", "plant", "play21"])
    {
        theme["verbs"]
            .as_table_mut()
            .unwrap()
            .insert(verb.into(), disguised(verb).into());
    }
    for kind in [
        "monsters", "places", "bosses", "deeds", "tales", "fortunes", "relics",
    ] {
        theme["content"]
            .as_table_mut()
            .unwrap()
            .insert(kind.into(), "de".into());
    }
    theme.to_string()
}

fn latin_words(text: &str) -> BTreeSet<String> {
    // A nick in the news has an invisible space in it.
    let text = text.replace('\u{200b}', "");
    let words = text.split(|sign: char| !sign.is_alphabetic());
    words
        .filter(|word| word.len() > 1 && word.is_ascii())
        .map(str::to_lowercase)
        .collect()
}

/// The words in the texts of the German content files, without their ids and placeholders.
fn german_words() -> BTreeSet<String> {
    fn texts(value: &Value) -> String {
        let is_id = |key: &str| {
            [
                "id", "place", "needs", "unless", "remember", "forget", "pass", "measure",
            ]
            .contains(&key)
        };
        match value {
            Value::String(text) => outside(text, '{', '}') + " ",
            Value::Array(items) => items.iter().map(texts).collect(),
            Value::Table(table) => table
                .iter()
                .filter(|(key, value)| !(is_id(key) && value.is_str()))
                .map(|(_, value)| texts(value))
                .collect(),
            _ => String::new(),
        }
    }
    let files = ["config", "config/tales-de"]
        .into_iter()
        .flat_map(|folder| std::fs::read_dir(format!("{ROOT}/{folder}")).unwrap());
    let paths = files.map(|file| file.unwrap().path()).filter(|path| {
        path.is_file()
            && path
                .strip_prefix(ROOT)
                .unwrap()
                .to_string_lossy()
                .contains("-de")
    });
    paths
        .flat_map(|path| {
            latin_words(&texts(&Value::Table(
                std::fs::read_to_string(path).unwrap().parse().unwrap(),
            )))
        })
        .collect()
}

fn outside(text: &str, open: char, close: char) -> String {
    let parts = text
        .split(open)
        .map(|part| part.split_once(close).map_or(part, |(_, rest)| rest));
    parts.collect::<Vec<_>>().join(" ")
}

/// What a page shows or reads out.
fn visible(page: &str) -> String {
    let attributes = [
        " title=\"",
        " alt=\"",
        " aria-label=\"",
        " placeholder=\"",
        "description\" content=\"",
    ];
    let spoken = attributes
        .iter()
        .flat_map(|start| page.split(start).skip(1))
        .map(|rest| rest.split('"').next().unwrap());
    let text = outside(page, '<', '>') + " " + &spoken.collect::<Vec<_>>().join(" ");
    ["&amp;", "&lt;", "&gt;", "&quot;"]
        .iter()
        .fold(text, |text, entity| text.replace(entity, " "))
}

#[track_caller]
fn assert_no_english(lines: impl IntoIterator<Item = String>, names: &str) {
    let mut known = german_words();
    known.extend(latin_words(names));
    // These are typed as they are: `/msg`, and `{target}` in a phrase.
    known.extend(latin_words("msg target"));
    let mut found = Vec::new();
    for line in lines {
        let without_addresses: Vec<_> = line
            .split_whitespace()
            .filter(|word| {
                !word.contains("://")
                    && !word.starts_with("urn:")
                    && !word.contains(".invalid")
                    && !word.contains("!help")
                    && !word.contains("!admin")
            })
            .collect();
        let new: Vec<_> = latin_words(&without_addresses.join(" "))
            .into_iter()
            .filter(|word| known.insert(word.clone()))
            .collect();
        found.extend(
            (!new.is_empty()).then(|| format!("{new:?} in {:.200}", without_addresses.join(" "))),
        );
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

const NAMES: &str = "idlequest QuestBot hero ann bob cat quest UTC WWWWWWWWWWWWWWWWWWWWWWWWWWWWWW";

fn pseudo_world() -> World {
    let home = Home::empty();
    home.write("idlequest.toml", "theme = 'pseudo.toml'\ngarden.enabled = true\nmadlibs.dirs = ['madlibs']\nlimits.burst = 1000\nlimits.commands_per_minute = 6000");
    home.write("pseudo.toml", pseudo_theme());
    home.write("madlibs/Сказка.madlib", "Жил {{кто}}, {{число|ordinal}}.");
    let mut world = World::in_home(home);
    let history = include_str!("../fixtures/lived-in.txt")
        .lines()
        .filter(|line| {
            !line.contains("!q set") && !line.contains("startgame") && !line.contains("QuestBot:")
        });
    world.play(
        &history
            .collect::<Vec<_>>()
            .join("\n")
            .replace("green", "wiese")
            .replace("Rat", "Ratte"),
    );
    world.play(
        "/as ann\n!q startgame Сказка\nQuestBot: кот\nQuestBot: 3\n!q roll\n!q claim\n/wait 3h\n!q\n!q choose 1\n!q attack Ratte\n\
         !q clobber bob\n/as bob\n!q clobber ann\n!q attack\n/as ann\n!q attack\n!q flee\n/as bob\n!q attack\n!q victory\n/wait 40d\n/as ann\n!q quest 2\n/wait 2h",
    );
    world
}

#[test]
fn no_english_reaches_a_player_from_the_code_on_irc() {
    let mut world = pseudo_world();
    let commands: Vec<_> = commands()
        .into_iter()
        .filter(|command| {
            command.starts_with("!q ")
                && !command.contains("optout")
                && !command.contains("stories")
                && !command.contains("startgame")
        })
        .collect();
    assert!(commands.len() > 50);
    for rest in ["", "bob", "1", "щщщ"] {
        let lines: Vec<_> = commands
            .iter()
            .map(|command| format!("{command} {rest}\n/msg {command} {rest}"))
            .collect();
        world.play(&lines.join("\n"));
    }
    let help: Vec<_> = commands
        .iter()
        .map(|command| format!("!help {command}"))
        .collect();
    world.play(&format!(
        "{}\n!help\n!help basics\n!help quests\n!q щщщ\n!q optout\n!q\n!q optin",
        help.join("\n")
    ));
    let simulated = world
        .home
        .finish(&["simulate", "--days", "20", "--log"], "")
        .output;
    world.console.type_in("/quit\n");
    let played = world.console.wait().output;
    let said: Vec<_> = played
        .lines()
        .chain(simulated.lines())
        .filter(|line| line.contains("QuestBot>") || line.contains("-QuestBot"))
        // `!admin set` repeats the name of the field that was typed.
        .filter(|line| !line.contains("> hero: ann'"))
        .map(|line| line.split_once("QuestBot").unwrap().1.replace(" to ", " "))
        .collect();
    assert!(said.len() > 500, "{}", said.len());
    assert_no_english(said, &format!("{NAMES} cleo dev eli"));
}

#[test]
fn no_english_reaches_a_visitor_from_the_code_on_the_site() {
    let mut world = pseudo_world();
    let mut pages = crawl(&world.address, "", &["/", "/players?q=щ", "/login"]);
    pages.retain(|path, page| page.starts_with("<!DOCTYPE") || path.ends_with(".atom"));
    assert!(pages.len() > 40, "{}", pages.len());
    assert_has(&pages["/"], "<html lang=\"fa\" dir=\"rtl\">");
    world.play("!q web");
    let link = world.console.expect_output("/login/");
    pages.insert("link".into(), get(&world.address, &link_in(&link)).body);
    let mut hero = Visitor::with_link(&world.address, &link);
    pages.insert("answer".into(), hero.press("train attack"));
    pages.insert("/me".into(), hero.load("/me"));
    for start in [
        "GET /nowhere",
        "GET /players/nobody",
        "GET /players?page=x",
        "PUT /",
        "POST /me",
    ] {
        pages.insert(start.into(), send(&world.address, start, "", "").body);
    }
    assert_no_english(pages.values().map(|page| visible(page)), NAMES);
}

#[test]
fn check_lists_what_a_translation_lacks_or_has_wrong() {
    let home = Home::empty();
    home.write(
        "idlequest.toml",
        "theme = 'pl.toml'\n[irc]\nserver = 'localhost'\nchannels = ['#quest']",
    );
    let theme =
        "\u{feff}language = 'pl'\r\n\r\n[words]\r\njuice = { one = 'dukat', other = 'dukaty' }\r\n";
    home.write("pl.toml", theme);
    let told = home.finish(&["check"], "").output;
    assert_has(
        &told,
        "pl.toml, line 4: words.juice: lacks `few` and `many`, which \"pl\" needs",
    );
    assert_has(&told, "pl.toml: [words] lacks attack, ");
    for (wrong, why) in [
        (
            "level = { one = 'poziom' }",
            "line 5: words.level: a table of plurals must have `other`",
        ),
        (
            "level = { several = 'a', other = 'b' }",
            "line 5: words.level: \"several\" is none of",
        ),
        (
            "[train]\r\nstart = '{hero:dat}'",
            "line 6: train.start: unknown form",
        ),
        (
            "[time]\r\nmonths = ['sty']",
            "line 6: time.months: must be a list of 12",
        ),
        ("[keywords]\r\nyess = 'tak'", "line 6: keywords.yess"),
    ] {
        home.write("pl.toml", format!("{theme}{wrong}"));
        assert_has(&home.finish(&["check"], "").log, why);
    }
    home.write("pl.toml", "language = 'po'\n[words]\njuice = { few = 'a', other = 'b' }\n[forms]\nto = 'do {name}'\n[content]\nplaces = 'places.toml'");
    home.write(
        "places.toml",
        include_str!("../../config/places.toml").to_owned()
            + "\n[forms]\n'Goose Grean' = { too = 'x' }",
    );
    let told = home.finish(&["check"], "").output;
    for why in [
        "line 3: words.juice: has `few`, which \"po\" never uses",
        "nothing in this file has that name",
        "the theme has no form \"too\"",
    ] {
        assert_has(&told, why);
    }
    home.write("pl.toml", "language = 'Polish, please'");
    assert_has(
        &home.finish(&["check"], "").log,
        "line 1: language: must be a BCP 47 tag",
    );
}

#[test]
fn an_unknown_time_zone_gets_the_nearest_known_name() {
    for typed in ["Europe/Berlinn", "berlin", "Europa/Berlin"] {
        let home = Home::empty();
        home.write("idlequest.toml", format!("timezone = '{typed}'"));
        assert_has(
            &home.finish(&["check"], "").log,
            "line 1: timezone: unknown time zone; the nearest known one is \"Europe/Berlin\"",
        );
    }
}

#[test]
fn an_offset_or_a_misplaced_time_zone_is_told_what_to_write() {
    for (text, why) in [
        ("timezone = 'GMT+2'", "a big city"),
        ("timezone = 'CEST'", "a big city"),
        ("[irc]\ntimezone = 'UTC'", "belongs at the top"),
    ] {
        let home = Home::empty();
        home.write("idlequest.toml", text);
        assert_has(&home.finish(&["check"], "").log, why);
    }
}

#[test]
fn the_theme_flag_picks_german_for_each_command() {
    let home = Home::empty();
    assert_has(
        &home
            .finish(&["play", "--theme", "de"], "!q quest 1\n")
            .output,
        "Gänsewiese",
    );
    assert_has(
        &home
            .finish(&["simulate", "--theme", "de", "--days", "1", "--log"], "")
            .output,
        "Willkommen",
    );
    home.finish(&["init", "--all", "--theme", "de"], "");
    assert_has(&home.finish(&["play"], "!q quest 1\n").output, "Gänsewiese");
}

#[test]
fn a_long_line_without_spaces_is_cut_between_characters_and_loses_none() {
    let server = Server::start();
    let home = Home::new(server.port(), &["theme = 'ja.toml'"]);
    let long = "冒険者は修行を始めた".repeat(30);
    home.write(
        "ja.toml",
        format!("language = 'ja'\n[train]\nstart = '{long}終'"),
    );
    let _bot = home.run();
    let mut wire = server.host(&["ann"]);
    wire.say("ann", "!q train attack");
    let mut lines = vec![wire.expect("冒険")];
    while !lines.last().unwrap().contains('終') {
        lines.push(wire.expect(" :"));
    }
    assert!(
        lines.len() == 2 && lines.iter().all(|line| line.len() < 480),
        "{lines:?}"
    );
    let text: String = lines
        .iter()
        .flat_map(|line| line.chars().filter(|sign| !sign.is_ascii()))
        .collect();
    assert_eq!(text, long + "終");
}
