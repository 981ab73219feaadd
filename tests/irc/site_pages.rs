//! What each of the site's pages shows.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpStream};

use serde_json::Value;

use crate::support::assert_has;
use crate::support::database::Database;
use crate::support::http::get;
use crate::support::scripted::BOT_PREFIX;
use crate::support::site::{Site, World};

/// The names that a page links to, in order.
fn names(page: &str) -> Vec<&str> {
    let links = page.split("class=\"name\" href=\"/players/").skip(1);
    links.map(|rest| rest.split('"').next().unwrap()).collect()
}

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn the_map_shows_who_is_where_and_when_they_are_due() {
    let world = World::lived_in(&[]);
    let map = world.page("/map");
    assert_eq!(map.matches("<text class=\"label\"").count(), 14);
    assert_has(&map, "\nann, back in 2 hours\nbob, back in 2 hours</title>");
    let place = map
        .split("class=\"busy\" href=\"")
        .nth(1)
        .unwrap()
        .split('"')
        .next()
        .unwrap();
    assert_eq!(names(&world.page(place)), ["ann", "bob"]);
    assert_has(
        &world.page("/players/bob"),
        &format!("href=\"{place}\">in "),
    );
    let common = world.page("/map/common");
    assert_has(&common, "Goose Green");
    assert_has(&common, "very rare");
}

#[test]
fn the_boss_is_awaited_then_fought_then_remembered() {
    let empty = World::empty(&[]);
    assert_has(&empty.page("/"), "in 4 days 6 hours");
    assert_eq!(
        empty.page("/api/boss"),
        r#"{"current":null,"next_at":"2026-11-06T18:00:00Z"}"#
    );

    let world = World::lived_in(&[]);
    let boss = &json(&world.page("/api/boss"))["current"];
    assert_eq!(boss["strikers"], 2);
    let dealt: i64 = boss["best"]
        .as_array()
        .unwrap()
        .iter()
        .map(|striker| striker["damage"].as_i64().unwrap())
        .sum();
    assert_eq!(
        boss["health"].as_i64().unwrap(),
        (boss["max_health"].as_i64().unwrap() - dealt).max(1)
    );
    assert_has(&world.page("/"), "beaten</b>");
    let fame = world.page("/fame");
    assert_has(&fame, "beaten");
    assert_eq!(names(&fame), ["ann", "ann"]);
}

#[test]
fn a_players_page_has_their_stars_deeds_and_keepsakes_and_unfurls() {
    let mut world = World::lived_in(&["web.public_url = 'https://example.net'"]);
    let page = world.page("/players/ann");
    for part in [
        "★3",
        "<h2>Deeds",
        "<h2>Keepsakes",
        "<dt>juice <q><bdi>moxie",
        "og:url\" content=\"https://example.net/players/ann\"",
        "og:description\" content=\"level ",
    ] {
        assert_has(&page, part);
    }
    let title = page
        .split("class=\"deeds\"><li><b>")
        .nth(1)
        .unwrap()
        .split('<')
        .next()
        .unwrap();
    world.play(&format!("/as ann\n!q equip {title}"));
    assert_has(
        &world.page("/players/ann"),
        &format!("og:title\" content=\"ann {title}\""),
    );
    assert_eq!(json(&world.page("/api/players/ann"))["title"], title);
    let monster = world.page("/players/Wolf");
    for part in ["class=\"chart\"", "<dt>juice"] {
        assert!(page.contains(part) && !monster.contains(part), "{part}");
    }
    assert_has(&page, "href=\"/players\" aria-current=\"true\"");
    assert_eq!(page.matches("aria-current=\"true\"").count(), 1);
}

#[test]
fn a_badge_spells_out_automatic_training_unless_the_theme_has_a_word_for_it() {
    let mut world = World::empty(&[]);
    world.play("!q train auto");
    assert_has(&world.page("/players/hero"), ">trains automatically</span>");
    world.home.write("own.toml", "site.automatic = 'adrift'");
    world.home.configure(1, &["theme = 'own.toml'"]);
    world.play("!admin reload");
    assert_has(&world.page("/players/hero"), ">adrift</span>");
}

