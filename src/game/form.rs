//! Classifies the grammar of a player's phrase, so that a sentence can be built around it.

/// The placeholder for the opponent's name in a player's phrase.
pub const TARGET: &str = "{target}";

const FIRST_PERSON: [&str; 8] = ["i", "i'm", "i'll", "i've", "i'd", "my", "we", "let's"];
/// A phrase that ends in one of these needs an object after it.
const PREPOSITIONS: [&str; 36] = [
    "about", "above", "across", "after", "against", "apart", "around", "aside", "at", "away",
    "behind", "beneath", "beside", "by", "down", "for", "from", "in", "inside", "into", "near",
    "of", "off", "on", "onto", "out", "over", "past", "through", "to", "toward", "towards",
    "under", "up", "upon", "with",
];
/// The word after one of these, or after an adverb, is a verb.
const BEFORE_A_VERB: [&str; 5] = ["and", "then", "just", "also", "or"];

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
    pub fn of(phrase: &str) -> Self {
        let phrase = phrase.to_lowercase().replace('’', "'");
        let words: Vec<_> = phrase.split(' ').collect();
        let is_first_person = words
            .first()
            .is_some_and(|first| FIRST_PERSON.contains(first));
        if is_first_person || phrase.ends_with(['!', '?', '.']) {
            return Self::Speech;
        }
        if phrase.contains(TARGET) {
            return Self::Placed;
        }
        match words[..] {
            [] | [_] => Self::Verb,
            [.., last] if PREPOSITIONS.contains(&last) => Self::Verb,
            [adverb, _] if adverb.ends_with("ly") => Self::Verb,
            [.., before, last] if BEFORE_A_VERB.contains(&before) && last.ends_with('s') => {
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
                assert_eq!(Form::of(phrase), form, "{phrase}");
            }
        }
    }
}
