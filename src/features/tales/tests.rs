use std::collections::BTreeSet;

use super::rules::{Outcome, Tale};
use crate::config::{Config, Flags};
use crate::transcripts::{CALM, Game, STILL, has, lacks};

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

#[test]
fn a_first_quest_ends_in_a_tale_that_is_told_by_notice_with_its_stakes() {
    let mut game = with_tales(TOLL);
    let home = trip(&mut game, "ann");
    let prompt = "A troll has tied up a goat. 1) pay the toll (+3 juice) 2) cut the rope (+9 juice) 3) bet on the goat (1%: +30 juice, or -30)";
    has(
        home,
        &format!("-QuestBot to ann- {prompt} Answer as in !q 1"),
    );
    assert!(
        game.say("ann", "!q")
            .starts_with(&format!("-QuestBot to ann- {prompt}"))
    );
    has(
        game.say("ann", "!q choose"),
        &format!("<QuestBot> ann: {prompt}"),
    );
}

#[test]
fn each_way_of_answering_pays_once() {
    for typed in [
        "!q choose 1",
        "!q 1",
        "!choose 1",
        "!q choose toll",
        "!q choose PAY",
        "QuestBot: 1",
        "!q 1)",
    ] {
        let mut game = with_tales(TOLL);
        trip(&mut game, "ann");
        let before = game.juice("ann");
        assert_eq!(
            game.say("ann", typed),
            "<QuestBot> ann pays in Goose Green. (+3 juice)",
            "{typed}"
        );
        game.crash("1m");
        has(game.say("ann", typed), "You have nothing to decide");
        assert_eq!(game.juice("ann"), before + 3);
    }
}

#[test]
fn an_answer_that_picks_no_one_option_changes_nothing() {
    let mut game = with_tales(TOLL);
    trip(&mut game, "ann");
    for typed in [
        "!q 0",
        "!q 4",
        "!q choose the",
        "!q choose dance",
        "!q choose 99999999999999999999999",
    ] {
        has(game.say("ann", typed), "Give a number from 1 to 3");
    }
    has(game.say("ann", "!q 1"), "ann pays");
}

#[test]
fn agreeing_with_the_bot_answers_nothing() {
    let mut game = with_tales(TOLL);
    trip(&mut game, "ann");
    lacks(game.say("ann", "QuestBot: +1"), "pays");
}

#[test]
fn a_seasons_end_takes_the_old_stakes_away_and_the_saga_goes_on() {
    let mut game = saga_under_way();
    trip(&mut game, "bob");
    game.msg("hero", "admin season end yes");
    has(game.say("bob", "!q 1"), "You have nothing to decide");
    has(trip(&mut game, "cleo"), "After ann, the bell");
}

#[test]
fn no_report_is_lost_when_several_wait() {
    let mut game = with_tales(TOLL);
    game.say("ann", "!q stats");
    for friend in ["bob", "cleo", "dev"] {
        game.sql("INSERT INTO road (tale, friend, place, left_at, open_at) SELECT 'goat', id, 'common', 0, 0 FROM people WHERE name = 'ann'");
        trip(&mut game, friend);
        game.say(friend, "!q 1");
    }
    let told = game.say("ann", "!q") + &game.say("ann", "!q");
    has(
        told.clone(),
        "away: bob followed your goat. cleo followed your goat.\n",
    );
    assert_eq!(told.matches("dev followed your goat.").count(), 1);
}

#[test]
fn a_loss_takes_at_most_what_the_hero_has() {
    let mut game = with_tales(TOLL);
    trip(&mut game, "ann");
    game.set("ann juice 4");
    has(game.say("ann", "!q 3"), "ann loses the bet. (-4 juice)");
    assert_eq!(game.character("ann").balance(), 0);
}

#[test]
fn a_tale_waits_over_restarts_quests_and_death_at_the_stakes_that_it_was_met_with() {
    let mut game = with_tales(TOLL);
    trip(&mut game, "ann");
    game.crash("3d");
    lacks(trip(&mut game, "ann"), "troll has");
    game.set("ann level 60, ann health 0");
    has(game.say("ann", "!q 1"), "(+3 juice)");
}

