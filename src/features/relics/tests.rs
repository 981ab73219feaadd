//! The relic gacha.

use crate::bot::Input;
use crate::chat::ChatEvent;
use crate::transcripts::{Game, has};

const SPOON: &str =
    "[[relic]]\nid = 'spoon'\nname = 'A Spoon'\nrarity = 'common'\ntext = 'Shiny.'\n";
const FORK: &str = "[[relic]]\nid = 'fork'\nname = 'A Fork'\nrarity = 'common'\ntext = 'Pointy.'\n";

fn with_relics(relics: &str) -> Game {
    Game::with_files(&[
        ("idlequest.toml", "[relics]\nfile = 'r.toml'"),
        ("r.toml", relics),
    ])
}

#[test]
fn every_one_of_the_10944_outcomes_gives_the_right_relic() {
    let mut game = Game::new();
    let set = game.stage().bot.engine.settings.relic_set().clone();
    let weights = [
        1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233, 377, 610, 987, 1597, 2584, 4181,
    ];
    let expected: Vec<_> = set
        .all()
        .iter()
        .zip(weights)
        .flat_map(|(relic, weight)| vec![relic; weight])
        .collect();
    assert_eq!(
        (set.all().len(), set.total_weight(), set.at(10_944)),
        (18, 10_944, None)
    );
    assert_eq!(
        (0..10_944)
            .map(|outcome| set.at(outcome).unwrap())
            .collect::<Vec<_>>(),
        expected
    );
    has(
        game.say("ann", "!q relics"),
        "The First Die, 1 in 10,944 | The Last Word, 1 in 5472",
    );
}

#[test]
fn a_relic_is_rolled_claimed_and_wielded() {
    let mut game = Game::new();
    game.gather(&["ann", "bob"]);
    game.log.clear();
    for (nick, line) in [
        ("ann", "claim"),
        ("ann", "roll"),
        ("bob", "claim moon"),
        ("bob", "claim"),
        ("ann", "claim"),
        ("ann", "collection bob"),
        ("ann", "collectors"),
        ("ann", "relics teapot"),
        ("ann", "equip teapot"),
        ("bob", "equip a"),
        ("bob", "attack ann"),
        ("bob", "equip"),
    ] {
        game.say(nick, &format!("!q {line}"));
    }
    insta::assert_snapshot!(game.log);
}

#[test]
fn without_deeds_and_keepsakes_equip_speaks_only_of_relics() {
    let mut game = Game::with("deeds.enabled = false\nplaces.keepsakes = false");
    has(
        game.say("ann", "!q equip teapot"),
        "one of your relics. See !q collection.",
    );
    has(game.say("ann", "!q collection"), "no relics");
}

#[test]
fn two_claims_on_one_roll_give_one_owner_and_a_reaction_counts_as_one() {
    let mut game = with_relics(SPOON);
    game.say("ann", "!q roll");
    let channel = game.stage().channel.clone();
    let reactions = ["bob", "cat"].map(|nick| {
        Input::from(ChatEvent::Reacted {
            who: game.sender(nick),
            channel: channel.clone(),
            label: 1,
        })
    });
    assert_eq!(
        game.act(async |stage| stage.run(reactions.into()).await),
        "<QuestBot> bob claims A Spoon! Shiny."
    );
    has(game.say("ann", "!q claim"), "nothing to claim");
    has(
        game.say("cat", "!q collection"),
        "cat has no keepsakes or relics yet",
    );
}

#[test]
fn cooldowns_give_the_time_left_and_survive_a_crash_and_a_new_character() {
    let mut game = with_relics(SPOON);
    (0..10).for_each(|_| has(game.say("ann", "!q roll"), "A Spoon"));
    game.say("ann", "!q claim spoon");
    game.crash("59s");
    game.say("hero", "!admin delete ann yes");
    has(game.say("ann", "!q claim"), "29 minutes 1 second");
    game.wait("1s");
    has(game.say("bob", "!q claim"), "nothing to claim");
    has(game.say("ann", "!q roll"), "59 minutes");
    game.wait("59m");
    has(game.say("ann", "!q roll"), "A Spoon");
}

#[test]
fn renaming_or_retiring_a_relic_loses_no_copy() {
    let mut game = with_relics(SPOON);
    game.say("ann", "!q roll");
    game.say("ann", "!q claim");
    for (file, expected) in [
        (
            SPOON.replace("A Spoon", "A Ladle") + FORK,
            "1 of the 2 relics (50%): A Ladle x1",
        ),
        (FORK.into(), "0 of the 1 relics (0%): A Spoon x1"),
    ] {
        game.write("r.toml", &file);
        game.say("hero", "!admin reload");
        has(game.say("ann", "!q collection"), expected);
    }
    game.write("r.toml", &SPOON.repeat(2));
    has(
        game.say("hero", "!admin reload"),
        "r.toml, line 7: relic.id: another relic has this id",
    );
}
