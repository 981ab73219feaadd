//! A busy channel, and servers that push back, over a scripted server.

use crate::support::process::Home;
use crate::support::scripted::Server;

#[test]
fn news_gets_through_a_backlog_of_answers_and_whoever_is_skipped_is_told_once() {
    let server = Server::start();
    let home = Home::new(server.port(), &["irc.flood.interval = '200ms'"]);
    let _bot = home.run();
    let mut wire = server.host(&["hog", "pest", "ann"]);
    for nick in ["hog", "pest"] {
        (0..40).for_each(|_| wire.whisper(nick, "relics"));
    }
    wire.say("ann", "!q train attack");
    wire.expect("ann finishes training");
    // A sender's lines keep their order, so what is told after the news was still waiting then.
    let mut later = wire.until("skipped your latest commands");
    later.extend(wire.until("skipped your latest commands"));
    later.extend(wire.drain());
    let told: Vec<_> = later
        .iter()
        .filter(|line| line.contains("skipped your"))
        .collect();
    assert!(
        told.len() == 2 && told[0].split(' ').nth(1) != told[1].split(' ').nth(1),
        "{told:?}"
    );
}

#[test]
fn lookups_for_outsiders_do_not_go_before_a_players_answer() {
    let server = Server::start();
    let home = Home::new(
        server.port(),
        &["irc.flood.interval = '1s'", "irc.admins = ['account:boss']"],
    );
    let _bot = home.run();
    let mut wire = server.host(&["ann"]);
    (0..8).for_each(|number| wire.whisper(&format!("outsider{number}"), "admin log"));
    wire.say("ann", "!q stats");
    let before = wire.until("ann: attack:");
    assert!(
        before
            .iter()
            .filter(|line| line.starts_with("WHOIS"))
            .count()
            <= 2,
        "{before:?}"
    );
    wire.expect("WHOIS outsider");
}

#[test]
fn lookups_for_a_crowd_leave_room_for_answers_and_all_are_made() {
    let server = Server::start();
    let home = Home::new(server.port(), &["irc.flood.interval = '200ms'"]);
    let _bot = home.run();
    let crowd: Vec<_> = (0..12).map(|number| format!("p{number}")).collect();
    let members: Vec<_> = crowd.iter().map(String::as_str).chain(["ann"]).collect();
    let mut wire = server.host(&members);
    crowd.iter().for_each(|nick| wire.say(nick, "!q whoami"));
    wire.say("ann", "!q stats");
    let before = wire.until("ann: attack:");
    let lookups = before.iter().filter(|line| line.starts_with("WHOIS"));
    assert!(lookups.count() < 6, "{before:?}");
    wire.expect("WHOIS p11");
}

#[test]
fn a_line_that_the_server_refuses_for_now_is_sent_again() {
    let server = Server::start();
    let home = Home::new(server.port(), &[]);
    let _bot = home.run();
    let mut wire = server.host(&["ann"]);
    wire.whisper("ann", "version");
    let line = wire.expect("PRIVMSG ann :").replace("PRIVMSG", "NOTICE");
    for refusal in [
        "707 QuestBot ann :Targets changing too fast",
        "439 QuestBot ann :Target change too fast. Please wait 1 seconds.",
    ] {
        wire.send(&format!(":irc.test {refusal}"));
        assert_eq!(wire.expect("NOTICE ann :"), line);
    }
}

#[test]
fn a_flood_kill_is_logged_and_slows_the_bot_down() {
    let server = Server::start();
    let home = Home::new(server.port(), &["irc.flood.interval = '1s'"]);
    let bot = home.run();
    server
        .host(&[])
        .send("ERROR :Closing Link: QuestBot by irc.test (Excess Flood)");
    bot.expect_log("we slow down to 3 lines at once and then one in 1.5s");
    server.host(&["ann"]).ask("ann", "!q stats", "attack:1");
}
