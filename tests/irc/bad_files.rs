//! Files that are wrong all the way through, and files that the wrong users can read.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};

use crate::support::assert_has;
use crate::support::process::{Ended, Home, Process, program};
use crate::support::scripted::Server;

const SAMPLE: &str = include_str!("../fixtures/irpg-des.db");

/// Runs the program with at most 256 MiB for its data.
fn with_little_memory(home: &Home, args: &[&str]) -> Ended {
    let mut command = home.command("sh");
    command
        .args(["-c", "ulimit -d 262144 && exec \"$@\"", "sh"])
        .arg(program())
        .args(args);
    Process::spawn(&mut command).wait()
}

fn repeated(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

#[track_caller]
fn assert_fifty_and_a_count(ended: &Ended, cause: &str, more: usize) {
    let lines: Vec<_> = ended.log.lines().collect();
    assert_eq!(ended.status.code(), Some(1), "{:.500}", ended.log);
    assert_eq!(
        lines.iter().filter(|line| line.contains(cause)).count(),
        50,
        "{:.500}",
        ended.log
    );
    assert_eq!(lines[50], format!("error: and at least {more} more"));
}

#[test]
fn every_kind_of_file_gets_fifty_errors_and_a_count() {
    let keys = |section: &str| {
        format!(
            "{section}\n{}",
            repeated(20_000, |number| format!("k{number} = 'x'\n"))
        )
    };
    let monster = "[[monster]]\nname = 'Rat'\nattack = 1\ndefense = 1\ncrit = 1\n";
    let relic =
        |number| format!("[[relic]]\nid = 'r'\nname = 'n{number}'\nrarity = 'r'\ntext = 't'\n");
    for (setting, text, cause, more) in [
        ("theme", keys("[general]"), "unknown key", 19_950),
        ("theme", keys("[words]"), "unknown key", 19_950),
        ("places.file", keys(""), "unknown key", 19_950),
        (
            "deeds.file",
            "[[deed]]\n".repeat(5000),
            "missing field",
            4950,
        ),
        ("boss.file", keys(""), "unknown key", 19_950),
        (
            "fortunes.file",
            format!("windfalls = [{}]", "'x',".repeat(900)),
            "must hold {hero}",
            850,
        ),
        (
            "monsters.file",
            monster.repeat(5001),
            "another monster has this name",
            4950,
        ),
        (
            "relics.file",
            repeated(5001, relic),
            "another relic has this id",
            4950,
        ),
    ] {
        let home = Home::new(1, &[&format!("{setting} = 'bad.toml'")]);
        home.write("bad.toml", text);
        assert_fifty_and_a_count(&with_little_memory(&home, &["check"]), cause, more);
    }

    let home = Home::empty();
    home.write("idlequest.toml", keys("[game]"));
    assert_fifty_and_a_count(&with_little_memory(&home, &["run"]), "unknown key", 19_950);

    let home = Home::empty();
    (0..300).for_each(|number| home.write(&format!("madlibs/{number}.madlib"), "no blanks"));
    assert_fifty_and_a_count(&with_little_memory(&home, &["check"]), "has no blanks", 250);
}

#[test]
fn a_huge_key_is_not_quoted_whole() {
    for (setting, section) in [("theme", "[general]"), ("boss.file", "")] {
        let home = Home::new(1, &[&format!("{setting} = 'bad.toml'")]);
        home.write(
            "bad.toml",
            format!("{section}\n{} = 'x'", "k".repeat(1_000_000)),
        );
        let log = with_little_memory(&home, &["check"]).log;
        assert!(
            log.contains("unknown key") && log.len() < 1000,
            "{log:.1000}"
        );
    }
}

/// Imports these lines under the sample's header, which must fail before any database is made.
fn import_with_little_memory(body: &str) -> Ended {
    let home = Home::empty();
    let header = SAMPLE.lines().next().unwrap();
    home.write("irpg.db", format!("{header}\n{body}"));
    let ended = with_little_memory(&home, &["import", "idlerpg", "irpg.db"]);
    assert!(!home.database().exists());
    ended
}

#[test]
fn an_import_of_bad_lines_takes_little_memory() {
    assert_fifty_and_a_count(
        &import_with_little_memory(&"x\n".repeat(4_000_000)),
        "has only 1 of the header's",
        3_999_950,
    );
}

#[test]
fn an_import_of_a_huge_line_takes_little_memory() {
    assert_has(
        &import_with_little_memory(&format!("x{}", "\t".repeat(30 << 20))).log,
        "line 2: is longer than 4096 bytes",
    );
}

#[test]
fn an_import_of_too_many_players_takes_little_memory() {
    let tabs = SAMPLE.lines().next().unwrap().matches('\t').count();
    let player = format!("a\t\t\t1{}\n", "\t".repeat(tabs));
    assert_has(
        &import_with_little_memory(&player.repeat(100_001)).log,
        "more than 100000 players",
    );
}

#[test]
fn check_and_run_warn_of_secrets_that_every_user_can_read() {
    let server = Server::start();
    let home = Home::new(server.port(), &["irc.password = 'hunter2'"]);
    home.finish(&["play", "--db", "idlequest.db"], "");
    for (mode, is_exposed) in [(0o640, false), (0o644, true)] {
        for name in ["idlequest.toml", "idlequest.db"] {
            fs::set_permissions(home.path(name), Permissions::from_mode(mode)).unwrap();
        }
        let bot = home.run();
        bot.expect_log("connecting to");
        for said in [bot.stop().log, home.finish(&["check"], "").output] {
            for secret in [
                "idlequest.toml holds a password",
                "idlequest.db holds players' addresses",
            ] {
                assert_eq!(said.contains(secret), is_exposed, "{said}");
            }
        }
    }
    home.configure(server.port(), &[]);
    assert!(
        !home
            .finish(&["check"], "")
            .output
            .contains("holds a password")
    );
}

#[test]
#[ignore = "needs root, or sudo"]
fn a_database_that_root_makes_belongs_to_the_owner_of_its_folder() {
    let home = Home::empty();
    home.write("irpg.db", SAMPLE);
    let mut command = if rustix::process::geteuid().is_root() {
        chown(home.path(""), Some(65534), Some(65534)).unwrap();
        home.command("env")
    } else {
        home.command("sudo")
    };
    let ended = Process::spawn(
        command
            .arg(program())
            .args(["import", "idlerpg", "irpg.db"]),
    )
    .wait();
    assert_has(&ended.output, "Imported ");
    let owner = fs::metadata(home.path("")).unwrap().uid();
    assert_ne!(owner, 0);
    for file in fs::read_dir(home.path("")).unwrap().flatten() {
        if file.file_name() != "irpg.db" {
            assert_eq!(file.metadata().unwrap().uid(), owner, "{file:?}");
        }
    }
}