#[test]
fn the_next_tale_comes_after_44_hours_and_follows_from_what_the_hero_remembers() {
    let mut game = with_tales(TOLL);
    trip(&mut game, "ann");
    game.say("ann", "!q 1");
    game.wait("42h");
    lacks(trip(&mut game, "ann"), "butler");
    game.set("ann level 60");
    game.say("ann", "!q retire yes");
    has(
        trip(&mut game, "ann"),
        "The troll is now a butler. 1) hire him (a keepsake and a title) 2) hurry on (50% off training)",
    );
    has(
        game.say("ann", "!q 1"),
        "(keeps a reference: \"Glowing.\", the title \"the Employer\")",
    );
    has(
        game.say("ann", "!q equip employer"),
        "You are now ann the Employer.",
    );
    has(
        game.say("ann", "!q equip reference"),
        "You now wield a reference.",
    );
    assert_eq!(game.character("ann").title.as_deref(), Some("the Employer"));
    has(game.say("ann", "!q journal"), "ann hires a troll.");
}

#[test]
fn an_outcome_can_shorten_a_training_and_forget_a_memory() {
    let mut game = with_tales(TOLL);
    trip(&mut game, "ann");
    game.say("ann", "!q 1");
    game.wait("44h");
    trip(&mut game, "ann");
    game.set("ann level 40, ann juice 1000");
    game.say("ann", "!q train attack");
    game.set("ann training 4h");
    has(game.say("ann", "!q 2"), "(training ends 2 hours sooner)");
    has(game.wait("2h"), "finishes training");
    game.wait("44h");
    has(trip(&mut game, "ann"), "A troll has tied up a goat.");
}

#[test]
fn the_next_player_meets_what_was_left_and_the_first_hears_of_it_once() {
    let mut game = goat_on_the_road();
    game.say("ann", "!q setdie faints {hero}");
    lacks(trip(&mut game, "ann"), "goat that");
    has(
        trip(&mut game, "bob"),
        "The goat that ann let out knows the way.",
    );
    has(
        game.say("bob", "!q 1"),
        "<QuestBot> bob follows the goat, and ann faints {hero}.",
    );
    has(
        game.say("ann", "!q"),
        "-QuestBot to ann- While you were away: bob followed your goat.",
    );
    lacks(game.say("ann", "!q"), "followed");
    assert!(
        game.rows()
            .iter()
            .all(|row| !row.starts_with("chronicle") || !row.contains("faints"))
    );
}

#[test]
fn someone_at_the_same_address_is_not_another_player() {
    let mut game = with_tales(TOLL);
    game.join_from("ann", "a@home", None);
    game.join_from("twin", "a@home", None);
    trip(&mut game, "ann");
    game.say("ann", "!q 2");
    has(trip(&mut game, "twin"), "A troll has");
}

#[test]
fn in_a_world_of_one_a_tale_comes_back_after_four_days() {
    let mut game = goat_on_the_road();
    game.wait("95h");
    has(trip(&mut game, "ann"), "The goat that ann let out");
    game.say("ann", "!q 1");
    lacks(game.say("ann", "!q"), "followed your goat");
}

#[test]
fn a_step_that_is_left_unanswered_for_three_days_goes_to_the_next_player() {
    let mut game = goat_on_the_road();
    trip(&mut game, "bob");
    game.wait("70h");
    has(trip(&mut game, "cleo"), "A troll has");
    has(trip(&mut game, "dev"), "The goat that ann");
    has(game.say("bob", "!q 1"), "You have nothing to decide");
}

#[test]
fn a_friend_who_is_hidden_meanwhile_is_a_bystander() {
    for (nick, command) in [
        ("ann", "optout"),
        ("ann", "forgetme yes"),
        ("hero", "admin ban ann"),
    ] {
        let mut game = goat_on_the_road();
        game.say("ann", "!q setdie faints");
        trip(&mut game, "bob");
        game.msg(nick, command);
        has(
            game.say("bob", "!q choose"),
            "The goat that a bystander let out",
        );
        has(
            game.say("bob", "!q 1"),
            "bob follows the goat, and a bystander dies.",
        );
        lacks(game.say("bob", "!q journal"), "ann");
    }
}

#[test]
fn a_step_whose_holder_is_gone_goes_back_on_the_road() {
    for command in ["erase bob yes", "ban bob", "delete bob"] {
        let mut game = saga_under_way();
        has(trip(&mut game, "bob"), "After ann, the bell");
        lacks(game.msg("hero", &format!("admin {command}")), "Usage");
        game.wait("3d");
        has(trip(&mut game, "cleo"), "After ann, the bell");
    }
}

#[test]
fn a_merge_carries_the_waiting_tale_and_the_name_on_the_road() {
    let mut game = goat_on_the_road();
    game.say("annie", "!q stats");
    game.quit("ann", false);
    has(game.msg("hero", "admin merge ann annie yes"), "now");
    has(trip(&mut game, "bob"), "The goat that annie let out");
    game.say("robert", "!q stats");
    game.quit("bob", false);
    game.msg("hero", "admin merge bob robert yes");
    game.say("robert", "!q 1");
    has(game.say("annie", "!q"), "robert followed your goat");
}

