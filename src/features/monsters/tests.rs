//! The monsters that the game hosts, and whole fights with them.

use crate::transcripts::{Game, has};

const IMP: &str = "[[monster]]\nname = 'Imp'\nattack = 2\ndefense = 2\ncrit = 1\n";

fn with_monsters(configuration: &str, monsters: &str) -> Game {
    let configuration = format!("monsters.file = 'lair.toml'\n{configuration}");
    Game::with_files(&[("idlequest.toml", &configuration), ("lair.toml", monsters)])
}

#[test]
fn a_resident_is_back_at_once_and_in_silence() {
    let mut game = Game::new();
    game.gather(&["alice", "bob"]);
    game.set("alice attack 50, bob attack 50");
    for nick in ["alice", "bob"] {
        let told = game.say(nick, "!attack rat");
        assert_eq!(told.lines().count(), 1);
        has(told, &format!("{nick} wins 2 juice"));
    }
    assert_eq!(game.wait("10m"), "");
    has(game.say("alice", "!attack rat"), "nothing for you");
}

#[test]
fn a_resident_takes_its_texts_in_turn_and_keeps_its_place_over_a_restart() {
    let lair = format!("{IMP}texts.die = ['pops', 'fizzles', 'melts']\n");
    let mut game = with_monsters("", &lair);
    game.gather(&["alice"]);
    game.set("alice attack 50");
    for dies in ["pops", "fizzles", "melts", "pops"] {
        has(game.say("alice", "!attack imp"), &format!("Imp {dies}!"));
        game.crash("7h");
    }
    game.write("lair.toml", &lair.replace("fizzles", "bursts"));
    game.say("hero", "!admin reload");
    has(game.say("alice", "!attack imp"), "Imp pops!");
}

#[test]
fn the_built_in_monsters_keep_their_words_however_short_the_players_must_be() {
    for (theme, dies) in [("default", "keels over"), ("pony", "curls up")] {
        let mut game = Game::with(&format!("theme = '{theme}'\ngame.phrase_length = 10"));
        game.gather(&["alice"]);
        game.set("alice attack 50");
        has(game.say("alice", "!attack rat"), dies);
    }
}

#[test]
fn a_faulty_list_of_texts_is_refused_with_its_cause() {
    let mut game = with_monsters("", IMP);
    let long = format!("['pops', '{}']", "x".repeat(101));
    for (list, cause) in [
        ("[]", "must not be an empty list"),
        ("['pops', '']", "must not have an empty text"),
        ("['pops', 'melts', 'pops']", "\"pops\" is listed twice"),
        (&long, "x\" is longer than the game allows"),
    ] {
        game.write("lair.toml", &format!("{IMP}texts.die = {list}\n"));
        has(game.say("hero", "!admin reload"), cause);
    }
}

#[test]
fn residents_follow_a_reload_and_survive_a_restart() {
    let mut game = with_monsters("", IMP);
    let imp = game.character("Imp").id();
    game.crash("1h");
    has(game.say("alice", "!monsters"), "Imp");
    game.write("lair.toml", &IMP.replace("Imp", "Elf"));
    game.say("hero", "!admin reload");
    let list = game.say("alice", "!monsters");
    assert!(list.contains("Elf") && !list.contains("Imp"), "{list}");
    game.write("lair.toml", &IMP.replace("attack = 2", "attack = 9"));
    game.say("hero", "!admin reload");
    has(game.say("alice", "!stats imp"), "Imp: attack:9");
    assert_eq!(game.character("Imp").id(), imp);
    has(
        game.say("hero", "!admin set Imp monster off"),
        "lives in the monster file",
    );
    game.say("hero", "!admin delete Imp yes");
    has(game.say("alice", "!stats imp"), "Imp: attack:9");
}

#[test]
fn a_player_called_wolf_keeps_the_name() {
    let mut game = Game::new();
    has(game.say("Wolf", "!stats"), "Wolf: attack:1 ");
    game.gather(&["alice"]);
    game.set("alice defense 90");
    for _ in 0..2 {
        has(game.say("alice", "!attack Wolf"), " damage");
        game.wait("10s");
        has(game.say("alice", "!stats the wolf"), "attack:4");
        has(game.say("alice", "!stats wolf"), "attack:1 ");
        game.crash("1h");
    }
}

#[test]
fn an_outside_monster_stands_in_for_the_resident_of_its_name() {
    let mut game = Game::new();
    game.reconfigure(|settings| settings.networks[0].monsters = vec!["*!*@lair".parse().unwrap()]);
    let rat = game.character("Rat").id();
    game.join_from("Rat", "rat@lair", None);
    has(game.msg("Rat", "!monster setstats 1 1 2"), "MONSTER ok");
    game.gather(&["alice"]);
    game.set("alice attack 50");
    has(game.say("alice", "!attack rat"), "MONSTER died by=alice");
    assert!(game.character("Rat").is_dead());
    game.quit("Rat", false);
    let resident = game.character("Rat");
    assert_eq!(
        (resident.id(), resident.is_dead(), resident.stats.crit.get()),
        (rat, false, 7)
    );
}

