//! `kill -9` at random instants under mixed play. Each character does one thing, at a known price, so the books
//! must balance after every crash.

use std::collections::{BTreeMap, BTreeSet};
use std::thread::{JoinHandle, sleep, spawn};
use std::time::{Duration, Instant};

use rand::random_range;

use crate::support::database::Database;
use crate::support::number_after;
use crate::support::process::{Home, NO_COOLDOWN};
use crate::support::scripted::{Server, Wire};

const CAST: [&str; 10] = [
    "admin",
    "gambler",
    "collector",
    "writer",
    "pupil",
    "hunter",
    "prey",
    "rover",
    "ann",
    "bob",
];
const RULES: [&str; 18] = [
    NO_COOLDOWN,
    // Otherwise the prey's rezzes would be free, and leave no trace in the books.
    "game.newcomer_level = 0",
    "game.free_rez_for_victims = false",
    // Otherwise everyone would have a training timer.
    "game.auto_training_after = '0s'",
    "relics.rolls_per_hour = 1000",
    "relics.claim_every = '0s'",
    "relics.claim_time = '1h'",
    "brawls.pool_percent = 20",
    "game.starting_juice = 1000000000",
    "game.idle_juice_per_hour = 0",
    "game.dice_per_crit = 0",
    "game.training_exponent = 0.0",
    "game.shield = '0s'",
    "game.same_victim_every = '0s'",
    "game.paid_kills = 0",
    "game.quest_foe_percent_per_hour = 0",
    "game.quest_foe_percent_per_pip = 0",
    "game.quest_juice_per_hour = 7",
];
const PURSE: i64 = 1_000_000_000;
const REZ_COST: i64 = 25;
const QUEST_PAY: i64 = 7;
/// For the first departure, and again for the first return.
const FIRST_STEP_PAY: i64 = 5;
const PAID_FOR_QUEST: &str = " 7 juice";
const NAMED: &str = "known as n";

/// Types one random command.
fn type_something(wire: &mut Wire, serial: &mut i64) {
    *serial += 1;
    let brawler = ["ann", "bob"][random_range(0..2)];
    match random_range(0..18) {
        0 => wire.say("writer", &format!("!q setname n{serial}")),
        1 => wire.say("pupil", "!q train attack"),
        2 => wire.say("admin", "!admin set pupil training 0s"),
        3 => wire.say("hunter", "!q attack prey"),
        4 => wire.say("prey", "!q rez"),
        5 => wire.say("rover", "!q quest 1"),
        6 => wire.say("admin", "!admin set rover quest 0s"),
        7 => wire.say(
            brawler,
            if brawler == "ann" {
                "!q clobber bob"
            } else {
                "!q clobber ann"
            },
        ),
        8..=10 => wire.say(brawler, "!q attack"),
        11 => wire.say(brawler, "!q heal"),
        12 => wire.say(
            brawler,
            if random_range(0..5) == 0 {
                "!q flee"
            } else {
                "!q victory"
            },
        ),
        13 => wire.say("gambler", "!q deal"),
        14 => wire.say("collector", "!q roll"),
        15 | 16 => wire.say("collector", "!q claim"),
        _ => {
            wire.act(&format!("guest{serial}"), "JOIN #quest");
            wire.act(&format!("guest{serial}"), "PART #quest");
        }
    }
}

/// How often each thing has happened, by the words that acknowledge it.
type Progress = BTreeMap<&'static str, i64>;