#[test]
fn the_search_finds_part_of_a_name_or_of_the_nick_in_use() {
    let mut site = Site::start(&[]);
    assert_eq!(names(&site.page("/players?q=NN")), ["ann", "fenn"]);
    assert_eq!(names(&site.page("/players?q=%22co%22")), ["eve"]);
    for nothing in [
        "%25",
        "*",
        "%3F",
        "%5Ba-z%5D",
        "'",
        "lurk",
        "quitter",
        "zebra",
    ] {
        assert_eq!(
            names(&site.page(&format!("/players?q={nothing}"))),
            [""; 0],
            "{nothing}"
        );
    }
    site.hear(":ann!ann@ann.test NICK Zebra[away]");
    assert_eq!(names(&site.page("/players?q=zebra%5Baway%5D")), ["ann"]);
    site.hear(":Zebra[away]!ann@ann.test QUIT :one.test two.test");
    assert_eq!(names(&site.page("/players?q=zebra")), [""; 0]);
    site.hear(":ann!ann@moved.test JOIN #quest");
    assert_eq!(names(&site.page("/players?q=zebra")), [""; 0]);

    site.hear("@account=dora :dora!d@one.test JOIN #quest dora :Dora");
    site.wire.ask("dora!d@one.test", "!q stats", "juice");
    site.hear(":dora!d@one.test QUIT :bye");
    site.hear("@account=dora :explorer!d@two.test JOIN #quest dora :Dora");
    assert_eq!(names(&site.page("/players?q=explo")), ["dora"]);
}

#[test]
fn a_list_that_is_cut_short_leads_to_the_rest() {
    let mut site = Site::start(&[]);
    for number in 0..60 {
        site.wire.act(&format!("p{number}"), "JOIN #quest");
        site.wire.ask(&format!("p{number}"), "!q stats", "juice");
    }
    Database::open(&site.home.database())
        .execute("DELETE FROM relic_copies; INSERT INTO relic_copies SELECT id, 'odd-sock', '', 1 FROM people WHERE name GLOB 'p[0-9]*'");
    assert_has(
        &site.page("/relics"),
        "href=\"/relics/odd-sock\">and 55 more",
    );
    assert_eq!(names(&site.page("/relics/odd-sock")).len(), 60);
    let busy =
        ["1", "2"].map(|page| names(&site.page(&format!("/players?only=busy&page={page}"))).len());
    assert!(busy[0] == 48 && busy[1] >= 13);
    assert_has(
        &site.page("/"),
        &format!(
            "href=\"/players?only=busy\">and {} more",
            busy[0] + busy[1] - 10
        ),
    );
    assert_has(&site.page("/"), "href=\"?page=4#list\">4<");
}

#[test]
fn the_chronicle_is_paged_and_in_the_past_tense_and_has_no_empty_pay() {
    let mut world = World::lived_in(&["game.paid_kills = 1"]);
    // The first only warns of the risk.
    world.play("/as cat\n!q quest 8 marsh\n!q quest 8 marsh\n/wait 9h\n!q rez\n/wait 3d");
    let entries = json(&world.page("/api/chronicle"));
    let texts: Vec<_> = entries
        .as_array()
        .unwrap()
        .iter()
        .map(|entry| entry["text"].as_str().unwrap())
        .collect();
    let fall = texts
        .iter()
        .find(|text| text.starts_with("cat") && text.contains("hour"))
        .unwrap();
    assert!(!fall.contains("dead") && !fall.contains("rez"), "{fall}");
    assert!(texts.iter().all(|text| !text.contains(" is ")), "{texts:?}");
    let page = world.page("/chronicle");
    let mut trainings = page.split("and reached level ").skip(1);
    assert!(
        trainings.all(|rest| rest.split('.').next().unwrap().ends_with('0')),
        "{page}"
    );
    assert_eq!(
        json(&world.page(&format!("/api/chronicle?before={}", entries[39]["id"])))[0],
        entries[40]
    );

    let mut site = Site::start(&[]);
    for line in ["JOIN #quest", "PRIVMSG #quest :!q stats"] {
        site.wire.act("twin!same@same.test", line);
        site.wire.act("kin!same@same.test", line);
    }
    site.wire.whisper("admin", "admin set twin attack 99");
    site.wire.ask("twin!same@same.test", "!q attack kin", "kin");
    site.wire.drain();
    assert_has(
        &site.page("/chronicle"),
        "twin</bdi></a> defeated <a class=\"name\" href=\"/players/kin\"><bdi>kin</bdi></a>.",
    );
}

#[test]
fn a_theme_rewords_the_chronicle() {
    let mut world = World::empty(&[]);
    world.home.write(
        "own.toml",
        "chronicle.trained = '{hero} levelled like a pirate.'",
    );
    world.home.configure(1, &["theme = 'own.toml'"]);
    world.play("!admin reload\n!q train attack\n/wait 1h");
    assert_has(
        &world.page("/api/chronicle"),
        "hero levelled like a pirate.",
    );
}

