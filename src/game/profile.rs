//! A player's custom phrases and words, and what they have equipped.

use std::collections::BTreeMap;
use std::ops::Not;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, EnumString, VariantNames};
use unicode_segmentation::UnicodeSegmentation;

use super::{Filter, Refusal, Rules, Stat};

/// Combining marks can make one character any number of bytes long, so bytes are limited too.
const BYTES_PER_CHARACTER: i64 = 4;

/// A piece of a sentence that a player may rewrite.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    Display,
    EnumIter,
    EnumString,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Phrase {
    Name,
    Attack,
    Defend,
    Crit,
    Die,
    Heal,
    Rez,
}

impl Phrase {
    /// The command that sets this phrase, such as `setattack`.
    pub fn verb(self) -> String {
        format!("set{self}")
    }
}

/// A term of the game that a theme or a player may rename.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    EnumIter,
    EnumString,
    VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Word {
    Attack,
    Defense,
    Crit,
    Level,
    Health,
    Damage,
    Heal,
    Rez,
    Juice,
}

impl From<Stat> for Word {
    fn from(stat: Stat) -> Self {
        match stat {
            Stat::Attack => Self::Attack,
            Stat::Defense => Self::Defense,
            Stat::Crit => Self::Crit,
        }
    }
}

/// Stored as JSON.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Profile {
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub phrases: BTreeMap<Phrase, String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub words: BTreeMap<Word, String>,
    /// The id of the relic that is equipped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub relic: Option<String>,
    /// The keepsake that is equipped. It shares one slot with `relic`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub keepsake: Option<HeldKeepsake>,
    /// The id of the deed whose title is equipped, or the text of a title that came from no deed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// A title that came with the character from IdleRPG.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub class: Option<String>,
    #[serde(skip_serializing_if = "Not::not")]
    pub wears_class: bool,
    #[serde(skip_serializing_if = "Withheld::is_empty")]
    withheld: Withheld,
}

/// The player's texts that the filter hides. They are restored if the filter stops matching them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Withheld {
    phrases: BTreeMap<Phrase, String>,
    words: BTreeMap<Word, String>,
    class: Option<String>,
}

impl Withheld {
    fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

/// A keepsake's id, and the name to use if it is removed from its content file. Stored as JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HeldKeepsake {
    pub id: String,
    pub name: String,
}

impl Profile {
    pub fn phrase(&self, phrase: Phrase) -> Option<&str> {
        self.phrases.get(&phrase).map(String::as_str)
    }

    /// Sets a phrase. Empty text restores the theme's phrase.
    pub fn set_phrase(&mut self, phrase: Phrase, text: &str, rules: &Rules) -> Result<(), Refusal> {
        let limit = if phrase == Phrase::Name {
            rules.name_length
        } else {
            rules.phrase_length
        };
        self.withheld.phrases.remove(&phrase);
        set(&mut self.phrases, phrase, text, limit)
    }

    /// Sets a word. Empty text restores the theme's word.
    pub fn set_word(&mut self, word: Word, text: &str, rules: &Rules) -> Result<(), Refusal> {
        self.withheld.words.remove(&word);
        set(&mut self.words, word, text, rules.word_length)
    }

    pub fn worn_class(&self) -> Option<String> {
        self.class.clone().filter(|_| self.wears_class)
    }

    /// Hides the texts that this filter matches, and restores the rest.
    pub fn screen(&mut self, filter: &Filter) {
        if filter.0.is_empty() && self.withheld.is_empty() {
            return;
        }
        let Withheld {
            phrases,
            words,
            class,
        } = std::mem::take(&mut self.withheld);
        self.phrases.extend(phrases);
        self.words.extend(words);
        self.class = self.class.take().or(class);
        self.withheld = Withheld {
            phrases: self
                .phrases
                .extract_if(.., |_, text| filter.catches(text))
                .collect(),
            words: self
                .words
                .extract_if(.., |_, text| filter.catches(text))
                .collect(),
            class: self.class.take_if(|text| filter.catches(text)),
        };
    }

    /// Clears all the player's texts, hidden or not, and returns how many there were.
    pub fn wipe(&mut self) -> usize {
        self.screen(&Filter::default());
        let count = self.phrases.len() + self.words.len() + self.class.iter().count();
        self.phrases.clear();
        self.words.clear();
        self.class = None;
        count
    }

    /// Copies from `other` whatever this profile has not set. A text that the filter hides counts as set, in both.
    pub(super) fn absorb(&mut self, other: &Self) {
        fill_gaps(
            [&mut self.phrases, &mut self.withheld.phrases],
            [&other.phrases, &other.withheld.phrases],
        );
        fill_gaps(
            [&mut self.words, &mut self.withheld.words],
            [&other.words, &other.withheld.words],
        );
        if self.class.is_none() && self.withheld.class.is_none() {
            self.class.clone_from(&other.class);
            self.withheld.class.clone_from(&other.withheld.class);
            self.wears_class = other.wears_class;
        }
        if self.relic.is_none() && self.keepsake.is_none() {
            self.relic.clone_from(&other.relic);
            self.keepsake.clone_from(&other.keepsake);
        }
        if self.title.is_none() && !self.wears_class {
            self.title.clone_from(&other.title);
        }
    }
}

/// Copies the texts that `own` lacks from `other`. Each array holds the visible texts, and then the hidden ones.
fn fill_gaps<K: Ord + Copy>(own: [&mut BTreeMap<K, String>; 2], other: [&BTreeMap<K, String>; 2]) {
    for (index, texts) in other.into_iter().enumerate() {
        for (key, text) in texts {
            if own.iter().all(|texts| !texts.contains_key(key)) {
                own[index].insert(*key, text.clone());
            }
        }
    }
}

fn set<K: Ord>(
    texts: &mut BTreeMap<K, String>,
    key: K,
    text: &str,
    limit: i64,
) -> Result<(), Refusal> {
    fit(text, limit)?;
    if text.is_empty() {
        texts.remove(&key);
    } else {
        texts.insert(key, text.into());
    }
    Ok(())
}

/// Refuses text of more than `limit` characters, counted as a reader would.
pub fn fit(text: &str, limit: i64) -> Result<(), Refusal> {
    let length = (text.graphemes(true).count() as i64).max(text.len() as i64 / BYTES_PER_CHARACTER);
    if length > limit {
        Err(Refusal::TooLong { length, limit })
    } else {
        Ok(())
    }
}
