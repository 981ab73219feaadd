//! Odd bytes on the way in, and the shape of lines on the way out.

use crate::support::process::{Home, Process};
use crate::support::scripted::{BOT_PREFIX, Server, Wire};
use crate::support::{assert_has, assert_none_has};

/// A bot in a channel with alice, and with nothing left to say.
fn settled(settings: &[&str]) -> (Wire, Process, Home) {
    let server = Server::start();
    let home = Home::new(server.port(), settings);
    let bot = home.run();
    (server.host(&["alice"]), bot, home)
}

#[test]
fn malformed_lines_are_skipped() {
    let (mut wire, _bot, _home) = settled(&[]);
    let lines = "| |:|@|@ :|:alice|:! PRIVMSG|@a=\\ : :|PRIVMSG|PRIVMSG #quest|\0\0|\r\r|:irc.test 353|:irc.test 005|\
        :irc.test 352 QuestBot #quest|:irc.test CAP|BATCH|BATCH é|:alice!a@b NICK :|:alice!a@b KICK #quest|\
        MODE #quest +ooo|:irc.test 999|:@ JOIN #quest";
    lines.split('|').for_each(|line| wire.send(line));
    assert_eq!(wire.drain(), [""; 0]);
    wire.ask("alice", "!q stats", "juice:25");
}

#[test]
fn bytes_that_are_not_utf8_become_replacement_characters() {
    let (mut wire, _bot, _home) = settled(&[]);
    wire.send_bytes(
        b"\xff\xfe\xc0\r\n:alice!alice@alice.test PRIVMSG #quest :!q setname Caf\xe9\r\n",
    );
    assert_has(&wire.line(), "known as Caf\u{FFFD} (alice)");
}

#[test]
fn a_line_may_come_a_byte_at_a_time_and_without_its_carriage_return() {
    let (mut wire, _bot, _home) = settled(&[]);
    ":alice!alice@alice.test PRIVMSG #quest :!q setname Zoë\n"
        .bytes()
        .for_each(|byte| wire.send_bytes(&[byte]));
    assert_has(&wire.line(), "known as Zoë (alice)");
}

#[test]
fn a_line_of_8703_bytes_is_read_and_a_longer_one_is_skipped_whole() {
    let (mut wire, _bot, _home) = settled(&[]);
    for (length, answers) in [(8703, 1), (8704, 0), (1_000_000, 0), (100, 1)] {
        let command = " :alice!alice@alice.test PRIVMSG #quest :!q version\r\n";
        wire.send_bytes(
            format!("@x={}{command}", "y".repeat(length - 3 - command.len())).as_bytes(),
        );
        assert_eq!(wire.drain().len(), answers, "for {length} bytes");
    }
}

#[test]
fn long_text_fits_512_bytes_as_others_receive_it_and_loses_nothing() {
    let (mut wire, _bot, _home) = settled(&[]);
    let phrases = [
        ("setattack", "🗡"),
        ("setdefend", "盾"),
        ("setcrit", "é"),
        ("setdie", "💀"),
    ];
    for (verb, letter) in phrases {
        wire.ask(
            "alice",
            &format!("!q {verb} {}", letter.repeat(100)),
            "That now reads",
        );
    }
    wire.drain();
    wire.say("alice", "!q profile");
    let lines = wire.drain();
    assert!(lines.len() >= 3, "{lines:#?}");
    assert!(
        lines
            .iter()
            .all(|line| BOT_PREFIX.len() + line.len() + 2 <= 512),
        "{lines:#?}"
    );
    for (_, letter) in phrases {
        assert_eq!(lines.concat().matches(letter).count(), 100);
    }
}

#[test]
fn a_players_text_carries_no_control_characters_and_is_no_template() {
    let (mut wire, _bot, _home) = settled(&[]);
    let answer = wire.ask(
        "alice",
        "!q setattack \x01\x0304{name}\u{202E}\rQUIT\0",
        "That now reads",
    );
    assert_has(&answer, "alice {name} QUIT at someone");
}

#[test]
fn notices_echoes_bots_and_other_bots_commands_get_silence() {
    let (mut wire, _bot, _home) = settled(&[]);
    wire.act("alice", "NOTICE #quest :!q stats");
    wire.act("alice", "NOTICE QuestBot :stats");
    wire.act("alice", "PRIVMSG @#quest :!q stats");
    wire.say("QuestBot", "!q stats");
    wire.say("alice", "!weather");
    wire.say("alice", "!monster status");
    wire.send("@bot :robot!robot@robot.test PRIVMSG #quest :!q version");
    assert_eq!(wire.drain(), [""; 0]);
}

#[test]
fn two_bots_cannot_talk_for_ever() {
    let (mut wire, _bot, _home) = settled(&[]);
    (0..5).for_each(|_| wire.whisper("parrot", "Sorry, I did not understand"));
    assert_eq!(wire.drain().len(), 1);
}

#[test]
fn with_pacing_off_a_flood_of_commands_is_answered_in_full() {
    let (mut wire, _bot, _home) = settled(&[]);
    let flood: String = (0..3000)
        .map(|n| format!(":alice!alice@alice.test PRIVMSG #quest :!q setname n{n}\r\n"))
        .collect();
    let mut writer = Wire::new(wire.stream().try_clone().unwrap());
    std::thread::spawn(move || writer.send_bytes(flood.as_bytes()));
    (0..3000).for_each(|n| assert_has(&wire.line(), &format!("known as n{n} (alice)")));
    assert_none_has(&wire.drain(), "known as");
}
