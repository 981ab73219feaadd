//! Erasing a person, and merging two.

use crate::features::brawls::tests::scoreboard::beat;
use crate::features::moderation::tests::tools::with_tiny_story;
use crate::transcripts::{Game, has, lacks};

impl Game {
    /// Stops the bot, and returns every byte of its file as lower-case text.
    pub fn remains(&mut self) -> String {
        self.stop();
        String::from_utf8_lossy(&std::fs::read(self.path("idlequest.db")).unwrap()).to_lowercase()
    }
}

#[test]
fn after_forgetme_the_file_holds_nothing_of_the_person_and_the_boards_add_up() {
    let mut game = with_tiny_story();
    game.join_from("Zorb", "quux@xyzzy.example", None);
    game.join_from("spare", "quux@xyzzy.example", None);
    game.quit("spare", false);
    game.msg("Zorb", "password hunter22");
    for line in [
        "!q setname Plugh",
        "!q setword juice frobnitz",
        "!q roll",
        "!q claim",
        "!q startgame tiny",
        "QuestBot: grault",
    ] {
        game.say("Zorb", line);
    }
    game.say("ann", "QuestBot: pie");
    beat(&mut game, "Zorb", "ann");
    beat(&mut game, "ann", "Zorb");
    beat(&mut game, "ann", "bob");
    game.say("Zorb", "!q dispute 2 waldo cheated");
    for line in [
        "brawl 1 uphold",
        "whois Zorb",
        "ban Zorb 1h garply",
        "unban Zorb",
        "brawlban Zorb 1s",
        "ignore *!*@xyzzy.example",
        "unignore *!*@xyzzy.example",
        "rename Zorb Corge",
        "set Corge setdie thud",
        "set ann health 1",
    ] {
        game.admin(line);
    }
    game.wait("1m");
    has(game.say("ann", "!q attack Zorb"), "Zorb");
    game.rename("Zorb", "Wibble");
    game.join_from("Wobble", "flob@plover.example", None);
    game.msg("Wobble", "login Corge hunter22");
    game.quit("Wobble", false);
    game.say("ann", "!q dealer");
    game.say("ann", "!q addplayers Wibble");
    game.say("ann", "!q startgame tiny");
    game.say("Wibble", "QuestBot: fnord");
    game.say("Wibble", "!q quest 8");
    let board = game.say("ann", "!q scoreboard");

    has(
        game.say("Wibble", "!q forgetme"),
        "To go on: !q forgetme yes",
    );
    has(game.say("Wibble", "!q forgetme yes"), "You are erased");
    game.admin("ignore someone");
    game.wait("5m");
    has(game.say("ann", "QuestBot: cake"), "The ... ate the cake.");
    has(game.say("ann", "!q brawllist"), "a bystander");
    let row = |board: &str| {
        board
            .lines()
            .find_map(|line| {
                Some(
                    line.split_once(" ann ")?
                        .1
                        .split_whitespace()
                        .collect::<String>(),
                )
            })
            .unwrap()
    };
    assert_eq!(row(&game.say("ann", "!q scoreboard")), row(&board));
    has(game.msg("hero", "debug brawls"), "the boards agree");

    let remains = game.remains();
    assert!(remains.contains("ann@ann.invalid"));
    for trace in
        "zorb corge wibble quux xyzzy plugh frobnitz grault waldo garply thud fnord argon2id"
            .split(' ')
    {
        assert!(!remains.contains(trace), "{trace} remains");
    }
}

#[test]
fn someone_who_only_took_the_nick_cannot_erase_and_the_erased_start_anew() {
    let mut game = Game::new();
    game.say("ann", "!q setname Real");
    game.quit("ann", false);
    game.join_from("ann", "thief@elsewhere", None);
    has(game.say("ann", "!q forgetme yes"), "only for ann's owner");
    has(game.admin("erase ann please"), "Usage");
    has(game.admin("erase ann yes"), "ann is erased");
    has(game.say("bob", "!q stats ann"), "I know nobody");
    lacks(game.say("ann", "!q profile"), "Real");
    has(game.say("new", "!q forgetme yes"), "You are erased");
}

#[test]
fn erasure_is_no_way_out_of_a_ban() {
    let mut game = Game::new();
    game.join_from("Zorb", "quux@xyzzy.example", None);
    game.say("Zorb", "!q setname Plugh");
    game.admin("ban Zorb 1d garply");
    has(game.say("Zorb", "!q forgetme yes"), "You are erased");
    has(game.say("Zorb", "!q stats"), "You are banned");
    has(game.admin("bans"), "quux@xyzzy.example is banned");
    let remains = game.remains();
    assert!(
        ["zorb", "plugh", "garply"]
            .iter()
            .all(|trace| !remains.contains(trace))
    );
}

#[test]
fn a_player_named_like_a_verb_cannot_empty_the_admins_log() {
    let mut game = Game::new();
    game.gather(&["ann", "set", "juice"]);
    game.set("ann juice 7");
    game.say("set", "!q forgetme yes");
    game.say("juice", "!q forgetme yes");
    has(game.admin("log"), "set ann juice, from \"25\" to \"7\"");
}

