//! `idlequest move`, on a world with everything under way.

use super::formats::{THREE_ORIGINS, format_9, play_out_format_9, resume_format_9};
use super::{Game, START, has, lacks};
use crate::chat::Origin;
use crate::config::{Config, Flags};
use crate::identity::KnownOrigins;
use crate::moving::{Move, Report};
use crate::store::Store;

impl Game {
    /// For a game that is stopped.
    pub fn move_origin(
        &mut self,
        from: &str,
        to: &str,
        with_accounts: bool,
    ) -> Result<Report, String> {
        let config = Config::load(Some(&self.path("idlequest.toml")), Flags::default()).unwrap();
        self.runtime.block_on(async {
            let mut store = Store::open(config.database()).await.unwrap();
            let known = KnownOrigins(store.origins().await.unwrap());
            let report = match Move::plan(
                &known,
                &config.settings,
                &Origin::named(from),
                Origin::named(to),
                with_accounts,
            ) {
                Ok(planned) => Ok(planned.run(&mut store, START).await.unwrap()),
                Err(why) => Err(why),
            };
            store.commit().await.unwrap();
            store.close().await.unwrap();
            report
        })
    }

    /// The rows that are not history, and have this text in them.
    pub fn live_rows_with(&self, text: &str) -> Vec<String> {
        let is_history =
            |row: &String| row.starts_with("admin_log") || row.starts_with("chronicle");
        self.rows()
            .into_iter()
            .filter(|row| row.contains(text) && !is_history(row))
            .collect()
    }
}

#[test]
fn a_move_reaches_every_stored_name_and_moving_back_loses_nothing() {
    let mut game = format_9();
    game.move_origin("", "zzfirst", true).unwrap();
    game.move_origin("discord", "zzrelay", false).unwrap();
    game.move_origin("far", "zzfar", true).unwrap();
    for old in [
        "'#quest",
        "\"#quest",
        "'ann@ann.invalid",
        "'dario@dario.invalid",
        "\"troll9@troll9",
        "discord",
        "'far",
        "\"far",
        "@far'",
    ] {
        assert_eq!(game.live_rows_with(old), [""; 0], "{old}");
    }
    game.move_origin("zzfirst", "", true).unwrap();
    game.move_origin("zzrelay", "discord", false).unwrap();
    game.move_origin("zzfar", "far", true).unwrap();
    for name in ["zzfirst", "zzrelay", "zzfar"] {
        assert_eq!(game.live_rows_with(name), [""; 0]);
    }
    let [moved, unmoved] = [game, format_9()].map(|mut game| {
        game.log.clear();
        resume_format_9(&mut game);
        play_out_format_9(&mut game);
        game.log
            .lines()
            .filter(|line| !line.contains(" UTC, "))
            .map(String::from)
            .collect::<Vec<_>>()
    });
    assert_eq!(moved, unmoved);
}

#[test]
fn accounts_go_along_only_when_asked() {
    for with_accounts in [true, false] {
        let mut game = format_9();
        let report = game.move_origin("far", "", with_accounts).unwrap();
        assert_eq!(
            report.without_account,
            if with_accounts { vec![] } else { vec!["fay"] }
        );
        resume_format_9(&mut game);
        game.join_from("fay", "other@person", Some("fay"));
        let expected = if with_accounts {
            "You are erased"
        } else {
            "only for fay's owner"
        };
        has(game.say("fay", "!q forgetme yes"), expected);
    }
}

#[test]
fn whoever_began_again_under_the_new_name_gives_way_and_can_be_merged() {
    let mut game = format_9();
    game.write(
        "idlequest.toml",
        &THREE_ORIGINS.replace("discord", "matrix"),
    );
    resume_format_9(&mut game);
    has(game.relay("<ida> !stats"), "level:1 ");
    has(
        game.say("hero", "!admin merge ida@discord ida@matrix"),
        "To go on",
    );
    let now = game.stop();
    let report = game.move_origin("discord", "matrix", false).unwrap();
    assert_eq!(report.clashes, [["ida@matrix", "ida2@matrix"]]);
    game.start(now, Vec::new());
    has(game.relay("<ida> !stats"), "level:8 ");
    has(
        game.say("hero", "!admin merge ida2@matrix ida@matrix yes"),
        "at level 8",
    );
}

#[test]
fn a_strangers_character_keeps_its_name() {
    let mut game = format_9();
    resume_format_9(&mut game);
    game.say("fay", "!stats");
    game.stop();
    let report = game.move_origin("far", "", false).unwrap();
    assert_eq!(report.clashes, [["fay", "fay2"]]);
}

#[test]
fn a_move_that_makes_no_sense_is_refused() {
    let mut game = format_9();
    has(
        game.move_origin("fra", "near", true).unwrap_err(),
        "those that have some are: [irc], discord, far",
    );
    has(
        game.move_origin("discord", "far", true).unwrap_err(),
        "a network and the other a relay",
    );
}

#[test]
fn two_relays_that_swap_names_play_nobodys_character() {
    let relays = |one: &str, other: &str| {
        format!(
            "irc.relay = [{{ name = '{one}', who = '*!*@bridge.invalid' }}, {{ name = '{other}', who = '*!*@link.invalid' }}]"
        )
    };
    let mut game = Game::still(&relays("discord", "matrix"));
    game.relay("<ida> !q setname Real");
    game.say("link", "<ida> !stats");
    game.reload(&relays("matrix", "discord"));
    assert_eq!(game.say("link", "<ida> !profile"), "");
    game.crash("1s");
    assert_eq!(game.say("link", "<ida> !profile"), "");
    let now = game.stop();
    for (from, to) in [
        ("discord", "spare"),
        ("matrix", "discord"),
        ("spare", "matrix"),
    ] {
        game.move_origin(from, to, false).unwrap();
    }
    game.start(now, Vec::new());
    has(game.relay("<ida> !profile"), "Real");
    lacks(game.say("link", "<ida> !profile"), "Real");
}
