//! A theme: the bot's lines in one language and voice, and its names for verbs and keywords.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use icu_plurals::PluralCategory;
use toml::Spanned;
use unicode_normalization::UnicodeNormalization;

use super::language::Language;
use super::template::Piece;
use crate::game::Zone;
use crate::game::{Grammar, Word};

pub(super) type Template = Box<[Piece<Word>]>;

/// The grammatical forms of the names in content files, by name and then by form.
type NameForms = HashMap<String, BTreeMap<String, String>>;

/// One wording, or one for each plural category.
#[derive(Clone, Debug)]
pub(super) struct Plural<T> {
    pub other: T,
    /// A category of `None` is for a word that follows no number.
    pub special: Vec<(Option<PluralCategory>, T)>,
}

impl<T> Plural<T> {
    pub fn get(&self, category: Option<PluralCategory>) -> &T {
        let special = self.special.iter().find(|(own, _)| *own == category);
        special.map_or(&self.other, |(_, wording)| wording)
    }
}

#[derive(Clone, Debug)]
pub(super) enum Line {
    Own {
        /// The placeholder whose number picks the plural category.
        count: Option<Box<str>>,
        variants: Plural<Vec<Template>>,
    },
    /// Another line, with this number for its `{count}`.
    CaseOf(&'static str, i64),
}

#[derive(Clone, Debug, Default)]
pub struct Theme {
    pub(super) language: Arc<Language>,
    /// The zone in which times are shown.
    pub zone: Zone,
    pub(super) prefix: String,
    pub(super) lines: HashMap<&'static str, Line>,
    pub(super) words: BTreeMap<Word, Plural<String>>,
    /// The theme's own names for verbs, by the usual name.
    pub(super) verbs: HashMap<String, String>,
    /// The theme's names for each keyword. The first is the one that is shown.
    pub(super) keywords: HashMap<String, Vec<String>>,
    /// The usual verb and the usual keyword for each folded name.
    pub(super) usual_verbs: HashMap<String, String>,
    pub(super) usual_keywords: HashMap<String, String>,
    pub(super) grammar: Grammar,
    /// How each form is made of a name that does not give it.
    pub(super) forms: HashMap<String, String>,
    pub(super) name_forms: NameForms,
    pub(super) content: HashMap<String, Spanned<String>>,
    /// What a translation lacks or has probably got wrong, for `idlequest check`.
    pub gaps: Vec<String>,
}

impl Theme {
    /// A copy for a network with a different command prefix. `None` if the prefix is the same.
    pub fn with_other_prefix(&self, prefix: &str) -> Option<Self> {
        (prefix != self.prefix).then(|| Self {
            prefix: prefix.into(),
            ..self.clone()
        })
    }

    pub fn language(&self) -> &Language {
        &self.language
    }

    pub fn grammar(&self) -> &Grammar {
        &self.grammar
    }

    /// Notes one form of a name. Returns false if the theme has forms, and not this one.
    pub fn add_form(&mut self, name: &str, form: String, text: String) -> bool {
        let is_known = self.forms.is_empty() || self.forms.contains_key(&form);
        self.name_forms
            .entry(name.nfc().collect())
            .or_default()
            .insert(form, text);
        is_known
    }

    /// Each form that is given for a name, with its text.
    pub fn forms_of(&self, name: &str) -> impl Iterator<Item = (&str, &str)> + use<'_> {
        let forms = self.name_forms.get(&name.nfc().collect::<String>());
        forms
            .into_iter()
            .flatten()
            .map(|(form, text)| (form.as_str(), text.as_str()))
    }

    pub fn form_of(&self, name: &str, form: &str) -> Option<&str> {
        self.forms_of(name)
            .find(|(own, _)| *own == form)
            .map(|(_, text)| text)
    }

    /// The file that the theme names for one kind of content.
    pub fn content(&self, kind: &str) -> Option<&Spanned<String>> {
        self.content.get(kind)
    }

    /// A word as it is when it follows no number.
    pub fn word(&self, word: Word) -> &str {
        self.words.get(&word).map_or("", |forms| forms.get(None))
    }

    /// Whether a text is the theme's name for a word, in any of its forms.
    pub fn is_word(&self, text: &str, word: Word) -> bool {
        let text = self.grammar.fold(text);
        self.words.get(&word).is_some_and(|forms| {
            let mut all = forms
                .special
                .iter()
                .map(|(_, form)| form)
                .chain([&forms.other]);
            all.any(|form| self.grammar.fold(form) == text)
        })
    }

    /// What this theme calls a verb.
    pub fn verb<'a>(&'a self, usual: &'a str) -> &'a str {
        self.verbs.get(usual).map_or(usual, String::as_str)
    }

    /// The usual name of a verb that this theme has renamed.
    pub fn usual_verb(&self, themed: &str) -> Option<&str> {
        self.usual_verbs
            .get(&self.grammar.fold(themed))
            .map(String::as_str)
    }

    /// What this theme calls a keyword, such as `yes`, or a part of a usage line, such as `NICK`.
    pub fn keyword<'a>(&'a self, usual: &'a str) -> &'a str {
        self.keywords
            .get(usual)
            .and_then(|names| names.first())
            .map_or(usual, String::as_str)
    }

    /// A text in lower case, with the usual keywords in place of the theme's.
    pub fn in_usual_keywords(&self, typed: &str) -> String {
        let usual = |word: &str| {
            self.usual_keywords
                .get(&self.grammar.fold(word))
                .cloned()
                .unwrap_or_else(|| word.to_lowercase())
        };
        typed.split(' ').map(usual).collect::<Vec<_>>().join(" ")
    }

    /// A command's usage line, with the theme's keywords.
    pub fn usage(&self, usage: &str) -> String {
        let is_sign = |sign: char| !sign.is_ascii_alphabetic();
        let parts = usage.split_inclusive(is_sign).map(|part| {
            let (word, sign) = part.split_at(part.trim_end_matches(is_sign).len());
            format!("{}{sign}", self.keyword(word))
        });
        parts.collect()
    }

    /// A verb as it is typed in a channel, such as `!q attack`.
    pub fn command(&self, verb: &str) -> String {
        match (verb, self.verb(verb)) {
            ("help", "help") | ("" | "q" | "admin" | "debug", _) => {
                format!("{}{verb}", self.prefix)
            }
            (_, themed) => format!("{}q {themed}", self.prefix),
        }
    }
}
