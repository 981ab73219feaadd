//! The site, over a world that has been lived in.

use std::collections::BTreeSet;
use std::net::TcpListener;

use serde_json::Value;

use crate::support::assert_has;
use crate::support::database::Database;
use crate::support::http::{address_in, get};
use crate::support::process::{Home, Process};
use crate::support::scripted::{Server, Wire};

const PAGES: [&str; 7] = [
    "/",
    "/players/eve",
    "/players/ann",
    "/brawls?month=2026-10",
    "/relics",
    "/stories",
    "/guide",
];

struct Site {
    address: String,
    wire: Wire,
    bot: Process,
    home: Home,
}

fn site(settings: &[&str]) -> Site {
    let server = Server::start();
    let home = Home::new(server.port(), settings);
    home.write("idlequest.db", include_bytes!("../fixtures/format-3.db"));
    let bot = home.start(&["run", "--web", "127.0.0.1:0"]);
    let address = address_in(&bot.expect_log("the site is at"));
    assert_eq!(get(&address, "/healthz").status, 503);
    Site {
        address,
        wire: server.host(&["ann", "lurker"]),
        bot,
        home,
    }
}

fn links(page: &str) -> impl Iterator<Item = String> {
    page.split("href=\"")
        .skip(1)
        .filter_map(|rest| Some(rest.split_once('"')?.0.replace("&amp;", "&")))
}

#[test]
fn every_link_leads_somewhere_and_no_page_gives_anything_away() {
    let site = site(&["irc.channels = ['#quest', '#hidden sesame']"]);
    let mut seen = BTreeSet::new();
    let mut unseen = vec![
        "/".to_owned(),
        "/api/players".into(),
        "/api/brawls?month=all".into(),
    ];
    while let Some(path) = unseen.pop().filter(|_| seen.len() < 500) {
        if !seen.insert(path.clone()) {
            continue;
        }
        let page = get(&site.address, &path);
        assert_eq!(page.status, 200, "{path}");
        assert_has(&page.headers, "content-security-policy: default-src 'none'");
        for secret in [
            ".invalid",
            "ann.test",
            "secretaccount",
            "sesame",
            "#hidden",
            "quitter",
            "lurker",
            "argon2",
            "<script",
            "<b>",
        ] {
            assert!(!page.body.contains(secret), "{path} shows {secret}");
        }
        let here = path.split('?').next().unwrap();
        let onward = links(&page.body).filter(|link| !link.starts_with('#'));
        unseen.extend(onward.map(|link| {
            if link.starts_with('?') {
                format!("{here}{link}")
            } else {
                link
            }
        }));
    }
    assert!(
        [
            "/players/fenn",
            "/brawls?month=2026-10&sort=name",
            "/site.css"
        ]
        .iter()
        .all(|path| seen.contains(*path)),
        "{seen:?}"
    );
}

#[test]
fn a_brawler_whose_character_is_deleted_stays_on_the_board_without_a_link() {
    let mut site = site(&[]);
    assert_has(
        &get(&site.address, "/brawls?month=2026-10").body,
        "href=\"/players/fenn\"",
    );
    site.wire.whisper("admin", "admin delete fenn");
    site.wire.expect("fenn");
    assert_eq!(get(&site.address, "/players/fenn").status, 404);
    let board = get(&site.address, "/brawls?month=2026-10").body;
    assert!(
        board.contains(">fenn</td>") && !board.contains("/players/fenn"),
        "{board}"
    );
}

#[test]
fn what_is_unknown_is_404_and_what_is_malformed_is_400() {
    let site = site(&["relics.enabled = false"]);
    let unknown = [
        "/players/nobody",
        "/players/quitter",
        "/players/lurker",
        "/api/players/lurker",
        "/?page=2",
        "/brawls?month=1999-01",
        "/relics",
        "/x",
    ];
    let malformed = [
        "/?page=0",
        "/?page=x",
        "/stories?page=99999999999999999999",
        "/brawls?month=2026-13",
        "/api/brawls?sort=luck",
        "/players/%ff",
    ];
    for (paths, status) in [(&unknown[..], 404), (&malformed, 400)] {
        paths
            .iter()
            .for_each(|path| assert_eq!(get(&site.address, path).status, status, "{path}"));
    }
    assert_has(
        &get(&site.address, "/api/players/nobody").body,
        "{\"error\":",
    );
}

