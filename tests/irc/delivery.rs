//! Every answer arrives, whatever the server refuses.

use crate::support::client::Client;
use crate::support::http::{address_in, get};
use crate::support::limits::Targets;
use crate::support::process::Home;
use crate::support::scripted::{BOT_PREFIX, Server, Wire};
use crate::support::servers::Inspircd;
use crate::support::{assert_has, assert_none_has};

/// The next line with this text in it that the server delivers.
fn delivered(wire: &mut Wire, targets: &mut Targets, text: &str) -> String {
    loop {
        let line = wire.line();
        match targets.refuse(&line) {
            Some(refusal) => wire.send(&refusal),
            None if line.contains(text) => return line,
            None => {}
        }
    }
}

fn crowd(count: usize) -> Vec<String> {
    (0..count).map(|number| format!("p{number}x")).collect()
}

#[test]
fn under_solanums_limits_sixteen_players_get_their_notices_or_the_channel_does() {
    let server = Server::start();
    let home = Home::new(server.port(), &["irc.chatter = 'quiet'"]);
    let bot = home.run();
    let players = crowd(16);
    let mut wire = server.host(&players.iter().map(String::as_str).collect::<Vec<_>>());
    let mut targets = Targets::solanum();
    assert_eq!(
        targets.refuse("PRIVMSG #quest :An earlier announcement"),
        None
    );
    for (number, player) in players.iter().enumerate() {
        wire.say(player, "!q version");
        let route = if number < 9 {
            format!("NOTICE {player} :")
        } else {
            format!("PRIVMSG #quest :{player}: ")
        };
        assert_has(&delivered(&mut wire, &mut targets, "idlequest 0."), &route);
    }
    assert_eq!(bot.stop().log.matches("give the bot voice").count(), 1);
}

#[test]
fn under_oftcs_limits_the_twenty_first_player_gets_a_private_answer() {
    let server = Server::start();
    let home = Home::new(server.port(), &[]);
    let _bot = home.run();
    let mut wire = server.host(&[]);
    let mut targets = Targets::oftc_hybrid();
    for (number, player) in crowd(23).iter().enumerate() {
        wire.whisper(player, "version");
        let verb = if number < 20 { "PRIVMSG" } else { "NOTICE" };
        assert_has(
            &delivered(&mut wire, &mut targets, "idlequest 0."),
            &format!("{verb} {player} :"),
        );
    }
}

#[test]
fn giving_up_on_sasl_aborts_it_and_quits() {
    let server = Server::start();
    let home = Home::new(
        server.port(),
        &["irc.sasl = { account = 'bot', password = 'wrong' }"],
    );
    let _bot = home.run();
    let mut wire = server.accept();
    wire.offer("sasl=PLAIN");
    wire.expect("AUTHENTICATE PLAIN");
    wire.send("AUTHENTICATE +");
    wire.expect("AUTHENTICATE ");
    wire.send(":irc.test 904 * :SASL authentication failed");
    assert_eq!(wire.rest(), ["AUTHENTICATE *", "QUIT"]);
}

#[test]
fn q_gets_a_proof_of_the_password_and_not_the_password() {
    let server = Server::start();
    // QuakeNet's published example, with the characters after the tenth that Q ignores.
    let login = "irc.nickserv = { name = 'Q@CServe.test', account = 'FishKing', password = 'ZZZZZZZZZZmore' }";
    let home = Home::new(server.port(), &[login]);
    let bot = home.run();
    let mut wire = server.accept();
    wire.welcome("QuestBot");
    assert_eq!(wire.expect("PRIVMSG "), "PRIVMSG Q@CServe.test CHALLENGE");
    wire.act("Q", "NOTICE QuestBot :CHALLENGE 12345678901234567890123456789012 HMAC-MD5 HMAC-SHA-256 LEGACY-MD5");
    assert_eq!(
        wire.expect("PRIVMSG "),
        "PRIVMSG Q@CServe.test :CHALLENGEAUTH FishKing 504056d53b2fc4fd783dc4f086dabc59f845d201e650b96dfa95dacc8cac2892 HMAC-SHA-256"
    );
    wire.act("Q", "NOTICE QuestBot :You are now logged in as FishKing.");
    bot.expect_log("logged in to services");
}

#[test]
fn only_an_ascii_space_ends_the_name_of_a_channel() {
    let server = Server::start();
    let home = Home::new(server.port(), &[]);
    let bot = home.run();
    let mut wire = server.host(&["admin"]);
    let name = "#a\u{2005}b";
    wire.say("admin", &format!("!admin join {name}"));
    assert_eq!(wire.expect_answering_whois("JOIN "), format!("JOIN {name}"));
    wire.send(&format!("{BOT_PREFIX}JOIN {name}"));
    wire.act("admin", &format!("MODE {name} +m"));
    bot.expect_log(&format!("{name} is moderated"));
}

#[test]
#[ignore = "needs inspircd and openssl"]
fn a_player_who_blocks_notices_is_answered_in_a_quiet_channel_but_told_no_secret() {
    let server = Inspircd::start();
    let home = Home::new(server.port, &["irc.chatter = 'quiet'"]);
    let bot = home.run();
    bot.expect_log("joined #quest");
    for (nick, mode) in [("shy", "+g"), ("wary", "+R")] {
        let mut player = Client::join(server.port, nick);
        player.mode(&format!("{nick} {mode}"));
        assert_has(
            &player.ask("!q stats", "attack:1"),
            &format!("PRIVMSG #quest :{nick}: attack:1"),
        );
    }
    let mut admin = Client::join(server.port, "admin");
    admin.mode("admin +g");
    admin.say("!admin whois admin");
    assert_none_has(
        &admin.until("admin: I can't write to you in private"),
        "127.0.0.1 |",
    );
    assert_eq!(bot.stop().log.matches("+g or +R").count(), 1);
}

#[test]
#[ignore = "needs inspircd and openssl"]
fn a_muted_bot_answers_by_notice_and_is_unhealthy_until_it_has_voice() {
    let server = Inspircd::start();
    let mut op = Client::join(server.port, "op");
    let home = Home::new(server.port, &["web.listen = '127.0.0.1:0'"]);
    let bot = home.run();
    let site = address_in(&bot.expect_log("the site is at"));
    op.expect("Everyone here has a character");
    for (mute, logged) in [
        ("+m", "is moderated"),
        ("-m+b QuestBot!*@*", "does not take the bot's lines"),
    ] {
        op.mode(&format!("#quest {mute}"));
        assert_has(&op.ask("!q stats", "attack:1"), " NOTICE op :");
        assert_has(&bot.expect_log(logged), "give the bot voice");
        assert_eq!(get(&site, "/healthz").body, "muted in a channel\n");
        op.mode("#quest +v QuestBot");
        assert_has(&op.ask("!q stats", "attack:1"), " PRIVMSG #quest :");
        assert_eq!(get(&site, "/healthz").body, "ok\n");
        op.mode("#quest -v QuestBot");
    }
}

#[test]
#[ignore = "needs inspircd and openssl"]
fn a_bot_that_a_full_channel_forwards_comes_back_when_there_is_room() {
    let server = Inspircd::start();
    let mut op = Client::join(server.port, "op");
    op.send("JOIN #overflow");
    op.expect(" 366 ");
    op.mode("#quest +lL 1 #overflow");
    let home = Home::new(server.port, &[]);
    let bot = home.run();
    bot.expect_log("forwards to \"#overflow\"");
    op.mode("#quest -l");
    bot.expect_log("joined #quest");
    op.ask("!q stats", "attack:1");
}
