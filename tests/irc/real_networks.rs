//! What public networks have: services that come and go, certificates, a bouncer, and ircu's flood limit.

use crate::support::assert_has;
use crate::support::client::Client;
use crate::support::database::Database;
use crate::support::process::Home;
use crate::support::servers::{Inspircd, Ircu, Znc};

#[test]
#[ignore = "needs inspircd, atheme-services and openssl"]
fn the_bot_identifies_when_services_return_and_stays_known_through_their_restart() {
    let mut server = Inspircd::with_services();
    server.make_bot_account();
    server.stop_services();
    let home = Home::new(server.port, &["irc.nickserv.password = 'secret123'"]);
    let bot = home.run();
    bot.expect_log("NickServ is not there");
    server.start_services();
    bot.expect_log("logged in to services");
    server.stop_services();
    server.start_services();
    let mut ann = Client::join(server.port, "ann");
    ann.send("WHOIS QuestBot");
    assert_has(&ann.until(" 318 ").concat(), "is logged in as");

    let wrong = Home::new(server.port, &["irc.nickserv.password = 'wrong'"]);
    wrong
        .run()
        .expect_log("NickServ refused the account or password");
}

#[test]
#[ignore = "needs inspircd, atheme-services and openssl"]
fn services_are_asked_for_a_nick_that_a_dead_connection_holds() {
    let server = Inspircd::with_services();
    server.make_bot_account();
    let _ghost = Client::dial(server.port, "QuestBot", "ghost").registered();
    let mut ann = Client::join(server.port, "ann");
    let home = Home::new(
        server.port,
        &["irc.sasl = { account = 'QuestBot', password = 'secret123' }"],
    );
    let _bot = home.run();
    ann.expect(" NICK :QuestBot");
}

#[test]
#[ignore = "needs inspircd, atheme-services and openssl"]
fn a_certificate_logs_in_without_sasl_to_a_server_that_is_pinned_as_the_error_says() {
    let server = Inspircd::with_services();
    server.make_bot_account();
    let home = Home::new(server.tls_port, &["irc.tls = true"]);
    let error = home.run().expect_log("irc.fingerprint = ");
    let pin = &error[error.find("irc.fingerprint = ").unwrap()..error.find(" pins it").unwrap()];
    let [certificate, key] = [("cert_file", "client.pem"), ("key_file", "client.key")]
        .map(|(key, name)| format!("irc.{key} = '{}'", server.file(name)));
    home.configure(
        server.tls_port,
        &["irc.tls = true", pin, &certificate, &key],
    );
    home.run().expect_log("logged in to services");

    let trusted = server.tls_home(&[&format!("irc.fingerprint = '{}'", "ab".repeat(32))]);
    trusted.run().expect_log("which is not in irc.fingerprint");
}

#[test]
#[ignore = "needs inspircd, znc and openssl"]
fn behind_znc_those_who_left_while_the_network_was_lost_are_gone() {
    let mut server = Inspircd::start();
    let bouncer = Znc::start(server.port);
    let home = Home::new(
        bouncer.port,
        &[&format!("irc.password = '{}'", Znc::PASSWORD)],
    );
    let bot = home.run();
    bot.expect_log("joined #quest");
    let _bob = Client::join(server.port, "bob");
    Client::join(server.port, "cat").ask("!q attack bob", "damage");
    server.crash();
    bot.expect_log("the bouncer has lost the network");
    server.boot();
    let mut ann = Client::join(server.port, "ann");
    bot.expect_log_times("joined #quest", 2);
    ann.ask("!q stats", "attack:1");
    let mut db = Database::read_only(&home.database());
    assert_eq!(
        db.texts(
            "SELECT name FROM people JOIN characters ON id = person
             WHERE present_since NOT NULL AND NOT is_monster"
        ),
        ["ann"]
    );
}

#[test]
#[ignore = "needs ircu, which takes over a minute to read the answers"]
fn thirty_long_answers_at_once_never_get_the_bot_dropped_from_ircu() {
    const PLAYERS: usize = 30;
    let server = Ircu::start();
    let mut flooder = Client::dial(server.port, "flooder", "flooder").registered();
    flooder.send_bytes(
        format!("PRIVMSG flooder :{}\r\n", "x".repeat(400))
            .repeat(5)
            .as_bytes(),
    );
    flooder.expect("Excess Flood");

    let home = Home::new(server.port, &["irc.flood.interval = '1s'"]);
    let bot = home.run();
    bot.expect_log("joined #quest");
    let dialled: Vec<_> = (0..PLAYERS)
        .map(|number| format!("player{number}"))
        .map(|nick| Client::dial(server.port, &nick, &nick))
        .collect();
    let mut players: Vec<_> = dialled
        .into_iter()
        .map(|client| client.registered().joined())
        .collect();
    players
        .iter_mut()
        .for_each(|player| player.say("!q help basics"));
    let mut answers = 0;
    while answers < PLAYERS {
        let line = players[0].expect(":QuestBot!");
        assert!(!line.contains(" QUIT "), "{line}");
        answers += line.matches("Verbs:").count();
    }
    assert_eq!(bot.stop().log.matches("connected to").count(), 1);
}
