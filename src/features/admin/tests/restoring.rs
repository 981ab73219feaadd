//! `!admin restore`, the backup of a season, and what a merge keeps.

use crate::features::collection::{KEEPSAKES, Keepsake, Rarity};
use crate::game::Measure;
use crate::transcripts::{Game, has, lacks};

impl Game {
    pub fn give_keepsakes(&mut self, name: &str, ids: &[&str]) {
        let mut hero = self.character(name);
        self.act(async |stage| {
            let engine = &mut stage.bot.engine;
            for id in ids {
                let keepsake = Keepsake {
                    id: id.to_string(),
                    name: id.to_string(),
                    text: String::new(),
                    rarity: Rarity::Common,
                };
                engine
                    .store
                    .add_keepsake(hero.id(), &keepsake, stage.now)
                    .await
                    .unwrap();
                hero.achievements.note(KEEPSAKES, 1);
            }
            engine
                .store
                .save(&hero, &engine.settings.rules)
                .await
                .unwrap();
            engine.store.keep_step();
            engine.store.commit().await.unwrap();
        });
    }
}

fn veteran() -> Game {
    let mut game = Game::still("[[irc.relay]]\nname = 'discord'\nwho = '*!*@bridge.invalid'");
    for line in ["!q setname Zorb", "!roll", "!claim", "!quest 1"] {
        game.say("ann", line);
    }
    game.wait("1h");
    game.give_keepsakes("ann", &["acorn"]);
    game.set(
        "ann level 58, ann attack 20, ann defense 20, ann crit 20, ann juice 5000, ann health 176",
    );
    game.say("ann", "!train crit");
    game.say("ann", "!train attack");
    game
}

#[test]
fn a_deletion_asks_first_and_is_undone_whole_across_a_crash() {
    let mut game = veteran();
    let before = (
        game.character("ann"),
        game.say("ann", "!q collection"),
        game.say("ann", "!journal"),
    );
    has(
        game.say("hero", "!admin delete ann"),
        "To go on: !admin delete ann yes",
    );
    assert_eq!(game.character("ann"), before.0);
    game.say("hero", "!admin delete ann yes");
    lacks(
        game.say("hero", "!q top") + &game.say("hero", "!q collectors"),
        "bystander",
    );
    game.quit("ann", false);
    game.crash("0s");
    has(
        game.say("hero", "!admin restore ann"),
        "ann is back at level 58",
    );
    game.gather(&["ann"]);
    game.crash("0s");
    assert_eq!(
        (
            game.character("ann"),
            game.say("ann", "!q collection"),
            game.say("ann", "!journal")
        ),
        before
    );
    has(game.say("hero", "!admin restore ann"), "nothing to undo");
    has(game.wait("2d"), "level 59");
}

#[test]
fn what_was_gathered_since_a_deletion_is_kept_too() {
    let mut game = veteran();
    game.say("hero", "!admin delete ann yes");
    has(game.say("ann", "!stats"), "level:1 ");
    game.give_keepsakes("ann", &["button"]);
    game.say("hero", "!admin restore ann");
    let collection = game.say("ann", "!q collection");
    assert!(
        collection.contains("acorn") && collection.contains("button"),
        "{collection}"
    );
    assert!(game.character("ann").count("keepsakes") >= 2);
}

#[test]
fn a_retirement_is_undone_with_its_stars_and_its_fame() {
    let mut game = veteran();
    game.say("ida", "!stats");
    game.set("ida level 58, ida juice 700");
    has(game.say("ida", "!q retire yes"), "hall of fame");
    game.crash("29d");
    has(
        game.say("hero", "!admin restore ida"),
        "The retirement of 29 days ago is undone",
    );
    let hero = game.character("ida");
    assert_eq!(
        (hero.level.get(), hero.juice.get(), hero.stars),
        (58, 700, 0)
    );
    has(game.say("hero", "!q top fame"), "is empty");
    lacks(game.rows().concat(), "\"retired\"");
}

#[test]
fn a_copy_is_gone_after_thirty_days_or_an_erasure_and_no_retirement_outlasts_its_season() {
    for ending in ["30d", "!admin erase ann yes", "!admin season end yes"] {
        let mut game = veteran();
        game.say("ann", "!q retire yes");
        if ending != "!admin season end yes" {
            game.say("hero", "!admin delete ann yes");
        }
        match ending {
            "30d" => game.wait(ending),
            _ => game.say("hero", ending),
        };
        lacks(game.say("hero", "!admin restore ann"), "is back");
        lacks(game.rows().concat(), "archive");
        if ending.contains("erase") {
            lacks(game.remains(), "zorb");
        }
    }
}

