//! The game over a scripted server.

use crate::support::process::Home;
use crate::support::scripted::Server;

#[test]
fn two_people_fight() {
    let server = Server::start();
    let home = Home::new(server.port(), &[]);
    let bot = home.run();
    let mut wire = server.host(&["alice", "bob"]);
    assert!(wire.ask("alice", "!q attack bob", "damage").starts_with("PRIVMSG #quest :alice "));
    bot.stop();
}
