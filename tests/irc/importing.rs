//! `idlequest import idlerpg`, and its players' first visits.

use std::fs;

use crate::support::assert_has;
use crate::support::database::Database;
use crate::support::process::{Ended, Home};
use crate::support::scripted::{Server, Wire};

const DES: &str = include_str!("../fixtures/irpg-des.db");
const SHA512: &str = include_str!("../fixtures/irpg-sha512.db");

fn import(home: &Home, flags: &[&str]) -> Ended {
    home.finish(&[&["import", "idlerpg", "irpg.db"], flags].concat(), "")
}

fn backups(home: &Home) -> Vec<String> {
    let names = fs::read_dir(home.path(""))
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names
        .filter(|name| name.contains("before-import"))
        .collect()
}

#[test]
fn players_of_both_samples_get_in_by_address_and_by_old_password() {
    for sample in [DES, SHA512] {
        let server = Server::start();
        let home = Home::new(server.port(), &[]);
        home.write("irpg.db", sample);
        let report = import(&home, &[]).output;
        assert_has(
            &report,
            "until irc.admins lists them: Founder.\nImported 5 of 5 players.",
        );

        let bot = home.run();
        let brom = "brom|afk!brom@brom.test";
        let mut wire = server.host(&[brom, "aldra", "dun"]);
        assert_has(
            &wire.ask(brom, "!q stats", "attack:"),
            "attack:12 | defense:12 | crit:12 | level:34",
        );
        wire.ask(brom, "!q collection", "a unique level 112 amulet");
        wire.ask(brom, "!q quest 1", "the Night-shift Necromancer");
        wire.ask("aldra", "!q stats", "protected by a password");
        wire.whisper("aldra", "login Aldra wrongpassword");
        wire.expect("don't match");
        for (nick, name) in [
            ("aldra", "Aldra"),
            ("dun", "Dún"),
            ("dun", "Founder"),
            ("dun", "Dún"),
        ] {
            wire.whisper(nick, &format!("login {name} samplepassword"));
            wire.expect(&format!("You are playing {name}"));
        }
        wire.ask("aldra", "!q top", "(61)");
        wire.ask("dun", "!admin die", "admins only");
        bot.stop();
        let renewed = "SELECT name FROM people WHERE password LIKE '$argon2id$%' ORDER BY name";
        assert_eq!(
            Database::open(&home.database()).texts(renewed),
            ["Aldra", "Dún", "Founder"]
        );
    }
}

#[test]
fn an_account_at_the_stored_address_or_with_the_password_takes_the_character() {
    let server = Server::start();
    let home = Home::new(server.port(), &[]);
    home.write("irpg.db", DES);
    let say = |wire: &mut Wire, who: &str, text: &str, answer: &str| {
        let account = who.split('!').next().unwrap();
        wire.send(&format!(
            "@account={account} :{who} PRIVMSG QuestBot :{text}"
        ));
        wire.expect(answer);
    };
    import(&home, &[]);
    let _bot = home.run();
    let mut wire = server.accept();
    wire.offer("account-tag");
    wire.welcome("QuestBot");
    wire.admit(&["cog!cog@cog.test", "al!al@new.test"]);
    say(
        &mut wire,
        "cog!cog@cog.test",
        "whoami",
        "You play [cog], protected by the services account cog",
    );
    say(&mut wire, "al!al@new.test", "setname Fresh", "Fresh");
    say(
        &mut wire,
        "al!al@new.test",
        "login Aldra samplepassword",
        "no longer opens al, which now has this password too",
    );
    say(
        &mut wire,
        "al!al@new.test",
        "whoami",
        "You play Aldra, protected by the services account al",
    );
    say(
        &mut wire,
        "al!al@new.test",
        "login al samplepassword",
        "no longer opens Aldra, whose own password does",
    );
}

#[test]
fn a_dry_run_and_a_second_run_change_nothing_and_a_played_name_is_kept() {
    let server = Server::start();
    let home = Home::new(server.port(), &[]);
    home.write("irpg.db", DES.replace("Founder", "Wolf"));
    assert_has(&import(&home, &["--dry-run"]).output, "Would import 5 of 5");
    assert!(!home.database().exists());

    let bot = home.run();
    let mut wire = server.host(&["aldra", "{cog}"]);
    wire.ask("aldra", "!q setname Mine", "Mine");
    let rehearsed = import(&home, &["--dry-run"]).output;
    assert_has(
        &rehearsed,
        "the name is taken: Aldra.\nIn place of a character that had never played: [cog].",
    );
    assert_has(&import(&home, &[]).log, "another idlequest is using it");
    bot.stop();
    assert_eq!(backups(&home).len(), 0);

    assert_has(&import(&home, &[]).output, "Imported 4 of 5");
    let levels = "SELECT name || ' ' || level FROM people JOIN characters ON id = person WHERE NOT is_monster ORDER BY name";
    assert_eq!(
        Database::open(&home.path(&backups(&home)[0])).texts(levels),
        ["aldra 1", "{cog} 1"]
    );
    let imported = [
        "Brom_the_Unready 34",
        "Dún 19",
        "Wolf 1",
        "[cog] 7",
        "aldra 1",
    ];
    assert_eq!(Database::open(&home.database()).texts(levels), imported);
    let before = fs::read(home.database()).unwrap();
    assert_has(&import(&home, &[]).output, "Imported 0 of 5");
    assert!(before == fs::read(home.database()).unwrap() && backups(&home).len() == 1);
    Database::open(&home.database()).assert_sound();
}

#[test]
fn a_bad_file_imports_nothing_unless_its_bad_lines_are_skipped() {
    let home = Home::new(1, &[]);
    let cases = [
        (DES[..DES.len() - 40].into(), "irpg.db, line 6: has only"),
        (
            "<html>".to_owned(),
            "irpg.db, line 1: this is no IdleRPG player file",
        ),
        (String::new(), "irpg.db: is empty"),
        (
            "\n".repeat((32 << 20) + 1),
            "irpg.db: is larger than 32 MiB",
        ),
    ];
    for (text, cause) in cases {
        home.write("irpg.db", text);
        let ended = import(&home, &[]);
        assert_has(&ended.log, cause);
        assert!(!ended.status.success() && !home.database().exists());
    }
    home.write("irpg.db", &DES[..DES.len() - 40]);
    let report = import(&home, &["--skip-bad"]).output;
    assert!(
        report.contains("line 6") && report.contains("Imported 4 of 5"),
        "{report}"
    );
}
