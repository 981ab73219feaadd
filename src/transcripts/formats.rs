//! Databases from released versions open whole. The fixtures are never written again; a new format adds its own.

use super::{Game, has};
use crate::config::{Config, Flags};
use crate::engine::inspect;
use crate::game::Time;
use crate::store::Store;

/// Half a minute after the fixture was copied from a game in full swing.
const THEN: &str = "2026-11-06T10:31:10Z";

fn game_without_database() -> Game {
    emptied(Game::new())
}

fn emptied(mut game: Game) -> Game {
    game.stop();
    std::fs::remove_file(game.path("idlequest.db")).unwrap();
    game
}

/// The fixture's game, with five of its players present.
fn game_from(fixture: &[u8]) -> Game {
    restored(Game::new(), fixture)
}

fn restored(game: Game, fixture: &[u8]) -> Game {
    let mut game = emptied(game);
    std::fs::write(game.path("idlequest.db"), fixture).unwrap();
    let people = ["ann", "bob", "dario", "eve", "fenn"].map(|nick| {
        crate::stage::guest(Default::default(), nick, format!("{nick}@{nick}.invalid"))
    });
    game.start(
        Time::from(THEN.parse::<chrono::DateTime<chrono::Utc>>().unwrap()),
        people.into(),
    );
    game.log.clear();
    game
}

#[test]
fn a_database_of_format_3_opens_whole() {
    let mut game = game_from(include_bytes!("../../tests/fixtures/format-3.db"));
    for line in [
        "stats",
        "stats bob",
        "stats quitter",
        "profile",
        "top",
        "journal",
        "scoreboard all",
        "brawllist",
        "champions",
        "table",
        "showhand",
        "collection",
        "collectors",
        "startgame",
    ] {
        game.say("ann", &format!("!q {line}"));
    }
    game.say("fenn", "!q");
    game.say("eve", "!q clobber bob");
    game.say("hana", "!q stats");
    for line in ["!admin log", "!admin disputes", "!admin ignore"] {
        game.say("hero", line);
    }
    insta::assert_snapshot!(game.log);
    has(
        game.msg("guest", "login gus hunter22"),
        "You are playing gus",
    );
    has(game.say("bob", "!q takefrom ann 1"), "bob takes 1 card");
    has(game.wait("4h"), "bob finishes training");
    assert_eq!(game.quest("ann"), None);
}

#[test]
fn every_timer_of_format_3_fires_when_it_would_have_and_once() {
    let mut game = game_from(include_bytes!("../../tests/fixtures/format-3.db"));
    let juice = game.character("ann").juice.get();
    has(game.wait("2m"), "fenn wimps out");
    has(game.wait("8m"), "the story has been put away");
    assert_eq!(game.wait("97m"), "");
    has(game.wait("1m"), "bob finishes training: attack is now 9");
    assert_eq!(game.wait("131m"), "");
    has(game.wait("1m"), "62 biscuits");
    assert_eq!(game.character("ann").juice.get(), juice + 62 + 12);
    has(game.wait("25d"), "The brawl board for 2026-11 is closed");
    assert_eq!(game.crash("1d"), "");
}

#[test]
fn a_damaged_value_in_format_3_stops_neither_the_upgrade_nor_anyone_else() {
    let mut game = game_without_database();
    game.runtime.block_on(async {
        let mut old = Store::at_format(&game.path("idlequest.db"), 3).await;
        old.execute_unchecked("INSERT INTO people (name, name_key, home) VALUES ('ann', 'ann', 'a@a')").await;
        old.execute_unchecked(
            "INSERT INTO characters (person, attack, defense, crit, level, health, rested_at, juice, quest, training)
             VALUES (1, 7, 1, 1, 7, 9, 0, 5, '[1]', '{\"due\": \"soon\"}')",
        )
        .await;
        old.close().await.unwrap();
    });
    game.start(super::START, Vec::new());
    has(game.say("ann", "!q stats"), "is corrupt");
    game.say("bob", "!q train crit");
    has(game.wait("1s"), "bob finishes training");
}

