//! How long each command keeps everyone else waiting, in a world of 100,000 characters and as many brawls.

use std::time::Duration;

use crate::bots::{Bot, said};
use crate::large::{start, world};
use crate::process::NO_COOLDOWN;
use crate::{median, report};

const ROUNDS: usize = 11;

/// Who types what, with the round's number for `NN`. A round leaves the world ready for the next.
const ROUND: [(&str, &str); 64] = [
    ("p1", "!q"),
    ("p1", "!q stats p99999"),
    ("p1", "!q profile"),
    ("p1", "!q top"),
    ("p1", "!help basics"),
    ("p1", "!q monsters"),
    ("p1", "!q journal"),
    ("p1", "!q setattack zaps"),
    ("p19", "!q attack"),
    ("p19", "!q attack troll"),
    ("p3", "!q attack p4"),
    ("admin", "!admin set p4 health 20"),
    ("admin", "!admin set p19 juice 100000"),
    ("p19", "!q train crit"),
    ("admin", "!admin set p19 training 0s"),
    ("p19", "!q quest 8"),
    ("p18", "!q quest with p19"),
    ("p18", "!q places 8"),
    ("admin", "!admin set p18 quest off"),
    ("admin", "!admin set p19 quest off"),
    ("admin", "!admin boss start"),
    ("p19", "!q attack boss"),
    ("admin", "!admin boss stop"),
    ("p1", "!q deeds"),
    ("p1", "!q equip the hopeful"),
    ("admin", "!admin set p17 level 60"),
    ("p17", "!q retire yes"),
    ("p1", "!q top fame"),
    ("admin", "!admin set p20 defense 10000"),
    ("admin", "!admin set p20 level 30000"),
    ("admin", "!admin set p20 health 80020"),
    ("p20", "!q"),
    ("p20", "!q monsters"),
    ("p20", "!q attack leviathan"),
    ("p20", "!q quest 8"),
    ("p20", "!q places 8"),
    ("admin", "!admin set p20 quest off"),
    ("p5", "!q clobber p6"),
    ("p6", "!q clobber"),
    ("p6", "!q flee"),
    ("p1", "!q scoreboard"),
    ("p1", "!q scoreboard kd all 100"),
    ("p1", "!q brawllist p7 20"),
    ("p1", "!q brawllist #5000"),
    ("p1", "!q champions"),
    ("admin", "!admin brawl 5000 void"),
    ("admin", "!admin disputes"),
    ("admin", "!debug brawls"),
    ("admin", "!debug status"),
    ("p1", "!q roll"),
    ("p1", "!q claim"),
    ("p1", "!q collection"),
    ("p1", "!q collectors"),
    ("p1", "!q startgame oath"),
    ("p1", "!q quit"),
    ("p1", "!q dealer"),
    ("admin", "!admin whois p7"),
    ("admin", "!admin ban p9 1h"),
    ("admin", "!admin unban p9"),
    ("admin", "!admin merge p2NN p3NN yes"),
    ("p12", "!q forgetme yes"),
    ("admin", "!admin bans"),
    ("admin", "!admin delete p8 yes"),
    ("p8", "!q whoami"),
];

pub fn commands() {
    let home = world(100_000, 100_000);
    let mut bot = start(
        &home,
        &[
            NO_COOLDOWN,
            "relics.claim_every = '0s'",
            "relics.rolls_per_hour = 100",
            "game.same_victim_every = '0s'",
            "game.newcomer_level = 0",
        ],
    );
    let rounds: Vec<_> = (0..ROUNDS)
        .map(|round| {
            let number = format!("{round:02}");
            ROUND.map(|(nick, line)| holdup_ms(&mut bot, nick, &line.replace("NN", &number)))
        })
        .collect();
    for (index, (_, line)) in ROUND.iter().enumerate() {
        report(line, median(rounds.iter().map(|round| round[index])), "ms");
    }
}

/// The wait for a read that someone else sends right behind this command.
fn holdup_ms(bot: &mut Bot, nick: &str, line: &str) -> f64 {
    let lines = [
        (nick.into(), format!("PRIVMSG #quest :{line}")),
        said(0, "!q version"),
    ];
    let seconds = bot.flood(lines.into_iter(), "idlequest 0.", 1);
    // The command's own answer may come later. It has come once its sender's next one has.
    bot.wire.ask(nick, "!q version", "idlequest 0.");
    bot.settle(Duration::from_millis(2));
    seconds * 1000.0
}
