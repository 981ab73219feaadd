//! Loads a theme on top of the default one, and uses it to turn messages into text.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use strum::VariantNames;
use toml::{Spanned, Value};

use super::date::{date, in_units};
use super::msg::Wording;
use super::template::{self, Piece};
use super::{Arg, Msg, msg};
use crate::files::{LONGEST_KEY, Problems, Source, shortened};
use crate::game::Word;

/// The themes in the binary, the default first.
pub const BUILT_IN: [(&str, &str); 2] = [
    ("default", include_str!("../../config/themes/default.toml")),
    ("pony", include_str!("../../config/themes/pony.toml")),
];

/// Keys that the bot does not use, but still accepts in a theme.
const UNUSED_LINES: [&str; 7] = [
    "account.not_home",
    "boss.again",
    "party.too_far",
    "erase.not_by_relay",
    "erase.not_home",
    "quest.places",
    "quest.foes",
];

type Template = Box<[Piece<Word>]>;
type File = BTreeMap<String, BTreeMap<String, Spanned<Value>>>;

/// The names of the features' verbs and content files, which a theme may refer to.
pub struct Vocabulary {
    /// Every name and alias in the command table.
    pub verbs: Vec<&'static str>,
    /// The kinds of file that go under `[content]`.
    pub content: Vec<&'static str>,
}

