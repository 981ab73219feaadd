//! What happens by itself: fortunes, and the weekly recap.

use std::collections::HashSet;

use crate::transcripts::{Game, has, lacks};

#[test]
fn a_month_brings_a_lone_player_a_handful_of_fortunes_and_none_twice() {
    for theme in ["default", "pony"] {
        let mut game = Game::still(&format!(
            "theme = '{theme}'\nfortunes.enabled = true\ndeeds.enabled = false"
        ));
        game.gather(&["lurker"]);
        let mut told = Vec::new();
        for _ in 0..30 {
            game.say("alice", "!q stats");
            let said = game.wait("12h") + "\n" + &game.crash("1s") + "\n" + &game.wait("12h");
            told.extend(
                said.lines()
                    .filter_map(|line| Some(line.split_once(" (+")?.0.to_owned())),
            );
        }
        assert!((3..=14).contains(&told.len()), "{}", told.len());
        assert!(told.iter().all(|line| line.contains("alice")));
        assert_eq!(told.iter().collect::<HashSet<_>>().len(), told.len());
    }
}

#[test]
fn no_fortune_befalls_someone_who_is_away_or_has_stopped_playing() {
    let mut game = Game::still("fortunes.enabled = true");
    game.say("alice", "!q stats");
    game.quit("alice", false);
    assert_eq!(game.wait("4d"), "");
    game.gather(&["alice"]);
    assert_eq!(game.wait("4d"), "");
    assert_eq!(game.juice("alice"), 25);
}

#[test]
fn the_recap_is_one_line_on_monday_and_none_if_nobody_played() {
    let mut game = Game::still(
        "recap.enabled = true\nboss.enabled = true\ngame.quest_foe_percent_per_pip = 7",
    );
    for nick in ["ann", "bob", "bob", "shy", "shy", "shy"] {
        game.say(nick, "!q train crit");
        game.wait("1m");
    }
    game.say("shy", "!q optout");
    game.wait("3d");
    let recap = game.wait("6h");
    assert_eq!(recap.lines().count(), 1, "{recap}");
    has(
        recap.clone(),
        "bob rose most (level +2). We do not speak of the Goose Emperor",
    );
    lacks(recap, "shy");
    assert_eq!(game.wait("20d"), "");
}
