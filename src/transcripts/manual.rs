//! Keeps help, the command reference and the themes in step with the command table.

use super::Game;
use crate::engine::Scope;
use crate::text::BUILT_IN;

#[test]
fn the_command_reference_equals_the_table() {
    let settings = Game::new().stage().bot.engine.settings.clone();
    let mut page = String::from(
        "# Commands\n\nType `!q VERB` or `QuestBot: VERB` in a channel, or just `VERB` in private. `[X]` is optional, and \
         `X...` takes the\nrest of the line. This page is made from the command table: `UPDATE_DOCS=1 cargo test` \
         rewrites it.\n",
    );
    for topic in settings.commands().topics().into_iter() {
        page += &format!(
            "\n## {topic}\n\n{}\n\n",
            settings.theme.say((topic.summary)())
        );
        page += "| Command | Also | Where | What it does |\n| --- | --- | --- | --- |\n";
        for command in settings
            .commands()
            .enabled()
            .filter(|command| command.help_topic() == Some(topic))
        {
            let scope = match command.scope {
                Scope::Anywhere => "anywhere",
                Scope::Channel => "channel",
                Scope::Private | Scope::Secret => "private",
            };
            let [usage, help] = [
                command.synopsis(&settings.theme),
                settings.theme.say((command.help)()),
            ]
            .map(|text| text.replace('|', "\\|"));
            page += &format!(
                "| `{usage}` | {} | {scope} | {help} |\n",
                command.aliases.join(", ")
            );
        }
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/commands.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, &page).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap() == page,
        "docs/commands.md is stale: run UPDATE_DOCS=1 cargo test --lib manual"
    );
}

#[test]
fn every_topic_and_verb_has_short_help_and_no_name_is_taken_twice() {
    let mut game = Game::new();
    let settings = game.stage().bot.engine.settings.clone();
    let overview = game.say("alice", "!help");
    assert!(
        overview.len() < 300 && !overview.contains("admin") && !overview.contains("monster"),
        "{overview}"
    );
    for name in settings.commands().topics().into_iter() {
        let help = game.say("alice", &format!("!help {name}"));
        assert!(help.contains("Verbs:") && help.len() < 450, "{help}");
    }
    for command in settings
        .commands()
        .enabled()
        .filter(|command| command.help_topic().is_some())
    {
        let help = game.say(
            "alice",
            &format!("!help {}", command.typed(&settings.theme)),
        );
        assert!(help.contains(&command.synopsis(&settings.theme)), "{help}");
        for name in command.aliases.iter().chain([&command.name]) {
            assert!(
                std::ptr::eq(
                    settings.commands().find(command.root, name).unwrap(),
                    command
                ),
                "{name}"
            );
        }
    }
}

#[test]
fn the_pony_theme_has_no_fighting_or_dying_left() {
    let [mut lines, pony, _] = BUILT_IN.map(|(_, text)| text.parse::<toml::Table>().unwrap());
    for (section, entries) in pony {
        lines[&section]
            .as_table_mut()
            .unwrap()
            .extend(entries.as_table().unwrap().clone());
    }
    let grim = "attack kill dead die dying death damage fight fought wound strike blow blows brawl slay slain defeat \
                crit knock clobber weapon sword beat victory wimp";
    // These are what is typed, and not what is said.
    lines.remove("language");
    lines.remove("keywords");
    lines["failure"].as_table_mut().unwrap().remove("bad_sort");
    for (section, entries) in &lines {
        // That one lists the names of fields, which no theme changes.
        for (key, line) in entries
            .as_table()
            .unwrap()
            .iter()
            .filter(|(key, _)| *key != "admin_set")
        {
            let prose: String = line
                .to_string()
                .split('{')
                .map(|part| part.rsplit('}').next().unwrap().to_owned() + " ")
                .collect();
            for word in prose.to_lowercase().split(|c: char| !c.is_alphabetic()) {
                let is_form_of = |stem| {
                    word.strip_prefix(stem).is_some_and(|end| {
                        ["", "s", "d", "ed", "ing", "er", "ers", "out", "outs"].contains(&end)
                    })
                };
                assert!(
                    !grim.split_whitespace().any(is_form_of),
                    "{section}.{key} says {word}"
                );
            }
        }
    }
}

#[test]
fn the_code_in_the_page_on_adding_a_game_is_the_gardens() {
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    let source = squeezed(concat!(
        include_str!("../features/garden.rs"),
        include_str!("../features/mod.rs")
    ));
    let blocks: Vec<_> = include_str!("../../docs/adding-a-game.md")
        .split("```rust")
        .skip(1)
        .collect();
    assert!(!blocks.is_empty());
    for line in blocks
        .iter()
        .flat_map(|block| block.split("```").take(1))
        .flat_map(str::lines)
    {
        assert!(source.contains(&squeezed(line)), "{line}");
    }
}
