//! People behind a bridge.

use super::{Game, has, lacks};
use crate::chat::{Account, Casemapping, ChatEvent, Place};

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
fn a_reply_is_played_without_its_quotation() {
    let mut game = bridged();
    for line in [
        "[telegram] <Ida> !q setname Ace (re @QuestBot: Ida rolls a spoon (rare))",
        "[telegram] <Ida> !q setname Ace (re @QuestBot: the first of several lines",
        "<I\u{200B}da> [Re Q\u{200B}uestBot: Ida rolls a spo…] !q setname Ace",
        "<Ida> [Re bob: ] !q setname X] !q setname Ace",
        "<Ida> QuestBot: !q setname Ace",
    ] {
        game.relay("<Ida> !q setname Plain");
        game.relay(line);
        has(game.relay("<Ida> !q profile"), "Ace (Ida@discord)");
        game.wait("1m");
    }
    assert_eq!(game.relay("<Ida> [Re bob: ] !q version x] nice"), "");
}

#[test]
fn an_edit_mends_a_command_that_failed_and_repeats_none_that_was_played() {
    for edit in [
        "!q quest 2 (edited)",
        "!q quest 2 (edited) (re @bob: go)",
        "* !q quest 2",
        "[EDIT] [Re bob: go] !q quest 2",
        "!q quest 2 (re @bob: go) (edited)",
    ] {
        let mut game = bridged();
        has(game.relay("<Ida> !q quest nowhere"), "no place");
        has(game.relay(&format!("<Ida> {edit}")), "2 hours");
        game.relay("<Ida> !q stats");
        assert_eq!(game.relay(&format!("<Ida> {edit}")), "");
    }
}

#[test]
fn while_two_matrix_users_share_a_name_neither_gets_its_character_or_a_new_one() {
    let mut game = bridged();
    game.relay("<Ida> !q setname Ace");
    has(
        game.relay("<Ida (@ida:example.org)> !q stats"),
        "change your display name",
    );
    game.wait("1m");
    has(
        game.relay("<Ida (@ida:other.org)> !q setname Thief"),
        "change your display name",
    );
    lacks(game.rows().concat(), ".org");
    has(game.relay("<Ida> !q profile"), "Ace (Ida@discord)");

    has(
        game.admin("rename Ida@discord Ida_(_ida:example.org)"),
        "example.org",
    );
    has(game.relay("<Ida (@ida:example.org)> !q profile"), "Ace (");
    lacks(game.relay("<Ida (@ida:other.org)> !q profile"), "Ace");
}

#[test]
fn a_line_that_can_be_split_in_two_ways_plays_nobody() {
    let mut game = bridged();
    game.relay("<ida> !q setname Ace");
    has(
        game.relay("<ida> !q setname x> hello"),
        "can't tell where the name ends",
    );
    assert_eq!(game.relay("<ida> !q setname x>"), "");
    assert_eq!(game.relay("<ida> !q setname x\x1b[> hello"), "");
    has(game.relay("<ida> !q profile"), "Ace (ida@discord)");
}

#[test]
fn a_bridges_own_lines_make_no_character() {
    let mut game = bridged();
    game.gather(&["bridge"]);
    for line in [
        "[discord] <system> Pim joins",
        "[telegram] <Pim> joined chat",
        "<Pim> !q stats (@mallory) has joined the Telegram Group!",
        "... long message truncated",
    ] {
        assert_eq!(game.relay(line), "", "{line}");
    }
    lacks(game.rows().concat(), "@discord");
}

#[test]
fn a_name_has_one_character_however_it_is_spelt() {
    for [first, second] in [["Zo\u{EB}", "Zoe\u{308}"], ["Zoe\u{308}", "Zo\u{EB}"]] {
        let mut game = bridged();
        game.relay(&format!("<{first}> !q setname Ace"));
        has(game.relay(&format!("<{second}> !q profile")), "Ace (");
    }
}

#[test]
fn a_players_words_mention_nobody_on_the_far_side() {
    let mut game = bridged();
    game.gather(&["bridge"]);
    let who = game.sender("bridge");
    let place = Place::Channel(game.stage().channel.clone());
    let text = "<Ida> !q setattack wakes @everyone".into();
    let now = game.stage().now;
    let stage = game.stage.as_mut().unwrap();
    let output = game.runtime.block_on(
        stage
            .bot
            .step([ChatEvent::Said { who, place, text }.into()], now),
    );
    has(format!("{:?}", output.orders), r"wakes @\u{200b}everyone");
}

#[test]
fn a_command_that_a_bridge_copies_between_two_of_our_channels_is_played_once() {
    let mut game = bridged();
    game.admin("join #other");
    game.gather(&["ann", "bridge"]);
    let who = game.sender("bridge");
    let channel = Casemapping::Rfc1459.channel("#other");
    game.happen(ChatEvent::Entered {
        channel: channel.clone(),
        members: vec![who.clone()],
    });
    let copy = |text: &str| ChatEvent::Said {
        who: who.clone(),
        place: Place::Channel(channel.clone()),
        text: text.into(),
    };
    has(game.say("ann", "!q version"), "idlequest");
    assert_eq!(game.happen(copy("<ann> !q version")), "");
    has(game.relay("<Ida> !q version"), "idlequest");
    assert_eq!(game.happen(copy("<Ida> !q version")), "");
    has(game.happen(copy("<Ida> !q stats")), "attack:1");
}

#[test]
fn no_bridged_line_does_what_cannot_be_undone() {
    let mut game = bridged();
    game.relay("<Ida> hello");
    game.set("Ida@discord level 60");
    let settings = game.stage().bot.engine.settings.clone();
    let verbs: Vec<_> = settings
        .commands()
        .enabled()
        .filter(|command| command.is_irreversible)
        .map(|command| command.synopsis(&settings.theme))
        .collect();
    assert!(verbs.len() >= 3);
    for verb in verbs {
        let verb = verb.split(" [").next().unwrap();
        has(game.relay(&format!("<Ida> {verb}")), "bridge");
    }
    has(game.relay("<Ida> !q retire yes"), "can't be undone");
    assert_eq!(game.character("Ida@discord").level.get(), 60);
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
    assert_eq!(game.relay("<bob> <alice> !q stats"), "");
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
