//! Networks that change places or names, `idlequest move`, and `kill -9` in the middle of a move or a restore.

use std::thread::sleep;
use std::time::Instant;

use rand::random_range;

use crate::support::database::Database;
use crate::support::http::{address_in, get};
use crate::support::process::Home;
use crate::support::scripted::{Server, Wire};
use crate::support::{assert_has, assert_none_has};

/// Welcomes the bot as this server of this network.
fn welcome(server: &Server, name: &str, network: &str) -> Wire {
    let mut wire = server.accept();
    wire.offer("account-tag");
    wire.send(&format!(":{name} 001 QuestBot :Welcome"));
    wire.send(&format!(
        ":{name} 005 QuestBot NETWORK={network} :are supported"
    ));
    wire.send(&format!(":{name} 422 QuestBot :No message of the day"));
    wire
}

/// Has whoever holds the account `alice` on this connection type something, and returns the answer.
fn as_alice(wire: &mut Wire, text: &str, answer: &str) -> String {
    wire.send(&format!(
        "@account=alice :alice!alice@alice.test PRIVMSG #quest :{text}"
    ));
    wire.expect(answer)
}

fn configure(home: &Home, first: &Server, name: &str, second: &Server) {
    let network = format!(
        "network = [{{ name = '{name}', server = '127.0.0.1:{}', tls = false, channels = ['#quest'], flood.interval = '0s' }}]",
        second.port()
    );
    home.configure(first.port(), &[&network, "web.listen = '127.0.0.1:0'"]);
}

#[test]
fn swapped_networks_are_not_played_on_until_their_players_are_moved() {
    let [libera, oftc] = [Server::start(), Server::start()];
    let home = Home::empty();
    configure(&home, &libera, "oftc", &oftc);
    let bot = home.run();
    for (server, network) in [(&libera, "Libera"), (&oftc, "OFTC")] {
        let mut wire = welcome(server, &format!("one.{network}.test"), network);
        wire.admit(&["alice"]);
        as_alice(&mut wire, &format!("!q setname Of {network}"), "known as");
    }
    bot.stop();

    let [libera, oftc] = [Server::start(), Server::start()];
    configure(&home, &oftc, "libera", &libera);
    let checked = home.finish(&["check"], "");
    assert_has(
        &checked.output,
        "Warning: the network oftc has 1 player but is no longer configured",
    );
    let bot = home.run();
    let site = address_in(&bot.expect_log("the site is at"));
    bot.expect_log("`idlequest move oftc NEW-NAME --accounts`");
    let mut wire = welcome(&oftc, "one.OFTC.test", "OFTC");
    let refusal = bot.expect_log("so the bot does not play there");
    assert_has(
        &refusal,
        "[irc] leads to OFTC (one.OFTC.test), but has 1 player from Libera (one.Libera.test)",
    );
    assert_has(&refusal, "`idlequest move '[irc]' NAME --accounts`");
    wire.send(":QuestBot!idlequest@bot.test JOIN #quest");
    wire.send("@account=alice :alice!alice@alice.test PRIVMSG #quest :!q forgetme yes");
    wire.send("PING :marker");
    let mut lines = wire.until("PONG");
    assert_eq!(get(&site, "/healthz").status, 503);
    assert_has(
        &home.finish(&["move", "irc", "libera"], "").log,
        "another idlequest is using it",
    );
    bot.stop();
    lines.extend(wire.rest());
    assert_none_has(&lines, "PRIVMSG");

    let wrong_order = home.finish(&["move", "oftc", "irc", "--accounts"], "");
    assert_has(
        &wrong_order.log,
        "would be other people's; move those away first",
    );
    for (from, to) in [("[irc]", "libera"), ("oftc", "irc")] {
        let moved = home.finish(&["move", from, to, "--accounts"], "");
        assert_has(&moved.output, "The database as it was is kept as ");
        assert_has(&moved.output, "Moved 1 character from ");
    }
    assert!(
        !home
            .finish(&["check"], "")
            .output
            .contains("no longer configured")
    );
    let [libera, oftc] = [Server::start(), Server::start()];
    configure(&home, &oftc, "libera", &libera);
    let _bot = home.run();
    // Another server of the same network just works.
    for (server, network) in [(&libera, "Libera"), (&oftc, "OFTC")] {
        let mut wire = welcome(server, &format!("two.{network}.test"), network);
        wire.admit(&["alice"]);
        as_alice(&mut wire, "!q profile", &format!("Of {network} (alice)"));
    }
}