/// Reads the database, and checks that every gain in it has been paid for exactly once.
fn audit(db: &mut Database) -> Progress {
    db.assert_sound();
    db.execute("CREATE TEMP VIEW hero AS SELECT * FROM characters JOIN people ON id = person");
    let points = db.number("SELECT attack - 1 FROM hero WHERE name = 'pupil'");
    let trainings = points + db.number("SELECT training NOTNULL FROM hero WHERE name = 'pupil'");
    assert_eq!(
        db.number("SELECT level FROM hero WHERE name = 'pupil'"),
        points + 1
    );
    let fees: i64 = (1..=trainings).map(|level| level * level).sum();
    assert_eq!(
        db.number("SELECT juice FROM hero WHERE name = 'pupil'"),
        PURSE - fees
    );

    let kills = db.number("SELECT juice FROM hero WHERE name = 'hunter'") - PURSE;
    let rezzes = kills - db.number("SELECT health = 0 FROM hero WHERE name = 'prey'");
    assert_eq!(
        db.number("SELECT juice FROM hero WHERE name = 'prey'"),
        PURSE - rezzes * REZ_COST
    );

    let departures = db.number("SELECT quests_taken FROM hero WHERE name = 'rover'");
    let returns = departures - db.number("SELECT count(*) FROM quest_members");
    assert_eq!(
        db.number("SELECT juice FROM hero WHERE name = 'rover'"),
        PURSE + returns * QUEST_PAY + (departures.min(1) + returns.min(1)) * FIRST_STEP_PAY
    );

    // Every training and quest has its timer, and no timer is left behind.
    assert_eq!(
        db.number(
            "SELECT count(*) FROM timers WHERE timer LIKE '%training%' OR timer LIKE '%quest%'"
        ),
        trainings - points + departures - returns
    );

    let name = db
        .texts("SELECT profile FROM hero WHERE name = 'writer'")
        .concat();
    let guests = db.number("SELECT count(*) FROM hero WHERE name LIKE 'guest%'");
    assert_eq!(
        db.number("SELECT count(*) FROM people WHERE name LIKE 'guest%'"),
        guests
    );
    let rolls =
        db.number("SELECT coalesce(sum(seq), 0) FROM sqlite_sequence WHERE name = 'relic_rolls'");
    let claims = db.number("SELECT coalesce(sum(copies), 0) FROM relic_copies");
    assert_eq!(
        claims + db.number("SELECT count(*) FROM relic_rolls"),
        rolls
    );

    let [bouts, blows, records] = audit_brawls(db);
    Progress::from([
        (NAMED, number_after(&name, ":\"n")),
        ("pupil starts training", trainings),
        ("pupil finishes training", points),
        ("hunter wins 1 juice", kills),
        ("prey rises again", rezzes),
        ("There is hardly any risk", departures),
        (PAID_FOR_QUEST, returns),
        ("Welcome, guest", guests),
        ("A brawl begins", bouts),
        (" left).", blows),
        ("(brawl #", records),
        ("collector rolls ", rolls),
        ("collector claims ", claims),
    ])
}

/// Adds what a line acknowledges.
fn acknowledge(progress: &mut Progress, line: &str) {
    for (&words, count) in progress
        .iter_mut()
        .filter(|(words, _)| line.contains(**words))
    {
        match words {
            NAMED => *count = number_after(line, NAMED),
            PAID_FOR_QUEST if !line.contains("rover") => {}
            _ => *count += 1,
        }
    }
}

/// How many brawls have begun, blows have been struck, and brawls are recorded.
fn audit_brawls(db: &mut Database) -> [i64; 3] {
    db.execute(
        "CREATE TEMP VIEW tally AS SELECT key, value FROM bouts, json_tree(bout)
         UNION ALL SELECT 'heals', one_heals + other_heals FROM brawls
         UNION ALL SELECT 'turns', one_turns + other_turns FROM brawls",
    );
    let heals = db.number("SELECT coalesce(sum(value), 0) FROM tally WHERE key = 'heals'");
    assert_eq!(
        db.number("SELECT sum(juice) FROM hero WHERE name IN ('ann', 'bob')"),
        2 * PURSE - heals
    );
    assert_eq!(
        db.number(
            "SELECT coalesce(sum(wins + losses + wimpouts), 0) FROM standings WHERE period = 0"
        ),
        2 * db.number("SELECT count(winner) FROM brawls")
    );
    db.execute(
        "CREATE TEMP VIEW recount AS
         SELECT period, person,
                sum(result = 'win'), count(DISTINCT iif(result = 'win', foe, NULL)),
                sum(result = 'knockout'), count(DISTINCT iif(result = 'knockout', foe, NULL)),
                sum(result = 'wimpout'), count(DISTINCT iif(result = 'wimpout', foe, NULL)),
                max(ended_at)
         FROM (
             SELECT month * is_monthly AS period, people.id AS person, one + other - people.id AS foe, ended_at,
                    iif(winner = people.id, 'win', outcome) AS result
             FROM brawls JOIN people ON people.id IN (one, other), (SELECT 0 AS is_monthly UNION SELECT 1)
             WHERE winner NOT NULL
         ) GROUP BY period, person",
    );
    assert_eq!(
        db.number("SELECT count(*) FROM (SELECT * FROM recount EXCEPT SELECT * FROM standings)"),
        0
    );
    let records = db.number("SELECT count(*) FROM brawls");
    let blows = db.number("SELECT coalesce(sum(value), 0) FROM tally WHERE key = 'turns'") - heals;
    [
        records + db.number("SELECT count(*) FROM bouts"),
        blows,
        records,
    ]
}

