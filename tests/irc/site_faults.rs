//! What a visitor looks for on the site: people by any name, the world's news, and a way on from an empty page.

use crate::support::assert_has;
use crate::support::http::{address_in, between, get};
use crate::support::process::Home;
use crate::support::scripted::Server;
use crate::support::site::{Site, World};

#[test]
fn the_search_finds_a_player_by_their_present_nick_however_they_came_by_the_character() {
    let mut world =
        World::empty(&["irc.relay = [{ name = 'far', who = 'bridge!*@bridge.invalid' }]"]);
    world.play(
        "/as kim\n!q stats\n/msg password hunter22\n/part\n/as NightOwl\n/msg login kim hunter22",
    );
    world.play("/as lee\n!q stats\n/nick EarlyBird\n/msg password hunter22");
    world.play("/as bridge\n<Sam Smith> !q stats\n<curly> !q stats\n<Éric> !q stats");
    for (search, name, more) in [
        ("owl", "kim", "as NightOwl"),
        ("BIRD", "lee", "as EarlyBird"),
        ("Sam+Smith", "Sam_Smith@far", ""),
        ("%40curly", "curly@far", ""),
        ("rat", "Rat", ""),
    ] {
        let page = world.page(&format!("/players?q={search}"));
        assert_has(&page, "1 found");
        assert_has(&page, &format!("<bdi>{name}</bdi>"));
        assert_has(&page, more);
    }
    assert_has(&world.page("/players/%C3%A9ric%40far"), "Éric");
    world.play("/as NightOwl\n!q optout");
    assert_has(&world.page("/players?q=owl"), "0 found");
    assert_has(
        &world.page("/players?only=busy"),
        "<input type=\"hidden\" name=\"only\" value=\"busy\">",
    );
}

/// The second network's server, which has not accepted the bot yet, the site's address, and what must be kept alive.
fn with_a_second_network() -> (Server, String, impl Sized) {
    let near = Server::start();
    let far = Server::start();
    let network = format!(
        "network = [{{ name = 'far', server = '127.0.0.1:{}', tls = false, channels = ['#quest'] }}]",
        far.port()
    );
    let home = Home::new(near.port(), &[&network]);
    let bot = home.start(&["run", "--web", "127.0.0.1:0"]);
    let address = address_in(&bot.expect_log("the site is at"));
    let wire = near.host(&[]);
    (far, address, (bot, wire, home, near))
}

#[test]
fn the_search_finds_the_nick_of_an_account_on_a_second_network() {
    let (far, address, _running) = with_a_second_network();
    let mut wire = far.host(&["zed"]);
    wire.act("zed", "ACCOUNT zed");
    wire.ask("zed", "!q stats", "defense");
    wire.act("zed", "NICK Wombat");
    wire.drain();
    let page = get(&address, "/players?q=womb").body;
    assert_has(&page, "<bdi>zed@far</bdi>");
    assert_has(&page, "as Wombat");
}

#[test]
fn a_relic_whose_only_owner_is_hidden_has_no_known_owner() {
    let mut world = World::empty(&[]);
    world.play("/as ann\n!q roll\n!q claim");
    assert_has(&world.page("/players/ann"), "<li><a href=\"/relics/");
    let before = world.page("/relics").matches("No known owner").count();
    world.play("!q optout");
    assert_eq!(
        world.page("/relics").matches("No known owner").count(),
        before + 1
    );
}

#[test]
fn the_site_tells_of_a_boss_from_its_defeat_to_its_fall_and_dates_the_deed_then() {
    let mut world = World::empty(&[
        "places.keepsakes = false",
        "boss.health_per_player = 1",
        "game.auto_training = false",
    ]);
    let crowd: String = (0..69)
        .map(|number| format!("/as p{number}\n!q attack boss\n"))
        .collect();
    world.play(&format!(
        "!admin set hero attack 999\n!admin boss start\n!q attack boss\n{crowd}"
    ));
    assert_has(&world.page("/"), "beaten</b>");
    for path in ["/chronicle", "/feed.atom"] {
        assert_has(&world.page(path), "The fight with the Goose Emperor is won");
    }
    world.play("/wait 3d\n/as p7\n!q stats");
    for path in ["/", "/chronicle", "/feed.atom"] {
        assert_has(&world.page(path), "hero led the rout of the Goose Emperor.");
    }
    let fame = world.page("/fame");
    assert!(fame.contains(" struck hardest.") && !fame.contains("keeps"));
    let feed = world.page("/feed.atom");
    let deeds: Vec<_> = feed
        .split("<entry>")
        .filter(|entry| entry.contains("earned the title"))
        .collect();
    assert!((1..10).contains(&deeds.len()), "{feed}");
    let entries = world.page("/api/chronicle?before=999999");
    let dates = entries
        .split("{\"id\"")
        .filter(|entry| entry.contains("\"deed\"") && entry.contains("Giant"));
    let dates: Vec<_> = dates
        .map(|entry| between(entry, "\"at\":\"", "T").unwrap())
        .collect();
    assert!(
        !dates.is_empty() && dates.iter().all(|&date| date == "2026-11-03"),
        "{entries}"
    );
}

