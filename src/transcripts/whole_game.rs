//! Random people, commands, renames, restarts and waits, with the invariants checked at each step.

use std::collections::HashMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::Game;
use super::cards::assert_whole_pack;
use crate::chat::{ChatEvent, Place};
use crate::engine::{Command, Root};
use crate::features::TABLE;
use crate::game::quest::Quest;
use crate::game::{Activity, Character, Juice, Measure, PersonId};

const NICKS: [&str; 5] = ["hero", "ann", "bob", "cat", "Rat"];
const PLAY: [&str; 33] = [
    "attack boss",
    "attack boss",
    "quest with @",
    "quest with @",
    "quest with @",
    "quest 8 marsh",
    "retire yes",
    "equip the",
    "train auto",
    "train off",
    "roll all",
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
const ADMIN: [&str; 23] = [
    "boss start",
    "boss start",
    "boss stop",
    "season end yes",
    "set @ quest off",
    "set @ quest 0s",
    "set @ health 0",
    "set @ juice 500",
    "set @ attack 12",
    "set @ monster on",
    "set @ monster off",
    "delete @ yes",
    "restore @",
    "confirm @",
    "ban @ 2m",
    "unban @",
    "erase @ yes",
    "merge @ bob yes",
    "merge cat @ yes",
    "filter add ann",
    "brawlban @ 1h",
    "brawl 1 void",
    "set @ account off",
];
const ARGUMENTS: &str =
    "( (ann|bob|Rat|1|2|0|-1|99999999999999999999|AS|#1|all|off|yes|\\PC{1,6})){0,3}";

/// Brings retiring and the boss's fall within reach of a short game.
const BRISK: &str = "game.retire_level = 4\nboss.stands_for = '1m'\nboss.health_per_player = 8";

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
    let settings = Game::new().stage().bot.engine.settings.clone();
    let is_quick = |command: &&Command| {
        command.root == Root::Game && !["password", "login"].contains(&command.name)
    };
    let verbs: Vec<_> = TABLE
        .enabled(&settings)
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
        2 => select(&ADMIN).prop_map(|line| Step::Admin(line.into())),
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
    let mut scene = stage.scene();
    game.runtime.block_on(async {
        let mut all = HashMap::new();
        let rules = scene.settings.rules.clone();
        for id in (1..60).map(PersonId) {
            let Some(hero) = scene.character(id).await.unwrap() else {
                continue;
            };
            if hero.person.name == crate::store::ERASED {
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
                    .chain(hero.quest.as_ref().map(|quest| quest.end()))
                    .all(|due| due > scene.now),
                "a timer is overdue: {hero:?}"
            );
            assert!(
                !(hero.is_dead() && hero.quest.is_some()),
                "the dead do not quest"
            );
            assert!(
                hero.training_deadline(&rules)
                    .is_none_or(|due| due > scene.now),
                "a planned training is overdue: {hero:?}"
            );
            let is_here = scene.roster.is_present(id) && !hero.person.opted_out;
            assert!(
                is_here || !hero.idling.is_present(),
                "earning while away: {hero:?}"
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
                    matches!(hero.activity(), Activity::Brawling(_)) && !hero.person.is_monster()
                );
            }
        }
        let audit = scene
            .store
            .audit_brawls(scene.now, scene.now)
            .await
            .unwrap();
        assert!(audit.boards_agree && audit.inconsistent.is_empty());
        assert_eq!(scene.host.vitals.faults.get(), 0);
        all
    })
}

fn take(game: &mut Game, actor: &str, other: &str, step: &Step) -> String {
    match step {
        Step::Say(line) => game.say(actor, &format!("!q {}", line.replace('@', other))),
        Step::Whisper(line) => game.msg(actor, line),
        Step::Admin(line) => {
            let who = game.person("boss", "hero@hero.invalid", None);
            game.happen(ChatEvent::Said {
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
            game.happen(ChatEvent::Changed { who })
        }
        Step::Quit(netsplit) => game.quit(actor, *netsplit),
        Step::Wait(span) => game.wait(span),
        Step::Crash(downtime) => game.crash(downtime),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), max_shrink_iters: 50, ..ProptestConfig::default() })]

    #[test]
    fn the_invariants_hold_whatever_happens(steps in proptest::collection::vec(step(), 150..250), is_classic: bool) {
        let mut game = if is_classic { Game::new() } else { Game::usual(BRISK) };
        let rules = game.stage().bot.engine.settings.rules.clone();
        let mut before = everyone(&mut game);
        for (actor, other, step) in steps {
            let said = take(&mut game, NICKS[actor], NICKS[other], &step);
            let after = everyone(&mut game);
            assert_whole_pack(&game.table());
            if matches!(step, Step::Say(_) | Step::Whisper(_)) {
                let in_channel = said.lines().filter(|line| line.starts_with("<QuestBot> ")).count();
                let has_bans = !game.stage().bot.engine.switches.bans.is_empty();
                prop_assert!((has_bans || !said.is_empty()) && in_channel <= 6, "{step:?} got {said:?}");
            }
            // Admins and monsters may set what they like.
            for (id, old) in before.iter().filter(|(_, old)| !old.person.is_monster() && !matches!(step, Step::Admin(_))) {
                let Some(new) = after.get(id) else {
                    prop_assert!(said.contains("You are erased"), "{step:?} lost {old:?}");
                    continue;
                };
                prop_assert!(new.stars >= old.stars && new.measure(Measure::Level) >= old.level.get());
                prop_assert!(new.measure(Measure::Keepsakes) >= old.measure(Measure::Keepsakes));
                if new.stars > old.stars {
                    prop_assert!(said.contains("hall of fame") && new.stars - old.stars == (old.level.get().pow(3) / 64).min(old.level.get() - 1));
                    continue;
                }
                // A quest that has ended has paid its purse, and its hero is counted home once.
                if let Some(purse) = old.quest.as_ref().filter(|_| new.quest.is_none()).and_then(Quest::purse) {
                    prop_assert!(new.measure(Measure::Juice) >= old.measure(Measure::Juice) + purse.get());
                    prop_assert_eq!(new.measure(Measure::Returns), old.measure(Measure::Returns) + 1);
                } else {
                    prop_assert_eq!(new.measure(Measure::Returns), old.measure(Measure::Returns));
                }
                prop_assert!(new.measure(Measure::Bosses) <= old.measure(Measure::Bosses) + 1);
                let gained = new.level.get() - old.level.get();
                prop_assert!(gained == new.stats.level().get() - old.stats.level().get() && gained >= 0);
                prop_assert!(!is_classic || gained <= 1);
                let may_rise = matches!(&step, Step::Say(line) | Step::Whisper(line) if line == "rez") || old.rez_due(&rules).is_some_and(|due| due <= game.stage().now);
                prop_assert!(!old.is_dead() || new.is_dead() || may_rise, "{step:?} raised {old:?}");
                if matches!(step, Step::Crash(_)) && is_classic {
                    let purse = old.quest.as_ref().filter(|_| new.quest.is_none()).and_then(|quest| quest.purse());
                    prop_assert_eq!(new.juice.get(), old.juice.get() + purse.unwrap_or(Juice::ZERO).get());
                    prop_assert_eq!(&new.profile, &old.profile);
                }
            }
            before = after;
        }
    }
}