#[test]
fn an_older_format_is_copied_and_then_upgraded() {
    let mut game = game_without_database();
    game.runtime.block_on(async {
        let mut old = Store::at_format(&game.path("idlequest.db"), 1).await;
        old.execute_unchecked("INSERT INTO people (name, name_key, home) VALUES ('ann', 'ann', 'a@a')").await;
        old.execute_unchecked("INSERT INTO characters (person, attack, defense, crit, level, health, rested_at, juice) VALUES (1, 7, 1, 1, 7, 9, 0, 5)").await;
        old.close().await.unwrap();
    });
    game.start(super::START, Vec::new());
    has(game.say("ann", "!q stats"), "attack:7");
    has(game.say("ann", "!q roll"), "ann rolls");
    game.runtime
        .block_on(inspect(
            &game.path("idlequest.db.format-1"),
            &Config::load(None, Flags::default()).unwrap().settings,
        ))
        .unwrap();
}

#[test]
fn a_released_theme_loads_and_gets_the_default_wording_for_newer_lines() {
    let theme = include_str!("../../tests/fixtures/format-3-theme.toml")
        .replace("{hero} wins", "{hero} bags");
    let mut game = Game::with_files(&[
        ("idlequest.toml", "theme = 'old.toml'"),
        ("old.toml", &theme),
    ]);
    has(
        game.join_from("alice", "al@home", None),
        "Start with !q train attack",
    );
    game.set("alice attack 99");
    has(
        game.say("alice", "!attack rat"),
        "! alice bags 2 juice. (24/24 health)",
    );
}

#[test]
fn a_released_world_keeps_its_monsters_as_residents_and_spends_its_hoards() {
    let fixture = include_bytes!("../../tests/fixtures/format-3.db");
    let mut outside = restored(Game::with("monsters.resident = false"), fixture);
    let mut game = game_from(fixture);
    let rat = game.character("Rat");
    assert_eq!(rat.id(), outside.character("Rat").id());
    assert!(game.stage().bot.engine.roster.is_resident(rat.id()));
    game.gather(&["lurker"]);
    game.wait("3d");
    assert!(game.character("lurker").level.get() > 10);
    assert_eq!(
        game.character("eve").level,
        outside.character("eve").level,
        "she has trained by hand"
    );
}

#[test]
fn a_quest_of_format_3_pays_what_it_would_have_and_history_counts() {
    let mut game = restored(
        Game::still(""),
        include_bytes!("../../tests/fixtures/format-3.db"),
    );
    let juice = game.juice("ann");
    has(game.say("eve", "!q quest with ann"), "nearly home");
    has(game.wait("4h"), "62 biscuits");
    assert_eq!(game.juice("ann"), juice + 62);
    let deeds = game.say("ann", "!q deeds");
    for title in [
        "the Homecomer",
        "the Well-Spoken",
        "the Promising",
        "the Scrapper",
    ] {
        has(deeds.clone(), title);
    }
}

/// What the fixture of format 9 was played under.
pub const THREE_ORIGINS: &str = "seasons.length = '200d'
[[irc.relay]]
name = 'discord'
who = '*!*@bridge.invalid'
[[network]]
name = 'far'
channels = ['#quest']";

/// A stopped game with the fixture of format 9, in which a boss, a party, a quest on another network, a brawl, a story,
/// a hand of cards, rolls, trainings and two bans are under way.
pub fn format_9() -> Game {
    let game = emptied(Game::with(THREE_ORIGINS));
    std::fs::write(
        game.path("idlequest.db"),
        include_bytes!("../../tests/fixtures/format-9.db"),
    )
    .unwrap();
    game
}

/// Starts that game a few seconds after it was copied, with its players present.
pub fn resume_format_9(game: &mut Game) {
    let casemapping = crate::chat::Casemapping::default();
    let guest = |nick: &str| {
        let user = nick.trim_end_matches("_away");
        crate::stage::guest(casemapping, nick, format!("{user}@{user}.invalid"))
    };
    let mut people = ["ann", "bob", "cat", "dario", "eve", "gus", "ivy", "troll9"].map(guest);
    people[0].account = crate::chat::Account::Named(casemapping.nick("ann"));
    let then = "2026-11-20T19:02:10Z"
        .parse::<chrono::DateTime<chrono::Utc>>()
        .unwrap();
    game.start(Time::from(then), people.into());
    game.connect_far(&[]);
    game.wait("10s");
}