#[test]
fn a_network_that_has_changed_both_its_names_is_accepted_by_a_move_onto_itself() {
    let server = Server::start();
    let home = Home::new(server.port(), &[]);
    let bot = home.run();
    let mut wire = welcome(&server, "old.test", "Old");
    wire.admit(&["alice"]);
    as_alice(&mut wire, "!q setname Grim", "known as");
    drop(wire);
    let _refused = welcome(&server, "new.test", "New");
    bot.expect_log("`idlequest move '[irc]' '[irc]' --accounts`");
    bot.stop();
    server.discard_pending();
    assert_has(
        &home
            .finish(&["move", "irc", "irc", "--accounts"], "")
            .output,
        "[irc] keeps its 1 character",
    );
    let _bot = home.run();
    let mut wire = welcome(&server, "new.test", "New");
    wire.admit(&["alice"]);
    as_alice(
        &mut wire,
        "!q whoami",
        "You play alice, protected by the services account",
    );
}

#[test]
fn a_move_that_is_killed_has_moved_everyone_or_nobody() {
    let home = Home::empty();
    let players: String = (0..150)
        .map(|number| format!("/as p{number}\n!q stats\n"))
        .collect();
    assert!(
        home.finish(&["play", "--db", "idlequest.db"], &players)
            .status
            .success()
    );
    let began = Instant::now();
    assert_has(
        &home.finish(&["move", "irc", "a0"], "").output,
        "Moved 151 characters",
    );
    let whole = began.elapsed();
    let mut name = "a0".to_owned();
    for round in 1..=20 {
        let next = format!("a{round}");
        let moving = home.start(&["move", &name, &next]);
        sleep(whole.mul_f64(random_range(0.2..1.1)));
        drop(moving);
        let mut database = Database::read_only(&home.database());
        database.assert_sound();
        let origins = database.texts(
            "SELECT substr(name, instr(name, '@') + 1) FROM people WHERE NOT is_monster
             UNION SELECT substr(home, 1, instr(home, ' ') - 1) FROM people WHERE NOT is_monster
             UNION SELECT name FROM origins",
        );
        assert!(
            origins == [name.as_str()] || origins == [next.as_str()],
            "{origins:?}"
        );
        assert_eq!(
            database.number("SELECT count(*) FROM characters WHERE is_listed"),
            150
        );
        name = origins[0].clone();
    }
}

#[test]
fn a_deletion_or_a_restore_that_is_killed_leaves_exactly_one_copy_of_everything() {
    let home = Home::empty();
    for round in 0..12 {
        let server = Server::start();
        home.configure(server.port(), &[]);
        let bot = home.run();
        let mut wire = server.host(&["admin", "ann"]);
        if round == 0 {
            wire.ask("ann", "!roll", "ann rolls");
            wire.ask("ann", "!claim", "ann claims");
            wire.ask("admin", "!admin set ann level 58", "is now 58");
        }
        wire.ask("admin", "!admin restore ann", "admin: ann ");
        wire.ask("admin", "!q stats ann", "level:58");
        for _ in 0..random_range(1..8) {
            wire.ask("admin", "!admin delete ann yes", "is deleted");
            wire.say("admin", "!admin restore ann");
        }
        if round % 2 == 0 {
            wire.say("admin", "!admin delete ann yes");
        }
        sleep(std::time::Duration::from_micros(random_range(0..8000)));
        bot.kill();
        let mut database = Database::read_only(&home.database());
        database.assert_sound();
        assert_eq!(
            database.number("SELECT count(*) FROM characters WHERE level = 58"),
            1
        );
        assert_eq!(database.number("SELECT sum(copies) FROM relic_copies JOIN characters USING (person) WHERE level = 58"), 1);
    }
}
