//! Brawls, and the ways in which people would abuse them.

use crate::bot::Input;
use crate::chat::{ChatEvent, Order};
use crate::features::combat::tests::fighting::BOTH_SIDES;
use crate::game::HOUR;
use crate::transcripts::{Game, has};

impl Game {
    /// Starts a brawl, and returns the two in the order of their turns.
    pub fn square_up<'a>(&mut self, one: &'a str, other: &'a str) -> [&'a str; 2] {
        self.gather(&[one, other]);
        self.say(one, &format!("!q clobber {other}"));
        let begun = self.say(other, "!q clobber");
        has(begun.clone(), " begins: ");
        if begun.contains(&format!(" {one}'s turn")) {
            [one, other]
        } else {
            [other, one]
        }
    }
}

fn a_brawl(configuration: &str) -> String {
    let mut game = Game::with(configuration);
    game.gather(&["ann", "bob"]);
    game.log.clear();
    let [mut mover, mut other] = game.square_up("ann", "bob");
    for (nick, line) in [
        (other, "attack"),
        (mover, "victory"),
        (mover, "heal"),
        (mover, "attack"),
        (other, "heal"),
    ] {
        game.say(nick, &format!("!q {line}"));
    }
    while !game.say(mover, "!q attack").contains(", type ") {
        (mover, other) = (other, mover);
    }
    for (nick, line) in [
        (other, "victory"),
        (mover, "victory"),
        (other, "brawllist"),
        (other, "brawllist #1"),
        (other, "scoreboard"),
    ] {
        game.say(nick, &format!("!q {line}"));
    }
    assert_eq!(
        (
            game.character("ann").health.get(),
            game.character("bob").health.get()
        ),
        (24, 24)
    );
    game.log
}

#[test]
fn a_brawl_reads_well_in_both_themes() {
    insta::assert_snapshot!("brawl", a_brawl("[brawls]\nannounce_channel = '#ring'"));
    insta::assert_snapshot!("brawl_pony", a_brawl("theme = 'pony'"));
}

#[test]
fn bad_challenges_and_ids_get_one_line() {
    let mut game = Game::new();
    game.say("away", "!q stats");
    game.quit("away", false);
    for (line, why) in [
        ("clobber ann", "yourself"),
        ("clobber Rat", "monsters don't brawl"),
        ("clobber away", "isn't here"),
        ("clobber", "Nobody's challenge"),
        ("flee", "aren't in a brawl"),
        ("brawllist #9", "no brawl \"#9\""),
        ("dispute 9 unfair", "no brawl \"9\""),
        ("scoreboard 2026-13", "Usage"),
    ] {
        has(game.say("ann", &format!("!q {line}")), why);
    }
}

#[test]
fn two_heals_of_a_quarter_and_fifteen_turns_each() {
    let mut game = Game::new();
    game.gather(&["ann", "bob"]);
    game.set("ann defense 100, bob defense 100");
    let [first, second] = game.square_up("ann", "bob");
    let mut last = String::new();
    for round in 0..15 {
        game.say(first, "!q attack");
        if round == 2 {
            has(game.say(second, "!q heal"), "used your heals");
        }
        last = game.say(second, if round < 2 { "!q heal" } else { "!q attack" });
    }
    assert!(last.contains("knocked out on points"), "{last}");
    assert_eq!(game.character(second).juice.get(), 23);
    has(game.wait("60s"), "has claimed victory over");
    has(
        game.say("ann", "!q brawllist #1"),
        &format!("{second}: damage 13, turns 15, heals 2"),
    );
}

#[test]
fn with_fightlag_on_both_sides_a_brawl_is_no_escape_from_a_real_attacker() {
    let mut game = Game::with(BOTH_SIDES);
    game.gather(&["bully", "ann", "friend"]);
    game.say("ann", "!q clobber friend");
    game.say("bully", "!q attack ann");
    has(
        game.say("friend", "!q clobber"),
        "ann has only just been in a fight",
    );
    has(
        game.say("ann", "!q clobber friend"),
        "You have only just been in a fight",
    );
}

#[test]
fn a_brawl_is_no_escape_for_an_attacker() {
    let mut game = Game::new();
    game.gather(&["bully", "ann", "friend"]);
    game.say("bully", "!q clobber friend");
    game.say("bully", "!q attack ann");
    has(
        game.say("friend", "!q clobber"),
        "bully has only just been in a fight",
    );
    has(
        game.say("bully", "!q clobber friend"),
        "You have only just been in a fight",
    );
    game.square_up("ann", "cat");
}

#[test]
fn cheap_healing_never_reaches_a_real_fight() {
    let mut game = Game::with("[game]\nregen_percent_per_hour = 0");
    game.gather(&["ann", "friend", "outsider"]);
    game.set("ann health 3, ann defense 50, friend defense 50");
    if game.square_up("ann", "friend")[0] == "ann" {
        game.say("ann", "!q attack");
    }
    game.say("friend", "!q attack");
    has(game.say("ann", "!q heal"), "ann heals for 1 health (61/61)");
    has(game.say("ann", "!q attack outsider"), "You are in a brawl");
    has(game.say("outsider", "!q attack ann"), "ann is in a brawl");
    has(game.say("ann", "!q quest"), "You are in a brawl");
    has(game.say("ann", "!q optout"), "You are in a brawl");
    game.say("friend", "!q flee");
    assert_eq!(game.character("ann").health.get(), 3);
}

