//! A database that is locked, full, in use, damaged or not ours.

use std::fs;

use crate::support::database::Database;
use crate::support::process::{Home, Process, program};
use crate::support::scripted::Server;
use crate::support::{assert_has, assert_none_has};

const APOLOGY: &str = "I couldn't save that, so nothing changed";

/// A folder in which a bot has run and stopped.
fn lived_in(server: &Server) -> Home {
    let home = Home::new(server.port(), &[]);
    let bot = home.run();
    server
        .host(&["alice"])
        .ask("alice", "!q setname Grim", "known as Grim");
    bot.stop();
    server.discard_pending();
    home
}

#[track_caller]
fn assert_refused_and_untouched(home: &Home, cause: &str) {
    let before = fs::read(home.database()).unwrap();
    for command in ["run", "check"] {
        let ended = home.finish(&[command], "");
        assert_eq!(ended.status.code(), Some(1), "{}", ended.log);
        assert_has(&ended.log, "idlequest.db cannot be used");
        assert_has(&ended.log, cause);
        assert!(
            fs::read(home.database()).unwrap() == before,
            "{command} changed the file"
        );
    }
}

#[test]
fn a_locked_database_refuses_the_command_and_ping_is_answered_meanwhile() {
    let server = Server::start();
    let home = Home::new(server.port(), &[]);
    let _bot = home.run();
    let mut wire = server.host(&["alice"]);
    wire.ask("alice", "!q setname Grim", "known as Grim");

    let mut other = Database::open(&home.database());
    other.execute("BEGIN IMMEDIATE");
    wire.say("alice", "!q setname Lost");
    // The second PING is sent when the command has certainly been read, and is waiting for the lock.
    for token in ["one", "two"] {
        wire.send(&format!("PING {token}"));
        assert_eq!(wire.line(), format!("PONG {token}"));
    }
    assert_has(&wire.line(), APOLOGY);
    assert_has(&wire.ask("alice", "!q profile", "alice"), "Grim (alice)");

    other.execute("ROLLBACK");
    assert_has(
        &wire.ask("alice", "!q setname Found", "PRIVMSG"),
        "known as Found",
    );
}

#[test]
fn a_full_disk_refuses_the_command_and_keeps_what_was_acknowledged() {
    let server = Server::start();
    let home = lived_in(&server);
    // With the signal ignored, a write beyond the limit fails as it would on a full disk.
    let script = "trap '' XFSZ; ulimit -f 1024; exec \"$0\" run";
    let bot = Process::spawn(home.command("sh").args(["-c", script]).arg(program()));
    let mut wire = server.host(&["alice"]);
    let refused = (0..1000).find(|n| {
        wire.ask("alice", &format!("!q setname n{n}"), "PRIVMSG")
            .contains(APOLOGY)
    });
    let kept = format!("n{} (alice)", refused.expect("the disk never filled") - 1);
    assert_has(&wire.ask("alice", "!q profile", "PRIVMSG"), &kept);
    wire.act("bob", "JOIN #quest");
    wire.say("bob", "!q train attack");
    let answers = wire.drain();
    assert_has(&answers.concat(), APOLOGY);
    assert_none_has(&answers, "Welcome");
    bot.kill();

    let _bot = home.run();
    let mut wire = server.host(&["alice", "bob"]);
    wire.ask("alice", "!q profile", &kept);
    wire.ask("bob", "!q stats", "level:1 | health:24/24 | juice:25");
    Database::read_only(&home.database()).assert_sound();
}

#[test]
fn a_second_bot_on_the_same_file_is_refused_by_any_path() {
    let server = Server::start();
    let home = Home::new(server.port(), &[]);
    let _bot = home.run();
    let mut wire = server.host(&["alice"]);
    std::os::unix::fs::symlink(home.database(), home.path("link.db")).unwrap();
    for args in [
        &["run"][..],
        &["run", "--db", "link.db"],
        &["play", "--db", "idlequest.db"],
    ] {
        let second = home.finish(args, "");
        assert_eq!(second.status.code(), Some(1));
        assert_has(&second.log, "another idlequest is using it");
    }
    assert!(home.finish(&["check"], "").status.success());
    wire.ask("alice", "!q setname Grim", "known as Grim");
}

#[test]
fn a_damaged_database_is_left_untouched() {
    let server = Server::start();
    let home = lived_in(&server);
    let sound = fs::read(home.database()).unwrap();
    let mut scribbled = sound.clone();
    scribbled[3 * 4096..6 * 4096].fill(0xA5);
    for damaged in [
        &scribbled[..],
        &sound[..sound.len() / 2],
        "not a database\n".repeat(500).as_bytes(),
    ] {
        home.write("idlequest.db", damaged);
        assert_refused_and_untouched(&home, "it is damaged");
    }
}

#[test]
fn a_database_from_a_newer_version_is_left_untouched() {
    let server = Server::start();
    let home = lived_in(&server);
    Database::open(&home.database()).execute(
        "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time)
         VALUES (9999, 'the future', 1, x'00', 0)",
    );
    assert_refused_and_untouched(&home, "a newer idlequest");
}

#[test]
fn another_programs_database_is_left_untouched() {
    let server = Server::start();
    let home = Home::new(server.port(), &[]);
    Database::open(&home.database())
        .execute("CREATE TABLE recipes (name); INSERT INTO recipes VALUES ('soup')");
    assert_refused_and_untouched(&home, "some other program");
}
