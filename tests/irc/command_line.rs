//! The subcommands that need no server.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::support::assert_has;
use crate::support::process::Home;

const SCRIPT: &str = "!q train attack\n/wait 1m\n!q attack Rat\n/as bob\n!q attack hero\n/msg stats\n/wait 2m\n\
    !q rez\n!q quest 2\n/wait 3h\n!q journal\n!q top\n";

#[test]
fn init_writes_files_that_pass_check() {
    let home = Home::empty();
    assert!(home.finish(&["init", "new/game"], "").status.success());
    let mode = fs::metadata(home.path("new/game/idlequest.toml"))
        .unwrap()
        .permissions()
        .mode();
    assert_eq!(
        mode & 0o077,
        0,
        "others can read the file that holds the passwords"
    );
    assert_has(
        &home
            .finish(&["check", "--config", "new/game/idlequest.toml"], "")
            .output,
        "No problems found",
    );
    assert_eq!(fs::read_dir(home.path("new/game")).unwrap().count(), 1);
    let written = fs::read_to_string(home.path("new/game/idlequest.toml")).unwrap();
    assert!(written.lines().count() < 40);
    assert_eq!(keys_set_in(&written), ["server", "channels", "admins"]);
}

fn keys_set_in(config: &str) -> Vec<&str> {
    let lines = config.lines().filter(|line| !line.starts_with('#'));
    lines
        .filter_map(|line| Some(line.split_once(" = ")?.0))
        .collect()
}

#[test]
fn init_all_writes_copies_that_are_used_and_freezes_no_other_key() {
    let home = Home::empty();
    assert!(home.finish(&["init", "--all"], "").status.success());
    let written = fs::read_to_string(home.path("idlequest.toml")).unwrap();
    assert_eq!(
        keys_set_in(&written),
        [&["server", "channels", "admins"][..], &["file"; 7]].concat()
    );
    assert_has(&home.finish(&["check"], "").output, "No problems found");
    home.write(
        "idlequest.toml",
        written.replace("# theme = \"default\"", "theme = \"pony\""),
    );
    assert_has(&home.finish(&["play"], "!q monsters\n").output, "Rat");
}

#[test]
fn the_configuration_and_theme_that_the_last_release_wrote_still_load() {
    let home = Home::empty();
    let config = include_str!("../fixtures/init-0.2.0/idlequest.toml");
    home.write(
        "idlequest.toml",
        config.replace("theme = \"default\"", "theme = \"old.toml\""),
    );
    home.write(
        "old.toml",
        include_str!("../fixtures/init-0.2.0/theme.toml"),
    );
    assert!(home.finish(&["init", "--all"], "").status.success());
    assert_has(&home.finish(&["check"], "").output, "No problems found");
}

#[test]
fn init_never_overwrites() {
    let home = Home::empty();
    home.write("idlequest.toml", "# mine");
    home.write("themes/pony.toml", "# mine");
    let ended = home.finish(&["init", "--all"], "");
    assert!(ended.status.success(), "{}", ended.log);
    for name in ["idlequest.toml", "themes/pony.toml"] {
        assert_eq!(fs::read_to_string(home.path(name)).unwrap(), "# mine");
        assert_has(&ended.output, &format!("{name}, which already exists"));
    }
    assert!(home.path("themes/default.toml").is_file());
}

#[test]
fn check_lists_every_problem_with_its_file_line_and_key() {
    let home = Home::empty();
    let config = "theme = 'mine.toml'\n[irc]\nnik = 'Bot'\nadmins = ['ann']\npassword = ['hunter2']\n\
        [game]\nattack_cooldown = 'soon'\n[monsters]\nfile = 'lair.toml'\n";
    home.write("idlequest.toml", config);
    home.write(
        "mine.toml",
        "[fight]\nhit = '{villain} hits'\nmiss = 'whoosh'\n",
    );
    home.write(
        "lair.toml",
        "[[monster]]\nname = 'Bat'\nattack = 0\ndefense = 1\ncrit = 1\n",
    );
    let ended = home.finish(&["check"], "");
    assert_eq!(ended.status.code(), Some(1));
    for place in [
        "idlequest.toml, line 3: irc.nik",
        "idlequest.toml, line 4: irc.admins",
        "idlequest.toml, line 5: irc.password",
        "idlequest.toml, line 7: game.attack_cooldown",
        "mine.toml, line 2: fight.hit",
        "mine.toml, line 3: fight.miss",
        "lair.toml, line 3: monster",
    ] {
        assert_has(&ended.log, place);
    }
    assert!(!ended.log.contains("hunter2"));
}

#[test]
fn run_has_no_default_server_and_says_how_to_give_one() {
    let home = Home::empty();
    let ended = home.finish(&["run"], "");
    assert_eq!(ended.status.code(), Some(1));
    assert_has(&ended.log, "--server");
    assert_eq!(ended.log.lines().count(), 1);
    assert!(!home.database().exists());
}

