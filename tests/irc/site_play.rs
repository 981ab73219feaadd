//! Playing from the site.

use crate::support::database::Database;
use crate::support::http::{Visitor, address_in, between, get};
use crate::support::process::{Home, Process};
use crate::support::scripted::{Server, Wire, mask};
use crate::support::site::World;
use crate::support::{assert_has, assert_none_has};

pub struct Game {
    pub wire: Wire,
    pub address: String,
    pub bot: Process,
    pub home: Home,
    pub server: Server,
}

impl Game {
    pub fn start(settings: &[&str]) -> Self {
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

    pub fn link(&mut self) -> String {
        self.wire.ask("ann", "!q web", "/login/")
    }

    pub fn sign_in(&mut self) -> Visitor {
        let link = self.link();
        Visitor::with_link(&self.address, &link)
    }

    pub fn tell(&mut self, who: &str, text: &str) {
        self.wire.whisper(who, text);
        self.wire.whoami(who);
    }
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
