//! People behind a bridge.

use super::{Game, has, lacks};
use crate::chat::{Account, ChatEvent};

const RELAY: &str = "[[irc.relay]]\nname = 'discord'\nwho = '*!*@bridge.invalid'\n";

fn bridged() -> Game {
    Game::with(RELAY)
}

impl Game {
    /// Has the bridge post a line.
    pub fn relay(&mut self, line: &str) -> String {
        self.say("bridge", line)
    }
}

#[test]
fn every_usual_format_plays_as_the_person_that_it_names() {
    let lines = [
        ("[discord] <alice> !q whoami", "alice"),
        ("<\x0304bea\x0f> !q whoami", "bea"),
        ("<c\u{200B}at> !q whoami", "cat"),
        ("<Dee Smith> !q whoami", "Dee_Smith"),
        ("<eve@discord> QuestBot: whoami", "eve"),
        ("[telegram] <alice> !q whoami", "alice/telegram"),
    ];
    let mut game = bridged();
    for (line, name) in lines {
        has(
            game.relay(line),
            &format!("<QuestBot> {name}@discord: You play {name}@discord, through a bridge"),
        );
    }
    assert_eq!(game.relay("Command sent from Discord by fay:"), "");
    has(game.relay("!q whoami"), "You play fay@discord");
    assert_eq!(game.relay("!q whoami"), "");

    let event = ChatEvent::Relayed {
        via: game.sender("bridge").nick,
        name: "gus/discord".into(),
        channel: game.stage().channel.clone(),
        text: "!q whoami".into(),
    };
    has(game.happen(event), "You play gus@discord");
}

#[test]
fn an_operators_own_pattern_replaces_the_usual_ones() {
    let mut game = Game::with(&format!(
        "{RELAY}pattern = '^(?<name>.+?) says: (?<text>.*)$'"
    ));
    has(
        game.relay("alice says: !q whoami"),
        "You play alice@discord",
    );
    assert_eq!(game.relay("<bob> !q whoami"), "");
}

#[test]
fn nobody_else_can_pose_as_a_relay_and_a_relayed_name_gains_nothing() {
    let mut game = bridged();
    game.say("alice", "!q setname Real");
    assert_eq!(game.say("mallory", "<alice> !q setname Fake"), "");
    let posed = ChatEvent::Relayed {
        via: game.sender("mallory").nick,
        name: "alice/discord".into(),
        channel: game.stage().channel.clone(),
        text: "!q setname Fake".into(),
    };
    assert_eq!(game.happen(posed), "");
    game.relay("<alice> !q setname Other");
    has(game.say("bob", "!q profile alice"), "Real");
    has(game.relay("<hero> !admin die"), "admins only");
    has(
        game.relay("<hero!hero@hero.invalid> !admin die"),
        "admins only",
    );
    assert_eq!(game.relay("<alice> !monster hello"), "");
    assert_eq!(
        game.relay("<bob> <alice> !q stats"),
        "<QuestBot> Welcome, bob@discord! You have a character now. Start with !q train auto, then type !q to see what's next."
    );
    has(
        game.relay("<alice> !q password hunter22"),
        "the bridge can't carry",
    );
    has(
        game.relay("<alice> !q login alice hunter22"),
        "the bridge can't carry",
    );
    has(
        game.msg("hero", "admin set alice@discord monster on"),
        "plays through a bridge",
    );
    assert_eq!(game.relay("<QuestBot> !q stats"), "");
    assert_eq!(game.msg("bridge", "<alice> !q stats"), "");
}

#[test]
fn a_relay_known_by_its_account_is_looked_up_before_it_is_believed() {
    let mut game = Game::with("[[irc.relay]]\nname = 'discord'\nwho = 'account:Bridge'");
    game.join_from("real", "r@r", Some("Bridge"));
    has(
        game.say("real", "<alice> !q whoami"),
        "You play alice@discord",
    );
    let mut fake = game.person("Bridge", "f@f", None);
    fake.account = Account::Unknown;
    game.join(fake);
    assert_eq!(game.say("Bridge", "<alice> !q whoami"), "");
}

#[test]
fn they_earn_for_twelve_hours_after_any_line_even_across_a_restart() {
    let mut game = bridged();
    game.relay("<alice> good morning");
    game.wait("6h");
    game.crash("1s");
    has(game.say("bob", "!q attack alice"), "damage");
    game.wait("20h");
    assert_eq!(game.juice("alice@discord"), 25 + 35);
    has(game.say("bob", "!q attack alice"), "isn't here");
}

#[test]
fn a_bare_or_spaced_name_finds_them_where_it_is_unambiguous() {
    let mut game = Game::with(&format!(
        "{RELAY}[[irc.relay]]\nname = 'matrix'\nwho = '*!*@other.invalid'"
    ));
    game.relay("<Alice Smith> hello");
    game.relay("<cat> hello");
    has(
        game.say("bob", "!q attack Alice Smith"),
        "Alice_Smith@discord",
    );
    has(game.say("bob", "!q stats CAT"), "cat@discord:");
    game.say("other", "<cat> hello");
    has(
        game.say("bob", "!q stats cat"),
        "cat@discord, cat@matrix. Say which",
    );
    has(game.say("bob", "!q stats cat@matrix"), "cat@matrix:");
}

#[test]
fn what_others_get_by_notice_comes_in_the_channel_and_cards_are_refused() {
    let mut game = Game::calm(RELAY);
    game.relay("<alice> !q train attack");
    assert_eq!(
        game.wait("1s"),
        "<QuestBot> alice@discord finishes training: attack is now 2, and level 2!"
    );
    game.say("bob", "!q dealer");
    has(
        game.say("bob", "!q addplayers alice"),
        "can't get through the bridge",
    );
    game.say("hero", "!admin chatter quiet");
    has(
        game.relay("<alice> !q stats"),
        "<QuestBot> alice@discord: attack:2",
    );
    lacks(game.log.clone(), "to alice");
}

#[test]
fn each_has_a_rate_limit_of_their_own() {
    let mut game = bridged();
    game.reconfigure(|settings| settings.limits.commands_per_minute = 30);
    let flood: Vec<_> = (0..30).map(|_| game.relay("<alice> !q version")).collect();
    assert_eq!(flood.concat().matches("idlequest").count(), 10);
    has(game.relay("<bob> !q version"), "idlequest");
}
