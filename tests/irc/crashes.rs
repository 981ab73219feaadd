//! `kill -9` at random instants under mixed play. Each character does one thing, at a known price, so the books
//! must balance after every crash.

use std::collections::BTreeSet;
use std::thread::sleep;
use std::time::{Duration, Instant};

use rand::random_range;

use crate::support::database::Database;
use crate::support::number_after;
use crate::support::process::Home;
use crate::support::scripted::{Server, Wire};

const CAST: [&str; 8] = ["admin", "writer", "pupil", "hunter", "prey", "rover", "ann", "bob"];
const RULES: [&str; 11] = [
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

/// Types one random command.
fn type_something(wire: &mut Wire, serial: &mut i64) {
    *serial += 1;
    let brawler = ["ann", "bob"][random_range(0..2)];
    match random_range(0..14) {
        0 => wire.say("writer", &format!("!q setname n{serial}")),
        1 => wire.say("pupil", "!q train attack"),
        2 => wire.say("admin", "!admin set pupil training 0s"),
        3 => wire.say("hunter", "!q attack prey"),
        4 => wire.say("prey", "!q rez"),
        5 => wire.say("rover", "!q quest 1"),
        6 => wire.say("admin", "!admin set rover quest 0s"),
        7 => wire.say(brawler, if brawler == "ann" { "!q clobber bob" } else { "!q clobber ann" }),
        8..=10 => wire.say(brawler, "!q attack"),
        11 => wire.say(brawler, "!q heal"),
        12 => wire.say(brawler, if random_range(0..5) == 0 { "!q flee" } else { "!q victory" }),
        _ => {
            wire.act(&format!("guest{serial}"), "JOIN #quest");
            wire.act(&format!("guest{serial}"), "PART #quest");
        }
    }
}

/// How far each kind of play has come.
#[derive(Clone, Copy, Debug, Default)]
struct Progress {
    name: i64,
    trainings: i64,
    points: i64,
    kills: i64,
    rezzes: i64,
    departures: i64,
    returns: i64,
    guests: i64,
    bouts: i64,
    moves: i64,
    records: i64,
}

impl Progress {
    /// Adds what a line acknowledges.
    fn hear(&mut self, line: &str, landed: &mut BTreeSet<i64>) {
        let count = |text| i64::from(line.contains(text));
        if line.contains("known as n") {
            self.name = number_after(line, "known as n");
        }
        if line.contains("pupil finishes training") {
            assert!(landed.insert(number_after(line, "is now ")), "told twice: {line}");
            self.points += 1;
        }
        self.trainings += count("pupil starts training");
        self.kills += count("hunter wins 1 juice");
        self.rezzes += count("prey rises again");
        self.departures += count("There is hardly any risk");
        self.returns += count("rover") * count(" 7 juice");
        self.guests += count("Welcome, guest");
        self.bouts += count("A brawl begins");
        self.moves += count(" left).") + count("The heal cost");
        self.records += count("(brawl #");
    }

    /// Reads the database, and checks that every gain in it has been paid for exactly once.
    fn stored(db: &mut Database) -> Self {
        db.assert_sound();
        db.execute("CREATE TEMP VIEW hero AS SELECT * FROM characters JOIN people ON id = person");
        let points = db.number("SELECT attack - 1 FROM hero WHERE name = 'pupil'");
        let trainings = points + db.number("SELECT training NOTNULL FROM hero WHERE name = 'pupil'");
        assert_eq!(db.number("SELECT level FROM hero WHERE name = 'pupil'"), points + 1);
        let fees: i64 = (1..=trainings).map(|level| level * level).sum();
        assert_eq!(db.number("SELECT juice FROM hero WHERE name = 'pupil'"), PURSE - fees);

        let kills = db.number("SELECT juice FROM hero WHERE name = 'hunter'") - PURSE;
        let rezzes = kills - db.number("SELECT health = 0 FROM hero WHERE name = 'prey'");
        assert_eq!(db.number("SELECT juice FROM hero WHERE name = 'prey'"), PURSE - rezzes * REZ_COST);

        let departures = db.number("SELECT quests_taken FROM hero WHERE name = 'rover'");
        let returns = departures - db.number("SELECT quest NOTNULL FROM hero WHERE name = 'rover'");
        assert_eq!(db.number("SELECT juice FROM hero WHERE name = 'rover'"), PURSE + returns * QUEST_PAY);

        let name = db.texts("SELECT profile FROM hero WHERE name = 'writer'").concat();
        let guests = db.number("SELECT count(*) FROM hero WHERE name LIKE 'guest%'");
        assert_eq!(db.number("SELECT count(*) FROM people WHERE name LIKE 'guest%'"), guests);
        let (name, [bouts, moves, records]) = (number_after(&name, ":\"n"), stored_brawls(db));
        Self { name, trainings, points, kills, rezzes, departures, returns, guests, bouts, moves, records }
    }

    fn counts(self) -> [i64; 11] {
        let Self {
            name,
            trainings,
            points,
            kills,
            rezzes,
            departures,
            returns,
            guests,
            bouts,
            moves,
            records,
        } = self;
        [name, trainings, points, kills, rezzes, departures, returns, guests, bouts, moves, records]
    }
}

/// How many brawls have begun, moves have been made, and brawls are recorded.
fn stored_brawls(db: &mut Database) -> [i64; 3] {
    db.execute(
        "CREATE TEMP VIEW tally AS SELECT key, value FROM bouts, json_tree(bout)
         UNION ALL SELECT 'heals', one_heals + other_heals FROM brawls
         UNION ALL SELECT 'turns', one_turns + other_turns FROM brawls",
    );
    let heals = db.number("SELECT coalesce(sum(value), 0) FROM tally WHERE key = 'heals'");
    assert_eq!(db.number("SELECT sum(juice) FROM hero WHERE name IN ('ann', 'bob')"), 2 * PURSE - heals);
    assert_eq!(
        db.number("SELECT count(*) FROM (SELECT * FROM brawl_recount EXCEPT SELECT * FROM standings)"),
        0
    );
    let records = db.number("SELECT count(*) FROM brawls");
    let moves = db.number("SELECT coalesce(sum(value), 0) FROM tally WHERE key = 'turns'");
    [records + db.number("SELECT count(*) FROM bouts"), moves, records]
}

fn set_the_scene() -> Home {
    let server = Server::start();
    let home = Home::new(server.port(), &RULES);
    let bot = home.run();
    let mut wire = server.host(&CAST);
    wire.ask("admin", "!admin set hunter attack 100", "is now");
    wire.ask("admin", "!admin set prey freerez 20h", "is now");
    wire.ask("writer", "!q setname n0", "known as");
    bot.kill();
    home
}

/// Runs the bot until a random instant, and returns all that it said.
fn live_and_die(home: &Home, serial: &mut i64) -> Vec<String> {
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
    let mut said = wire.drain();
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

/// Returns how far the play came.
fn crash(times: usize) -> Progress {
    let home = set_the_scene();
    let (mut known, mut serial, mut landed, mut acknowledged) = (Progress::default(), 0, BTreeSet::new(), 0);
    for _ in 0..times {
        let said = live_and_die(&home, &mut serial);
        said.iter().for_each(|line| known.hear(line, &mut landed));
        let stored = Progress::stored(&mut Database::read_only(&home.database()));
        let is_kept = stored.counts().iter().zip(known.counts()).all(|(&stored, known)| stored >= known);
        assert!(is_kept, "{known:?} was acknowledged, but {stored:?} is stored, after {said:#?}");
        (known, acknowledged) = (stored, acknowledged + said.len());
    }
    println!("{times} crashes, {serial} commands, {acknowledged} replies: {known:?}");
    known
}

#[test]
fn ten_crashes_lose_nothing_and_pay_nothing_twice() {
    assert!(crash(10).guests > 0);
}

#[test]
#[ignore = "slow"]
fn two_hundred_crashes_lose_nothing_and_pay_nothing_twice() {
    let progress = crash(200);
    assert!(progress.counts().iter().all(|&count| count >= 20), "too little was played: {progress:?}");
}
