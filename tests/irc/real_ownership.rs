//! A stranger on a nick, and a player whose address changes, on InspIRCd with Atheme.

use crate::support::client::Client;
use crate::support::process::Process;
use crate::support::servers::Inspircd;

/// On loopback, only the username can make another address.
fn ann_as(server: &Inspircd, username: &str) -> Client {
    Client::dial(server.port, "ann", username)
        .registered()
        .joined()
}

/// Has `ann` play from home, and leave at level 58. Returns the admin.
fn leave_a_veteran(server: &Inspircd, bot: &Process) -> Client {
    bot.expect_log("joined #quest");
    let mut admin = Client::join(server.port, "admin");
    let mut ann = ann_as(server, "home");
    ann.ask("!q stats", "juice:25");
    admin.ask("!admin set ann level 58", "is now 58");
    ann.quit();
    admin
}

#[test]
#[ignore = "needs inspircd, atheme-services and openssl"]
fn a_stranger_who_registers_the_nick_can_only_play_and_the_owner_gets_it_back() {
    let server = Inspircd::with_services();
    let home = server.tls_home(&[]);
    let bot = home.run();
    let _admin = leave_a_veteran(&server, &bot);
    let mut stranger = ann_as(&server, "stranger");
    stranger.ask("!q retire yes", "only for ann's owner");
    stranger.make_account();
    stranger.expect("Your claim makes ann yours in 30 days");
    stranger.ask("!q forgetme yes", "only for ann's owner");
    stranger.rename("squatter");
    let mut ann = ann_as(&server, "home");
    ann.expect("so that is cancelled");
    ann.ask_privately("password hunter22", "ann is now protected");
    ann.ask("!q stats", "level:58");
    stranger.ask("!q stats", "level:1 ");
}

#[test]
#[ignore = "needs inspircd, atheme-services and openssl"]
fn a_player_whose_address_changes_follows_the_advice_and_gets_the_character() {
    let server = Inspircd::with_services();
    let home = server.tls_home(&[]);
    let bot = home.run();
    let mut admin = leave_a_veteran(&server, &bot);
    let mut ann = ann_as(&server, "monday");
    ann.ask("!q whoami", "send me \"password TEXT\"");
    ann.ask_privately("password hunter22", "Your claim makes ann yours in 30 days");
    ann.quit();
    let mut ann = ann_as(&server, "tuesday");
    ann.expect("If that was you, send me \"login ann PASSWORD\"");
    ann.ask_privately("login ann hunter22", "Your claim makes ann yours");
    admin.ask("!admin confirm ann", "is confirmed");
    ann.expect("Your claim has gone through");
    ann.quit();
    let mut ann = ann_as(&server, "wednesday");
    ann.expect("Until then, it earns nothing");
    ann.ask_privately("login ann hunter22", "You are playing ann");
    ann.ask("!q retire yes", "hall of fame");
    admin.ask("!admin restore ann", "ann is back at level 58");
}