fn set_the_scene() -> Home {
    let server = Server::start();
    let home = Home::new(server.port(), &RULES);
    let bot = home.run();
    let mut wire = server.host(&CAST);
    wire.ask("admin", "!admin set hunter attack 100", "is now");
    wire.ask("admin", "!admin set prey freerez 20h", "is now");
    wire.ask("writer", "!q setname n0", "known as");
    wire.ask("gambler", "!q dealer gambler", "is the dealer");
    wire.ask("gambler", "!q addplayers gambler", "Now seated");
    wire.ask("gambler", "!q deal", "Your hand");
    bot.kill();
    home
}

/// The latest hand in these lines.
fn hand_in(lines: &[String]) -> Option<BTreeSet<String>> {
    let cards = lines
        .iter()
        .rev()
        .find_map(|line| line.split_once("Your hand: "))?
        .1;
    Some(cards.split(' ').map(Into::into).collect())
}

/// Checks that no card that was dealt is lost or doubled, and starts afresh before the pack runs out.
fn count_the_cards(wire: &mut Wire, dealt: &BTreeSet<String>) -> Vec<String> {
    wire.whisper("gambler", "showhand");
    wire.say("gambler", "!q table");
    let mut said = wire.until("the pack has ");
    let hand = hand_in(&said).unwrap();
    assert!(
        hand.is_superset(dealt),
        "{dealt:?} was dealt, but {hand:?} is held"
    );
    assert_eq!(
        hand.len() as i64 + number_after(said.last().unwrap(), "the pack has "),
        52
    );
    if hand.len() > 30 {
        wire.say("gambler", "!q play21");
    }
    said.extend(wire.drain());
    said
}

/// Runs the bot until a random instant, and returns all that it said.
fn live_and_die(home: &Home, serial: &mut i64, dealt: &BTreeSet<String>) -> Vec<String> {
    let server = Server::start();
    home.configure(server.port(), &RULES);
    let bot = home.run();
    // Some die while they are still recovering from the last crash.
    if random_range(0..8) == 0 {
        sleep(Duration::from_micros(random_range(0..40_000)));
        bot.kill();
        return Vec::new();
    }
    let mut wire = server.accept();
    wire.welcome("QuestBot");
    wire.admit(&CAST);
    let mut said = count_the_cards(&mut wire, dealt);
    for _ in 0..random_range(1..25) {
        (0..random_range(1..6)).for_each(|_| type_something(&mut wire, serial));
        let pause = Instant::now() + Duration::from_micros(random_range(0..8000));
        said.extend(std::iter::from_fn(|| wire.line_by(pause).ok()));
        // However slow the machine, some commands finish.
        if random_range(0..10) == 0 {
            said.extend(wire.drain());
        }
    }
    bot.kill();
    said.extend(wire.rest());
    said
}

/// Returns how far the play came. Whatever was told twice would be counted beyond what is stored.
fn crash(times: usize) -> Progress {
    let home = set_the_scene();
    let audit = || audit(&mut Database::read_only(&home.database()));
    let mut known = audit();
    let mut dealt = BTreeSet::new();
    let mut serial = 0;
    for _ in 0..times {
        let said = live_and_die(&home, &mut serial, &dealt);
        said.iter().for_each(|line| acknowledge(&mut known, line));
        let stored = audit();
        let is_kept = known.iter().all(|(words, &count)| stored[words] >= count);
        assert!(
            is_kept,
            "{known:?} was acknowledged, but {stored:?} is stored, after {said:#?}"
        );
        known = stored;
        dealt = hand_in(&said).unwrap_or(dealt);
    }
    println!("{times} crashes and {serial} commands: {known:#?}");
    known
}

#[test]
fn ten_crashes_lose_nothing_and_pay_nothing_twice() {
    assert!(crash(10).values().sum::<i64>() > 0);
}

#[test]
#[ignore = "slow"]
fn two_hundred_crashes_lose_nothing_and_pay_nothing_twice() {
    // Four worlds, so that one plays while another waits.
    let worlds = [(); 4].map(|()| spawn(|| crash(50)));
    let mut progress = Progress::new();
    for (words, count) in worlds
        .map(JoinHandle::join)
        .into_iter()
        .flat_map(Result::unwrap)
    {
        *progress.entry(words).or_default() += count;
    }
    assert!(
        progress.values().all(|&count| count >= 10),
        "too little was played: {progress:?}"
    );
}
