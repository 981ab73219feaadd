//! Classifies the grammar of a player's phrase, so that a sentence can be built around it.

use super::Grammar;

/// The placeholder for the opponent's name in a player's phrase.
pub const TARGET: &str = "{target}";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// "hurls a teapot at", "zaps"
    Verb,
    /// "casts lightning bolt"
    Action,
    /// "kicks {target} in the shins"
    Placed,
    /// "I put on my hat"
    Speech,
}

impl Form {
    pub fn of(phrase: &str, grammar: &Grammar) -> Self {
        let phrase = phrase.to_lowercase().replace('’', "'");
        let words: Vec<_> = phrase.split(' ').collect();
        let has_ending =
            |word: &str, endings: &[String]| endings.iter().any(|ending| word.ends_with(ending));
        let is_first_person = words
            .first()
            .is_some_and(|first| grammar.is_among(first, &grammar.first_person));
        if is_first_person || phrase.ends_with(['!', '?', '.', '！', '？', '。']) {
            return Self::Speech;
        }
        if phrase.contains(TARGET) {
            return Self::Placed;
        }
        match words[..] {
            [] | [_] => Self::Verb,
            [.., last] if grammar.is_among(last, &grammar.prepositions) => Self::Verb,
            [adverb, _] if has_ending(adverb, &grammar.adverb_endings) => Self::Verb,
            [.., before, last]
                if grammar.is_among(before, &grammar.before_a_verb)
                    && has_ending(last, &grammar.verb_endings) =>
            {
                Self::Verb
            }
            _ => Self::Action,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn phrases_are_told_apart_by_their_first_and_last_words() {
        for (form, phrases) in [
            (
                Form::Verb,
                &[
                    "zaps",
                    "hurls a teapot at",
                    "gently pokes",
                    "leaps and bites",
                    "beats up",
                ][..],
            ),
            (
                Form::Action,
                &[
                    "casts lvl.9999999 lightning bolt",
                    "throws rocks",
                    "hurls a teapot",
                ],
            ),
            (
                Form::Placed,
                &["kicks {target} in the shins", "gives {target} a look"],
            ),
            (
                Form::Speech,
                &["I put on my hat", "i’m on fire", "Take that, {target}!"],
            ),
        ] {
            for phrase in phrases {
                assert_eq!(
                    Form::of(phrase, &crate::transcripts::english()),
                    form,
                    "{phrase}"
                );
            }
        }
    }
}
