//! How often a command asks the database for anything, and that what a batch keeps in memory is never stale.

use super::{Game, has};

fn trips(game: &mut Game, lines: &[(&str, &str)]) -> u64 {
    let before = game.stage().bot.engine.store.trips();
    assert!(game.all_at_once(lines).len() >= lines.len());
    game.stage().bot.engine.store.trips() - before
}

fn two_players() -> Game {
    let mut game = Game::with("[game]\nattack_cooldown = '0s'");
    game.say("ann", "!q stats");
    game.say("bob", "!q stats");
    game
}

#[test]
fn stats_takes_one_trip_setattack_two_and_attack_at_most_four() {
    let mut game = two_players();
    assert_eq!(trips(&mut game, &[("ann", "!q stats")]), 1);
    assert_eq!(trips(&mut game, &[("ann", "!q setattack zaps")]), 2);
    assert_eq!(trips(&mut game, &[("ann", "!q attack bob")]), 3);
    game.set("ann attack 99");
    assert_eq!(trips(&mut game, &[("ann", "!q attack bob")]), 4);
    assert!(game.character("bob").is_dead());
}

#[test]
fn a_batch_loads_each_character_once_and_writes_them_together() {
    let mut game = two_players();
    let lines = [
        ("ann", "!q setattack zaps"),
        ("bob", "!q setdie melts"),
        ("ann", "!q stats bob"),
    ]
    .repeat(50);
    assert_eq!(trips(&mut game, &lines), 3);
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
