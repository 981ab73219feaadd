//! Playing from the site in Chromium, at the size of a phone.

use crate::support::assert_has;
use crate::support::browser::Browser;
use crate::support::http::link_in;
use crate::support::servers::Nginx;
use crate::support::site::World;

const SAFE: &str = "game.quest_foe_percent_per_pip = 0";

/// From the link to signing out. `look` is called with a name for each kind of screen.
fn play_a_day(world: &mut World, browser: &Browser, site: &str, look: impl Fn(&str)) {
    browser.open(&format!("{site}{}", link_in(&world.link())));
    look("link");
    assert_has(&browser.tap("Play as hero"), "What now?");
    look("new");
    assert_has(&browser.tap("Train automatically"), "You now train");
    world.play(
        "/wait 10m\n!admin set hero attack 9\n!admin boss start\n/as bob\n!q quest 8\n/as hero",
    );
    browser.reload();
    assert_has(&browser.tap("Rat"), "hero wins");
    assert_has(&browser.tap("Strike"), "3 times");
    world.play("/wait 2m");
    browser.follow("//nav[@class='hours']/a[.='2']");
    look("planning");
    assert_has(&browser.tap("Set out for 2 hours"), "2 hours");
    browser.reload();
    look("questing");

    world.play("/wait 2h");
    browser.reload();
    assert_has(&browser.text(), "Something to decide");
    look("deciding");
    browser.follow("//section[contains(@class, 'decision')]//button");
    assert!(!browser.text().contains("Something to decide"));
    browser.click("//details[contains(@class, 'words')]/summary");
    browser.fill(
        "//form[input/@value='setattack']//input[@name='text']",
        "hurls a <b>teapot</b> at",
    );
    look("words");
    browser.follow("//form[input/@value='setattack']//button");
    assert_has(&browser.text(), "hero hurls a <b>teapot</b> at someone");
    browser.click("//summary[contains(., 'Titles')]");
    assert_has(
        &browser.tap("the Homecomer"),
        "You are now hero the Homecomer.",
    );

    world.play("!admin set hero health 0");
    browser.reload();
    look("dead");
    assert_has(&browser.tap("rez"), "rises again");
    assert_has(&browser.tap("Join bob"), "They are due back in");
    assert_has(&browser.tap("Sign out"), "if your character has a password");
    look("login");

    world.play("/msg password open sesame");
    browser.fill("//input[@name='name']", "Hero");
    browser.fill("//input[@name='password']", "open sesame");
    assert_has(&browser.tap("Sign in"), "What now?");
}

#[test]
#[ignore = "needs Chromium, chromedriver and axe-core"]
fn a_day_is_played_with_scripts_and_axe_finds_nothing_serious() {
    let mut world = World::empty(&[SAFE]);
    let browser = Browser::start(&world.home, true);
    let site = format!("http://{}", world.address);
    play_a_day(&mut world, &browser, &site, |name| browser.audit(name));
    browser.resize(1200);
    browser.audit("desk");
}

#[test]
#[ignore = "needs Chromium, chromedriver and nginx"]
fn a_day_is_played_without_scripts_behind_nginx_under_a_path() {
    let mut world = World::empty(&[SAFE, "web.public_url = 'http://127.0.0.1/quest'"]);
    let nginx = Nginx::start(&format!(
        "location /quest/ {{ proxy_pass http://{}; }}",
        world.address
    ));
    let site = format!("http://{}/quest", nginx.address);
    world
        .home
        .configure(1, &[SAFE, &format!("web.public_url = '{site}'")]);
    world.play("!admin reload");
    let browser = Browser::start(&world.home, false);
    play_a_day(&mut world, &browser, &site, |_| {});
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn the_script_counts_down_and_loads_the_page_again_when_a_training_ends() {
    let mut world = World::empty(&[]);
    let browser = Browser::start(&world.home, true);
    browser.open(&world.link());
    browser.tap("Play as hero");
    assert_has(&browser.tap("attack 1"), "starts training");
    world.play("/wait 1m");
    let has_moved_on = (0..600).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(100));
        browser.text().contains("attack 2")
    });
    assert!(has_moved_on);
}

#[test]
#[ignore = "needs Chromium, chromedriver and axe-core"]
fn the_public_pages_suit_a_thumb_and_axe_finds_nothing_serious() {
    let mut world = World::lived_in(&[
        "web.webchat = 'https://chat.example.net/'",
        "web.irc_address = 'irc.example.net'",
    ]);
    let brawl = "/as cat\n!q clobber dev\n/as dev\n!q clobber\n!q flee\n/wait 2m\n";
    world.play(&format!("/as dev\n!q stats\n{}", brawl.repeat(12)));
    let browser = Browser::start(&world.home, true);
    for path in [
        "",
        "players",
        "players/ann",
        "map",
        "map/common",
        "chronicle",
        "fame",
        "relics",
        "stories",
        "guide",
        "brawls",
    ] {
        browser.open(&format!("http://{}/{path}", world.address));
        browser.audit(&format!("public-{}", path.replace('/', "-")));
    }
    let heights = "return Math.min(...[...document.querySelectorAll('header nav a')].map(link => link.offsetHeight))";
    assert!(browser.run(heights).as_i64().unwrap() >= 44);
    let gaps = "const boxes = [...document.querySelectorAll('.board tbody tr:first-child td:not(.wide, .text)')].map(cell => {
            const range = document.createRange();
            range.selectNodeContents(cell);
            return range.getBoundingClientRect();
        });
        return Math.min(...boxes.slice(1).map((box, index) => box.left - boxes[index].right))";
    assert_has(&browser.text(), "12.000");
    assert!(browser.run(gaps).as_f64().unwrap() >= 6.0);
}
