//! Signing in to the site, and out of it.

use std::time::{Duration, Instant};

use crate::site_play::Game;
use crate::support::assert_has;
use crate::support::http::{Visitor, between, get, link_in};
use crate::support::process::Home;
use crate::support::site::World;

#[test]
fn a_link_goes_by_notice_survives_a_preview_and_works_once() {
    let mut game = Game::start(&[]);
    let notice = game.link();
    assert!(notice.starts_with("NOTICE ann :"), "{notice}");
    assert_has(&notice, &format!("http://{}/login/", game.address));
    let link = link_in(&notice);
    for _ in 0..2 {
        let preview = get(&game.address, &link);
        assert_has(&preview.body, "Play as ann");
        assert!(!preview.headers.contains("set-cookie"));
    }
    let mut ann = Visitor::new(&game.address);
    let headers = ann.post(&link, "", "").headers;
    for part in [
        "HttpOnly",
        "SameSite=Lax",
        "Path=/;",
        "Max-Age=7776000",
        "cache-control: no-store",
    ] {
        assert_has(&headers, part);
    }
    assert!(ann.is_signed_in());
    let again = Visitor::new(&game.address).post(&link, "", "");
    assert_eq!(again.status, 403);
    assert_has(&again.body, "That link has been used, or has expired");
    assert_has(&game.wire.whoami("ann"), "Browsers signed in: 1.");

    let log = game.bot.stop().log;
    let stored =
        String::from_utf8_lossy(&std::fs::read(game.home.database()).unwrap()).into_owned();
    for secret in [
        link.rsplit('/').next().unwrap(),
        ann.cookie.split_once('=').unwrap().1,
    ] {
        assert!(!log.contains(secret) && !stored.contains(secret));
    }
}

#[test]
fn a_link_lasts_ten_minutes_and_a_browser_ninety_days_from_its_last_use() {
    let mut world = World::empty(&[]);
    world.play("/wait 10m");
    assert_eq!(
        Visitor::new(&world.address)
            .post(&link_in(&world.link()), "", "")
            .status,
        403
    );

    let mut world = World::empty(&["game.auto_training = false"]);
    let mut hero = Visitor::with_link(&world.address, &world.link());
    for (wait, is_signed_in) in [("89d", true), ("89d", true), ("90d", false)] {
        world.play(&format!("/wait {wait}"));
        assert_eq!(hero.is_signed_in(), is_signed_in);
    }
}

#[test]
fn only_an_owner_gets_a_link() {
    let mut game = Game::start(&["irc.relay = [{ name = 'far', who = 'bridge!*@bridge.test' }]"]);
    game.wire.act("bridge", "JOIN #quest");
    game.wire.ask("bridge", "<tim> !q web", "Through a bridge");
    game.wire.act("ann", "QUIT :bye");
    game.wire.act("ann!x@elsewhere.test", "JOIN #quest");
    game.wire.say("ann!x@elsewhere.test", "!q web");
    game.wire
        .expect_answering_whois("That is only for ann's owner");
}

#[test]
fn no_setting_sends_a_cookie_across_a_network_in_the_clear() {
    let mut game = Game::start(&["web.public_url = 'https://example.net/quest/'"]);
    let link = game.link();
    assert_has(&link, "https://example.net/quest/login/");
    let headers = Visitor::new(&game.address)
        .post(&link_in(&link), "Origin: https://example.net\r\n", "")
        .headers;
    assert_has(&headers, "Secure; Path=/quest;");

    for (setting, why) in [
        ("web.public_url = 'http://example.net'", "https://"),
        ("web.play = false", "switched off"),
    ] {
        let mut game = Game::start(&[setting]);
        game.wire.ask("ann", "!q web", why);
        assert_eq!(get(&game.address, "/login").status, 404);
    }
    let home = Home::new(1, &["web.listen = '0.0.0.0:8080'"]);
    assert_has(
        &home.finish(&["check"], "").output,
        "nobody can play from the site until web.public_url",
    );

    // A proxy that the bot does not know of.
    let mut game = Game::start(&[]);
    let link = link_in(&game.link());
    assert_eq!(
        Visitor::new(&game.address)
            .post(&link, "Origin: http://example.net\r\n", "")
            .status,
        403
    );
}

