//! What an operator does besides running the bot: installing it, backing it up, and restoring it.

use std::path::Path;
use std::{env, fs};

use crate::support::assert_has;
use crate::support::process::{Home, Process, program};
use crate::support::scripted::Server;

const CHECKOUT: &str = env!("CARGO_MANIFEST_DIR");

#[test]
fn a_backup_made_while_the_bot_runs_is_restored_as_the_manual_says() {
    let server = Server::start();
    let home = Home::new(server.port(), &[]);
    let bot = home.run();
    let mut wire = server.host(&["ann"]);
    wire.ask("ann", "!q setname Before", "Before");
    assert!(home.finish(&["backup", "copy.db"], "").status.success());
    wire.ask("ann", "!q setname After", "After");
    let again = home.finish(&["backup", "copy.db"], "");
    assert!(
        !again.status.success() && again.log.contains("already exists"),
        "{}",
        again.log
    );
    assert_has(&bot.expect_log("backed up to"), "idlequest.db.backup-20");
    bot.kill();

    fs::copy(home.path("copy.db"), home.database()).unwrap();
    assert_has(
        &home.finish(&["run"], "").log,
        "-wal and -shm files are still beside it",
    );
    fs::create_dir(home.path("old")).unwrap();
    for name in ["idlequest.db", "idlequest.db-wal", "idlequest.db-shm"] {
        fs::rename(home.path(name), home.path("old").join(name)).unwrap();
    }
    fs::copy(home.path("copy.db"), home.database()).unwrap();
    assert!(home.finish(&["check"], "").status.success());
    let _bot = home.run();
    server
        .host(&["ann"])
        .ask("ann", "!q profile", "Before (ann)");
}

#[test]
fn a_backup_of_nothing_is_an_error_and_leaves_nothing() {
    let home = Home::empty();
    let ended = home.finish(&["backup", "copy.db"], "");
    assert!(
        !ended.status.success() && ended.log.contains("idlequest.db cannot be copied"),
        "{}",
        ended.log
    );
    assert_eq!(fs::read_dir(home.path("")).unwrap().count(), 0);
}

#[test]
#[ignore = "needs systemd-analyze"]
fn systemd_accepts_the_units() {
    let home = Home::empty();
    let install = |name, text: &str| {
        home.write(
            name,
            text.replace("/usr/local/bin/idlequest", program().to_str().unwrap()),
        )
    };
    let unit = include_str!("../../config/idlequest.service");
    let drop_in = include_str!("../../config/idlequest-monsters.conf");
    install("idlequest.service", unit);
    // Unless the drop-in replaces this command, there is none that systemd can find.
    install(
        "idlequest-monsters.service",
        &unit.replace("/usr/local/bin/idlequest", "/missing"),
    );
    fs::create_dir(home.path("idlequest-monsters.service.d")).unwrap();
    install(
        "idlequest-monsters.service.d/idlequest-monsters.conf",
        drop_in,
    );
    let verify = [
        "verify",
        "./idlequest.service",
        "./idlequest-monsters.service",
    ];
    let verified = Process::spawn(home.command("systemd-analyze").args(verify)).wait();
    assert!(
        verified.status.success() && !verified.log.contains("idlequest"),
        "{}",
        verified.log
    );
}

