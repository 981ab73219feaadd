//! What a batch keeps in memory is never stale.

use super::{Game, has};

fn two_players() -> Game {
    let mut game = Game::with("[game]\nattack_cooldown = '0s'");
    game.say("ann", "!q stats");
    game.say("bob", "!q stats");
    game
}

#[test]
fn a_batch_says_just_what_its_commands_would_say_one_at_a_time() {
    let script = [
        ("ann", "!q setname Anna"),
        ("ann", "!q train crit"),
        ("bob", "!q stats ann"),
        ("hero", "!admin set ann training 0s"),
        ("bob", "!q top"),
        ("ann", "!q setdie pops"),
        ("ann", "!q heal"),
        ("bob", "!q profile ann"),
        ("ann", "!q clobber bob"),
        ("bob", "!q clobber"),
        ("ann", "!q attack"),
        ("bob", "!q attack"),
        ("ann", "!q heal"),
        ("bob", "!q heal"),
        ("ann", "!q"),
        ("bob", "!q flee"),
        ("bob", "!q quest 1"),
        ("ann", "!q attack bob"),
        ("hero", "!admin set bob health 0"),
        ("bob", "!q stats"),
        ("hero", "!admin delete ann yes"),
        ("ann", "!q profile"),
    ];
    let mut together = two_players();
    let mut apart = two_players();
    together.gather(&["hero"]);
    apart.gather(&["hero"]);
    let one_by_one: Vec<_> = script
        .iter()
        .flat_map(|&line| apart.all_at_once(&[line]))
        .collect();
    assert_eq!(together.all_at_once(&script), one_by_one);
    together.crash("1s");
    has(together.say("bob", "!q stats"), "health:0/24");
}
