//! A real bridge, and two real networks.

use crate::several::far_network;
use crate::support::assert_has;
use crate::support::client::Client;
use crate::support::process::Home;
use crate::support::servers::{Inspircd, Limnoria, Ngircd};

#[test]
#[ignore = "needs ngircd, inspircd, openssl and limnoria"]
fn someone_behind_limnorias_relay_trains_fights_and_joins_a_party() {
    let near = Ngircd::start();
    let far = Inspircd::start();
    let relay = "irc.relay = [{ name = 'far', who = '*!*relay@*' }]";
    let home = Home::new(near.port, &[relay]);
    let bot = home.run();
    bot.expect_log("joined #quest");
    let mut ann = Client::join(near.port, "ann");
    let mut zed = Client::join(far.port, "zed");
    let _bridge = Limnoria::relay(near.port, far.port);
    for client in [&mut ann, &mut zed] {
        while !client.expect(" JOIN ").starts_with(":Bridge!") {}
    }

    zed.ask("!q train attack", "zed@far starts training attack");
    zed.expect("zed@far finishes training");
    let mut admin = Client::join(near.port, "admin");
    admin.ask("!admin set zed attack 30", "zed@far's attack is now 30");
    zed.ask("!q attack rat", "zed@far wins");
    ann.say("!q quest 1 green");
    zed.expect("to join: !q quest with ann");
    assert_has(&zed.ask("!q quest with ann", "Goose Green"), "ann");
    admin.say("!admin set ann quest 0s");
    assert_has(&zed.expect("; zed@far "), "ann ");
}

#[test]
#[ignore = "needs ngircd, inspircd and openssl"]
fn two_networks_strike_one_boss_and_each_plays_on_while_the_other_is_stopped() {
    let near = Ngircd::start();
    let mut far = Inspircd::start();
    let second = far_network(far.port, "flood.interval = '0s'");
    let home = Home::new(near.port, &[&second, "boss.strike_every = '0s'"]);
    let bot = home.run();
    bot.expect_log_times("joined #quest", 2);
    let mut here = Client::join(near.port, "ann");
    let mut there = Client::join(far.port, "ann");
    let mut admin = Client::join(near.port, "admin");
    admin.ask("!admin boss start", "boss");
    here.ask("!q attack boss", "ann attacks the Goose Emperor");
    there.ask("!q attack boss", "ann attacks the Goose Emperor");

    far.signal(rustix::process::Signal::STOP);
    admin.say("!admin boss stop");
    assert_has(&here.expect("strikers"), "Both strikers");
    here.ask("!q stats ann@far", "attack:1");
    far.crash();
    here.ask("!q top", "nn@far");
    far.boot();
    bot.expect_log_times("joined #quest", 3);
    drop(near);
    Client::join(far.port, "ann").ask("!q journal", "the Goose Emperor");
}