#[test]
fn the_site_tells_who_won_a_season() {
    let mut world = World::empty(&[]);
    world.play("!q stats\n!admin set hero level 9\n!admin season end yes");
    for path in ["/", "/chronicle", "/feed.atom"] {
        assert_has(
            &world.page(path),
            "Season 1 is over! Into the hall of fame go hero (9).",
        );
    }
}

#[test]
fn the_guide_names_a_public_channel_while_the_server_is_down_and_never_a_private_one() {
    for (modes, is_named) in [("+nt", true), ("+nts", false)] {
        let mut site = Site::start(&["web.webchat = 'https://chat.example.net/'"]);
        site.hear(":irc.test 324 QuestBot #quest +nt");
        site.hear(&format!(":irc.test 324 QuestBot #quest {modes}"));
        assert_eq!(
            site.page("/")
                .contains("href=\"https://chat.example.net/#quest\""),
            is_named
        );
        assert!(!site.page("/guide").contains("is away"));
        site.bot.stop();
        let bot = site.home.start(&["run", "--web", "127.0.0.1:0"]);
        let guide = get(&address_in(&bot.expect_log("the site is at")), "/guide").body;
        assert_has(&guide, "QuestBot is away from IRC");
        assert_eq!(guide.contains("#quest<"), is_named);
    }
}

#[test]
fn an_empty_page_points_to_what_there_is() {
    let mut world = World::empty(&[]);
    world.play(
        "/as bob\n!q stats\n/as ann\n!q clobber bob\n/as bob\n!q clobber\n!q flee\n/wait 40d",
    );
    assert_has(&world.page("/brawls?month=all"), "See 2026-11.</a>");
    assert_has(
        &world.page("/chronicle?before=1"),
        "There is nothing older than that.",
    );
}

#[test]
fn a_place_shows_who_is_there_first_and_a_find_shows_its_pay() {
    let mut world = World::empty(&[
        "game.keepsake_dry_spell = '1s'",
        "game.quest_foe_percent_per_pip = 0",
    ]);
    world.play("!q quest 1\n/wait 2h\n!q quest 1\n/wait 2h");
    assert_has(
        &world.page("/players/hero"),
        ") in Goose Green, and brought home ",
    );
    let page = world.page("/map/common");
    assert!(page.find("There now").unwrap() < page.find("<h2>Keepsakes").unwrap());
}

#[test]
fn a_saga_is_on_the_site_from_its_first_step_to_its_landmark() {
    let mut world = World::empty(&["game.quest_foe_percent_per_pip = 0"]);
    let turn = |nick| format!("/as {nick}\n!q quest 1\n/wait 12h\n!q 1\n");
    let mut was_under_way = false;
    for _ in 0..20 {
        world.play(&(turn("ann") + &turn("bob")));
        was_under_way |= world
            .page("/stories")
            .contains("The next player home from a quest decides");
    }
    assert!(was_under_way);
    assert_has(&world.page("/stories"), "href=\"/sagas/1\"");
    assert_has(&world.page("/map"), "class=\"landmark\"");
    assert_has(&world.page("/feed.atom"), "There is a new landmark in ");
    assert_has(&world.page("/players/ann"), "<h2>Choices</h2>");
    assert_has(&world.page("/sagas/1"), "<bdi>ann</bdi>");
    world.play("/as ann\n!q forgetme yes");
    let saga = world.page("/sagas/1");
    assert!(saga.contains("a bystander") && !saga.contains("<bdi>ann</bdi>"));
}

#[test]
fn the_search_folds_a_nick_as_its_own_network_does() {
    let (far, address, _running) = with_a_second_network();
    let mut wire = far.accept();
    wire.expect("USER ");
    wire.send(":irc.test 001 QuestBot :Welcome");
    wire.send(":irc.test 005 QuestBot CASEMAPPING=ascii :are supported");
    wire.send(":irc.test 422 QuestBot :There is no message of the day");
    wire.admit(&["zed"]);
    wire.ask("zed", "!q stats", "defense");
    wire.act("zed", "NICK Wombat[m]");
    wire.drain();
    assert_has(&get(&address, "/players?q=bat%5Bm").body, "as Wombat[m]");
}