#[test]
fn play_gives_the_same_bytes_for_the_same_seed_and_start() {
    let home = Home::empty();
    let play = |seed| {
        let ended = home.finish(
            &["play", "--seed", seed, "--start", "2030-01-01T00:00:00Z"],
            SCRIPT,
        );
        assert!(ended.status.success(), "{}", ended.log);
        ended.output
    };
    let first = play("7");
    assert_has(&first, "-QuestBot to hero- hero finishes training");
    assert_has(&first, "<QuestBot to bob> bob: attack:1");
    assert!(!first.contains('\x1b'));
    assert_eq!(play("7"), first);
    assert_ne!(play("8"), first);
    assert!(!home.database().exists());
}

#[test]
#[ignore = "takes minutes"]
fn simulate_prints_a_weeks_median_levels_as_json() {
    let home = Home::empty();
    let ended = home
        .start(&["simulate", "--json", "--days", "7"])
        .wait_for(std::time::Duration::from_secs(1200));
    let levels: serde_json::Value = serde_json::from_str(&ended.output).expect(&ended.log);
    for (player, day, expected) in [
        ("idler", "1", 6.0),
        ("idler", "7", 13.0),
        ("lurker", "7", 16.0),
        ("daily", "7", 20.0),
        ("casual", "7", 25.0),
        ("script", "7", 27.0),
    ] {
        let level = levels[player][day].as_f64().unwrap();
        assert!(
            (level / expected - 1.0).abs() <= 0.15 + f64::EPSILON,
            "{player} is at level {level} on day {day}"
        );
    }
    let reports = &levels["reports"];
    assert_eq!(reports["bosses"]["30"]["met"], 1);
    // In one week, luck outweighs company. The simulator's own tests compare the two after 90 days.
    for key in ["juice_together", "juice_alone"] {
        let juice = reports["friends"][key].as_i64().unwrap();
        assert!((8000..11_000).contains(&juice), "{key} is {juice}");
    }
    assert!(reports["griefer"]["deaths"].as_i64() >= Some(5));
    let best_at = |merit: &str, sign: f64| {
        let builds = reports["builds"].as_object().unwrap().iter();
        let score = |merits: &serde_json::Value| sign * merits[merit].as_f64().unwrap();
        builds
            .max_by(|a, b| score(a.1).total_cmp(&score(b.1)))
            .unwrap()
            .0
            .clone()
    };
    assert_eq!(best_at("training_cost", -1.0), "even");
    assert_eq!(best_at("boss_damage", 1.0), "attack");
    assert_eq!(best_at("duels_won_percent", 1.0), "defense");
    assert_eq!(best_at("loot", 1.0), "crit");
}

#[test]
fn simulate_prints_what_a_channel_would_read() {
    let log = Home::empty()
        .finish(&["simulate", "--log", "--days", "2"], "")
        .output;
    for part in [
        "Thu  1 Jan 08:00 <ann> !q train auto",
        "<bob> !q quest with ann",
        "Fri  2 Jan 18:00 <QuestBot> The sky darkens",
    ] {
        assert!(log.contains(part), "{part} is not in {log}");
    }
}

#[test]
fn a_configuration_as_people_write_it_works_or_is_refused_with_its_cause() {
    for (lines, cause) in [
        (
            "irc.channels = ['#quest #tavern']",
            "give each channel an entry of its own",
        ),
        (
            "irc.server = 'irc.test:+6697'\nirc.tls = false\nirc.channels = ['#q']",
            "a + before the server's port",
        ),
        ("irc.on_connect = ['/msg Q AUTH a b']", "with no slash"),
        (
            "irc.nickserv = { password = 'x', command = 'IDENTIFY {pasword}' }",
            "must hold {password}",
        ),
        ("irc.fingerprint = 'abc'", "64 hexadecimal digits"),
        (
            "irc.server = ['irc.test', 'a b']",
            "must be HOST or HOST:PORT",
        ),
        (
            "storage.database = ':memory:'",
            "must be the path of a file",
        ),
    ] {
        let home = Home::empty();
        home.write("idlequest.toml", lines);
        let ended = home.finish(&["check"], "");
        assert!(
            !ended.status.success() && ended.log.contains(cause),
            "{lines}: {}",
            ended.log
        );
    }

    let home = Home::empty();
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let listen = format!("web.listen = '{}'", taken.local_addr().unwrap());
    home.write(
        "idlequest.toml",
        format!("theme = 'Pony'\nstorage.database = '~/quest.db'\n{listen}"),
    );
    assert!(
        home.finish(&["play"], "!q stats")
            .output
            .contains("sugar:25")
    );
    let checked = home
        .command(crate::support::process::program())
        .arg("check")
        .env("HOME", home.path(""))
        .output()
        .unwrap();
    let expected = format!("{} will be created", home.path("quest.db").display());
    assert!(
        String::from_utf8(checked.stdout)
            .unwrap()
            .contains(&expected)
    );
}
