//! Mad Libs, and finding stories.

use std::os::unix::fs::symlink;

use crate::transcripts::{Game, has};

fn with_story() -> Game {
    let story = "\u{FEFF}A {{an adjective}} {{#a noun#}}.\r\n\r\n!kick the {{a noun#|upper}}, {{a number|ordinal}}\r\n";
    Game::with_files(&[
        ("idlequest.toml", ""),
        ("madlibs/My_Good_Story.madlib", story),
    ])
}

#[test]
fn a_story_is_played_through_a_crash() {
    let mut game = with_story();
    game.gather(&["ann", "bob"]);
    game.log.clear();
    game.say("ann", "QuestBot: startgame");
    game.say("ann", "QuestBot: 9");
    game.say("bob", "QuestBot: 3");
    game.say("bob", "!q startgame");
    game.say("ann", "QuestBot: !quit");
    game.say("ann", "QuestBot: startgame my good story");
    game.say("bob", "just chatting");
    game.say("bob", "QuestBot: attack");
    game.say("bob", "!q stats");
    game.crash("1h");
    game.say("ann", &format!("QuestBot: {}", "x".repeat(81)));
    game.say("ann", "QuestBot, {{a number}}");
    game.say("ann", "QuestBot: 3");
    game.say("ann", "QuestBot: stories");
    insta::assert_snapshot!(game.log);
}

#[test]
fn ten_minutes_of_silence_end_a_story() {
    let mut game = with_story();
    game.say("ann", "!q startgame good");
    game.wait("9m");
    game.say("ann", "QuestBot: shiny");
    assert_eq!(game.wait("599s"), "");
    has(game.wait("1s"), "has been put away");
    has(game.say("ann", "QuestBot: stats"), "juice:");
}

#[test]
fn every_built_in_story_can_be_played_to_its_end() {
    let mut game = Game::new();
    assert!(super::library::BUILT_IN.files().count() >= 8);
    for file in super::library::BUILT_IN.files() {
        has(
            game.say("ann", &format!("!q startgame {}", file.path().display())),
            "Give me ",
        );
        let told = (0..20)
            .map(|_| game.say("ann", "QuestBot: 7"))
            .find(|said| !said.contains("Give me "))
            .unwrap();
        assert!(
            told.lines().count() >= 4 && !told.contains(['{', '}']),
            "{told}"
        );
    }
}

#[test]
fn only_sound_stories_that_really_lie_in_the_folders_are_offered() {
    let mut game = Game::with("[madlibs]\ndirs = ['home/*/madlibs']");
    for (name, text) in [
        ("home/ann/madlibs/Fresh_Tale.madlib", "{{a noun}}"),
        ("home/ann/madlibs/Broken.madlib", "fine\n{{a noun|loud}}"),
        ("home/ann/madlibs/Huge.madlib", &"{{x#}}".repeat(20_000)),
        ("home/ann/madlibs/notes.txt", "{{a noun}}"),
        ("home/eve/x", ""),
        ("private/Secret.madlib", "{{a noun}}"),
    ] {
        game.write(name, text);
    }
    symlink(
        game.path("private/Secret.madlib"),
        game.path("home/ann/madlibs/Linked.madlib"),
    )
    .unwrap();
    symlink(game.path("private"), game.path("home/eve/madlibs")).unwrap();
    let pipe = game.path("home/ann/madlibs/Pipe.madlib");
    assert!(
        std::process::Command::new("mkfifo")
            .arg(pipe)
            .status()
            .unwrap()
            .success()
    );

    let listed = game.say("ann", "!q stories");
    assert!(listed.contains("Fresh Tale (ann)"), "{listed}");
    assert!(
        !["Broken", "Huge", "notes", "Secret", "Linked", "Pipe"]
            .iter()
            .any(|title| listed.contains(title)),
        "{listed}"
    );
    let refusal = game.say("ann", "!q startgame /no/such/file.madlib");
    for name in [
        "../../../../private/Secret.madlib",
        "Linked.madlib",
        "Pipe.madlib",
        "notes.txt",
        "Broken.madlib",
    ] {
        let path = game.path("home/ann/madlibs").join(name);
        assert_eq!(
            game.say("ann", &format!("!q startgame {}", path.display())),
            refusal
        );
    }
    let path = game.path("home/ann/madlibs/Fresh_Tale.madlib");
    has(
        game.say("ann", &format!("!q startgame {}", path.display())),
        "Give me a noun:",
    );

    let shelf = game.stage().bot.engine.settings.library().shelf();
    let problems: Vec<_> = shelf
        .books
        .iter()
        .filter_map(|book| Some(shelf.read(book).err()?.to_string()))
        .collect();
    let causes = [
        "Broken.madlib, line 2: \"loud\" is not",
        "larger than 64 KiB",
        "is a link to",
        "not a regular file",
    ];
    assert!(
        problems.len() == 4
            && problems
                .iter()
                .zip(causes)
                .all(|(said, cause)| said.contains(cause)),
        "{problems:?}"
    );
}

#[test]
fn each_tavern_game_can_be_switched_off() {
    let mut game = Game::with(
        "[madlibs]\nenabled = false\n[cards]\nenabled = false\n[relics]\nenabled = false",
    );
    has(
        game.say("ann", "!help"),
        "Topics: basics, quests, words, account, brawls",
    );
    for verb in ["startgame", "table", "roll"] {
        has(game.say("ann", &format!("!q {verb}")), "I don't know");
    }
}

#[test]
fn a_story_told_in_a_keyed_channel_stays_off_the_site() {
    for (channel, shown) in [("#quest", 1), ("#QUEST sesame", 0)] {
        let configuration = format!("[irc]\nchannels = ['{channel}']");
        let mut game = Game::with_files(&[
            ("idlequest.toml", &configuration),
            ("madlibs/Tiny.madlib", "{{a noun}}"),
        ]);
        game.say("ann", "!q startgame tiny");
        game.say("ann", "QuestBot: secret");
        game.act(async |stage| {
            assert_eq!(
                stage
                    .bot
                    .engine
                    .store
                    .told_stories(0, 9)
                    .await
                    .unwrap()
                    .len(),
                shown
            )
        });
    }
}