#[test]
fn a_hopeless_fight_needs_a_second_word_within_a_minute() {
    let mut game = Game::new();
    game.gather(&["alice"]);
    game.set("alice attack 6, alice defense 3");
    has(
        game.say("alice", "!attack dragon"),
        "0% chance against Dragon, and could die. Try !q attack Rat",
    );
    game.wait("61s");
    has(game.say("alice", "!attack dragon"), "could die");
    has(game.say("alice", "!attack dragon"), "alice dies");
    has(game.say("alice", "!stats"), "killed by Dragon");
    has(game.say("alice", "!journal"), "killed by Dragon");
}

#[test]
fn whoever_wore_a_monster_down_is_paid_unless_it_has_mended() {
    let ogre = "[[monster]]\nname = 'Ogre'\nattack = 1\ndefense = 1\ncrit = 40";
    for (pause, is_paid) in [("1m", true), ("6m", false)] {
        let mut game = with_monsters(
            "game.dice_per_crit = 0\ngame.die_sides = 2\ngame.hopeless_percent = 0",
            ogre,
        );
        game.gather(&["alice", "bob"]);
        game.set("bob attack 500");
        has(
            game.say("alice", "!attack ogre"),
            "alice withdraws with 6/24 health",
        );
        game.wait(pause);
        assert_eq!(
            game.say("bob", "!attack ogre")
                .contains("alice wins 2 juice for wearing it down."),
            is_paid
        );
        assert_eq!(
            game.character("alice").juice.get(),
            if is_paid { 27 } else { 25 }
        );
    }
}

#[test]
fn a_resident_that_is_wounded_and_then_killed_skips_no_text() {
    let mut game = with_monsters(
        "game.dice_per_crit = 0\ngame.die_sides = 2\ngame.hopeless_percent = 0",
        "[[monster]]\nname = 'Ogre'\nattack = 1\ndefense = 1\ncrit = 40\ntexts.die = ['pops', 'melts']",
    );
    game.gather(&["alice", "bob"]);
    game.set("bob attack 500");
    has(game.say("alice", "!attack ogre"), "alice withdraws");
    has(game.say("bob", "!attack ogre"), "Ogre pops!");
    game.wait("7h");
    has(game.say("bob", "!attack ogre"), "Ogre melts!");
}

#[test]
fn a_bare_attack_takes_the_best_pay_and_then_says_when() {
    let mut game = with_monsters(
        "game.kill_juice_cap = 100",
        &format!(
            "{IMP}{}",
            IMP.replace("Imp", "Elf").replace("crit = 1", "crit = 3")
        ),
    );
    game.gather(&["alice"]);
    game.set("alice attack 50");
    for expected in ["attacks Elf", "attacks Imp", "Elf pays again in 6 hours"] {
        has(
            game.say("alice", "!attack").replace("crits", "attacks"),
            expected,
        );
        game.wait("10s");
    }
}

#[test]
fn an_aggressive_resident_spares_newcomers_and_bystanders() {
    let mut game = with_monsters("", &format!("{IMP}aggressive = true"));
    game.gather(&["alice", "bob", "carol"]);
    game.set("bob level 30, carol level 30, bob health 80");
    game.say("alice", "!stats");
    assert_eq!(game.wait("30m"), "");
    game.say("bob", "!stats");
    let told = game.wait("50m");
    assert!(
        told.contains("-QuestBot to bob- Imp")
            && !told.contains("carol")
            && !told.contains("alice"),
        "{told}"
    );
}

#[test]
fn dying_to_a_monster_does_not_wear_it_down() {
    let mut game = Game::with("game.hopeless_percent = 0\ngame.newcomer_level = 0");
    let whole = game.character("Dragon").health;
    has(game.say("alice", "!attack dragon"), "alice dies");
    assert_eq!(game.character("Dragon").health, whole);
    has(game.say("alice", "!train off"), "Nothing more is queued");
}

#[test]
fn a_client_that_an_admin_flags_becomes_the_resident_of_its_name_and_keeps_its_words() {
    let mut game = Game::new();
    game.gather(&["Rat", "alice"]);
    game.set("Rat monster on");
    game.msg("Rat", "setattack gnaws");
    assert_eq!(game.say("alice", "!monsters").matches("Rat").count(), 1);
    game.quit("Rat", false);
    has(game.say("alice", "!stats the rat"), "crit:7");
    has(game.say("alice", "!profile Rat"), "gnaws");
}
