//! How much of the game a channel hears.

use super::{Game, has};

#[test]
fn a_normal_channel_hears_short_answers_and_notable_news() {
    let mut game = Game::new();
    has(
        game.join_from("alice", "al@home", None),
        "-QuestBot to alice- Welcome",
    );
    game.set("alice level 8, alice defense 50, alice attack 50");
    has(game.say("alice", "!train crit"), "<QuestBot> alice starts");
    game.say("alice", "!train crit");
    has(game.say("alice", "!quest 1"), "<QuestBot> alice");
    game.set("alice juice 99");
    let news = game.wait("1h");
    let labels: Vec<_> = news
        .lines()
        .map(|line| line.starts_with("<QuestBot>"))
        .collect();
    assert_eq!(labels, [false, true, true, false], "{news}");
    assert!(
        game.say("alice", "!journal")
            .lines()
            .all(|line| line.starts_with("-QuestBot to alice-"))
    );
}

#[test]
fn a_full_channel_hears_greetings_routine_news_and_long_answers() {
    let mut game = Game::with("irc.chatter = 'full'");
    has(
        game.join_from("alice", "al@home", None),
        "<QuestBot> Welcome, alice!",
    );
    game.say("alice", "!train crit");
    assert_eq!(
        game.wait("1s"),
        "<QuestBot> alice finishes training: crit is now 2, and level 2!"
    );
    let rolled = game.say("alice", "!roll");
    has(rolled.clone(), ", 1 in ");
    has(rolled, "The first to !q claim within 1 minute keeps it.");
    let claimed = game.say("alice", "!claim");
    assert!(claimed.lines().next().unwrap().ends_with('!'), "{claimed}");
    game.say("alice", "!quest 1");
    game.wait("1h");
    has(game.say("alice", "!journal"), "<QuestBot> Hour by hour");
    crate::features::brawls::tests::scoreboard::beat(&mut game, "bob", "cat");
    has(game.say("bob", "!q scoreboard"), "<QuestBot> Name  Wins");
}

#[test]
fn a_quiet_channel_hears_only_shared_games_and_stays_quiet() {
    let mut game = Game::new();
    has(
        game.say("hero", "!admin chatter loud"),
        "say full, normal, quiet",
    );
    game.say("hero", "!admin chatter quiet");
    game.crash("1m");
    game.gather(&["bob"]);
    for line in [
        "!stats",
        "!q",
        "!q xyzzy",
        "!roll",
        "!claim",
        "!help",
        "!train attack",
    ] {
        let answer = game.say("alice", line);
        assert!(
            answer.starts_with("-QuestBot to alice- ") && !answer.contains("<QuestBot>"),
            "{answer}"
        );
    }
    for line in [
        "!q dealer",
        "!q startgame",
        "!q quit",
        "!q clobber bob",
        "!attack bob",
    ] {
        has(game.say("alice", line), "<QuestBot> ");
    }
    game.say("bob", "!quest 1");
    assert!(!game.wait("2h").contains("<QuestBot>"));
    game.say("hero", "!admin chatter default");
    has(game.say("alice", "!stats"), "<QuestBot> alice");
}

#[test]
fn on_command_nobody_is_greeted_stored_or_attackable_before_they_play() {
    let mut game = Game::with("irc.channel.'#quest'.induct = 'on-command'");
    assert_eq!(game.join_from("bob", "bo@home", None), "");
    game.say("bob", "QuestBot: who are you");
    has(game.say("alice", "!attack bob"), "I know nobody called bob");
    has(game.say("bob", "!stats"), "level:1");
    game.crash("1m");
    has(game.say("alice", "!attack bob"), " damage");
}

#[test]
fn several_rolls_share_a_line_and_each_can_be_claimed() {
    let mut game = Game::new();
    has(game.say("alice", "!roll 11"), "from 1 to 10");
    let told = game.say("alice", "!roll 3");
    assert_eq!(told.lines().count(), 1);
    has(told, "(Rolls left: 7)");
    for nick in ["alice", "bob", "carol"] {
        has(game.say(nick, "!claim"), "claims");
    }
    has(game.say("dave", "!claim"), "nothing to claim");
}

/// Five players spend three hours training, hunting, rolling and looking things up, a line at a time.
fn bytes_of_an_evening(mut game: Game) -> usize {
    let players = ["alice", "bob", "carol", "dave", "erin"];
    for hour in 0..3 {
        for nick in players {
            let mut lines = vec![
                "!q",
                "!q train attack",
                "!q monsters",
                "!q train defense",
                "!q stats",
                "!q train attack",
            ];
            lines.extend(["!q roll"; 10]);
            lines.extend(["!q claim", "!q collection", "!q journal"]);
            for line in lines {
                game.say(nick, line);
                game.wait("25s");
            }
            // Blow by blow, a fight takes as many attacks as it takes.
            while game.say(nick, "!q attack Rat").ends_with(" left).") {
                game.wait("6s");
            }
            if hour > 0 {
                game.wait("1m");
                game.say(nick, "!q quest 1");
            }
        }
        game.wait("20m");
    }
    game.log
        .lines()
        .filter_map(|line| line.strip_prefix("<QuestBot> "))
        .map(str::len)
        .sum()
}

#[test]
fn an_evening_takes_about_half_the_bytes_that_it_does_at_full_chatter() {
    let usual = bytes_of_an_evening(Game::new());
    let full = bytes_of_an_evening(Game::with("irc.chatter = 'full'"));
    assert!(usual * 100 <= full * 52, "{usual} against {full}");
    // The budget is half of what the rules of 0.1.0 took.
    assert!(usual <= 20_499, "{usual}");
}
