//! Who and what the site must not show.

use crate::support::http::get;
use crate::support::site::{Site, World, crawl};
use crate::support::{assert_has, assert_none_has};

#[test]
fn only_playing_publishes_someone_and_they_are_told_once() {
    let mut site = Site::start(&["web.public_url = 'https://example.net/quest/'"]);
    for text in [
        "hello",
        "help",
        "version",
        "whoami",
        "admin log",
        "attack",
        "password long-enough",
    ] {
        site.wire.whisper("lurker", text);
        site.wire.expect_answering_whois("lurker :");
    }
    site.wire.say("lurker", "QuestBot: good morning");
    site.wire.say("lurker", "QuestBot top of the morning");
    assert_none_has(&site.wire.drain(), "website");
    assert_eq!(get(&site.address, "/players/lurker").status, 404);

    site.wire.say("lurker", "!q stats");
    let notice = site.wire.expect("website");
    assert_has(&notice, "NOTICE lurker :");
    assert_has(
        &notice,
        "https://example.net/quest/players/lurker (!q optout takes you off)",
    );
    assert_has(&site.page("/players?q=lurk"), "/quest/players/lurker");
    site.wire.say("lurker", "!q stats");
    assert_none_has(&site.wire.drain(), "website");
}

#[test]
fn a_private_channel_is_not_named_and_its_stories_are_not_published() {
    let mut site = Site::start(&[]);
    site.home.write("madlibs/Tiny.madlib", "{{a noun}}");
    let changes = [
        (":irc.test MODE #quest +t", false),
        (":irc.test 324 QuestBot #quest +nts", false),
        (":op!o@h MODE #quest -s", true),
        (":op!o@h MODE #quest +ip", false),
        (":op!o@h MODE #quest -i", false),
        (":op!o@h MODE #quest -p+k sesame", false),
        (":op!o@h MODE #quest -k+b sesame spik!*@*", true),
    ];
    for (number, (line, is_public)) in changes.into_iter().enumerate() {
        site.hear(line);
        let word = format!("teapot{number}");
        site.wire.ask("ann", "!q startgame tiny", "Give me");
        site.wire.ask("ann", &format!("QuestBot: {word}"), &word);
        assert_eq!(site.page("/stories").contains(&word), is_public, "{line}");
        assert_eq!(site.page("/guide").contains("#quest<"), is_public, "{line}");
    }
    let newest = site
        .page("/stories")
        .split("href=\"/stories/")
        .nth(1)
        .unwrap()
        .split('"')
        .next()
        .unwrap()
        .parse::<i64>()
        .unwrap();
    assert_has(&site.page(&format!("/stories/{newest}")), "teapot6");
    assert_eq!(
        get(&site.address, &format!("/stories/{}", newest - 1)).status,
        404
    );
}

#[test]
fn someone_hidden_banned_or_erased_is_on_no_page() {
    let ways = [
        "/as hero\n!admin set ann quest off\n/as ann\n!q optout",
        "/as hero\n!admin ban ann",
        "/as hero\n!admin ban ann\n!admin set ann monster on",
        "/as hero\n!admin erase ann yes",
    ];
    for way in ways {
        let mut world = World::lived_in(&[]);
        let showing = |world: &World| -> Vec<String> {
            let starts = [
                "/",
                "/players?q=an",
                "/api/players",
                "/api/boss",
                "/api/chronicle",
            ];
            let mut pages = crawl(&world.address, "", &starts);
            pages.retain(|_, page| {
                page.split(|letter: char| !letter.is_alphanumeric())
                    .any(|word| word == "ann")
            });
            pages.into_keys().collect()
        };
        let before = showing(&world);
        for path in [
            "/",
            "/map",
            "/fame",
            "/chronicle",
            "/feed.atom",
            "/players?q=an",
            "/api/boss",
            "/api/chronicle",
        ] {
            assert!(before.contains(&path.into()), "{path}");
        }
        world.play(way);
        assert_has(&world.page("/api/boss"), "\"strikers\":1,");
        assert_eq!(showing(&world), [""; 0], "{way}");
    }
}

#[test]
fn players_text_is_markup_on_no_page() {
    let world = World::lived_in(&[]);
    for (path, page) in crawl(&world.address, "", &["/"]) {
        assert!(
            ["<script", "<b>Ann", "<img src=x", "& \"co"]
                .iter()
                .all(|markup| !page.contains(markup)),
            "{path}"
        );
    }
    assert_has(
        &world.page("/stories/1"),
        "property=\"og:description\" content=\"Once there was &lt;img src=x&gt; &amp; &quot;co&quot;.\"",
    );
    assert_has(
        &world.page("/players?q=%22%3E%3Cscript%3E"),
        "value=\"&quot;&gt;&lt;script&gt;\"",
    );
}