#[test]
fn a_saga_passes_from_player_to_player_and_leaves_a_landmark() {
    let mut game = saga_under_way();
    game.say("cleo", "!q stats");
    has(
        trip(&mut game, "bob"),
        "After ann, the bell wants a clapper.",
    );
    has(
        game.say("bob", "!q 1"),
        "bob lends a spoon. So ends the saga, and Goose Green has a new landmark: the Spoon Bell. \"It rings at meals.\"",
    );
    has(
        game.say("ann", "!q"),
        "While you were away: bob lends a spoon.",
    );
    let homecomings: String = (0..30).map(|_| trip(&mut game, "bob")).collect();
    has(homecomings, "the Spoon Bell");
    game.wait("15d");
    has(
        game.say("cleo", "!q stats"),
        "There is a new landmark in Goose Green: the Spoon Bell.",
    );
}

#[test]
fn a_new_saga_waits_for_three_weeks() {
    let mut game = saga_under_way();
    trip(&mut game, "bob");
    game.say("bob", "!q 1");
    game.wait("18d");
    lacks(trip(&mut game, "ann"), "A bell");
    game.say("ann", "!q 1");
    game.wait("3d");
    has(trip(&mut game, "ann"), "A bell will not ring.");
}

#[test]
fn a_reload_that_removes_a_waiting_tale_strands_nothing() {
    let mut game = saga_under_way();
    game.wait("44h");
    trip(&mut game, "ann");
    game.write("mine.toml", "base = 'default'");
    has(game.reload(&configuration("")), "Reloaded");
    has(game.say("ann", "!q 1"), "ann hires a troll.");
    lacks(trip(&mut game, "bob"), "clapper");
    assert!(game.ask("SELECT tale FROM road").is_empty());
}

#[test]
fn a_broken_file_is_not_reloaded() {
    let mut game = with_tales(TOLL);
    game.write(
        "mine.toml",
        &TOLL.replace("pass = \"goat\"", "pass = \"gaot\""),
    );
    has(
        game.reload(&configuration("")),
        "line 11: tale.option.pass: no tale with `passed = true` has the id \"gaot\"",
    );
    has(trip(&mut game, "ann"), "A troll has");
}

