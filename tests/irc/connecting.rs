//! Registering with a scripted server, and outliving it.

use std::io::Read;

use tokio::net::TcpSocket;

use crate::support::process::{Home, Process, program};
use crate::support::scripted::{PATIENCE, Server};
use crate::support::{assert_has, assert_none_has};

const SASL: &str = "irc.sasl = { account = 'bot', password = 'sasl-hunter2' }";
/// `bot\0bot\0sasl-hunter2`
const SASL_RESPONSE: &str = "Ym90AGJvdABzYXNsLWh1bnRlcjI=";

#[test]
fn flags_alone_are_enough_on_a_server_without_cap() {
    let server = Server::start();
    let home = Home::empty();
    let address = format!("127.0.0.1:{}", server.port());
    let _bot = home.start(&[
        "run",
        "--server",
        &address,
        "--no-tls",
        "--channel",
        "#quest",
    ]);
    let mut wire = server.accept();
    assert_eq!(
        wire.until("USER idlequest 0 * :")[..2],
        ["CAP LS 302", "NICK QuestBot"]
    );
    wire.send(":irc.test 421 * CAP :Unknown command");
    wire.welcome("QuestBot");
    wire.admit(&["alice"]);
    assert_eq!(
        wire.ask("alice", "!q stats", "alice: "),
        "PRIVMSG #quest :alice: attack:1 | defense:1 | crit:1 | level:1 | health:24/24 | juice:25"
    );
}

#[test]
fn only_the_capabilities_in_use_are_requested() {
    let server = Server::start();
    let home = Home::new(server.port(), &[]);
    let _bot = home.run();
    let mut wire = server.accept();
    assert_eq!(
        wire.offer("away-notify sasl=PLAIN account-tag example.org/trap batch"),
        "account-tag batch"
    );
    assert_eq!(wire.line(), "CAP END");
    wire.welcome("QuestBot");
    wire.admit(&["alice"]);
    wire.send("@account=ally :alice!alice@alice.test PRIVMSG #quest :!q whoami");
    let lines = wire.until("protected by the services account ally");
    assert_none_has(&lines, "WHOIS");
}

#[test]
fn a_refused_connection_is_tried_until_the_server_is_up() {
    // A port that is bound but not listening refuses, and no other test can take it meanwhile.
    let socket = TcpSocket::new_v4().unwrap();
    socket.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let home = Home::new(socket.local_addr().unwrap().port(), &[]);
    let bot = home.run();
    assert_has(&bot.expect_log_times("trying again", 2), "refused");

    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_io()
        .build()
        .unwrap();
    let server = Server::on(
        runtime
            .block_on(async { socket.listen(8)?.into_std() })
            .unwrap(),
    );
    server.host(&["alice"]).ask("alice", "!q stats", "juice:25");
}

#[test]
fn a_reset_connection_is_made_again_and_the_game_goes_on() {
    let server = Server::start();
    let home = Home::new(server.port(), &[]);
    let bot = home.run();
    let mut wire = server.host(&["alice"]);
    wire.ask("alice", "!q setname Grim", "known as Grim");
    // Closing with something unread sends a reset.
    wire.send("PING :unread");
    wire.stream().peek(&mut [0]).unwrap();
    drop(wire);
    assert_has(&bot.expect_log("trying again"), "reset");
    server
        .host(&["alice"])
        .ask("alice", "!q profile", "Grim (alice)");
}

#[test]
fn a_server_that_falls_silent_is_pinged_and_then_given_up() {
    let server = Server::start();
    let home = Home::new(server.port(), &["irc.timeout = '4s'"]);
    let bot = home.run();
    let wire = server.host(&[]);
    let mut heard = String::new();
    wire.stream().set_read_timeout(Some(PATIENCE)).unwrap();
    wire.stream().read_to_string(&mut heard).unwrap();
    assert_has(&heard, "PING ");
    assert_has(&bot.expect_log("trying again"), "silent");
    server.host(&["alice"]).ask("alice", "!q stats", "juice:25");
}