#[test]
fn wimpouts_cannot_be_farmed_from_someone_who_never_agreed() {
    let mut game = Game::new();
    game.gather(&["bob"]);
    game.say("ann", "!q clobber bob");
    game.say("ann", "!q clobber bob");
    has(game.say("ann", "!q clobber"), "Nobody's challenge");
    assert_eq!(game.wait("10m"), "");
    has(game.say("bob", "!q clobber"), "Nobody's challenge");
    game.say("ann", "!q clobber bob");
    assert_eq!(game.quit("bob", false), "");
    has(game.say("ann", "!q scoreboard"), "empty");
}

#[test]
fn a_ban_is_not_dodged_by_a_new_nick_or_a_deleted_character() {
    let mut game = Game::new();
    game.gather(&["ann"]);
    game.join_from("eve", "e@e", None);
    game.say("hero", "!admin brawlban eve");
    game.rename("eve", "evie");
    has(game.say("evie", "!q clobber ann"), "banned");
    game.say("hero", "!admin delete evie yes");
    has(game.say("evie", "!q clobber ann"), "banned");
    game.quit("evie", false);
    game.join_from("angel", "e@e", None);
    has(game.say("angel", "!q clobber ann"), "banned");
    has(game.say("ann", "!q clobber angel"), "can't brawl");
    game.say("hero", "!admin brawlban eve 2d");
    game.wait("2d");
    has(game.say("angel", "!q clobber ann"), "challenges");
}

#[test]
fn fleeing_leaving_and_silence_are_wimpouts() {
    let mut game = Game::new();
    let [slow, _] = game.square_up("ann", "bob");
    assert_eq!(game.wait("119s"), "");
    has(game.wait("1s"), &format!("{slow} wimps out"));
    game.square_up("ann", "bob");
    has(
        game.say("bob", "!q flee"),
        "bob wimps out, and ann takes the win",
    );
    game.square_up("ann", "bob");
    game.rename("ann", "anna");
    has(game.quit("anna", false), "ann wimps out");
}

#[test]
fn a_netsplit_or_a_crash_costs_no_wimpout() {
    let mut game = Game::new();
    let [first, second] = game.square_up("ann", "bob");
    has(game.crash("3h"), &format!("goes on. It is {first}'s turn"));
    let split = game.sender(first);
    has(game.quit(first, true), "cut off");
    assert_eq!(game.wait("9m"), "");
    has(game.join(split), "goes on");
    has(game.say(first, "!q attack"), &format!("{second}'s turn"));
    game.quit(second, true);
    has(game.wait("10m"), "is void");
    has(game.say(first, "!q scoreboard"), "empty");
}

#[test]
fn silence_on_a_link_that_has_died_costs_no_wimpout() {
    let mut game = Game::new();
    game.square_up("ann", "bob");
    game.act(async |stage| {
        stage.now = stage.now + HOUR;
        assert!(matches!(
            stage.bot.step([], stage.now).await.orders[..],
            [(_, Order::Ping)]
        ));
        stage
            .bot
            .step([Input::from(ChatEvent::Disconnected)], stage.now)
            .await;
    });
    let people = vec![game.stage().newcomer("ann"), game.stage().newcomer("bob")];
    has(
        game.act(async |stage| stage.connect(people).await),
        "goes on",
    );
    assert_eq!(game.happen(ChatEvent::Pong), "");
}

#[test]
fn leaving_takes_a_confirmation_and_bars_for_thirty_days() {
    let mut game = Game::new();
    game.square_up("ann", "bob");
    game.say("bob", "!q flee");
    has(game.say("bob", "!q leavebrawler"), "If you are sure");
    has(game.say("bob", "!q leavebrawler yes"), "30 days");
    assert!(!game.say("ann", "!q scoreboard").contains("bob"));
    has(game.say("bob", "!q clobber ann"), "join again in 30 days");
    game.wait("30d");
    game.square_up("bob", "ann");
}

#[test]
fn brawls_can_be_switched_off() {
    let mut game = Game::with("[brawls]\nenabled = false");
    has(game.say("ann", "!q clobber"), "I don't know");
    assert!(!(game.say("hero", "!help") + &game.say("hero", "!help admin")).contains("brawl"));
}

#[test]
fn neither_a_kick_nor_a_stolen_nick_nor_stalling_wins_a_brawl() {
    let mut game = Game::new();
    game.square_up("ann", "bob");
    let bob = game.sender("bob");
    let channel = game.stage().channel.clone();
    has(
        game.happen(ChatEvent::Parted {
            channel,
            nick: bob.nick.clone(),
            kicked: true,
        }),
        "cut off",
    );
    assert_eq!(
        game.join_from("bob", "ann@elsewhere", None) + &game.quit("bob", false),
        ""
    );
    for expected in ["cut off", "cut off", "is void"] {
        has(game.join(bob.clone()), "goes on");
        has(game.quit("bob", true), expected);
    }
}

#[test]
fn a_second_challenger_cannot_take_the_answer_to_the_first() {
    let mut game = Game::new();
    game.gather(&["bob"]);
    game.say("ann", "!q clobber bob");
    game.say("cat", "!q clobber bob");
    has(game.say("bob", "!q"), "has challenged you");
    has(game.say("bob", "!q clobber"), "Several are waiting");
    has(
        game.say("bob", "!q clobber ann"),
        "ann (pool 12) against bob (pool 12)",
    );
}
