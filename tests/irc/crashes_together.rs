//! `kill -9` at random instants among parties, bosses, retirements and ends of seasons. Each pays a known amount, so the
//! books must balance after every crash.

use std::thread::{JoinHandle, spawn};
use std::time::{Duration, Instant};

use rand::random_range;

use crate::support::database::Database;
use crate::support::process::Home;
use crate::support::scripted::{Server, Wire};

const RULES: [&str; 9] = [
    "boss.stands_for = '0s'",
    "boss.health_per_player = 1000000",
    "game.idle_juice_per_hour = 0",
    "game.first_step_juice = 0",
    "game.dice_per_crit = 0",
    "game.quest_foe_percent_per_hour = 0",
    "game.quest_foe_percent_per_pip = 0",
    "game.quest_juice_per_hour = 7",
    "game.star_percent = 0",
];
/// More than are paid in one batch.
const STRIKERS: usize = 40;
const QUEST_PAY: i64 = 7;
/// For the three saved strikes at a boss that is sent away.
const BOSS_PAY: i64 = 10;

/// Returns, paid strikers, retirements and seasons.
type Progress = [i64; 4];
/// What the bot says of each. A boss's end is stored before its strikers are paid.
const TOLD: [&str; 4] = [
    "bob with 7 juice",
    "paid a little for trying",
    "at level 50",
    " is over!",
];

fn type_something(wire: &mut Wire) {
    match random_range(0..20) {
        0..=3 => {
            wire.say("ann", "!q quest 1");
            wire.say("bob", "!q quest with ann");
        }
        4..=7 => wire.say("admin", "!admin set ann quest 0s"),
        8..=10 => {
            wire.say("admin", "!admin boss start");
            (0..STRIKERS)
                .for_each(|number| wire.say(&format!("striker{number}"), "!q attack boss"));
        }
        11..=13 => wire.say("admin", "!admin boss stop"),
        14..=16 => wire.say("admin", "!admin set elder level 50"),
        17 | 18 => wire.say("elder", "!q retire yes"),
        _ => wire.say("admin", "!admin season end yes"),
    }
}

fn audit(home: &Home) -> Progress {
    let mut db = Database::read_only(&home.database());
    db.assert_sound();
    db.execute(
        "CREATE TEMP VIEW hero AS
         SELECT *, coalesce(achievements ->> '$.tally.juice', 0) AS earned, coalesce(achievements ->> '$.tally.returns', 0) AS returns
         FROM characters JOIN people ON id = person",
    );
    let returns = db.number("SELECT sum(returns) FROM hero WHERE name IN ('ann', 'bob')");
    assert_eq!(
        db.number("SELECT sum(earned) FROM hero WHERE name IN ('ann', 'bob')"),
        returns * QUEST_PAY
    );
    assert!(
        returns + db.number("SELECT count(*) FROM quest_members")
            <= db.number("SELECT sum(quests_taken) FROM hero")
    );
    assert_eq!(
        db.number("SELECT count(*) FROM timers WHERE timer LIKE '%quest%'"),
        db.number("SELECT count(DISTINCT quest) FROM quest_members")
    );

    let owed = db.number(
        "SELECT count(*) FROM strikers JOIN bosses ON id = strikers.boss WHERE ended_at NOT NULL",
    );
    let struck = db.number("SELECT coalesce(sum(strikers), 0) FROM bosses");
    assert_eq!(
        db.number("SELECT sum(earned) FROM hero WHERE name LIKE 'striker%'"),
        (struck - owed) * BOSS_PAY
    );
    assert!(
        owed == 0 || db.number("SELECT count(*) FROM timers WHERE timer LIKE '%boss_pay%'") > 0
    );

    let retirements = db.number("SELECT count(*) FROM fame WHERE season IS NULL");
    assert_eq!(
        db.number("SELECT stars FROM hero WHERE name = 'elder'"),
        retirements
    );

    let seasons = db.number("SELECT season - 1 FROM world");
    assert_eq!(
        db.number("SELECT count(*) FROM fame WHERE rank = 1"),
        seasons
    );
    assert!(
        (1..=seasons).all(|season| home.path(&format!("idlequest.db.season-{season}")).exists())
    );
    [
        db.number("SELECT returns FROM hero WHERE name = 'bob'"),
        db.number("SELECT count(*) FROM bosses WHERE strikers > 0"),
        retirements,
        seasons,
    ]
}

/// Runs the bot until a random instant, and returns all that it said.
fn live_and_die(home: &Home, rounds: usize) -> Vec<String> {
    let server = Server::start();
    home.configure(server.port(), &RULES);
    let bot = home.run();
    let strikers: Vec<_> = (0..STRIKERS)
        .map(|number| format!("striker{number}"))
        .collect();
    let cast: Vec<_> = ["admin", "ann", "bob", "elder"]
        .into_iter()
        .chain(strikers.iter().map(String::as_str))
        .collect();
    let mut wire = server.accept();
    wire.welcome("QuestBot");
    wire.admit(&cast);
    // A season has a winner only if someone has played.
    wire.say("ann", "!q stats");
    let mut said = wire.drain();
    for _ in 0..rounds {
        type_something(&mut wire);
        // However slow the machine, some commands finish.
        if random_range(0..3) == 0 {
            said.extend(wire.drain());
        }
        let pause = Instant::now() + Duration::from_micros(random_range(0..15_000));
        said.extend(std::iter::from_fn(|| wire.line_by(pause).ok()));
    }
    bot.kill();
    said.extend(wire.rest());
    said
}

fn crash(times: usize) -> Progress {
    let home = Home::empty();
    live_and_die(&home, 0);
    let mut known = audit(&home);
    for _ in 0..times {
        let said = live_and_die(&home, random_range(1..15));
        let stored = audit(&home);
        for (index, words) in TOLD.iter().enumerate() {
            let told = said.iter().filter(|line| line.contains(words)).count() as i64;
            assert!(
                known[index] + told <= stored[index],
                "{words}: {known:?}, then {said:#?}, but {stored:?}"
            );
        }
        known = stored;
    }
    known
}

#[test]
#[ignore = "slow"]
fn a_hundred_crashes_pay_each_party_boss_retirement_and_season_once() {
    // Two worlds, so that one plays while the other waits.
    let worlds = [(); 2].map(|()| spawn(|| crash(50)));
    let [one, other] = worlds.map(JoinHandle::join).map(Result::unwrap);
    let progress: Progress = std::array::from_fn(|index| one[index] + other[index]);
    assert!(
        progress.iter().all(|&count| count >= 5),
        "too little was played: {progress:?}"
    );
}
