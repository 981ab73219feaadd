//! Random people, commands, renames, restarts and waits under the default rules, with the invariants checked at each
//! step. The commands come from the command table, so a new row is played without being listed here.

use std::collections::HashMap;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::Union;
use proptest::test_runner::RngSeed;
use sqlx::{Connection, SqliteConnection};

use super::Game;
use crate::chat::{ChatEvent, Place};
use crate::engine::{ADMIN, Command, Handler, Root, Scope};
use crate::features::cards::tests::assert_whole_pack;
use crate::game::Engagement;
use crate::game::{Auto, Character, Juice, Measure, PersonId, Time};

const NICKS: [&str; 5] = ["hero", "ann", "bob", "cat", "Rat"];
const NONSENSE: &str =
    "( (ann|bob|Rat|1|2|0|-1|99999999999999999999|AS|#1|all|off|yes|\\PC{1,6})){0,3}";

/// Plausible values for a placeholder in a command's usage. `@` stands for one of the nicks.
fn values(command: &Command, placeholder: &'static str) -> Vec<&'static str> {
    let values: &[&str] = match (command.name, placeholder) {
        ("attack", "NICK") => &["@", "@", "boss", "boss", "Goblin"],
        ("quest", "HOURS") => &["1", "8", "with @", "with @"],
        ("login", "NAME") => &["@"],
        ("login" | "password", "TEXT") => &["hunter22"],
        ("filter", "WORD") => &["ann", "teapot"],
        ("roll", "N") => &["3", "all"],
        (_, "NICK" | "FROM") => &["@"],
        (_, "INTO") => &["bob", "cat"],
        (_, "NEW") => &["dan", "ann"],
        (_, "WHO") => &["@", "@", "account:ann", "*!*@spam.example"],
        (_, "N" | "OPTION" | "PAGE" | "POSITION" | "ID") => &["1", "1", "2", "3"],
        (_, "#ID") => &["#1"],
        (_, "HOURS") => &["1", "8"],
        (_, "PLACE") => &["green", "marsh"],
        (_, "STAT") => &["attack", "defense", "crit", "auto", "off"],
        (_, "WORD") => &["attack", "juice"],
        (_, "TEXT" | "REASON") => &["hurls a teapot at", "off"],
        (_, "NAME") => &["the", "a"],
        (_, "TITLE") => &["oath"],
        (_, "TOPIC") => &["quests", "attack"],
        (_, "CARD") => &["AS", "2H", "10C"],
        (_, "DURATION") => &["2m", "1h"],
        (_, "YYYY-MM") => &["2026-10"],
        (_, "LEVEL") => &["full", "normal", "quiet", "default"],
        (_, "CHANNEL") => &["#other"],
        (_, "KEY") => &["sesame"],
        // A value only makes sense with its field.
        (_, "VALUE") => &[""],
        (_, "FIELD") => &[
            "quest off",
            "quest 0s",
            "training 0s",
            "health 0",
            "juice 500",
            "attack 12",
            "monster on",
            "monster off",
            "account off",
            "password off",
        ],
        _ if placeholder == placeholder.to_lowercase() => &[placeholder],
        _ => panic!(
            "{placeholder} in the usage of {} needs values",
            command.name
        ),
    };
    values.to_vec()
}

/// Arguments that fit a command's usage. Each optional one is there two times in three.
fn arguments(command: &Command) -> BoxedStrategy<String> {
    let parts = command.usage.split_whitespace().map(|part| {
        let choices = part.trim_matches(['[', ']', '.']).split('|');
        let given: Vec<_> = choices.flat_map(|choice| values(command, choice)).collect();
        let left_out = vec![
            "";
            if part.starts_with('[') {
                given.len()
            } else {
                0
            }
        ];
        select([given.repeat(2), left_out].concat())
    });
    let joined = |parts: Vec<&str>| {
        // Whoever joins a friend names no place.
        let end = parts
            .iter()
            .position(|&part| part == "with @")
            .map_or(parts.len(), |at| at + 1);
        let given = parts[..end].iter().filter(|part| !part.is_empty());
        given.map(|part| format!(" {part}")).collect()
    };
    parts.collect::<Vec<_>>().prop_map(joined).boxed()
}

/// Moves that change the game are drawn most often, so that a short game gets somewhere.
fn weight(command: &Command) -> u32 {
    match (
        command.root,
        command.name,
        &command.handler,
        command.topic.name,
    ) {
        (Root::Game, "attack", ..) => 45,
        (Root::Game, "quest" | "clobber", ..) => 25,
        (Root::Admin, "set" | "boss", ..) => 12,
        (Root::Game, _, Handler::Writes(_), "basics" | "quests") => 10,
        (Root::Game, _, Handler::Writes(_), "brawls" | "relics") => 4,
        (Root::Game, "dealer" | "addplayers" | "deal" | "startgame", ..) => 4,
        _ => 1,
    }
}

#[derive(Clone, Debug)]
enum Step {
    Say(String),
    Whisper(String),
    Admin(String, Scope),
    Rename,
    LogIn(bool),
    Quit(bool),
    Wait(&'static str),
    Crash(&'static str),
}

/// Types a command, mostly as its row says, and sometimes with nonsense or in the wrong place.
fn typing(command: &'static Command) -> impl Strategy<Value = Step> {
    let arguments = prop_oneof![6 => arguments(command), 1 => NONSENSE];
    (arguments, proptest::bool::weighted(0.1)).prop_map(|(arguments, is_misplaced)| {
        let line = format!("{}{arguments}", command.name);
        let is_private = matches!(command.scope, Scope::Private | Scope::Secret) != is_misplaced;
        if command.topic == ADMIN || command.root == Root::Admin {
            let root = if command.root == Root::Admin {
                "admin "
            } else {
                ""
            };
            Step::Admin(format!("{root}{line}"), command.scope)
        } else if is_private && !command.name.is_empty() {
            Step::Whisper(line)
        } else {
            Step::Say(line)
        }
    })
}

/// Each step has the index of who acts, and of whom they name.
fn steps() -> impl Strategy<Value = Vec<(usize, usize, Step)>> {
    let settings = Game::new().stage().bot.engine.settings.clone();
    let commands = settings
        .commands()
        .enabled()
        .filter(|command| command.root != Root::Monster)
        .map(|command| (weight(command), typing(command).boxed()));
    let spans =
        || prop_oneof![13 => select(&["1s", "6s", "6s", "61s", "3m", "2h"]), 1 => Just("20d")];
    let step = prop_oneof![
        23 => Union::new_weighted(commands.collect()),
        1 => Just(Step::Rename),
        1 => proptest::bool::weighted(0.7).prop_map(Step::LogIn),
        1 => any::<bool>().prop_map(Step::Quit),
        5 => spans().prop_map(Step::Wait),
        1 => spans().prop_map(Step::Crash),
    ];
    // Whoever is named often answers in kind, which is how a brawl begins.
    let exchange =
        (0..4_usize, 0..5_usize, step, any::<bool>()).prop_map(|(actor, other, step, answers)| {
            let is_named = other < 4 && matches!(&step, Step::Say(line) if line.contains(" @"));
            let answer = (is_named && answers).then(|| (other, actor, step.clone()));
            [(actor, other, step)]
                .into_iter()
                .chain(answer)
                .collect::<Vec<_>>()
        });
    proptest::collection::vec(exchange, 150..230).prop_map(|exchanges| exchanges.concat())
}

/// Checks all that is stored, and returns every character. `db` is a second connection to the game's file.
fn everyone(game: &mut Game, db: &mut SqliteConnection) -> HashMap<PersonId, Character> {
    let stage = game.stage.as_mut().unwrap();
    let mut scene = stage.scene();
    game.runtime.block_on(async {
        let ids = sqlx::query_scalar("SELECT person FROM characters")
            .fetch_all(db)
            .await
            .unwrap();
        let mut all = HashMap::new();
        let rules = scene.settings.rules.clone();
        for id in ids.into_iter().map(PersonId) {
            let Some(hero) = scene.character(id).await.unwrap() else {
                continue;
            };
            if hero.person.name.as_str() == crate::store::ERASED {
                continue;
            }
            assert_eq!(
                hero.rez_due(&rules).is_some(),
                hero.is_dead() && !hero.person.is_monster(),
                "{hero:?}"
            );
            assert!(
                hero.rez_due(&rules).is_none_or(|due| due > scene.now),
                "a rez is overdue: {hero:?}"
            );
            assert!(
                hero.health <= hero.max_health(&rules)
                    && (0..=Juice::MAX).contains(&hero.juice.get())
            );
            assert!(
                hero.training_due()
                    .into_iter()
                    .chain(
                        scene
                            .store
                            .quest(id)
                            .await
                            .unwrap()
                            .map(|quest| quest.end())
                    )
                    .all(|due| due > scene.now),
                "a timer is overdue: {hero:?}"
            );
            assert!(!(hero.is_dead() && hero.is_away()), "the dead do not quest");
            assert!(
                hero.training_deadline(&rules)
                    .is_none_or(|due| due > scene.now),
                "a planned training is overdue: {hero:?}"
            );
            all.insert(id, hero);
        }
        let boss = scene.store.current_boss().await.unwrap();
        assert!(
            boss.as_ref().is_none_or(|boss| boss.due() > scene.now),
            "{boss:?} is overdue"
        );
        if let Some(past) = scene.store.last_boss().await.unwrap() {
            assert_eq!(
                scene.store.unpaid_strikers(past.boss.id, 1).await.unwrap(),
                []
            );
        }
        for bout in scene.store.bouts().await.unwrap() {
            for hero in bout.people().map(|id| &all[&id]) {
                assert!(
                    matches!(hero.engagement, Some(Engagement::Duel { .. }))
                        && !hero.person.is_monster()
                );
            }
        }
        let audit = scene
            .store
            .audit_brawls(scene.now, scene.now)
            .await
            .unwrap();
        assert!(audit.boards_agree && audit.inconsistent.is_empty());
        all
    })
}

/// Differs whenever time has passed or the game has committed a change.
fn version(game: &mut Game, db: &mut SqliteConnection) -> (Time, i64) {
    let commits = sqlx::query_scalar("PRAGMA data_version").fetch_one(db);
    (game.stage().now, game.runtime.block_on(commits).unwrap())
}

/// Crashes the bot, and lets it back into the channels that an admin has added, which its timers wait for.
fn restart(game: &mut Game, downtime: &str) -> String {
    let mut said = game.crash(downtime);
    let changes = game
        .stage()
        .bot
        .engine
        .admin_settings
        .channel_changes
        .clone();
    for change in changes.iter().filter(|change| change.is_joined) {
        let channel = game.stage().casemapping().channel(&change.channel.name);
        said += &game.happen(ChatEvent::Entered {
            channel,
            members: Vec::new(),
        });
    }
    said
}

/// Those who will be paid when the boss that is about falls or leaves.
fn strikers(game: &mut Game) -> Vec<PersonId> {
    let store = &mut game.stage.as_mut().unwrap().bot.engine.store;
    game.runtime.block_on(async {
        let Some(boss) = store.current_boss().await.unwrap() else {
            return Vec::new();
        };
        let strikers = store.unpaid_strikers(boss.id, 99).await.unwrap();
        strikers.iter().map(|striker| striker.person).collect()
    })
}

fn take(game: &mut Game, actor: &str, other: &str, step: &Step) -> String {
    let name = |line: &str| line.replace(" @", &format!(" {other}"));
    match step {
        Step::Say(line) => game.say(actor, &format!("!q {}", name(line))),
        Step::Whisper(line) => game.msg(actor, &name(line)),
        Step::Admin(line, scope) => {
            let who = game.person("boss", "hero@hero.invalid", None);
            let place = match scope {
                Scope::Channel => Place::Channel(game.stage().channel.clone()),
                _ => Place::Private,
            };
            let text = format!("!{}", name(line));
            let said = game.happen(ChatEvent::Said { who, place, text });
            if game.stage().is_over {
                return said + &restart(game, "1s");
            }
            said
        }
        Step::Rename => {
            let nick = game.stage().casemapping().nick(other);
            game.sender(actor);
            if game.stage().member(&nick).is_none() {
                game.rename(actor, other)
            } else {
                String::new()
            }
        }
        Step::LogIn(logs_in) => {
            let address = game.sender(actor).address;
            let who = game.person(actor, &address, logs_in.then_some(actor));
            game.happen(ChatEvent::Changed { who })
        }
        Step::Quit(netsplit) => game.quit(actor, *netsplit),
        Step::Wait(span) => game.wait(span),
        Step::Crash(downtime) => restart(game, downtime),
    }
}

/// Takes the steps, and checks the invariants after each.
fn play(mut game: Game, steps: Vec<(usize, usize, Step)>) -> Result<(), TestCaseError> {
    let rules = game.stage().bot.engine.settings.rules.clone();
    let path = game.path("idlequest.db");
    let mut db = game
        .runtime
        .block_on(SqliteConnection::connect(path.to_str().unwrap()))
        .unwrap();
    let mut before = everyone(&mut game, &mut db);
    let mut checked = version(&mut game, &mut db);
    for (actor, other, step) in steps {
        let strikers = match step {
            Step::Crash(_) => strikers(&mut game),
            _ => Vec::new(),
        };
        let purses: HashMap<_, _> = before
            .values()
            .filter(|hero| hero.is_away())
            .map(|hero| {
                (
                    hero.id(),
                    game.quest(&hero.person.name.in_full()).unwrap().purse(),
                )
            })
            .collect();
        let said = take(&mut game, NICKS[actor], NICKS[other], &step);
        // Most of the cost is in reading, and many steps change nothing that is stored.
        let last = std::mem::replace(&mut checked, version(&mut game, &mut db));
        let after = if checked == last {
            before.clone()
        } else {
            assert_whole_pack(&game.table());
            everyone(&mut game, &mut db)
        };
        let engine = &game.stage().bot.engine;
        prop_assert_eq!(engine.host.vitals.faults.get(), 0);
        for (&id, hero) in &after {
            let is_here = engine.roster.is_present(id) && !hero.person.is_out();
            prop_assert!(
                is_here || !hero.idling.is_present(),
                "earning while away: {hero:?}"
            );
        }
        if matches!(step, Step::Say(_) | Step::Whisper(_)) {
            let in_channel = said
                .lines()
                .filter(|line| line.starts_with("<QuestBot> "))
                .count();
            let admin_settings = &game.stage().bot.engine.admin_settings;
            let may_be_ignored =
                !admin_settings.bans.is_empty() || !admin_settings.ignored.is_empty();
            prop_assert!(
                (may_be_ignored || !said.is_empty()) && in_channel <= 6,
                "{step:?} got {said:?}"
            );
        }
        // Admins and monsters may set what they like.
        for (id, old) in before
            .iter()
            .filter(|(_, old)| !old.person.is_monster() && !matches!(step, Step::Admin(..)))
        {
            let Some(new) = after.get(id) else {
                prop_assert!(said.contains("You are erased"), "{step:?} lost {old:?}");
                continue;
            };
            let gain = |measure: &str| new.count(measure) - old.count(measure);
            prop_assert!(
                new.stars >= old.stars && new.count(Measure::LEVEL.name) >= old.level.get()
            );
            prop_assert!(gain("keepsakes") >= 0);
            if new.stars > old.stars {
                let level = old.level.get();
                prop_assert!(said.contains("hall of fame"));
                prop_assert_eq!(
                    new.stars - old.stars,
                    (level.pow(3) / 125_000).min(level - 1)
                );
                continue;
            }
            // A quest that has ended has paid its purse, and its hero is counted home once.
            let purse = purses.get(id).copied().flatten().filter(|_| !new.is_away());
            prop_assert!(gain("juice") >= purse.map_or(0, Juice::get));
            prop_assert_eq!(gain("returns"), i64::from(purse.is_some()));
            prop_assert!(gain("bosses") <= 1);

            let gained = new.level.get() - old.level.get();
            prop_assert!(
                gained == new.stats.level().get() - old.stats.level().get() && gained >= 0
            );
            // Only automatic training brings more levels than were ordered, and only as time passes.
            let ordered = i64::from(old.training.is_some()) + old.plan.queue.len() as i64;
            match step {
                Step::Wait(_) | Step::Crash(_) => {
                    prop_assert!(gained <= ordered || old.plan.auto != Auto::Off)
                }
                _ => prop_assert!(gained <= 1, "{step:?} trained {old:?} to {}", new.level),
            }
            let may_rise = matches!(&step, Step::Say(line) | Step::Whisper(line) if line == "rez")
                || old
                    .rez_due(&rules)
                    .is_some_and(|due| due <= game.stage().now);
            prop_assert!(
                !old.is_dead() || new.is_dead() || may_rise,
                "{step:?} raised {old:?}"
            );
            if matches!(step, Step::Crash(_)) {
                prop_assert_eq!(&new.profile, &old.profile);
                // Downtime pays for a quest and a first homecoming. Only a boss or a fortune adds to that, and only
                // a planned training or a rez takes from it.
                let firsts = (new.memory.first_steps.len() - old.memory.first_steps.len()) as i64;
                let expected = old.juice.get()
                    + purse.map_or(0, Juice::get)
                    + firsts * old.with_star_bonus(Juice::new(5), &rules).get();
                let may_earn = strikers.contains(id) || gain("fortunes") > 0;
                let may_spend = old
                    .next_planned(&rules)
                    .is_some_and(|(_, from)| from <= game.stage().now)
                    || (old.is_dead() && !new.is_dead());
                prop_assert!(
                    may_earn || new.juice.get() <= expected,
                    "{step:?} paid {old:?} {new:?} {said}"
                );
                prop_assert!(
                    may_spend || new.juice.get() >= expected,
                    "{step:?} charged {old:?} {new:?} {said}"
                );
            }
        }
        before = after;
    }
    Ok(())
}

/// A game with a hand of cards dealt, which random commands would seldom get to.
fn seeded(seed: u32) -> Game {
    let mut game = Game::open(&[("idlequest.toml", "")], "", seed.into());
    game.gather(&["ann", "cat"]);
    for line in ["!q addplayers ann cat", "!q deal 5"] {
        game.say("hero", line);
    }
    game
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(1), max_shrink_iters: 50, ..ProptestConfig::default() })]

    #[test]
    fn the_invariants_hold_whatever_newcomers_do(steps in steps(), seed: u32) {
        play(seeded(seed), steps)?;
    }

    /// Retiring and the boss's fall are within reach of two of them.
    #[test]
    fn the_invariants_hold_whatever_veterans_do(seed: u32, steps in steps()) {
        let mut game = seeded(seed);
        for nick in ["ann", "bob"] {
            game.gather(&[nick]);
            for change in ["attack 25", "defense 25", "crit 16", "level 64", "health 198"] {
                game.set(&format!("{nick} {change}"));
            }
        }
        game.admin("boss start");
        play(game, steps)?;
    }
}
