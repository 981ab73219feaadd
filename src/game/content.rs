//! What the content files have in common: short texts, and names that players type loosely.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use unicode_normalization::char::is_combining_mark;

use super::Grammar;
use crate::chat::plain;

/// In bytes, so that one letter is enough in a script where it can be a word.
const SHORTEST_PART: usize = 3;

/// Deserializes a line of 1 to `MOST` characters. Checking here lets the error give the line in the file.
pub fn text<'de, D: Deserializer<'de>, const MOST: usize>(from: D) -> Result<String, D::Error> {
    Some(plain(&String::deserialize(from)?))
        .filter(|text| (1..=MOST).contains(&text.chars().count()))
        .ok_or_else(|| D::Error::custom(format_args!("must be 1 to {MOST} characters")))
}

/// An entry of a list of texts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Text<const MOST: usize>(#[serde(deserialize_with = "text::<_, MOST>")] pub String);

/// Reads a list of a bounded length.
pub fn list<
    'de,
    D: Deserializer<'de>,
    T: Deserialize<'de>,
    const LEAST: usize,
    const MOST: usize,
>(
    from: D,
) -> Result<Vec<T>, D::Error> {
    Some(Vec::deserialize(from)?)
        .filter(|list| (LEAST..=MOST).contains(&list.len()))
        .ok_or_else(|| D::Error::custom(format_args!("must have {LEAST} to {MOST} entries")))
}

/// How well the typed words match a name, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// Each typed word is inside a word of the name.
    Inside,
    /// Each typed word is the start of a word of the name.
    Starts,
    /// Each typed word is a word of the name.
    Words,
    Whole,
}

impl Fit {
    pub fn of(typed: &str, name: &str, grammar: &Grammar) -> Option<Self> {
        let typed_words = words(typed, grammar);
        let name_words = words(name, grammar);
        let is_start = |start: &String| {
            start.len() >= SHORTEST_PART
                && name_words
                    .iter()
                    .any(|word| word.starts_with(start) || grammar.is_form_of(start, word))
        };
        if typed_words.is_empty() {
            (typed == name).then_some(Self::Whole)
        } else if typed_words == name_words {
            Some(Self::Whole)
        } else if typed_words.iter().all(|word| name_words.contains(word)) {
            Some(Self::Words)
        } else {
            let is_inside = |part: &String| {
                grammar.joins_words
                    && part.len() >= SHORTEST_PART
                    && name_words.iter().any(|word| word.contains(part))
            };
            (typed_words.iter().all(is_start).then_some(Self::Starts))
                .or(typed_words.iter().all(is_inside).then_some(Self::Inside))
        }
    }
}

fn words(text: &str, grammar: &Grammar) -> Vec<String> {
    grammar
        .fold(text)
        .replace(['\'', '’'], "")
        .split(|letter: char| !letter.is_alphanumeric() && !is_combining_mark(letter))
        .filter(|word| !word.is_empty() && !grammar.is_among(word, &grammar.fillers))
        .map(Into::into)
        .collect()
}

/// The things whose names best match the typed words.
pub fn called<T>(
    typed: &str,
    things: impl IntoIterator<Item = T>,
    grammar: &Grammar,
    name: impl Fn(&T) -> &str,
) -> Vec<T> {
    let fitting: Vec<_> = things
        .into_iter()
        .filter_map(|thing| Some((Fit::of(typed, name(&thing), grammar)?, thing)))
        .collect();
    let best = fitting.iter().map(|(fit, _)| *fit).max();
    fitting
        .into_iter()
        .filter_map(|(fit, thing)| (Some(fit) == best).then_some(thing))
        .collect()
}
