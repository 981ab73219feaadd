mod choosing;
mod files;
mod passing_on;

use crate::transcripts::{CALM, Game, STILL, has};

/// One tale that anyone meets first, what it leaves on the road, and a pack.
const TOLL: &str = r#"
[[tale]]
id = "toll"
unless = "paid"
text = "A troll has tied up a goat."
[[tale.option]]
label = "pay the toll"
then = { text = "{hero} pays in {place}.", juice = 1, remember = "paid" }
[[tale.option]]
label = "cut the rope"
then = { text = "{hero} frees a goat, and {die}.", juice = 3, pass = "goat" }
[[tale.option]]
label = "bet on the goat"
chance = 1
then = { text = "{hero} wins.", juice = 10 }
else = { text = "{hero} loses the bet.", juice = -10 }

[[tale]]
id = "butler"
needs = "paid"
text = "The troll is now a butler."
[[tale.option]]
label = "hire him"
then = { text = "{hero} hires a troll.", title = "the Employer", keepsake = { name = "a reference", text = "Glowing." } }
[[tale.option]]
label = "hurry on"
then = { text = "{hero} hurries.", training = 50, forget = "paid" }

[[tale]]
id = "goat"
passed = true
text = "The goat that {friend} let out knows the way."
[[tale.option]]
label = "follow it"
then = { text = "{hero} follows the goat, and {friend} {friend.die}.", juice = 1, report = "{hero} followed your goat." }
[[tale.option]]
label = "leave it"
then = { text = "{hero} leaves the goat of {friend}." }

[[tale]]
id = "pack"
pack = true
text = "Here is the pack that {friend} dropped in {place}."
[[tale.option]]
label = "carry it home"
then = { text = "{hero} carries a pack.", returns_pack = true, report = "{hero} brought your pack." }
[[tale.option]]
label = "keep a share"
then = { text = "{hero} keeps a share.", juice = 2, report = "{hero} kept a share." }
"#;

const SAGA: &str = r#"
[[tale]]
id = "bell"
saga = "The Bell"
text = "A bell will not ring."
[[tale.option]]
label = "kick it"
then = { text = "{hero} kicks the bell.", pass = "clapper" }
[[tale.option]]
label = "ask it"
then = { text = "{hero} asks the bell.", pass = "clapper" }

[[tale]]
id = "clapper"
passed = true
text = "After {friend}, the bell wants a clapper."
[[tale.option]]
label = "lend a spoon"
then = { text = "{hero} lends a spoon.", landmark = { place = "common", name = "the Spoon Bell", text = "It rings at meals." } }
[[tale.option]]
label = "refuse"
then = { text = "{hero} refuses.", landmark = { place = "common", name = "the Dumb Bell", text = "Heavy." } }
"#;

fn configuration(more: &str) -> String {
    format!(
        "{STILL}tales.enabled = true\ntales.file = 'mine.toml'\ndeeds.enabled = false\ngame.quest_foe_percent_per_pip = 0\n{more}"
    )
}

fn with_tales(tales: &str) -> Game {
    Game::open(
        &[("idlequest.toml", &configuration("")), ("mine.toml", tales)],
        CALM,
        1,
    )
}

/// Sends someone on a safe quest, and returns what is said at its end.
fn trip(game: &mut Game, nick: &str) -> String {
    game.say(nick, "!q quest 1");
    game.wait("1h")
}

fn goat_on_the_road() -> Game {
    let mut game = with_tales(TOLL);
    trip(&mut game, "ann");
    game.say("ann", "!q 2");
    game
}

/// Ann has opened the saga, and its second step lies on the road.
fn saga_under_way() -> Game {
    let mut game = with_tales(&format!("{TOLL}{SAGA}"));
    for _ in 0..2 {
        trip(&mut game, "ann");
        game.say("ann", "!q 1");
        game.wait("44h");
    }
    has(trip(&mut game, "ann"), "A bell will not ring.");
    game.say("ann", "!q 1");
    game
}
