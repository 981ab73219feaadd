//! Describes a whole fight with a monster in one line, using both sides' own phrases.

use super::fight::{armed_title, spoils};
use super::phrase::with_target;
use super::{Arg, Msg, msg};
use crate::game::combat::Blow;
use crate::game::hunt::{Ending, Hunt};
use crate::game::{Character, Measure, Phrase, Rules};

pub fn tell(hero: &Character, monster: &Character, hunt: &Hunt, rules: &Rules) -> Arg {
    let nick = &hero.person.nick;
    let foe = &monster.person.nick;
    let last_blow = hunt.rounds.last().map(|round| round.blow);
    let last_riposte = hunt.rounds.iter().rev().find_map(|round| round.riposte);
    let attacks = with_target(hero, phrase_for(last_blow), Some(foe), rules);
    let answer = if last_riposte.is_some() {
        phrase_for(last_riposte)
    } else {
        Phrase::Defend
    };
    let answers = with_target(monster, answer, Some(nick), rules);
    let opening = msg!(
        hunt.opening,
        hero = armed_title(hero),
        attacks,
        foe,
        answers
    )
    .variant(hero.count(Measure::MONSTERS.name) as usize);

    let rounds = match hunt.rounds.len() {
        1 => msg!(hunt.round),
        count => msg!(hunt.rounds, count),
    };
    let health = health_of(hero, rules);
    let mut told = vec![opening];
    match hunt.ending {
        Ending::Won(won) => {
            let dies = with_target(monster, Phrase::Die, Some(nick), rules);
            told.push(msg!(hunt.won, rounds, foe, dies));
            told.extend(spoils(hero, monster, won));
            told.push(msg!(hunt.left, health));
        }
        Ending::Withdrew => told.push(msg!(
            hunt.withdrew,
            rounds,
            hero = nick,
            health,
            foe,
            foe_health = health_of(monster, rules)
        )),
        Ending::Fell => {
            let dies = with_target(hero, Phrase::Die, Some(foe), rules);
            told.push(msg!(hunt.fell, rounds, hero = nick, dies));
            told.push(msg!(fight.rez_hint, foe = nick));
        }
    }
    Arg::sentences(
        told.into_iter()
            .map(|sentence: Msg| sentence.with_own_words(hero)),
    )
}

fn phrase_for(blow: Option<Blow>) -> Phrase {
    if blow.is_some_and(|blow| blow.is_crit) {
        Phrase::Crit
    } else {
        Phrase::Attack
    }
}

fn health_of(fighter: &Character, rules: &Rules) -> String {
    format!("{}/{}", fighter.health, fighter.max_health(rules))
}
