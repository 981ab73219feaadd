//! Signing in to the site, and playing from it.

use std::time::{Duration, Instant};

use crate::support::database::Database;
use crate::support::http::{Visitor, address_in, between, get, link_in};
use crate::support::process::{Home, Process};
use crate::support::scripted::{Server, Wire, mask};
use crate::support::site::World;
use crate::support::{assert_has, assert_none_has};

struct Game {
    wire: Wire,
    address: String,
    bot: Process,
    home: Home,
    server: Server,
}

impl Game {
    fn start(settings: &[&str]) -> Self {
        let server = Server::start();
        let home = Home::new(server.port(), settings);
        let bot = home.start(&["run", "--web", "127.0.0.1:0"]);
        let address = address_in(&bot.expect_log("the site is at"));
        let mut wire = server.host(&["ann", "bob", "admin"]);
        wire.ask("ann", "!q stats", "defense");
        wire.drain();
        Self {
            wire,
            address,
            bot,
            home,
            server,
        }
    }

    fn link(&mut self) -> String {
        self.wire.ask("ann", "!q web", "/login/")
    }

    fn sign_in(&mut self) -> Visitor {
        let link = self.link();
        Visitor::with_link(&self.address, &link)
    }

    fn tell(&mut self, who: &str, text: &str) {
        self.wire.whisper(who, text);
        self.wire.whoami(who);
    }
}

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
fn a_double_tap_acts_once_and_an_old_page_does_nothing() {
    let mut game = Game::start(&[
        "game.training_exponent = 4",
        "game.starting_stat = 9",
        "game.starting_juice = 9000",
    ]);
    let mut ann = game.sign_in();
    let mut twin = ann.clone();
    let mut old = ann.clone();
    assert_has(&ann.press("train attack"), "ann starts training attack");
    assert_has(&twin.press("train attack"), "ann starts training attack");
    assert_has(
        &old.press("train crit"),
        "That page was out of date, so nothing was done.",
    );
    assert!(
        !game
            .wire
            .ask("ann", "!q stats", "training attack")
            .contains("queued")
    );
    assert_has(&ann.press("train attack"), "Queued: attack.");
}

