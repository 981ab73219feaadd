//! The card table.

use proptest::prelude::*;

use super::card::Card;
use super::rules::Table;
use crate::game::PersonId;
use crate::transcripts::{Game, has};

impl Game {
    pub fn table(&mut self) -> Table {
        let stage = self.stage.as_mut().unwrap();
        let room = stage.bot.engine.roster.room(crate::stage::CHANNEL);
        self.runtime
            .block_on(stage.bot.engine.store.card_table(&room))
            .unwrap()
    }

    pub fn hand(&mut self, nick: &str) -> Vec<String> {
        let id = self.character(nick).id();
        hand_at(&self.table(), id)
    }
}

fn hand_at(table: &Table, id: PersonId) -> Vec<String> {
    table.seat(id).map_or(Vec::new(), |seat| {
        seat.hand.iter().map(Card::to_string).collect()
    })
}

pub fn assert_whole_pack(table: &Table) {
    let mut cards: Vec<_> = table
        .seats
        .iter()
        .flat_map(|seat| &seat.hand)
        .chain(&table.pack)
        .copied()
        .collect();
    cards.sort();
    assert_eq!(cards, Card::all().collect::<Vec<_>>());
    assert!(
        table
            .seats
            .iter()
            .all(|seat| seat.picked.iter().all(|card| seat.hand.contains(card)))
    );
}

#[test]
fn an_evening_of_cards_goes_on_through_a_crash() {
    let mut game = Game::new();
    game.gather(&["ann", "bob", "cat"]);
    game.log.clear();
    for (nick, line) in [
        ("ann", "deal"),
        ("ann", "dl ann"),
        ("bob", "dealer bob"),
        ("ann", "ap ann bob nobody"),
        ("ann", "ap ann bob"),
        ("ann", "d 27"),
        ("ann", "d 4"),
        ("ann", "dt bob"),
        ("cat", "sh"),
        ("bob", "optout"),
        ("bob", "pick AS"),
        ("ann", "of bob 2"),
        ("ann", "of bob 1"),
    ] {
        game.say(nick, &format!("!q {line}"));
    }
    game.crash("1m");
    for line in [
        "tf ann 1 2 3",
        "tf ann 5",
        "tf ann 1 1",
        "tf ann 4",
        "tf ann 1",
        "rq ann 1",
    ] {
        game.say("bob", &format!("!q {line}"));
    }
    let [first, second, ..] = &game.hand("ann")[..] else {
        panic!()
    };
    for line in [
        "gt bob 1X".into(),
        format!("gt bob {first} {second}"),
        format!("gt bob {first}"),
        format!("p {}", second.to_lowercase()),
    ] {
        game.msg("ann", &line);
    }
    for line in [
        "sp", "gb", "rv", "gh cat", "table", "21", "rp bob", "rs", "table",
    ] {
        game.say("ann", &format!("!q {line}"));
    }
    insta::assert_snapshot!(game.log);
}

#[test]
fn a_seat_follows_the_person_and_a_stranger_never_sees_the_hand() {
    let mut game = Game::new();
    game.join_from("ann", "a@a", Some("ann"));
    game.say("hero", "!q addplayer ann");
    game.quit("ann", false);
    game.join_from("ann", "eve@e", None);
    assert!(!game.say("hero", "!q deal 5").contains("QuestBot to ann"));
    has(game.msg("ann", "showhand"), "protected");
    game.join_from("annie", "a@a", Some("ann"));
    has(game.msg("annie", "showhand"), &game.hand("annie").join(" "));
    game.say("hero", "!admin delete annie yes");
    assert_eq!(game.table().pack.len(), 52);
}

const NICKS: [&str; 4] = ["hero", "ann", "bob", "cat"];
const VERBS: [&str; 22] = [
    "dealer @", "reset", "ap @", "ap @", "ap @", "rp @", "dt @ #", "d #", "d #", "21", "rv", "sh",
    "sp", "p $", "up $", "gb", "gh @", "of @ #", "uo", "tf @ #", "rq @ #", "gt @ $",
];

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]

    #[test]
    fn every_card_is_in_one_place_and_is_shown_only_by_its_holder(
        moves in proptest::collection::vec((0..4_usize, proptest::sample::select(&VERBS), 0..4_usize, 0..4_usize, 0..8_u8), 100..200),
    ) {
        let mut game = Game::new();
        game.gather(&NICKS);
        for line in ["!debug on", "!q ap hero ann bob", "!q deal 5"] {
            game.say("hero", line);
        }
        let ids = NICKS.map(|nick| game.character(nick).id());
        let mut table = game.table();
        for (actor, verb, other, number, place) in moves {
            let hands = ids.map(|id| hand_at(&table, id));
            let held = &hands[actor];
            let actor = NICKS[actor];
            let card = held.get(number).map_or("AS", String::as_str);
            let line = verb.replace('@', NICKS[other]).replace('#', &number.to_string()).replace('$', card);
            let in_private = verb.contains('$') != (place == 0);
            let said = if in_private { game.msg(actor, &line) } else { game.say(actor, &format!("!q {line}")) };
            table = game.table();
            assert_whole_pack(&table);
            for line in said.lines() {
                let reader = NICKS.iter().position(|nick| line.starts_with(&format!("<QuestBot to {nick}>")) && !line.contains("[debug]"));
                for word in line.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| Card::parse(word).is_some() && *word == word.to_uppercase()) {
                    let word = &word.to_owned();
                    let is_allowed = match reader {
                        Some(reader) => hands[reader].contains(word) || hand_at(&table, ids[reader]).contains(word) || (NICKS[reader] == actor && word == card),
                        None => ["rv", "sh", "sp"].contains(&verb) && !in_private && held.contains(word),
                    };
                    prop_assert!(is_allowed, "{word} leaked in {line}");
                }
            }
        }
    }
}

#[test]
fn nobody_is_trapped_at_a_table_and_no_table_by_its_dealer() {
    let mut game = Game::new();
    game.say("ann", "!q dealer");
    game.say("ann", "!q addplayer ann");
    has(game.say("ann", "!q remplayer ann"), "ann leaves the table");
    game.say("ann", "!q optout");
    has(game.say("bob", "!q dealer"), "bob is the dealer");
}
