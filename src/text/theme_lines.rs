//! Reads and checks the values in a theme's file: lines, lists of them, and tables of plurals.

use icu_plurals::PluralCategory;
use toml::Value;

use super::render::CAPITAL;
use super::template::{self, Piece};
use super::theme::{Line, Plural, Template, Theme};
use crate::game::Word;

/// What one line may refer to.
pub struct Reader<'a> {
    pub theme: &'a Theme,
    pub placeholders: &'a [&'a str],
    pub verbs: &'a [&'a str],
}

impl Reader<'_> {
    pub fn line(&self, value: &Value) -> Result<Line, String> {
        let count = value.as_table().map(|table| {
            table
                .get("count")
                .map_or(Some("count"), Value::as_str)
                .unwrap_or_default()
        });
        if count.is_some_and(|name| !self.placeholders.contains(&name)) {
            return Err(format!(
                "`count` must name the placeholder that decides; this line has {}",
                self.known()
            ));
        }
        Ok(Line::Own {
            count: count.map(Into::into),
            variants: plural(value, "count", |value| {
                texts(value, |text| self.template(text))
            })?,
        })
    }

    fn template(&self, text: &str) -> Result<Template, String> {
        let pieces = template::parse(text)?;
        for piece in &pieces {
            match piece {
                Piece::Value(name, _) if !self.placeholders.contains(&&**name) => {
                    return Err(format!(
                        "unknown placeholder {{{name}}}; this line has {}",
                        self.known()
                    ));
                }
                Piece::Value(name, Some(form))
                    if &**form != CAPITAL && !self.theme.forms.contains_key(&**form) =>
                {
                    return Err(format!(
                        "unknown form in {{{name}:{form}}}; add it under [forms]"
                    ));
                }
                Piece::Command(verb)
                    if !self.verbs.contains(&&**verb) && !matches!(&**verb, "q" | "") =>
                {
                    return Err(format!(
                        "unknown placeholder {{!{verb}}}; there is no such verb"
                    ));
                }
                Piece::Keyword(keyword) if !self.theme.keywords.contains_key(&**keyword) => {
                    return Err(format!(
                        "unknown placeholder {{={keyword}}}; there is no such keyword"
                    ));
                }
                _ => {}
            }
        }
        Ok(pieces)
    }

    fn known(&self) -> String {
        match self.placeholders {
            [] => "none".into(),
            names => format!("{{{}}}", names.join("}, {")),
        }
    }
}

/// Reads one value, or a table with one for each plural category. `extra` is the one other key that the table may have.
pub fn plural<T>(
    value: &Value,
    extra: &str,
    read: impl Fn(&Value) -> Result<T, String>,
) -> Result<Plural<T>, String> {
    let Some(table) = value.as_table() else {
        return Ok(Plural {
            other: read(value)?,
            special: Vec::new(),
        });
    };
    let mut special = Vec::new();
    for (key, value) in table {
        match (PluralCategory::get_for_cldr_string(key), key.as_str()) {
            (None, _) if key != extra => {
                return Err(format!(
                    "{:?} is none of zero, one, two, few, many, other and {extra}",
                    super::quoted(key)
                ));
            }
            (_, "other" | "count") => {}
            (category, _) => special.push((category, read(value)?)),
        }
    }
    let other = read(
        table
            .get("other")
            .ok_or("a table of plurals must have `other`")?,
    )?;
    Ok(Plural { other, special })
}

/// Reads one text, or a list of them.
pub fn texts<T>(value: &Value, read: impl Fn(&str) -> Result<T, String>) -> Result<Vec<T>, String> {
    let one = |value: &Value| {
        let text = value.as_str().filter(|text| !text.trim().is_empty());
        read(text.ok_or("must be some text in quotes, or a list of such texts")?)
    };
    match value {
        Value::Array(values) if !values.is_empty() => values.iter().map(one).collect(),
        single => Ok(vec![one(single)?]),
    }
}

/// Accepts a single word in any script.
pub fn check_word(text: &str) -> Result<&str, String> {
    let is_break =
        |sign: char| sign.is_whitespace() || sign.is_control() || sign.is_ascii_punctuation();
    if text.is_empty() || text.contains(is_break) {
        Err("must be a single word in quotes".into())
    } else {
        Ok(text)
    }
}

/// The names of the values that a line from a content file uses.
pub fn placeholders(line: &str) -> Result<Vec<String>, String> {
    let names = template::parse::<Word>(line)?
        .into_iter()
        .filter_map(|piece| match piece {
            Piece::Value(name, _) => Some(name.into()),
            _ => None,
        });
    Ok(names.collect())
}