#[test]
fn a_password_signs_in_under_a_limit_on_guesses() {
    let mut game = Game::start(&[]);
    game.tell("ann", "password open sesame");
    let mut ann = Visitor::new(&game.address);
    assert_eq!(
        ann.post("/login", "", "name=ANN&password=open+sesame")
            .status,
        303
    );
    assert!(ann.is_signed_in());
    let mut guesser = Visitor::new(&game.address);
    for form in [
        "name=bob&password=x",
        "name=nobody&password=x",
        "name=Rat&password=x",
    ]
    .into_iter()
    .chain(["name=ann&password=x"; 5])
    {
        assert_has(
            &guesser.post("/login", "", form).body,
            "That name and password don't match",
        );
    }
    assert_has(
        &guesser
            .post("/login", "", "name=ann&password=open+sesame")
            .body,
        "Too many attempts",
    );
    assert!(!guesser.is_signed_in());
}

#[test]
fn each_change_of_hands_signs_the_browsers_out() {
    for (who, command) in [
        ("ann", "logout"),
        ("ann", "password open sesame"),
        ("ann", "forgetme yes"),
        ("admin", "admin ban ann"),
        ("admin", "admin ban *!*@ann.test"),
        ("admin", "admin delete ann yes"),
        ("admin", "admin merge ann bob yes"),
        ("admin", "admin set ann home other@other.test"),
    ] {
        let mut game = Game::start(&[]);
        let mut ann = game.sign_in();
        let unused = link_in(&game.link());
        game.tell(who, command);
        assert!(!ann.is_signed_in(), "{command}");
        assert_eq!(
            ann.post("/me", "", &ann.form("quest")).status,
            403,
            "{command}"
        );
        ann.post(&unused, "", "");
        assert!(!ann.is_signed_in(), "{command}");
    }
}

#[test]
fn signing_out_ends_that_browser_alone() {
    let mut game = Game::start(&[]);
    let mut phone = game.sign_in();
    let mut desk = game.sign_in();
    phone.clone().post("/logout", "", "");
    assert!(!phone.is_signed_in() && desk.is_signed_in());
}

#[test]
fn a_double_tap_on_a_link_signs_in_once_and_replaces_the_old_sign_in() {
    let mut game = Game::start(&[]);
    let mut ann = game.sign_in();
    let link = link_in(&game.link());
    let form = format!(
        "nonce={}",
        between(&ann.load(&link), "name=\"nonce\" value=\"", "\"").unwrap()
    );
    // The browser never sees the answer to the first tap.
    assert_eq!(ann.clone().post(&link, "", &form).status, 303);
    assert_eq!(ann.post(&link, "", &form).status, 303);
    assert!(ann.is_signed_in());
    assert_has(&game.wire.whoami("ann"), "Browsers signed in: 1.");
    assert!(!ann.load(&link).contains("has expired"));
    assert_eq!(
        Visitor::new(&game.address)
            .post(&link, "", "nonce=other")
            .status,
        403
    );
}

#[test]
fn a_ban_signs_out_someone_who_has_opted_out() {
    let mut game = Game::start(&[]);
    let mut ann = game.sign_in();
    game.tell("ann", "optout");
    game.tell("admin", "admin ban ann");
    game.tell("admin", "admin unban ann");
    assert!(!ann.is_signed_in());
}

#[test]
fn guessing_does_not_show_that_a_hidden_character_exists() {
    let mut game = Game::start(&[]);
    game.tell("ann", "password open sesame");
    game.tell("ann", "optout");
    for _ in 0..7 {
        assert_has(
            &Visitor::new(&game.address)
                .post("/login", "", "name=ann&password=x")
                .body,
            "don't match",
        );
    }
}

#[test]
fn a_wrong_password_keeps_the_name_and_takes_as_long_for_a_name_that_does_not_exist() {
    let game = Game::start(&[]);
    let began = Instant::now();
    let page = Visitor::new(&game.address).post("/login", "", "name=%22nobody&password=x");
    assert!(began.elapsed() >= Duration::from_millis(500));
    assert_has(&page.body, "value=\"&quot;nobody\"");
}

#[test]
fn signing_in_and_looking_publish_nobody_and_the_first_button_says_that_it_does() {
    let world = World::empty(&[]);
    let mut hero = Visitor::with_link(&world.address, &world.link());
    hero.load("/me");
    assert_eq!(get(&world.address, "/players/hero").status, 404);
    assert_has(&hero.press("train attack"), "optout");
    assert_eq!(get(&world.address, "/players/hero").status, 200);
}
