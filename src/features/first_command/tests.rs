//! What puts someone in the game's lists.

use crate::transcripts::{Game, has, lacks};

#[test]
fn talking_to_the_bot_or_being_refused_lists_nobody() {
    let mut game = Game::calm("");
    for line in [
        "QuestBot: hello",
        "QuestBot:",
        "QuestBot: ?",
        "QuestBot: status",
        "!help",
        "!q version",
        "!q whoami",
        "!q attack nobody",
        "!q xyzzy",
    ] {
        game.say("ann", line);
    }
    lacks(game.say("bob", "!q top"), "ann");
    lacks(game.say("ann", "!q"), "website");
    has(game.say("bob", "!q top"), "ann");
}

#[test]
fn with_a_site_the_first_move_says_so_by_notice() {
    let mut game = Game::calm("web.listen = '127.0.0.1:0'");
    let first = game.say("ann", "!q train auto");
    has(
        first.lines().last().unwrap().into(),
        "-QuestBot to ann- Playing puts ann on this game's website. !q optout takes you off.",
    );
    lacks(game.say("ann", "!q stats"), "website");
    game.say("bob", "!q optout");
    lacks(game.say("bob", "!q top"), "website");
}
