//! Random people, commands, renames, restarts and waits, with the invariants checked at each step.

use std::collections::HashMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::Game;
use super::cards::assert_whole_pack;
use crate::chat::{Event, Place};
use crate::commands::{Root, table};
use crate::game::{Character, Juice, PersonId};

const NICKS: [&str; 5] = ["hero", "ann", "bob", "cat", "Rat"];
const PLAY: [&str; 22] = [
    "attack @",
    "attack @",
    "attack",
    "heal",
    "rez",
    "train crit",
    "train attack",
    "quest 1",
    "clobber @",
    "clobber @",
    "clobber",
    "victory",
    "flee",
    "roll",
    "claim",
    "ap @",
    "deal 3",
    "dealer",
    "startgame",
    "optout",
    "optin",
    "journal",
];
const ADMIN: [&str; 9] = [
    "set @ health 0",
    "set @ juice 500",
    "set @ attack 12",
    "set @ monster on",
    "set @ monster off",
    "delete @",
    "brawlban @ 1h",
    "brawl 1 void",
    "set @ account off",
];
const ARGUMENTS: &str =
    "( (ann|bob|Rat|1|2|0|-1|99999999999999999999|AS|#1|all|off|yes|\\PC{1,6})){0,3}";

#[derive(Clone, Debug)]
enum Step {
    Say(String),
    Whisper(String),
    Admin(String),
    Rename,
    LogIn(bool),
    Quit(bool),
    Wait(&'static str),
    Crash(&'static str),
}

fn step() -> impl Strategy<Value = (usize, usize, Step)> {
    use proptest::sample::select;
    let settings = Game::new().stage().bot.world.settings.clone();
    let is_quick = |command: &&table::Command| {
        command.root == Root::Game && !["password", "login"].contains(&command.name)
    };
    let verbs: Vec<_> = table::enabled(&settings)
        .filter(is_quick)
        .map(|command| command.name)
        .collect();
    let anything = || {
        (select(verbs.clone()), ARGUMENTS)
            .prop_map(|(verb, arguments)| format!("{verb}{arguments}"))
    };
    let spans = || select(&["1s", "6s", "6s", "61s", "3m", "2h", "20d"]);
    let step = prop_oneof![
        14 => select(&PLAY).prop_map(|line| Step::Say(line.into())),
        5 => anything().prop_map(Step::Say),
        2 => anything().prop_map(Step::Whisper),
        1 => select(&ADMIN).prop_map(|line| Step::Admin(line.into())),
        1 => Just(Step::Rename),
        1 => any::<bool>().prop_map(Step::LogIn),
        1 => any::<bool>().prop_map(Step::Quit),
        5 => spans().prop_map(Step::Wait),
        1 => spans().prop_map(Step::Crash),
    ];
    (0..4_usize, 0..5_usize, step)
}

fn everyone(game: &mut Game) -> HashMap<PersonId, Character> {
    let stage = game.stage.as_mut().unwrap();
    let world = &mut stage.bot.world;
    world.now = stage.now;
    game.runtime.block_on(async {
        let mut all = HashMap::new();
        let rules = world.settings.rules.clone();
        for id in (1..30).map(PersonId) {
            let Some(hero) = world.character(id).await.unwrap() else {
                continue;
            };
            assert!(
                (0..=hero.max_health(&rules)).contains(&hero.health)
                    && (0..=Juice::MAX).contains(&hero.juice.get())
            );
            assert!(
                hero.next_due().is_none_or(|due| due > world.now),
                "a timer is overdue: {hero:?}"
            );
            assert!(
                !(hero.is_dead() && hero.quest.is_some()),
                "the dead do not quest"
            );
            let is_here = !world.roster.nicks_of(id).is_empty() && !hero.person.opted_out;
            assert!(
                is_here || hero.present_since.is_none(),
                "earning while away: {hero:?}"
            );
            all.insert(id, hero);
        }
        for bout in world.store.bouts().await.unwrap() {
            for hero in bout.people().map(|id| &all[&id]) {
                assert!(
                    hero.ensure_home(world.now).is_ok()
                        && !hero.person.is_monster
                        && !hero.person.opted_out
                );
            }
        }
        let audit = world
            .store
            .audit_brawls(world.now, world.now)
            .await
            .unwrap();
        assert!(audit.boards_agree && audit.inconsistent.is_empty());
        assert_eq!(world.vitals.faults.get(), 0);
        all
    })
}

fn take(game: &mut Game, actor: &str, other: &str, step: &Step) -> String {
    match step {
        Step::Say(line) => game.say(actor, &format!("!q {}", line.replace('@', other))),
        Step::Whisper(line) => game.msg(actor, line),
        Step::Admin(line) => {
            let who = game.person("boss", "hero@hero.invalid", None);
            game.happen(Event::Said {
                who,
                place: Place::Private,
                text: format!("admin {}", line.replace('@', other)),
            })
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
            game.happen(Event::Changed { who })
        }
        Step::Quit(netsplit) => game.quit(actor, *netsplit),
        Step::Wait(span) => game.wait(span),
        Step::Crash(downtime) => game.crash(downtime),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 16, rng_seed: RngSeed::Fixed(1), max_shrink_iters: 50, ..ProptestConfig::default() })]

    #[test]
    fn the_invariants_hold_whatever_happens(steps in proptest::collection::vec(step(), 150..250)) {
        let mut game = Game::new();
        let mut before = everyone(&mut game);
        for (actor, other, step) in steps {
            let said = take(&mut game, NICKS[actor], NICKS[other], &step);
            let after = everyone(&mut game);
            assert_whole_pack(&game.table());
            if matches!(step, Step::Say(_) | Step::Whisper(_)) {
                let in_channel = said.lines().filter(|line| line.starts_with("<QuestBot> ")).count();
                prop_assert!(!said.is_empty() && in_channel <= 6, "{step:?} got {said:?}");
            }
            // Admins and monsters may set what they like.
            for (id, old) in before.iter().filter(|(_, old)| !old.person.is_monster && !matches!(step, Step::Admin(_))) {
                let new = &after[id];
                prop_assert!(new.level - old.level == new.stats.level() - old.stats.level() && (0..=1).contains(&(new.level - old.level)));
                let may_rise = matches!(&step, Step::Say(line) | Step::Whisper(line) if line == "rez");
                prop_assert!(!old.is_dead() || new.is_dead() || may_rise, "{step:?} raised {old:?}");
                if matches!(step, Step::Crash(_)) {
                    let purse = old.quest.as_ref().filter(|_| new.quest.is_none()).and_then(|quest| quest.purse());
                    prop_assert_eq!(new.juice.get(), old.juice.get() + purse.unwrap_or_default().get());
                    prop_assert_eq!(&new.profile, &old.profile);
                }
            }
            before = after;
        }
    }
}