#[test]
fn a_merge_keeps_the_higher_stats_and_all_that_both_had() {
    let mut game = Game::with("relics.claim_every = '0s'");
    game.join_from("old", "a@one", Some("Old"));
    game.join_from("new", "a@two", Some("New"));
    beat(&mut game, "old", "bob");
    beat(&mut game, "new", "bob");
    beat(&mut game, "new", "old");
    game.set("old level 30, old crit 12");
    for (nick, line) in [
        ("old", "setdie faints"),
        ("old", "setname Old One"),
        ("new", "setname New One"),
    ] {
        game.say(nick, &format!("!q {line}"));
    }
    for nick in ["old", "new"] {
        game.say(nick, "!q roll");
        game.say(nick, "!q claim");
    }
    has(game.admin("merge old old"), "one character already");
    has(game.admin("merge old new"), "New goes on at level 30");
    has(game.say("old", "!q whoami"), "You play Old");
    has(game.admin("merge old new yes"), "Old is now part of New");
    game.crash("1s");

    for nick in ["old", "new"] {
        has(game.say(nick, "!q whoami"), "You play New");
    }
    has(game.say("new", "!q stats"), "crit:12 | level:30");
    let profile = game.say("new", "!q profile");
    assert!(
        profile.contains("New One") && profile.contains("faints"),
        "{profile}"
    );
    game.act(async |stage| {
        let id = stage.character("new").await.unwrap().id();
        let scene = stage.scene();
        let held = scene
            .store
            .collection(id, scene.settings.relic_set())
            .await
            .unwrap();
        assert_eq!(held.iter().map(|holding| holding.copies).sum::<i64>(), 2);
        let board = scene
            .store
            .board(
                crate::features::brawls::Period::All,
                crate::transcripts::START - crate::game::DAY,
                crate::features::brawls::Month::of(scene.now, crate::game::Zone::UTC),
            )
            .await
            .unwrap();
        let rows = board.iter().map(|row| {
            (
                &*row.name,
                row.wins.times,
                row.wins.opponents,
                row.losses.times,
                row.losses.opponents,
            )
        });
        assert_eq!(
            rows.collect::<Vec<_>>(),
            [("New", 2, 1, 0, 0), ("bob", 0, 0, 2, 1)]
        );
    });
    has(game.msg("hero", "debug brawls"), "the boards agree");
}

#[test]
fn a_merge_never_puts_an_irc_players_character_behind_a_bridge() {
    let mut game = Game::with("[[irc.relay]]\nname = 'discord'\nwho = '*!*@bridge.invalid'");
    game.relay("<ann> !q setname Far");
    game.say("ann", "!q quest 1");
    has(
        game.admin("merge ann@discord ann yes"),
        "in the middle of something",
    );
    game.set("ann quest off");
    has(
        game.admin("merge ann ann@discord yes"),
        "Merge them the other way",
    );
    game.admin("merge ann@discord ann yes");
    has(game.say("ann", "!q profile"), "Far");
    lacks(game.relay("<ann> !q profile"), "Far");
}

#[test]
fn taking_a_nick_erases_nothing_of_its_owner_from_the_log() {
    let mut game = Game::new();
    game.join_from("vic", "v@v", Some("vic"));
    game.set("vic juice 999");
    game.quit("vic", false);
    game.say("pest", "!q stats");
    game.rename("pest", "vic");
    has(game.say("vic", "!q forgetme yes"), "You are erased");
    has(game.admin("log"), "set vic juice");
}

#[test]
fn a_relayed_name_cannot_erase_its_character() {
    let mut game = Game::with("[[irc.relay]]\nname = 'discord'\nwho = '*!*@bridge.invalid'");
    has(game.relay("<ann> !q forgetme yes"), "Ask an admin");
    has(game.admin("erase ann yes"), "ann@discord is erased");
}

#[test]
fn a_merge_hands_nothing_to_someone_who_only_took_the_nick() {
    let mut game = Game::new();
    game.msg("ann", "password hunter22");
    game.say("spare", "!q stats");
    game.quit("spare", false);
    game.join_from("spare", "thief@elsewhere", None);
    game.admin("merge spare ann yes");
    has(game.say("spare", "!q whoami"), "You play spare");
}

#[test]
fn a_merge_keeps_the_password_that_works_and_the_strikes_of_both() {
    let mut game = Game::with("boss.health_per_player = 9000");
    game.gather(&["old", "new"]);
    game.admin("boss start");
    game.say("old", "!q attack boss");
    game.say("new", "!q attack boss");
    game.msg("new", "password hunter22");
    game.sql("UPDATE people SET password = '*' WHERE name = 'old'");
    game.admin("merge new old yes");
    has(
        game.msg("visitor", "login old hunter22"),
        "You are playing old",
    );
    let id = game.character("old").id();
    game.act(async |stage| {
        let striker = stage
            .bot
            .engine
            .store
            .striker(crate::features::boss::BossId(1), id)
            .await;
        assert_eq!(striker.unwrap().strikes, 6);
    });
}

#[test]
fn erasing_a_nick_that_is_also_a_value_leaves_the_values_of_others() {
    let mut game = Game::new();
    game.gather(&["off", "bob"]);
    game.admin("set bob name off with his head");
    game.admin("erase off yes");
    has(game.admin("log"), "off with his head");
}

#[test]
fn lifting_the_ban_of_someone_erased_writes_nothing_of_them_in_the_log() {
    let mut game = Game::calm("");
    game.say("cleo", "!q");
    game.say("hero", "!admin ban cleo 1h");
    game.say("cleo", "!q forgetme yes");
    has(game.say("hero", "!admin unban cleo"), "is lifted");
    let log = game.say("hero", "!admin log");
    has(log.clone(), "unban a bystander");
    lacks(log, "cleo");
}