#[test]
fn a_server_that_never_says_a_word_is_given_up() {
    let server = Server::start();
    let home = Home::new(server.port(), &["irc.timeout = '4s'"]);
    let _bot = home.run();
    assert_none_has(&server.accept().rest(), "JOIN");
    server.host(&["alice"]).ask("alice", "!q stats", "juice:25");
}

#[test]
fn a_taken_nick_gets_a_stand_in_and_is_regained() {
    let server = Server::start();
    let home = Home::new(server.port(), &[]);
    let _bot = home.run();
    let mut wire = server.accept();
    wire.expect("USER ");
    wire.send(":irc.test 433 * QuestBot :Nickname is already in use");
    assert_eq!(wire.line(), "NICK QuestBot_");
    wire.welcome("QuestBot_");
    wire.expect("JOIN #quest");
    wire.act("QuestBot_", "JOIN #quest");
    wire.send(":irc.test 353 QuestBot_ = #quest :QuestBot_ @QuestBot alice");
    wire.send(":irc.test 315 QuestBot_ #quest :End of WHO");
    wire.ask("alice", "QuestBot_: stats", "juice:25");

    wire.act("QuestBot", "QUIT :Ping timeout");
    assert_eq!(wire.expect("NICK"), "NICK QuestBot");
    wire.act("QuestBot_", "NICK QuestBot");
    wire.ask("alice", "QuestBot: stats", "juice:25");
}

#[test]
fn a_server_without_sasl_is_never_joined_unidentified() {
    let server = Server::start();
    let home = Home::new(server.port(), &[SASL]);
    let bot = home.run();
    let mut wire = server.accept();
    wire.expect("USER ");
    wire.welcome("QuestBot");
    assert_none_has(&wire.rest(), "JOIN");
    assert_has(&bot.expect_log("trying again"), "does not offer SASL");
}

#[test]
fn a_refused_server_password_stops_the_start() {
    let server = Server::start();
    let home = Home::new(server.port(), &["irc.password = 'open sesame'"]);
    let bot = home.run();
    let mut wire = server.accept();
    assert_eq!(wire.expect("PASS"), "PASS :open sesame");
    wire.send(":irc.test 464 * :Password incorrect");
    let ended = bot.wait();
    assert_eq!(ended.status.code(), Some(1));
    assert_has(&ended.log, "error: the server refused irc.password");
}

#[test]
fn no_secret_reaches_the_most_talkative_log_or_the_debug_output() {
    let server = Server::start();
    let settings = [
        SASL,
        "irc.password = 'server-hunter2'",
        "irc.nickserv.password = 'nickserv-hunter2'",
        "irc.channels = ['#quest key-hunter2']",
    ];
    let home = Home::new(server.port(), &settings);
    let bot = Process::spawn(home.command(program()).arg("run").env("RUST_LOG", "trace"));
    let mut wire = server.accept();
    wire.offer("sasl echo-message");
    assert_eq!(wire.line(), "AUTHENTICATE PLAIN");
    wire.send("AUTHENTICATE +");
    assert_eq!(wire.line(), format!("AUTHENTICATE {SASL_RESPONSE}"));
    wire.send(":irc.test 903 QuestBot :SASL authentication successful");
    wire.welcome("QuestBot");
    let identify = wire.expect("PRIVMSG NickServ :IDENTIFY nickserv-hunter2");
    wire.act("QuestBot", &identify);
    wire.admit(&["admin", "alice"]);

    wire.ask("admin", "!debug on", "Debugging is on");
    wire.say("alice", "!q password public-hunter2");
    wire.whisper("alice", "pasword misspelt-hunter2");
    wire.whisper("alice", "password player-hunter2");
    wire.whisper("alice", "login alice wrong-hunter2");
    let mut said = wire.until("don't match");
    said.extend(wire.drain());
    assert_has(&said.join("\n"), "[debug] alice ran password");
    assert_none_has(&said, "hunter2");

    drop(wire);
    let logs = [
        bot.stop().log,
        String::from_utf8_lossy(&std::fs::read(home.database()).unwrap()).into(),
    ];
    assert_has(&logs[0], "joined #quest");
    assert!(
        !logs
            .iter()
            .any(|log| log.contains("hunter2") || log.contains(SASL_RESPONSE)),
        "{}",
        logs[0]
    );
}