#[test]
fn the_api_the_metrics_and_the_guide_follow_the_game() {
    let mut site = site(&["web.public_url = 'https://quest.example/'"]);
    site.wire
        .ask("ann", "!q profile", "https://quest.example/players/ann");
    site.wire
        .ask("ann", "!help cards", "https://quest.example/guide#cards");
    let sheet = site.wire.ask("ann", "!q stats", "juice:");
    let ann: Value = serde_json::from_str(&get(&site.address, "/api/players/ANN").body).unwrap();
    let stats = ["attack", "defense", "crit", "level"]
        .map(|key| format!("{key}:{}", ann[key]))
        .join(" | ");
    assert_has(
        &sheet,
        &format!("{stats} | health:{}/{}", ann["health"], ann["max_health"]),
    );
    assert!(
        ann["name"] == "ann" && ann["online"] == true && ann["juice"].is_i64(),
        "{ann}"
    );
    assert_eq!(get(&site.address, "/healthz").status, 200);
    assert_has(
        &get(&site.address, "/metrics").body,
        "\nidlequest_refusals_total 0\n",
    );

    let mut database = Database::open(&site.home.database());
    database.execute("BEGIN IMMEDIATE");
    site.wire.ask("ann", "!q setname Ann", "nothing changed");
    assert_eq!(get(&site.address, "/healthz").status, 503);
    drop(database);
    site.wire.ask("ann", "!q setname Ann", "known as");
    assert_eq!(get(&site.address, "/healthz").status, 200);

    assert_has(&get(&site.address, "/guide").body, "brings 3 juice an hour");
    site.home
        .configure(1, &["theme = 'pony'", "game.idle_juice_per_hour = 9"]);
    site.wire.whisper("admin", "admin reload");
    site.wire.expect("Reloaded");
    let guide = get(&site.address, "/guide").body;
    assert!(
        guide.contains("brings 9 sugar an hour")
            && guide.contains("!q boop")
            && !guide.contains("!admin"),
        "{guide}"
    );

    site.bot.stop();
    assert!(
        !site.home.path("idlequest.db-wal").exists(),
        "a clean stop left play in the log"
    );
}

#[test]
fn a_port_in_use_is_a_clear_error_at_the_start() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap().to_string();
    for command in ["run", "play"] {
        let ended =
            Home::new(Server::start().port(), &[]).finish(&[command, "--web", &address], "");
        assert!(!ended.status.success());
        assert_has(&ended.log, &format!("the site cannot listen on {address}"));
    }
}

#[test]
#[ignore = "needs Chromium"]
fn chromium_shows_markup_as_text_and_nothing_is_blocked_or_too_wide_for_a_phone() {
    let site = site(&[]);
    let browse = |url: &str| {
        let mut command = site.home.command("chromium");
        command.args([
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-sync",
        ]);
        command.args([
            "--disable-background-networking",
            "--disable-component-update",
            "--enable-logging=stderr",
        ]);
        command.args(
            rustix::process::geteuid()
                .is_root()
                .then_some("--no-sandbox"),
        );
        command.arg(format!(
            "--user-data-dir={}",
            site.home.path("profile").display()
        ));
        let ended = Process::spawn(command.args(["--dump-dom", url])).wait();
        assert!(
            !ended.log.contains("Content Security Policy"),
            "{url}: {}",
            ended.log
        );
        ended.output
    };
    let eve = browse(&format!("http://{}/players/eve", site.address));
    assert_has(&eve, "<em>&lt;script&gt;alert(1)&lt;/script&gt; you</em>");
    assert_has(&eve, "&lt;b&gt;Eve&lt;/b&gt; &amp; \"co\"");

    // The site allows no script, so copies of its pages are measured, in frames as wide as a small phone.
    let style = format!(
        "<style>{}</style></head>",
        get(&site.address, "/site.css").body
    );
    let frames = PAGES.map(|path| {
        let page = get(&site.address, path)
            .body
            .replace("</head>", &style)
            .replace('&', "&amp;")
            .replace('"', "&quot;");
        format!("<iframe width=360 height=9000 srcdoc=\"{page}\"></iframe>")
    });
    let measure = "onload = () => document.body.textContent = 'widths ' + \
                   [...document.querySelectorAll('iframe')].map(f => f.contentDocument.documentElement.scrollWidth <= 360)";
    site.home.write(
        "phone.html",
        format!(
            "<!DOCTYPE html><body>{}<script>{measure}</script>",
            frames.concat()
        ),
    );
    assert_has(
        &browse(&format!(
            "file://{}",
            site.home.path("phone.html").display()
        )),
        &format!("widths {}<", ["true"; 7].join(",")),
    );
}
