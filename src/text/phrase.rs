//! Fits a player's own phrase, whatever its form, into the place that the theme's lines have for it.

use super::{Arg, Msg, msg};
use crate::game::{Character, Form, Phrase, Rules, TARGET};

/// What follows the hero's name.
pub struct Predicate {
    pub text: Arg,
    /// Whether the target's name must still follow.
    pub awaits_target: bool,
}

/// A player's phrase as they typed it, or else the theme's.
pub fn raw(hero: &Character, phrase: Phrase) -> Arg {
    hero.profile
        .phrase(phrase)
        .map_or_else(|| usual(hero, phrase), Arg::from)
}

fn usual(hero: &Character, phrase: Phrase) -> Arg {
    match phrase {
        Phrase::Name => Arg::from(&hero.person.nick),
        Phrase::Attack => msg!(phrases.attack).into(),
        Phrase::Defend => msg!(phrases.defend).into(),
        Phrase::Crit => msg!(phrases.crit).into(),
        Phrase::Die => msg!(phrases.die).into(),
        Phrase::Heal => msg!(phrases.heal).into(),
        Phrase::Rez => msg!(phrases.rez).into(),
    }
}

/// `target` is the nick that `{target}` stands for, where there is one.
pub fn predicate(
    hero: &Character,
    phrase: Phrase,
    target: Option<&str>,
    rules: &Rules,
) -> Predicate {
    let is_blow = matches!(phrase, Phrase::Attack | Phrase::Crit);
    let Some(own) = hero.profile.phrase(phrase).filter(|_| rules.frame_phrases) else {
        return Predicate {
            text: raw(hero, phrase),
            awaits_target: is_blow,
        };
    };
    // "zaps {target}" is "zaps", for which the lines have the better wording.
    if let Some(verb) = own
        .strip_suffix(TARGET)
        .and_then(|start| start.strip_suffix(' '))
        && is_blow
        && Form::of(own) == Form::Placed
    {
        return Predicate {
            text: fill(verb, target),
            awaits_target: true,
        };
    }
    let words = fill(own, target);
    let form = Form::of(own);
    let text = match form {
        Form::Speech => msg!(phrases.speech, words, usual = usual(hero, phrase)).into(),
        Form::Action if is_blow => msg!(phrases.aimed, action = words).into(),
        Form::Verb | Form::Action | Form::Placed => words,
    };
    Predicate {
        text,
        awaits_target: is_blow && form != Form::Placed,
    }
}

/// `hurls a teapot at bob`
pub fn with_target(hero: &Character, phrase: Phrase, target: Option<&str>, rules: &Rules) -> Arg {
    let predicate = predicate(hero, phrase, target, rules);
    if predicate.awaits_target {
        Arg::sentences([predicate.text, name(target)])
    } else {
        predicate.text
    }
}

fn fill(text: &str, target: Option<&str>) -> Arg {
    let mut parts = Vec::new();
    for (index, part) in text.split(TARGET).enumerate() {
        if index > 0 {
            parts.push(name(target));
        }
        parts.push(part.into());
    }
    Arg::joined(parts, "")
}

fn name(target: Option<&str>) -> Arg {
    target.map_or_else(|| someone().into(), Arg::from)
}

fn someone() -> Msg {
    msg!(phrases.someone)
}
