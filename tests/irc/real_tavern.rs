//! Mad Libs, the card table and relics, each played through on a real server.

use crate::support::client::Client;
use crate::support::process::{Home, Process};
use crate::support::servers::{Inspircd, Ngircd};
use crate::support::{assert_has, assert_none_has};

/// The bot, and ann and bob in its channel.
fn gather(home: &Home, port: u16) -> (Process, Client, Client) {
    let bot = home.run();
    bot.expect_log("joined #quest");
    (bot, Client::join(port, "ann"), Client::join(port, "bob"))
}

fn crash(bot: Process, home: &Home, witness: &mut Client) -> Process {
    bot.kill();
    witness.expect(" QUIT ");
    let bot = home.run();
    bot.expect_log("joined #quest");
    bot
}

fn hand(line: &str) -> Vec<String> {
    line.split_once("Your hand: ")
        .expect(line)
        .1
        .split(' ')
        .map(Into::into)
        .collect()
}

/// The name in one of ann's rolls. Only a rare one is followed by its rarity.
fn relic_in(roll: &str) -> &str {
    let rest = roll.split_once("ann rolls ").expect(roll).1;
    rest.split(['.', '(']).next().unwrap().trim_end()
}

fn assert_unseen(cards: &[String], heard: &[String]) {
    let mut words = heard
        .iter()
        .flat_map(|line| line.split([' ', ':', '.', ',']));
    assert!(
        !words.any(|word| cards.iter().any(|card| card == word)),
        "{cards:?} showed in {heard:#?}"
    );
}

#[test]
#[ignore = "needs ngircd"]
fn a_story_is_filled_in_through_a_crash_and_told() {
    let server = Ngircd::start();
    let home = Home::new(server.port, &["irc.flood.interval = '1s'"]);
    home.write(
        "madlibs/Short_Tale.madlib",
        "A {{a colour}} {{#a beast#}} came.\nThe {{#a beast#|upper}} left.\n",
    );
    let (bot, mut ann, mut bob) = gather(&home, server.port);
    ann.ask("QuestBot: startgame short tale", "Give me a colour:");
    bob.say("just chatting");
    bob.ask("QuestBot: green", "Give me a beast:");

    let _bot = crash(bot, &home, &mut ann);
    assert_has(
        &ann.expect("We were in the middle of \"Short Tale\""),
        "Give me a beast:",
    );
    ann.ask("QuestBot: newt", "Here is \"Short Tale\"");
    assert_has(&ann.line(), " #quest :A green newt came.");
    assert_has(&ann.line(), " #quest :The NEWT left.");
}

#[test]
#[ignore = "needs ngircd"]
fn cards_change_hands_through_a_crash_and_stay_secret_until_shown() {
    let server = Ngircd::start();
    let home = Home::new(server.port, &["irc.flood.interval = '1s'"]);
    let (bot, mut ann, mut bob) = gather(&home, server.port);
    let mut onlooker = Client::join(server.port, "onlooker");
    ann.ask("!q dealer ann", "ann is the dealer");
    ann.ask("!q addplayers ann bob", "You have a seat");
    let anns = hand(&ann.ask("!q deal 3", "Your hand"));
    let bobs = hand(&bob.expect("Your hand"));
    assert_eq!((anns.len(), bobs.len()), (3, 3));
    ann.ask("!q offer bob 1", "ann offers bob");

    let _bot = crash(bot, &home, &mut ann);
    let taken = hand(&bob.ask("!q takefrom ann 2", "You get"));
    assert_eq!(taken.iter().filter(|card| anns.contains(card)).count(), 1);
    assert!(bobs.iter().all(|card| taken.contains(card)));
    ann.ask("!q request bob 1", "ann asks bob");
    bob.whisper(&format!("giveto ann {}", bobs[0]));
    let kept = hand(&ann.expect(&format!("You get {} from bob", bobs[0])));

    assert_unseen(&[anns, bobs].concat(), &onlooker.drain());
    ann.say("!q reveal");
    onlooker.expect(&format!("ann shows their hand: {}", kept.join(" ")));
    onlooker.ask("!q table", "the pack has 46 cards");
}

#[test]
#[ignore = "needs inspircd and openssl"]
fn a_hand_that_bounces_brings_one_hint_that_names_no_card() {
    let server = Inspircd::start();
    let home = Home::new(server.port, &[]);
    let (_bot, mut ann, mut bob) = gather(&home, server.port);
    bob.mode("bob +g");
    ann.ask("!q dealer ann", "ann is the dealer");
    ann.say("!q addplayers bob");
    ann.say("!q deal 2");
    ann.say("!q deal 2");
    let mut heard = ann.until("bob: I can't send you private messages");
    heard.extend(ann.drain());
    heard.extend(ann.drain());
    assert_eq!(
        heard
            .iter()
            .filter(|line| line.contains("I can't send"))
            .count(),
        1,
        "{heard:#?}"
    );

    bob.send("ACCEPT QuestBot");
    let cards = hand(&bob.ask_privately("showhand", "Your hand"));
    assert_eq!(cards.len(), 4);
    assert_unseen(&cards, &heard);
}

#[test]
#[ignore = "needs ngircd"]
fn a_relic_is_claimed_and_wielded_and_its_cooldown_survives_a_crash() {
    let server = Ngircd::start();
    let home = Home::new(server.port, &["irc.flood.interval = '1s'"]);
    let (bot, mut ann, mut bob) = gather(&home, server.port);
    let roll = ann.ask("!q roll", "(Rolls left: 9)");
    let name = relic_in(&roll);
    bob.ask("!q claim", &format!("bob claims {name}!"));
    ann.ask("!q claim", "There is nothing to claim");

    let _bot = crash(bot, &home, &mut ann);
    // Only the hour's first roll says how many are left, so the other nine are counted.
    ann.ask("!q roll 8", "ann rolls ");
    ann.ask("!q roll", "ann rolls ");
    ann.ask("!q roll", "You are out of rolls");
    bob.ask("!q claim", "You can claim again in");
    bob.ask("!q collection", &format!("{name} x1"));
    bob.ask(&format!("!q equip {name}"), "You now wield");
    bob.ask("!q attack ann", &format!("bob, wielding {name},"));
}

#[test]
#[ignore = "needs inspircd and openssl"]
fn the_first_emoji_reaction_claims_the_roll_that_it_is_on() {
    let server = Inspircd::start();
    let home = Home::new(server.port, &["irc.colour = true"]);
    let (_bot, mut ann, mut bob) = gather(&home, server.port);
    for client in [&mut ann, &mut bob] {
        client.send("CAP REQ message-tags");
        client.expect(" ACK ");
    }
    let first = ann.ask("!q roll", "(Rolls left: 9)");
    ann.ask("!q roll", "ann rolls ");
    let id = first
        .split(['@', ';', ' '])
        .find_map(|tag| tag.strip_prefix("msgid="))
        .expect(&first);
    let name = relic_in(&first);

    let reaction = format!("@+draft/reply={id};+draft/react=🎉 TAGMSG #quest");
    bob.send(&reaction);
    ann.expect(&format!("bob claims {name}!"));
    ann.send(&reaction);
    assert_none_has(&ann.drain(), "claims");
    ann.ask("!q claim", "ann claims");
}