#[test]
fn the_board_sorts_by_its_last_heading_and_has_no_dead_tab() {
    let site = Site::start(&[]);
    let mut database = Database::open(&site.home.database());
    database.execute(
        "DELETE FROM standings;
         INSERT INTO standings SELECT 202610, id, 9, 9, 9, 9, 0, 0, 0 FROM people WHERE name = 'ann';
         INSERT INTO standings SELECT 202610, id, 2, 2, 1, 1, 0, 0, 0 FROM people WHERE name = 'eve';
         INSERT INTO standings SELECT 202605, id, 1, 1, 0, 0, 0, 0, 0 FROM people WHERE name = 'quitter';
         INSERT INTO brawl_months VALUES (202605, NULL), (202606, NULL)",
    );
    let board = site.page("/brawls?month=2026-10");
    assert_eq!(names(&board)[..2], ["ann", "eve"]);
    let heading = board
        .split("\">K/D*")
        .next()
        .unwrap()
        .rsplit('"')
        .next()
        .unwrap();
    assert_eq!(
        names(&site.page(&heading.replace("&amp;", "&")))[..2],
        ["eve", "ann"]
    );
    assert!(!board.contains("2026-05") && !board.contains("2026-06"));
    assert_has(
        &site.page("/brawls?month=all"),
        "or have not taken part for ",
    );
}

#[test]
fn the_guide_gives_the_address_the_nick_in_use_and_where_each_command_works() {
    let mut site = Site::start(&["web.irc_address = 'irc.example.net'"]);
    site.hear(":irc.test 324 QuestBot #quest +nt");
    site.wire.send(&format!("{BOT_PREFIX}NICK Guest7"));
    site.wire.ask("ann", "!q version", "idlequest");
    let guide = site.page("/guide");
    for part in [
        "href=\"ircs://irc.example.net:6697/#quest\"",
        "/msg Guest7 password TEXT",
        "Guest7: stats",
        "work only there",
    ] {
        assert_has(&guide, part);
    }
    assert!(!guide.contains("QuestBot") && !guide.contains("!q password"));
}

#[test]
fn a_bot_in_no_channel_is_not_healthy() {
    let mut site = Site::start(&[]);
    assert_eq!(site.page("/healthz"), "ok\n");
    site.hear(":op!o@h KICK #quest QuestBot :out");
    let health = get(&site.address, "/healthz");
    assert_eq!(
        (health.status, &*health.body),
        (503, "connected, but in no channel\n")
    );
}

#[test]
fn a_final_slash_redirects_and_every_error_has_the_menu() {
    let world = World::empty(&["web.public_url = 'https://example.net/quest/'"]);
    for (path, location) in [
        ("/brawls/?sort=kd", "/quest/brawls?sort=kd"),
        ("/quest/map/", "/quest/map"),
        ("/players/?q=é", "/quest/players?q=%C3%A9"),
        ("//evil.test/", "/quest/evil.test"),
    ] {
        let moved = get(&world.address, path);
        assert_eq!(moved.status, 308);
        assert_has(&moved.headers, &format!("location: {location}\r"));
    }
    let long = format!("/players?q={}", "x".repeat(65));
    let errors = [
        ("/x", 404),
        ("/map/x", 404),
        ("/relics/x", 404),
        ("/stories/7", 404),
        ("/fame?page=2", 404),
        ("/players?page=4294967295", 404),
        ("/stories/x", 400),
        ("/map/%ff", 400),
        ("/chronicle?before=x", 400),
        ("/players?only=x", 400),
        ("/players?q=a&q=b", 400),
        (&long, 400),
    ];
    for (path, status) in errors {
        let page = get(&world.address, path);
        assert_eq!(page.status, status, "{path}");
        assert_has(&page.body, "href=\"/quest/guide\"");
    }
    assert_has(
        &world.page("/stories"),
        "Start one in the channel with !q startgame",
    );
}

#[test]
fn a_client_that_half_closes_is_answered() {
    let world = World::empty(&[]);
    for _ in 0..20 {
        let mut stream = TcpStream::connect(&world.address).unwrap();
        stream
            .write_all(b"GET / HTTP/1.1\r\nHost: x\r\n\r\n")
            .unwrap();
        stream.shutdown(Shutdown::Write).unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        assert_has(&answer, "</html>");
    }
}

#[test]
fn other_sites_may_read_the_api_only_if_that_is_switched_on() {
    for is_on in [false, true] {
        let world = World::empty(&[&format!("web.cors = {is_on}")]);
        let allows = |path| {
            get(&world.address, path)
                .headers
                .contains("access-control-allow-origin: *")
        };
        assert_eq!(
            ["/api/players", "/api/players/nobody", "/", "/metrics"].map(allows),
            [is_on, is_on, false, false]
        );
    }
}
