//! What was under way ends when its game is switched off, or its channel is dropped.

use super::{Game, STILL, has, lacks};
use crate::chat::{ChatEvent, Place};

fn start_everything(game: &mut Game, channel: &str) {
    let channel = game.stage().casemapping().channel(channel);
    let members: Vec<_> = ["ann", "bob", "cat"].map(|nick| game.sender(nick)).into();
    game.happen(ChatEvent::Entered {
        channel: channel.clone(),
        members,
    });
    for (nick, line) in [
        ("ann", "!q dealer"),
        ("ann", "!q addplayers ann"),
        ("ann", "!q startgame oath"),
        ("bob", "!q clobber cat"),
        ("cat", "!q clobber"),
    ] {
        let who = game.sender(nick);
        game.happen(ChatEvent::Said {
            who,
            place: Place::Channel(channel.clone()),
            text: line.into(),
        });
    }
    assert_eq!(under_way(game), 3);
}

fn under_way(game: &Game) -> usize {
    let is_under_way = |row: &&String| {
        ["card_seats:", "madlibs:", "bouts:"]
            .iter()
            .any(|table| row.starts_with(table))
    };
    game.rows().iter().filter(is_under_way).count()
}

#[test]
fn a_dropped_channel_frees_its_seats_its_brawlers_and_its_story() {
    for is_by_admin in [true, false] {
        let mut game = Game::still("");
        game.say("hero", "!admin join #other");
        start_everything(&mut game, "#other");
        if is_by_admin {
            game.say("hero", "!admin part #other");
        } else {
            game.sql("DELETE FROM channel_changes");
            game.crash("1s");
        }
        assert_eq!(under_way(&game), 0);
        has(game.say("ann", "!q optout"), "You are out");
        has(game.say("bob", "!quest 1"), "1 hour");
    }
}

#[test]
fn a_restart_ends_nothing_and_switching_a_game_off_does() {
    let mut game = Game::still("");
    start_everything(&mut game, "#quest");
    game.crash("1s");
    assert_eq!(under_way(&game), 3);
    has(
        game.reload("brawls.enabled = false\ncards.enabled = false\nmadlibs.enabled = false"),
        "void",
    );
    assert_eq!(under_way(&game), 0);
}

#[test]
fn a_boss_that_is_switched_off_pays_at_once_and_not_again() {
    let mut game = Game::still("boss.enabled = true");
    game.say("hero", "!admin boss start");
    game.say("ann", "!attack boss");
    has(game.reload(STILL), "The one striker is paid");
    assert_eq!(game.juice("ann"), 65);
    lacks(game.wait("3d"), "paid");
    assert_eq!(game.juice("ann"), 65);
}