#[test]
fn a_seasons_backup_is_restored_to_the_world_as_it_was() {
    for (configuration, left) in [
        ("", None),
        ("seasons.length = '10d'", Some("the season ends in 1 day")),
    ] {
        let mut game = Game::still(configuration);
        game.say("ann", "!stats");
        game.set("ann level 40");
        let said = if left.is_some() {
            game.wait("10d")
        } else {
            game.say("hero", "!admin season end yes")
        };
        has(said, "Season 1 is over");
        let now = game.stop();
        std::fs::copy(
            game.path("idlequest.db.season-1"),
            game.path("idlequest.db"),
        )
        .unwrap();
        assert_eq!(game.start(now, Vec::new()), "");
        left.inspect(|left| has(game.say("ann", "!q"), left));
        assert_eq!(game.crash("23h"), "");
        assert_eq!(game.character("ann").level.get(), 40);
    }
}

#[test]
fn a_merge_adds_up_what_both_have_done_and_keeps_withheld_words() {
    let mut game = Game::still("");
    for nick in ["old", "new"] {
        game.say(nick, "!stats");
        game.set(&format!("{nick} level 50"));
        game.say(nick, "!q retire yes");
        game.set(&format!("{nick} attack 99"));
        game.say(nick, "!attack rat");
    }
    game.give_keepsakes("old", &["a", "b", "c", "d"]);
    game.give_keepsakes("new", &["d", "e", "f", "g", "h"]);
    game.say("old", "!q setdie eats a turnip");
    game.say("hero", "!admin filter add turnip");
    game.say("hero", "!admin merge old new yes");
    let hero = game.character("new");
    assert_eq!(
        [KEEPSAKES, Measure::MONSTERS, Measure::STARS].map(|measure| hero.count(measure.name)),
        [8, 2, 2]
    );
    lacks(game.say("new", "!profile"), "turnip");
    game.say("hero", "!admin filter remove turnip");
    has(game.say("new", "!profile"), "turnip");
}

#[test]
fn after_a_merge_no_stored_value_points_at_the_one_who_went() {
    let mut game = Game::still("");
    game.gather(&["old", "new", "bob", "cat"]);
    game.say("bob", "!quest 1");
    game.say("old", "!quest with bob");
    game.wait("1h");
    game.set("bob attack 99, old attack 999");
    has(game.say("bob", "!attack old"), "old dies");
    game.say("old", "!rez");
    has(game.say("old", "!attack cat"), "cat dies");
    for line in [
        "!q dealer",
        "!q addplayers old",
        "!q deal 2",
        "!q startgame oath",
        "QuestBot: spoon",
    ] {
        game.say("old", line);
    }
    game.say("new", "!stats");
    let id = game.character("old").id().0;
    has(game.say("hero", "!admin merge old new yes"), "now part of");
    let mention =
        regex_lite::Regex::new(&format!(r#"("(person|victim|by|dealer)":|\[\d+,){id}\b"#)).unwrap();
    let left: Vec<_> = game
        .rows()
        .into_iter()
        .filter(|row| mention.is_match(row))
        .collect();
    assert_eq!(left, [""; 0]);
    has(game.say("cat", "!stats"), "killed by ");
    has(game.say("new", "!q table"), "2 cards");
    lacks(game.say("bob", "!journal"), "bystander");
}

#[test]
fn the_log_and_a_home_are_never_said_in_the_channel() {
    let mut game = veteran();
    game.relay("<ida> !stats");
    for line in [
        "set ann home secret@host",
        "filter add turnip",
        "log",
        "ignore ida",
        "unignore ida",
    ] {
        let said = game.say("hero", &format!("!admin {line}"));
        let mut public = said.lines().filter(|line| line.starts_with("<QuestBot> "));
        assert!(
            !said.is_empty() && !public.any(|line| line.contains('@') || line.contains("turnip")),
            "{said}"
        );
    }
}

#[test]
fn a_themes_verbs_touch_only_the_games_own() {
    let theme = "[verbs]\nquest = 'join'\nheal = 'bans'";
    let mut game = Game::open(
        &[
            ("idlequest.toml", "theme = 'own.toml'"),
            ("own.toml", theme),
        ],
        "",
        1,
    );
    has(
        game.say("hero", "!admin join #other"),
        "I am joining #other",
    );
    has(game.say("hero", "!admin bans"), "Nobody is banned");
    has(game.say("hero", "!help admin join"), "!admin join CHANNEL");
    has(game.say("hero", "!q join 1"), "1 hour");
}