#[test]
fn a_pack_that_is_carried_home_gives_its_owner_half_of_the_loot() {
    let mut game = with_tales(TOLL);
    for _ in 0..2 {
        game.say("ann", "!q quest 2");
        game.sql(r#"UPDATE quest_members SET encounters = '[{"health_left":5,"loot":41},{"health_left":0,"loot":0}]'"#);
        game.wait("2h");
        game.say("ann", "!q rez");
    }
    assert_eq!(
        game.ask("SELECT CAST(count(*) AS TEXT) FROM road"),
        BTreeSet::from(["1".into()])
    );
    let before = game.juice("ann");
    has(
        trip(&mut game, "bob"),
        "Here is the pack that ann dropped in Goose Green.",
    );
    has(
        game.say("bob", "!q choose carry"),
        "bob carries a pack. (20 back for ann)",
    );
    assert_eq!(game.juice("ann"), before + 20);
    has(game.say("ann", "!q"), "bob brought your pack. (+20 juice)");
}

#[test]
fn each_member_of_a_party_meets_their_own() {
    let mut game = with_tales(TOLL);
    game.say("ann", "!q quest 1");
    game.say("bob", "!q quest with ann");
    let home = game.wait("1h");
    has(home.clone(), "-QuestBot to ann- A troll");
    has(home, "-QuestBot to bob- A troll");
}

#[test]
fn the_channel_hears_an_answer_that_is_given_in_private() {
    let mut game = with_tales(TOLL);
    trip(&mut game, "ann");
    has(game.msg("ann", "1"), "<QuestBot> ann pays in Goose Green.");
}

#[test]
fn a_damaged_tale_makes_way_for_the_next() {
    let mut game = with_tales(TOLL);
    trip(&mut game, "ann");
    game.sql("UPDATE waiting_tales SET question = '{}'");
    has(game.say("ann", "!q"), "Next:");
    game.wait("44h");
    has(trip(&mut game, "ann"), "A troll has");
}

fn load(configuration: &str, tales: &str) -> Result<Config, String> {
    let folder = tempfile::TempDir::new().unwrap();
    let path = folder.path().join("idlequest.toml");
    std::fs::write(&path, configuration).unwrap();
    std::fs::write(folder.path().join("mine.toml"), tales).unwrap();
    Config::load(Some(&path), Flags::default()).map_err(|problems| problems.to_string())
}

#[test]
fn check_gives_the_line_and_the_cause() {
    let long = format!("A {}troll", "véry ".repeat(54));
    for (from, to, expected) in [
        (
            "needs = \"paid\"",
            "needs = \"payed\"",
            "line 20: tale.needs: no outcome has `remember = \"payed\"`",
        ),
        (
            ", pass = \"goat\"",
            "",
            "line 30: tale.passed: nothing reaches this tale",
        ),
        (
            "A troll",
            &long,
            "line 5: tale.text: with its options and stakes this is",
        ),
        (
            "{place}.\", juice",
            "{plaice}.\", juice",
            "line 8: tale.option.then.text: unknown placeholder {plaice}",
        ),
        (
            "{hero} wins",
            "{friend} wins",
            "line 15: tale: only a `passed` tale or a `pack` has a {friend}",
        ),
        (
            "chance = 1\n",
            "",
            "line 13: tale.option: needs both a `chance` under 100 and an `else`",
        ),
        (
            "unless = \"paid\"",
            "place = \"mrash\"",
            "line 4: tale.place: no place has the id \"mrash\"",
        ),
        (
            "id = \"butler\"",
            "id = \"toll\"",
            "line 19: tale.id: an earlier entry has this too",
        ),
        (
            "juice = 2,",
            "landmark = { place = 'marsh', name = 'x', text = 'y' },",
            "only the end of a saga leaves a landmark",
        ),
    ] {
        has(
            load("tales.file = 'mine.toml'", &TOLL.replacen(from, to, 1))
                .err()
                .unwrap(),
            expected,
        );
    }
}

#[test]
fn the_built_in_tales_pass_every_check_and_so_does_the_example() {
    let mut folders = std::collections::BTreeMap::<String, String>::new();
    for (path, text) in super::settings::samples() {
        *folders
            .entry(path.split('/').next().unwrap().into())
            .or_default() += text;
    }
    assert_eq!(
        load("tales.file = 'mine.toml'", &folders["tales"]).err(),
        None
    );
    let (head, example) = include_str!("../../../config/tales.toml")
        .split_once("# [[tale]]")
        .unwrap();
    let example = example.replace("\n# ", "\n").replace("\n#\n", "\n");
    assert_eq!(
        load(
            "tales.file = 'mine.toml'",
            &format!("{head}[[tale]]{example}")
        )
        .err(),
        None
    );
}

#[test]
fn enough_tales_ship_and_the_pony_theme_shares_half() {
    let config = load("", "").unwrap();
    let book = config.settings.tales();
    let own: Vec<_> = book.all().filter(|tale| tale.is_own()).collect();
    assert!(own.len() >= 100);
    assert!(own.iter().filter(|tale| tale.needs.is_some()).count() >= 30);
    assert!(
        own.iter()
            .filter(|tale| tale.outcomes().any(|outcome| outcome.pass.is_some()))
            .count()
            >= 30
    );
    for place in config.settings.atlas().all() {
        assert!(
            own.iter()
                .filter(|tale| tale.place.as_ref() == Some(&place.id))
                .count()
                >= 3,
            "{}",
            place.id
        );
    }
    let sagas: Vec<_> = book.all().filter(|tale| tale.saga.is_some()).collect();
    assert_eq!(sagas.len(), 18);
    let mut paths: Vec<(&Tale, usize)> = sagas.into_iter().map(|tale| (tale, 1)).collect();
    while let Some((tale, steps)) = paths.pop() {
        for Outcome { pass, landmark, .. } in tale.outcomes() {
            assert!(
                steps <= 8 && pass.is_some() != landmark.is_some(),
                "{}",
                tale.id()
            );
            assert!(landmark.is_none() || steps >= 5, "{}", tale.id());
            paths.extend(
                pass.iter()
                    .map(|next| (book.with_id(next).unwrap(), steps + 1)),
            );
        }
    }

    let pony = load("theme = 'pony'", "").unwrap();
    let gentle = pony.settings.tales();
    assert!(2 * gentle.all().count() >= book.all().count());
    assert!(gentle.all().all(|tale| !tale.rough));
    let mut passed = gentle
        .all()
        .flat_map(Tale::outcomes)
        .filter_map(|outcome| outcome.pass.as_ref());
    assert!(passed.all(|next| gentle.with_id(next).is_some()));
}
