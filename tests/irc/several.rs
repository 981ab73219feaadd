//! Two networks in one process, and moving between channels without a restart.

use rustix::process::Signal;

use crate::support::http::{address_in, get};
use crate::support::process::Home;
use crate::support::scripted::Server;
use crate::support::{assert_has, assert_none_has};

/// The setting for a second network called `far`, with these further keys.
pub fn far_network(port: u16, more: &str) -> String {
    format!(
        "network = [{{ name = 'far', server = '127.0.0.1:{port}', tls = false, channels = ['#quest'], {more} }}]"
    )
}

#[test]
fn each_network_has_its_own_admins_prefix_and_health() {
    let near = Server::start();
    let far = Server::start();
    let second = far_network(
        far.port(),
        "prefix = '.', admins = ['*!*@boss.example'], flood.interval = '0s'",
    );
    let home = Home::new(near.port(), &[&second, "web.listen = '127.0.0.1:0'"]);
    let bot = home.run();
    let site = address_in(&bot.expect_log("the site is at"));
    let mut here = near.host(&["admin", "ann"]);
    assert_eq!(get(&site, "/healthz").body, "not connected to far\n");
    let mut there = far.host(&["admin", "boss!b@boss.example"]);
    assert_eq!(get(&site, "/healthz").body, "ok\n");
    assert_has(
        &get(&site, "/metrics").body,
        "\nidlequest_connected 1\nidlequest_connected{network=\"far\"} 1\n",
    );

    there.ask("admin", ".admin die", "admins only");
    there.ask("admin", ".q frobnicate", "Type .q to see");
    there.ask(
        "boss!b@boss.example",
        ".admin set ann juice 7",
        "ann's juice is now 7",
    );
    here.ask("ann", "!q stats", "juice:7");
    drop(here);
    there.say("admin", ".q whoami");
    there.expect_answering_whois("You play admin@far");
}

#[test]
fn a_network_that_reads_nothing_holds_up_no_other() {
    let near = Server::start();
    let far = Server::start();
    let home = Home::new(
        near.port(),
        &[&far_network(far.port(), "flood.interval = '0s'")],
    );
    let _bot = home.run();
    let mut here = near.host(&["ann"]);
    let there = far.host(&["bob"]);
    // Far more answers are asked for than the sockets and queues between the two can hold.
    let mut stream = there.stream().try_clone().unwrap();
    stream
        .set_write_timeout(Some(std::time::Duration::from_secs(2)))
        .unwrap();
    let flood = ":bob!bob@bob.example PRIVMSG #quest :!help basics\r\n".repeat(60_000);
    std::io::Write::write_all(&mut stream, flood.as_bytes()).ok();
    for count in 0..20 {
        here.ask(
            "ann",
            &format!("!q setattack zaps{count}"),
            &format!("zaps{count}"),
        );
    }
}

#[test]
fn channels_and_the_nick_change_without_a_restart_and_an_admins_changes_last() {
    let server = Server::start();
    let home = Home::new(server.port(), &[]);
    let bot = home.run();
    let mut wire = server.host(&["admin"]);
    wire.ask("admin", "!admin join #keyed sesame", "JOIN #keyed sesame");
    home.configure(
        server.port(),
        &["irc.nick = 'Herald'", "irc.channels = ['#quest', '#new']"],
    );
    bot.signal(Signal::HUP);
    wire.expect("NICK Herald");
    assert!(!bot.expect_log("reloaded").contains("restart"));
    wire.ask("admin", "!admin part #quest", "PART #quest");
    drop(wire);
    bot.stop();
    server.discard_pending();

    let bot = home.run();
    let mut wire = server.accept();
    wire.expect("USER ");
    wire.welcome("Herald");
    let joins = wire.until("#keyed");
    assert_has(&joins.concat(), "#new");
    assert_none_has(&joins, "#quest");
    bot.expect_log("not joining #quest, which an admin has parted");
}

#[test]
fn relaymsg_is_believed_from_a_listed_relay_and_an_unlisted_one_is_suggested_once() {
    let server = Server::start();
    let home = Home::new(
        server.port(),
        &["irc.relay = [{ name = 'discord', who = '*!*@bridge.example' }]"],
    );
    let bot = home.run();
    let mut wire = server.accept();
    assert_has(
        &wire.offer("message-tags draft/relaymsg=/"),
        "draft/relaymsg",
    );
    wire.welcome("QuestBot");
    wire.admit(&["link!l@bridge.example", "other!o@other.example"]);
    for (via, name) in [("other", "mallory"), ("link", "alice")] {
        wire.send(&format!(
            "@draft/relaymsg={via} :{name}/discord!relay@server PRIVMSG #quest :!q whoami"
        ));
    }
    assert_has(
        &wire.expect("You play"),
        "PRIVMSG #quest :alice@discord: You play alice@discord",
    );
    wire.say("other!o@other.example", "<bob> !q stats");
    wire.drain();
    drop(wire);
    let log = bot.stop().log;
    assert_eq!(
        log.matches("list it in [[irc.relay]] with who = \"*!o@other.example\"")
            .count(),
        1,
        "{log}"
    );
}