/// A part of a message's final text.
pub enum Span<'a> {
    Text(&'a str),
    /// A character's name, which the site makes a link.
    Name(&'a str),
}

#[derive(Clone, Debug, Default)]
pub struct Theme {
    lines: HashMap<String, Vec<Template>>,
    words: BTreeMap<Word, String>,
    /// The theme's own names for verbs, by the usual name.
    verbs: HashMap<String, String>,
    prefix: String,
    content: HashMap<String, Spanned<String>>,
}

/// The names of the values that a line from a content file uses.
pub fn placeholders(line: &str) -> Result<Vec<String>, String> {
    let names = template::parse::<Word>(line)?
        .into_iter()
        .filter_map(|piece| match piece {
            Piece::Value(name) => Some(name.into()),
            _ => None,
        });
    Ok(names.collect())
}

impl Theme {
    /// Loads the default theme, with `over` on top of it. `prefix` is what commands start with.
    pub fn load(
        over: Option<&Source>,
        vocabulary: &Vocabulary,
        prefix: &str,
    ) -> Result<Self, Problems> {
        let mut theme = Self {
            prefix: prefix.into(),
            ..Self::default()
        };
        theme.apply(&Source::new(BUILT_IN[0].0, BUILT_IN[0].1), vocabulary, true)?;
        over.map_or(Ok(()), |source| theme.reword(source, vocabulary))?;
        Ok(theme)
    }

    /// Lays a theme over the default one.
    pub fn reword(&mut self, source: &Source, vocabulary: &Vocabulary) -> Result<(), Problems> {
        self.apply(source, vocabulary, false)
    }

    /// A copy for a network with a different command prefix. `None` if the prefix is the same.
    pub fn with_other_prefix(&self, prefix: &str) -> Option<Self> {
        (prefix != self.prefix).then(|| Self {
            prefix: prefix.into(),
            ..self.clone()
        })
    }

    fn apply(
        &mut self,
        source: &Source,
        vocabulary: &Vocabulary,
        is_default: bool,
    ) -> Result<(), Problems> {
        let (file, mut problems) = source.parse_around_problems::<File>();
        let verbs = &vocabulary.verbs;
        let sections = file.unwrap_or_default();
        let mut entries: Vec<_> = sections
            .iter()
            .flat_map(|(section, entries)| {
                entries
                    .iter()
                    .map(move |(name, value)| (section, name, value))
            })
            .collect();
        entries.sort_by_key(|(_, _, value)| value.span().start);
        for (section, name, value) in entries {
            let key = format!("{}.{name}", shortened(section, LONGEST_KEY));
            let problem = |cause: String| source.problem(value.span().start, Some(&key), cause);
            let outcome = match section.as_str() {
                "words" => self.set_word(name, value.get_ref()),
                "verbs" => self.set_verb(name, value.get_ref(), verbs),
                "content" => self.set_content(name, value, &vocabulary.content),
                _ if is_default || self.lines.contains_key(&key) => {
                    self.set_line(&key, value.get_ref(), verbs)
                }
                _ if UNUSED_LINES.contains(&key.as_str()) => Ok(()),
                _ => {
                    problems.add(|| problem(self.unknown(&key)));
                    Ok(())
                }
            };
            if let Err(cause) = outcome {
                problems.add(|| problem(cause));
            }
        }
        problems.or(())
    }

    fn set_word(&mut self, name: &str, value: &Value) -> Result<(), String> {
        let names = Word::VARIANTS.join(", ");
        let word = name
            .parse()
            .map_err(|_| format!("unknown key; the words are {names}"))?;
        let text = value
            .as_str()
            .filter(|text| !text.trim().is_empty() && !text.contains(char::is_control));
        self.words
            .insert(word, text.ok_or("must be a word in quotes")?.into());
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
        let is_word = |text: &&str| !text.is_empty() && text.chars().all(char::is_alphanumeric);
        let alias = value
            .as_str()
            .filter(is_word)
            .ok_or("must be a single word in quotes")?
            .to_lowercase();
        let is_taken = verbs.contains(&alias.as_str());
        if alias != name && (is_taken || self.usual_verb(&alias).is_some()) {
            return Err(format!("{alias:?} is already a verb"));
        }
        self.verbs.insert(name.into(), alias);
        Ok(())
    }

    fn set_line(&mut self, key: &str, value: &Value, verbs: &[&str]) -> Result<(), String> {
        let parse = |variant: &Value| {
            let text = variant.as_str().filter(|text| !text.trim().is_empty());
            template::parse(text.ok_or("must be some text in quotes, or a list of such texts")?)
        };
        let variants = match value {
            Value::Array(variants) if !variants.is_empty() => {
                variants.iter().map(parse).collect::<Result<_, _>>()?
            }
            single => vec![parse(single)?],
        };
        let usual = self.lines.get(key).unwrap_or(&variants);
        let allowed: BTreeSet<&str> = (usual.iter().flatten())
            .filter_map(|piece| {
                if let Piece::Value(name) = piece {
                    Some(&**name)
                } else {
                    None
                }
            })
            .collect();
        for piece in variants.iter().flatten() {
            match piece {
                Piece::Value(name) if !allowed.contains(&**name) => {
                    let known: Vec<_> = allowed.iter().map(|name| format!("{{{name}}}")).collect();
                    let known = if known.is_empty() {
                        "none".into()
                    } else {
                        known.join(", ")
                    };
                    return Err(format!(
                        "unknown placeholder {{{name}}}; this line has {known}"
                    ));
                }
                Piece::Command(verb)
                    if !verbs.contains(&&**verb) && !matches!(&**verb, "q" | "") =>
                {
                    return Err(format!(
                        "unknown placeholder {{!{verb}}}; there is no such verb"
                    ));
                }
                _ => {}
            }
        }
        self.lines.insert(key.into(), variants);
        Ok(())
    }

    fn unknown(&self, key: &str) -> String {
        let key = &shortened(key, LONGEST_KEY);
        let nearest = self
            .lines
            .keys()
            .min_by_key(|known| (strsim::levenshtein(known, key), *known));
        format!(
            "unknown key; the nearest known one is `{}`",
            nearest.map_or("", String::as_str)
        )
    }

    /// The file that the theme names for one kind of content.
    pub fn content(&self, kind: &str) -> Option<&Spanned<String>> {
        self.content.get(kind)
    }

    pub fn word(&self, word: Word) -> &str {
        self.words.get(&word).map_or("", String::as_str)
    }

    /// What this theme calls a verb.
    pub fn verb<'a>(&'a self, usual: &'a str) -> &'a str {
        self.verbs.get(usual).map_or(usual, String::as_str)
    }

    /// The usual name of a verb that this theme has renamed.
    pub fn usual_verb(&self, themed: &str) -> Option<&str> {
        self.verbs
            .iter()
            .find(|(_, alias)| *alias == themed)
            .map(|(usual, _)| usual.as_str())
    }

    /// A verb as it is typed in a channel, such as `!q attack`.
    pub fn command(&self, verb: &str) -> String {
        match verb {
            "" | "q" | "help" | "admin" | "debug" => format!("{}{verb}", self.prefix),
            _ => format!("{}q {}", self.prefix, self.verb(verb)),
        }
    }

    pub fn say(&self, what: impl Into<Arg>) -> String {
        let mut text = String::new();
        self.say_in_spans(what, |(Span::Text(part) | Span::Name(part))| {
            text.push_str(part)
        });
        text
    }

    pub fn say_in_spans(&self, what: impl Into<Arg>, mut out: impl FnMut(Span<'_>)) {
        self.write(&what.into(), &BTreeMap::new(), &mut out);
    }

    fn write(&self, arg: &Arg, own: &BTreeMap<Word, String>, out: &mut dyn FnMut(Span<'_>)) {
        match arg {
            Arg::Text(text) => out(Span::Text(text)),
            Arg::Name(name) => out(Span::Name(name)),
            Arg::Number(number) => out(Span::Text(&number.to_string())),
            Arg::Duration(span) => self.write(&in_units(*span), own, out),
            Arg::Date(time) => out(Span::Text(&date(*time))),
            Arg::Word(word) => out(Span::Text(
                own.get(word).map_or(self.word(*word), String::as_str),
            )),
            Arg::Msg(msg) => self.write_line(msg, msg.words.as_ref().unwrap_or(own), out),
            Arg::Addressed(nick, text) => {
                let addressed = msg!(
                    general.addressed,
                    nick = Arg::Name(nick.clone()),
                    text = Arg::clone(text)
                );
                self.write_line(&addressed, own, out);
            }
            Arg::Joined(items, separator) => {
                for (index, item) in items.iter().enumerate() {
                    out(Span::Text(if index > 0 { separator } else { "" }));
                    self.write(item, own, out);
                }
            }
        }
    }

    fn write_line(&self, msg: &Msg, own: &BTreeMap<Word, String>, out: &mut dyn FnMut(Span<'_>)) {
        let written: Option<Template>;
        let template = match &msg.wording {
            Wording::Key(key) => {
                let variants = self.lines.get(*key);
                variants.and_then(|variants| variants.get(msg.variant % variants.len()))
            }
            Wording::Written(line) => {
                written = template::parse(line).ok();
                written.as_ref()
            }
        };
        for piece in template.into_iter().flatten() {
            match piece {
                Piece::Text(text) => out(Span::Text(text)),
                Piece::Word(word) => self.write(&Arg::Word(*word), own, out),
                Piece::Command(verb) => out(Span::Text(&self.command(verb))),
                Piece::Value(name) => {
                    if let Some((_, value)) = msg.args.iter().find(|(key, _)| *key == &**name) {
                        self.write(value, own, out);
                    }
                }
            }
        }
    }
}
