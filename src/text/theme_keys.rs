//! Checks one key of a theme's file, and sets it in the theme.

use strum::VariantNames;
use toml::{Spanned, Table, Value};

use super::lines;
use super::theme::Theme;
use super::theme_lines::{Reader, check_word, plural, texts};
use crate::files::{LONGEST_KEY, shortened};
use crate::game::Word;

/// Keys that the bot does not use, but still accepts in a theme.
const UNUSED_LINES: [&str; 7] = [
    "account.not_home",
    "boss.again",
    "erase.not_by_relay",
    "erase.not_home",
    "party.too_far",
    "quest.foes",
    "quest.places",
];

/// Keys whose list must have an exact length, such as the twelve months.
const FIXED_LISTS: [(&str, usize); 3] =
    [("time.months", 12), ("cards.ranks", 13), ("cards.suits", 4)];

/// The names of the features' verbs and content files, which a theme may refer to.
pub struct Vocabulary {
    /// Every name and alias in the command table.
    pub verbs: Vec<&'static str>,
    /// The kinds of file that go under `[content]`.
    pub content: Vec<&'static str>,
}

impl Theme {
    pub(super) fn set(
        &mut self,
        section: &str,
        name: &str,
        key: &str,
        value: &Spanned<Value>,
        vocabulary: &Vocabulary,
    ) -> Result<(), String> {
        match section {
            "words" => self.set_word(name, value.get_ref()),
            "verbs" => self.set_verb(name, value.get_ref(), &vocabulary.verbs),
            "keywords" => self.set_keyword(name, value.get_ref()),
            "grammar" => self.set_grammar(name, value.get_ref()),
            "forms" => self.set_form(name, value.get_ref()),
            "content" => self.set_content(name, value, &vocabulary.content),
            _ => self.set_line(key, value.get_ref(), &vocabulary.verbs),
        }
    }

    fn set_line(&mut self, key: &str, value: &Value, verbs: &[&str]) -> Result<(), String> {
        if let Some((_, length)) = FIXED_LISTS.iter().find(|(own, _)| *own == key)
            && value.as_array().map(Vec::len) != Some(*length)
        {
            return Err(format!("must be a list of {length}"));
        }
        match lines::ALL.binary_search_by_key(&key, |(known, _)| known) {
            Ok(index) => {
                let (key, placeholders) = lines::ALL[index];
                let line = Reader {
                    theme: self,
                    placeholders,
                    verbs,
                }
                .line(value)?;
                self.lines.insert(key, line);
                Ok(())
            }
            Err(_) if UNUSED_LINES.contains(&key) => Ok(()),
            Err(_) => Err(unknown(key, lines::ALL.iter().map(|(known, _)| *known))),
        }
    }

    fn set_word(&mut self, name: &str, value: &Value) -> Result<(), String> {
        let word = name
            .parse()
            .map_err(|_| format!("unknown key; the words are {}", Word::VARIANTS.join(", ")))?;
        let text = |value: &Value| {
            let text = value
                .as_str()
                .filter(|text| !text.trim().is_empty() && !text.contains(char::is_control));
            Ok(text.ok_or("must be a word in quotes")?.into())
        };
        self.words.insert(word, plural(value, "alone", text)?);
        Ok(())
    }

    fn set_content(
        &mut self,
        name: &str,
        value: &Spanned<Value>,
        kinds: &[&str],
    ) -> Result<(), String> {
        if !kinds.contains(&name) {
            return Err(format!(
                "unknown key; the keys here are {}",
                kinds.join(", ")
            ));
        }
        let path = value.get_ref().as_str().ok_or("must be a path in quotes")?;
        self.content
            .insert(name.into(), Spanned::new(value.span(), path.into()));
        Ok(())
    }

    fn set_verb(&mut self, name: &str, value: &Value, verbs: &[&str]) -> Result<(), String> {
        if !verbs.contains(&name) {
            return Err("unknown key; there is no such verb".into());
        }
        let aliases = texts(value, |text| Ok(check_word(text)?.to_lowercase()))?;
        for alias in &aliases {
            let folded = self.grammar.fold(alias);
            let is_taken = verbs.contains(&folded.as_str())
                || self.usual_verb(alias).is_some_and(|usual| usual != name);
            if folded != name && is_taken {
                return Err(format!("{alias:?} is already a verb"));
            }
            self.usual_verbs.insert(folded, name.into());
        }
        self.verbs.extend(
            aliases
                .into_iter()
                .take(1)
                .map(|shown| (name.into(), shown)),
        );
        Ok(())
    }

    /// The default theme is the one that says which keywords there are.
    fn set_keyword(&mut self, name: &str, value: &Value) -> Result<(), String> {
        if !self.lines.is_empty() && !self.keywords.contains_key(name) {
            return Err(unknown(name, self.keywords.keys().map(String::as_str)));
        }
        let names = texts(value, |text| check_word(text).map(String::from))?;
        // One in capitals is a part of a usage line, and is never typed.
        for own in names
            .iter()
            .filter(|_| !name.starts_with(char::is_uppercase))
        {
            let usual = self
                .usual_keywords
                .entry(self.grammar.fold(own))
                .or_insert_with(|| name.into());
            if usual != name {
                return Err(format!("{own:?} already means `{usual}`"));
            }
        }
        self.keywords.insert(name.into(), names);
        Ok(())
    }

    fn set_grammar(&mut self, name: &str, value: &Value) -> Result<(), String> {
        let mut all = Table::try_from(&self.grammar).map_err(|why| why.to_string())?;
        if all.insert(name.into(), value.clone()).is_none() {
            return Err(unknown(
                name,
                all.keys()
                    .map(String::as_str)
                    .filter(|known| *known != name),
            ));
        }
        self.grammar = all
            .try_into()
            .or(Err("must be written like the example in the default theme"))?;
        Ok(())
    }

    fn set_form(&mut self, name: &str, value: &Value) -> Result<(), String> {
        if let Some(table) = value.as_table() {
            for (form, text) in table {
                self.add_form(
                    name,
                    form.clone(),
                    check_word(text.as_str().unwrap_or_default())?.into(),
                );
            }
            return Ok(());
        }
        let pattern = value
            .as_str()
            .filter(|text| text.contains("{name}") && !text.contains(char::is_control));
        self.forms.insert(
            name.into(),
            pattern
                .ok_or("must be some text in quotes that holds {name}")?
                .into(),
        );
        Ok(())
    }
}

/// Whether a key is neither a line nor a word. Other mistakes are not looked for, so the count is a lower bound.
pub(super) fn is_unknown(section: &str, name: &str, key: &str) -> bool {
    match section {
        "words" => !Word::VARIANTS.contains(&name),
        "verbs" | "keywords" | "grammar" | "forms" | "content" => false,
        _ => {
            lines::ALL
                .binary_search_by_key(&key, |(known, _)| known)
                .is_err()
                && !UNUSED_LINES.contains(&key)
        }
    }
}

fn unknown<'a>(key: &str, known: impl Iterator<Item = &'a str>) -> String {
    let key = &shortened(key, LONGEST_KEY);
    let nearest = known.min_by_key(|known| (strsim::levenshtein(known, key), *known));
    format!(
        "unknown key; the nearest known one is `{}`",
        nearest.unwrap_or_default()
    )
}
