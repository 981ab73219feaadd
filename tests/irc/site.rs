//! The site, over a released database.

use std::net::TcpListener;

use serde_json::Value;

use crate::support::assert_has;
use crate::support::database::Database;
use crate::support::http::get;
use crate::support::process::Home;
use crate::support::scripted::Server;
use crate::support::site::{Site, crawl};

#[test]
fn every_link_leads_somewhere_and_no_page_gives_anything_away() {
    let site = Site::start(&["irc.channels = ['#quest', '#hidden sesame']"]);
    let pages = crawl(
        &site.address,
        "",
        &[
            "/",
            "/api/players",
            "/api/chronicle",
            "/api/brawls?month=all",
        ],
    );
    for (path, page) in &pages {
        for secret in [
            ".invalid",
            "ann.test",
            "secretaccount",
            "sesame",
            "#hidden",
            "quitter",
            ">lurker<",
            "argon2",
            "<script",
            "<b>Eve",
        ] {
            assert!(!page.contains(secret), "{path} shows {secret}");
        }
    }
    for path in [
        "/players/fenn",
        "/brawls?month=2026-10&sort=name",
        "/icon.svg",
    ] {
        assert!(pages.contains_key(path), "{path}");
    }
}

#[test]
fn a_brawler_whose_character_is_deleted_stays_on_the_board_without_a_link() {
    let mut site = Site::start(&[]);
    assert_has(
        &get(&site.address, "/brawls?month=2026-10").body,
        "href=\"/players/fenn\"",
    );
    site.wire.whisper("admin", "admin delete fenn yes");
    site.wire.expect("fenn");
    assert_eq!(get(&site.address, "/players/fenn").status, 404);
    let board = get(&site.address, "/brawls?month=2026-10").body;
    assert!(
        board.contains(">fenn</bdi></span>") && !board.contains("/players/fenn"),
        "{board}"
    );
}

#[test]
fn what_is_unknown_is_404_and_what_is_malformed_is_400() {
    let site = Site::start(&["relics.enabled = false"]);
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
    let mut site = Site::start(&["web.public_url = 'https://quest.example/'"]);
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
    // The file stays, empty, if the site's reader is the last to close.
    let log = std::fs::read(site.home.path("idlequest.db-wal")).unwrap_or_default();
    assert!(log.is_empty(), "a clean stop left play in the log");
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
