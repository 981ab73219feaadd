//! What the game must know of a language to read what players type. A theme's `[grammar]` supplies it.

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

/// The accents of Latin, Greek and Cyrillic. Marks in other scripts are a part of the letter.
const ACCENTS: std::ops::RangeInclusive<char> = '\u{300}'..='\u{36F}';

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Grammar {
    /// Pairs of spellings. The first is read as the second.
    pub same_letters: Vec<[String; 2]>,
    /// Whether a part of a word is enough to name a thing, as in German or in a script without spaces.
    pub joins_words: bool,
    /// Words that are ignored when names are compared.
    pub fillers: Vec<String>,
    /// Words that may come before a monster's name.
    pub articles: Vec<String>,
    /// Pairs of a singular ending and its plural.
    pub plurals: Vec<[String; 2]>,
    /// A verb of the game followed by one of these is talk, and not a command.
    pub linking_words: Vec<String>,
    /// A phrase that starts with one of these is speech.
    pub first_person: Vec<String>,
    /// A phrase that ends in one of these needs an object after it.
    pub prepositions: Vec<String>,
    /// The word after one of these is a verb, if it has one of `verb_endings`.
    pub before_a_verb: Vec<String>,
    pub verb_endings: Vec<String>,
    /// The word after one that ends like this is a verb.
    pub adverb_endings: Vec<String>,
}

impl Grammar {
    /// A text without its case and accents, for comparing.
    pub fn fold(&self, text: &str) -> String {
        let plain = if text.is_ascii() {
            text.to_ascii_lowercase()
        } else {
            // Going through upper case also joins letters such as ß and ss, or ς and σ.
            let upper = text.to_uppercase();
            upper
                .nfkd()
                .flat_map(char::to_lowercase)
                .filter(|letter| !ACCENTS.contains(letter))
                .nfc()
                .collect()
        };
        let pairs = self
            .same_letters
            .iter()
            .filter(|[from, _]| !from.is_empty());
        pairs.fold(plain, |text, [from, to]| text.replace(from, to))
    }

    /// Whether a word is in one of the lists.
    pub fn is_among(&self, word: &str, list: &[String]) -> bool {
        let word = self.fold(word);
        list.iter().any(|other| self.fold(other) == word)
    }

    /// A monster's name as it is typed to tell it from a player who has the same.
    pub fn with_article(&self, name: &str) -> String {
        self.articles
            .first()
            .map_or(name.into(), |article| format!("{article} {name}"))
    }

    pub fn without_article<'n>(&self, name: &'n str) -> &'n str {
        let parts = name
            .split_once(' ')
            .filter(|(first, _)| self.is_among(first, &self.articles));
        parts.map_or(name, |(_, rest)| rest)
    }

    /// Whether `typed` is `name` or its plural. Both are folded.
    pub fn is_form_of(&self, typed: &str, name: &str) -> bool {
        let is_plural = |[singular, plural]: &[String; 2]| {
            name.strip_suffix(&self.fold(singular))
                .is_some_and(|stem| typed.strip_suffix(&self.fold(plural)) == Some(stem))
        };
        typed == name || self.plurals.iter().any(is_plural)
    }
}
