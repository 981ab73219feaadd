//! Fits a player's custom phrase, whatever its grammar, into the theme's sentences.

use super::{Arg, Msg, msg};
use crate::game::{Character, Form, Phrase, Rules, TARGET};

/// The part of a sentence that follows the hero's name.
pub struct Predicate {
    pub text: Arg,
    /// Whether the target's name must still follow.
    pub awaits_target: bool,
}

/// A player's phrase as they typed it, or else the theme's.
pub fn raw(hero: &Character, phrase: Phrase) -> Arg {
    match (hero.profile.phrase(phrase), phrase) {
        (Some(own), _) => own.into(),
        (None, Phrase::Name) => Arg::from(&hero.person.nick),
        (None, _) => usual(phrase),
    }
}

fn usual(phrase: Phrase) -> Arg {
    match phrase {
        Phrase::Name => someone().into(),
        Phrase::Attack => msg!(phrases.attack).into(),
        Phrase::Defend => msg!(phrases.defend).into(),
        Phrase::Crit => msg!(phrases.crit).into(),
        Phrase::Die => msg!(phrases.die).into(),
        Phrase::Heal => msg!(phrases.heal).into(),
        Phrase::Rez => msg!(phrases.rez).into(),
    }
}

/// Turns a hero's phrase into a [`Predicate`]. `target` is the nick that `{target}` stands for, if any.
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
    // Treat "zaps {target}" as "zaps", for which the theme's lines read better.
    if let Some(verb) = own
        .strip_suffix(TARGET)
        .and_then(|start| start.strip_suffix(' '))
        && is_blow
        && Form::of(own, &rules.grammar) == Form::Placed
    {
        return Predicate {
            text: fill(verb, target),
            awaits_target: true,
        };
    }
    let words = fill(own, target);
    let form = Form::of(own, &rules.grammar);
    let text = match form {
        Form::Speech => msg!(phrases.speech, words, usual = usual(phrase)).into(),
        Form::Action if is_blow => msg!(phrases.aimed, action = words).into(),
        Form::Verb | Form::Action | Form::Placed => words,
    };
    Predicate {
        text,
        awaits_target: is_blow && form != Form::Placed,
    }
}

/// A hero's phrase, with the target's name added if needed: `hurls a teapot at bob`.
pub fn with_target(hero: &Character, phrase: Phrase, target: Option<&str>, rules: &Rules) -> Arg {
    let predicate = predicate(hero, phrase, target, rules);
    if predicate.awaits_target {
        Arg::sentences([predicate.text, name(target)])
    } else {
        predicate.text
    }
}

/// The theme's phrase, with the target's name added if it is a blow.
pub fn usual_with_target(phrase: Phrase, target: &str) -> Arg {
    match phrase {
        Phrase::Attack | Phrase::Crit => Arg::sentences([usual(phrase), name(Some(target))]),
        _ => usual(phrase),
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
    target
        .map_or_else(someone, |name| msg!(phrases.target, name))
        .into()
}

fn someone() -> Msg {
    msg!(phrases.someone)
}