/// Looks at all of that game, and plays each part of it to its end.
pub fn play_out_format_9(game: &mut Game) {
    for name in [
        "ann", "bob", "cat", "dario", "eve", "gus", "ivy", "lurker", "quitter", "ida", "fay",
    ] {
        game.say("ann", &format!("!stats {name}"));
    }
    for (nick, line) in [
        ("ann", "!q whoami"),
        ("gus", "!q whoami"),
        ("troll9", "!stats"),
        ("bob", "!profile"),
        ("bob", "!q collection"),
        ("bob", "!deeds"),
        ("bob", "!top"),
        ("bob", "!top fame"),
        ("bob", "!q scoreboard all"),
        ("bob", "!q champions"),
        ("bob", "!attack boss"),
        ("cat", "!roll all"),
        ("cat", "!claim boots"),
        ("gus", "!q takefrom cat 1"),
        ("bob", "QuestBot: whistling"),
        ("eve", "!attack"),
        ("dario", "!q flee"),
        ("ivy", "!q"),
        ("hero", "!admin bans"),
        ("hero", "!admin disputes"),
        ("hero", "!admin ignore"),
        ("hero", "!admin log"),
    ] {
        game.say(nick, line);
    }
    game.wait("3h");
    game.wait("2d");
}

#[test]
fn a_database_of_format_9_opens_whole() {
    let mut game = format_9();
    let before = game.rows();
    // The tables whose columns have changed, each as it can be read before and after.
    let reshaped = [
        (
            "admin_log",
            "id, at, nick, identity, old_value, new_value",
            "action",
            "concat_ws(' ', verb, nullif(target, ''), nullif(detail, ''))",
        ),
        (
            "people",
            "id, name, name_key, home, password, is_monster, has_played",
            "opted_out",
            "status <> 'playing'",
        ),
        ("bans", "id", "json_remove(ban, '$.hidden')", "ban"),
    ];
    let read = |game: &Game, table, same, changed| {
        game.ask(&format!(
            "SELECT json_array({same}, '' || ({changed})) FROM {table}"
        ))
    };
    let old_rows = reshaped.map(|(table, same, old, _)| read(&game, table, same, old));
    let inspection = game
        .runtime
        .block_on(inspect(
            &game.path("idlequest.db"),
            &Config::load(None, Flags::default()).unwrap().settings,
        ))
        .unwrap();
    assert_eq!(inspection.damage, [""; 0]);
    game.runtime.block_on(async {
        Store::open(&game.path("idlequest.db"))
            .await
            .unwrap()
            .close()
            .await
            .unwrap()
    });
    assert_eq!(
        reshaped.map(|(table, same, _, new)| read(&game, table, same, new)),
        old_rows
    );
    assert_eq!(
        game.ask("SELECT DISTINCT status FROM people"),
        ["banned", "erased", "opted_out", "playing"]
            .map(String::from)
            .into()
    );
    // The count of places is new, and a table has another name.
    let places = regex_lite::Regex::new(r#","places":\d+"#).unwrap();
    let after: Vec<_> = game
        .rows()
        .iter()
        .map(|row| {
            places
                .replace(row, "")
                .replace("remembered_nicks:", "guises:")
        })
        .collect();
    // New columns come last. An address's allowance is replaced by its hash, and a restored season is timed anew.
    let may_change = [
        "address_allowances",
        "season_end",
        "\"killer\"",
        "admin_log:",
        "people:",
        "bans:",
    ];
    for row in before
        .iter()
        .filter(|row| !may_change.iter().any(|part| row.contains(part)))
    {
        assert!(after.iter().any(|new| new.starts_with(row)), "lost {row}");
    }
    game.log.clear();
    resume_format_9(&mut game);
    play_out_format_9(&mut game);
    insta::assert_snapshot!(game.log);
    assert_eq!(game.quest("fay"), None);
    assert!(!game.character("ivy").is_dead());
    has(game.wait("171d"), "Season 1 is over");
}

#[test]
fn a_database_of_format_14_opens_with_its_tales_and_its_quest() {
    let mut game = game_without_database();
    std::fs::write(
        game.path("idlequest.db"),
        include_bytes!("../../tests/fixtures/format-14.db"),
    )
    .unwrap();
    let people = ["ann", "bob"].map(|nick| {
        crate::stage::guest(Default::default(), nick, format!("{nick}@{nick}.invalid"))
    });
    let then = "2026-12-31T06:30:00Z"
        .parse::<chrono::DateTime<chrono::Utc>>()
        .unwrap();
    game.start(Time::from(then), people.into());
    has(
        game.say("ann", "!q stats"),
        "questing, back in 3 hours 30 minutes",
    );
    has(game.say("bob", "!q"), "Two moles unroll their plan.");
    has(game.say("bob", "!q choose 1"), "+3 juice");
    has(game.wait("4h"), "Goose Green");
    assert_eq!(game.quest("ann"), None);
    has(
        game.msg("guest", "login ann hunter22"),
        "You are playing ann",
    );
}