#[test]
#[ignore = "builds the program twice more"]
fn the_package_and_a_git_checkout_each_install_a_binary_that_works_in_an_empty_folder() {
    let work = Home::empty();
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("install");
    let run = |program: &str, args: &[&str]| {
        // A DATABASE_URL meant for something else must not break the build.
        let mut command = work.command(program);
        let output = command
            .args(args)
            .env("CARGO_TARGET_DIR", &target)
            // The dependencies that are built already are used again, and the binary under test is left alone.
            .env(
                "CARGO_BUILD_BUILD_DIR",
                Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap(),
            )
            .env("CARGO_INCREMENTAL", "0")
            .env("DATABASE_URL", "postgres://127.0.0.1:1/other")
            .output()
            .unwrap();
        assert!(
            output.status.success(),
            "{program} {args:?}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
    };
    let manifest = format!("{CHECKOUT}/Cargo.toml");
    let name = concat!("idlequest-", env!("CARGO_PKG_VERSION"));
    run(
        env!("CARGO"),
        &[
            "package",
            "--manifest-path",
            &manifest,
            "--no-verify",
            "--allow-dirty",
            "--offline",
        ],
    );
    run(
        "tar",
        &[
            "xzf",
            target
                .join(format!("package/{name}.crate"))
                .to_str()
                .unwrap(),
        ],
    );
    run("git", &["clone", "--quiet", CHECKOUT, "clone"]);
    let url = format!("file://{}", work.path("clone").display());

    for (root, source) in [("packaged", ["--path", name]), ("cloned", ["--git", &url])] {
        run(
            env!("CARGO"),
            &[
                &["install", "--debug", "--locked", "--root", root],
                &source[..],
            ]
            .concat(),
        );
        let installed = work.path(root).join("bin/idlequest");
        let empty = Home::empty();
        let server = Server::start();
        let script = work.path("script");
        fs::write(&script, "!q attack Rat\n!q startgame oath\n").unwrap();
        let played = empty
            .command(&installed)
            .arg("play")
            .stdin(fs::File::open(script).unwrap())
            .output()
            .unwrap();
        assert_has(&String::from_utf8_lossy(&played.stdout), "Give me a food:");

        let address = format!("127.0.0.1:{}", server.port());
        let _bot = Process::spawn(empty.command(&installed).args([
            "run",
            "--server",
            &address,
            "--no-tls",
            "--channel",
            "#quest",
        ]));
        server.host(&["ann"]).ask("ann", "!q stats", "juice:25");
    }
}

#[test]
fn completions_and_the_manual_page_know_every_subcommands_flags() {
    let home = Home::empty();
    for shell in ["bash", "zsh", "fish"] {
        assert_has(&home.finish(&["completions", shell], "").output, "skip-bad");
    }
    let unknown = home.finish(&["completions", "csh"], "");
    assert!(!unknown.status.success() && unknown.log.contains("bash"));
    let page = home.finish(&["man"], "").output;
    for part in [
        ".TH idlequest 1",
        "IDLEQUEST IMPORT",
        r"\-\-skip\-bad",
        r"\-\-server",
    ] {
        assert_has(&page, part);
    }
}

#[test]
#[ignore = "needs dpkg-dev and man"]
fn the_debian_package_has_a_game_a_manual_page_and_a_unit_that_agree() {
    let home = Home::empty();
    let run = |program: &str, args: &[&str]| {
        // Compressing a debug build takes most of a minute.
        let mut command = home.command(program);
        command.env("DPKG_DEB_COMPRESSOR_TYPE", "none");
        let output = command.args(args).output().unwrap();
        assert!(
            output.status.success() && output.stderr.is_empty(),
            "{program}: {output:?}"
        );
        String::from_utf8(output.stdout).unwrap()
    };
    run(
        &format!("{CHECKOUT}/packaging/build-deb"),
        &[program().to_str().unwrap(), "dist"],
    );
    let package = fs::read_dir(home.path("dist"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    assert_has(
        &run(
            "dpkg-deb",
            &["--field", package.to_str().unwrap(), "Depends"],
        ),
        "libc6 (>= ",
    );
    run(
        "dpkg-deb",
        &["--extract", package.to_str().unwrap(), "root"],
    );
    let read = |path: &str| fs::read_to_string(home.path(path)).unwrap();
    assert_has(
        &read("root/lib/systemd/system/idlequest.service"),
        "ExecStart=/usr/bin/idlequest run",
    );
    assert_has(
        &read("root/etc/idlequest/idlequest.toml"),
        "\ndatabase = \"/var/lib/idlequest/idlequest.db\"",
    );
    let docs = "root/usr/share/doc/idlequest";
    assert_has(&read(&format!("{docs}/CHANGELOG.md")), "0.2.0");
    assert_has(
        &run(
            "dpkg-parsechangelog",
            &["-l", &format!("{docs}/changelog.gz")],
        ),
        concat!("Version: ", env!("CARGO_PKG_VERSION")),
    );
    assert_has(
        &run(
            "man",
            &[
                "--warnings",
                "--local-file",
                "root/usr/share/man/man1/idlequest.1.gz",
            ],
        ),
        "--dry-run",
    );
    let mut game = Process::spawn(home.command(home.path("root/usr/bin/idlequest")).args([
        "play",
        "--config",
        "root/etc/idlequest/idlequest.toml",
    ]));
    game.type_in("!q stats\n");
    game.expect_output("juice:25");
}