#[test]
fn another_sites_post_and_a_bad_body_are_refused_and_change_nothing() {
    let mut game = Game::start(&[]);
    let mut ann = game.sign_in();
    let form = ann.form("quest 1");
    let large = format!("{form}&text={}", "x".repeat(5000));
    for (headers, body, status, why) in [
        (
            "Origin: https://evil.example\r\n",
            form.as_str(),
            403,
            "not sent from this site",
        ),
        (
            "Origin: http://127.0.0.1:1\r\n",
            &form,
            403,
            "not sent from this site",
        ),
        ("Origin: null\r\n", &form, 403, "not sent from this site"),
        (
            "Sec-Fetch-Site: cross-site\r\n",
            &form,
            403,
            "not sent from this site",
        ),
        ("", &large, 413, "more than a form may hold"),
        ("", "do=quest", 400, "That form is garbled"),
    ] {
        let response = ann.post("/me", headers, body);
        assert_eq!(response.status, status, "{headers}");
        assert_has(&response.body, why);
    }
    assert!(
        !game
            .wire
            .ask("ann", "!q stats", "defense")
            .contains("questing")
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
fn the_channel_hears_news_and_no_answers() {
    let mut game = Game::start(&[]);
    let mut ann = game.sign_in();
    game.wire.act("ann", "QUIT :bye");
    game.wire.drain();
    assert_has(&ann.press("setattack zaps"), "ann zaps someone");
    assert_has(&ann.press("heal"), "already at full health");
    assert_has(&ann.press("attack bob"), "typed in the channel");
    for command in [
        "retire yes",
        "forgetme yes",
        "password hunter22",
        "web",
        "roll",
        "clobber bob",
    ] {
        assert_has(&ann.press(command), "That can only be done on IRC.");
    }
    assert_none_has(&game.wire.drain(), "ann");
    assert_has(&ann.press("quest 1"), "Goose Green");
    assert!(
        game.wire
            .expect("Goose Green")
            .starts_with("PRIVMSG #quest :ann ")
    );
}

#[test]
fn the_site_and_irc_share_one_rate_limit() {
    let mut game = Game::start(&["limits.commands_per_minute = 1", "limits.burst = 4"]);
    let mut ann = game.sign_in();
    game.wire.ask("ann", "!q stats", "defense");
    assert_has(&ann.press("setattack zaps"), "zaps");
    assert_has(&ann.press("setattack pokes"), "Slow down");
}

#[test]
fn a_player_can_act_while_the_bot_is_off_the_network_and_what_the_page_says_is_saved() {
    let mut game = Game::start(&["game.starting_stat = 9"]);
    let mut ann = game.sign_in();
    drop((game.wire, game.server));
    while get(&game.address, "/healthz").status == 200 {}
    assert_has(&ann.press("attack the Rat"), "ann wins");
    assert_has(&ann.press("setattack zaps"), "ann zaps someone");
    game.bot.kill();
    let saved = Database::open(&game.home.database())
        .number("SELECT count(*) FROM characters WHERE profile LIKE '%zaps%'");
    assert_eq!(saved, 1);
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
fn a_page_from_before_a_tale_does_not_answer_it() {
    let mut world = World::empty(&["game.starting_stat = 9"]);
    let mut hero = Visitor::with_link(&world.address, &world.link());
    world.play("!q quest 2\n/wait 2h");
    assert_has(&hero.press("choose 1"), "out of date");
    assert_has(&hero.load("/me"), "Something to decide");
}

#[test]
fn a_warning_keeps_the_quest_that_it_asks_to_repeat() {
    let world = World::empty(&[]);
    let mut hero = Visitor::with_link(&world.address, &world.link());
    let page = hero.load("/me?hours=8&place=market");
    let action = between(&page, "id=\"do-quest\" method=\"post\" action=\"", "\"")
        .unwrap()
        .replace("&amp;", "&");
    let response = hero.post(&action, "", &hero.form("quest 8 market"));
    let page = hero.load(between(&response.headers, "location: ", "#").unwrap());
    assert_has(
        between(&page, "repeat that within a minute", "</section>").unwrap(),
        "value=\"quest 8 market\"",
    );
}

#[test]
fn advice_links_to_its_buttons_and_looking_is_no_command() {
    let world = World::empty(&[]);
    let mut hero = Visitor::with_link(&world.address, &world.link());
    let page = hero.load("/me");
    assert_has(&page, "<a href=\"#do-train\">!q train</a> auto");
    assert_eq!(page.matches("id=\"do-train\"").count(), 1);
    let commands = || {
        between(
            &get(&world.address, "/metrics").body,
            "\nidlequest_commands_total ",
            "\n",
        )
        .unwrap()
        .to_owned()
    };
    let before = commands();
    hero.load("/me");
    assert_eq!(commands(), before);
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
fn the_boss_button_waits_while_someone_at_the_same_address_has_just_struck() {
    let mut game = Game::start(&[]);
    let mut ann = game.sign_in();
    game.tell("admin", "!admin boss start");
    let is_disabled = |page: String| {
        between(&page, "card boss", "attack boss")
            .unwrap()
            .contains("disabled")
    };
    assert!(!is_disabled(ann.load("/me")));
    let housemate = mask("ann").replacen("ann", "cat", 1);
    game.wire.send(&format!(":{housemate} JOIN #quest"));
    game.wire
        .send(&format!(":{housemate} PRIVMSG #quest :!q attack boss"));
    game.wire.drain();
    assert!(is_disabled(ann.load("/me")));
}

#[test]
fn the_map_fades_the_places_that_are_out_of_reach() {
    let mut world = World::empty(&[]);
    let mut hero = Visitor::with_link(&world.address, &world.link());
    let at_first = hero.load("/me").matches("class=\"locked\"").count();
    world.play("!admin set hero level 60");
    let later = hero.load("/me").matches("class=\"locked\"").count();
    assert!(0 < later && later < at_first, "{at_first}, then {later}");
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
