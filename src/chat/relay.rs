//! Reads who said what out of the line that a bridge posts for them.

use regex_lite::Regex;
use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;

use super::{Account, Casemapping, Sender, plain};

const LONGEST_NAME: usize = 64;
const LONGEST_SOURCE: usize = 32;
/// The name under which matterbridge reports joins, and what it says under a Telegram user's own name.
const SYSTEM: &str = "system";
const ARRIVALS: [&str; 2] = ["joined chat", "left chat"];
/// Parts of teleirc's own lines. Those begin with someone's name, which may look like a label.
const UNLABELLED: [&str; 3] = [
    " has joined the Telegram Group!",
    " has left the Telegram Group!",
    " shared a file",
];

/// Someone who speaks through a relay.
#[derive(Clone, Debug, PartialEq)]
pub struct Speaker {
    pub name: String,
    /// The platform or network that they are on, if the relay says.
    pub source: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Relayed {
    Said(Speaker, String),
    /// Names the speaker of the relay's next line, which is sent as it was typed.
    Heading(Speaker),
    /// A line whose name could end in more than one place, since bridges do not escape `>`. This is the longest text.
    Ambiguous(String),
}

/// An operator's own format: a regular expression with the groups `name` and `text`.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Pattern(Regex);

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.0.as_str() == other.0.as_str()
    }
}

impl TryFrom<String> for Pattern {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let regex = Regex::new(&text).map_err(|why| format!("is no regular expression: {why}"))?;
        let has = |group| regex.capture_names().any(|name| name == Some(group));
        if !has("name") || !has("text") {
            return Err("needs the groups (?<name>...) and (?<text>...)".into());
        }
        Ok(Self(regex))
    }
}

impl Relayed {
    /// Without a pattern, any of the usual bridges' formats is read.
    pub fn parse(line: &str, pattern: Option<&Pattern>) -> Option<Self> {
        let brackets = line.matches('>').count();
        let line = plain(line);
        if let Some(Pattern(regex)) = pattern {
            let found = regex.captures(&line)?;
            let source = found.name("source").map(|source| source.as_str());
            let speaker = Speaker::new(found.name("name")?.as_str(), source)?;
            return Some(Self::Said(speaker, found.name("text")?.as_str().into()));
        }
        if UNLABELLED.iter().any(|words| line.contains(words)) {
            return None;
        }
        if let Some(name) = line.strip_prefix("Command sent from Discord by ") {
            return Speaker::new(name.strip_suffix(':')?, None).map(Self::Heading);
        }
        let (source, rest) = match line.strip_prefix('[') {
            Some(rest) => rest
                .split_once("] ")
                .map(|(source, rest)| (Some(source), rest))?,
            None => (None, line.as_str()),
        };
        let (name, text) = rest.strip_prefix('<')?.split_once("> ")?;
        if name == SYSTEM || ARRIVALS.contains(&text) {
            return None;
        }
        // A name can hide the label's own `>` in a terminal code.
        if text.contains("> ") || text.ends_with('>') || line.matches('>').count() < brackets {
            return Some(Self::Ambiguous(text.into()));
        }
        let speaker = match source {
            None if !name.contains(' ') => Speaker::before_source(name, '@'),
            _ => Speaker::new(name, source),
        };
        Some(Self::Said(speaker?, text.into()))
    }
}

impl Speaker {
    fn new(name: &str, source: Option<&str>) -> Option<Self> {
        Some(Self {
            name: one_word(name, LONGEST_NAME)?,
            source: source.and_then(|source| one_word(&source.to_lowercase(), LONGEST_SOURCE)),
        })
    }

    /// Parses a name with an optional source after `separator`, such as `alice` or `alice@libera`.
    pub fn before_source(text: &str, separator: char) -> Option<Self> {
        match text.trim_start_matches('@').rsplit_once(separator) {
            Some((name, source)) => Self::new(name, Some(source)),
            None => Self::new(text, None),
        }
    }

    /// The speaker under each Unicode spelling of their name: as it came, decomposed, and last composed.
    pub fn spellings(&self) -> [Self; 3] {
        let name = &self.name;
        [name.clone(), name.nfd().collect(), name.nfc().collect()].map(|name| Self {
            name,
            ..self.clone()
        })
    }

    /// The speaker's display name alone, if Matrix has added their id to it because two people have it.
    pub fn without_matrix_id(&self) -> Option<Self> {
        // `Ida (@ida:example.org)`, as one word.
        let (name, id) = self.name.rsplit_once("_(_")?;
        id.contains(':').then(|| Self {
            name: name.into(),
            ..self.clone()
        })
    }

    /// The speaker as a sender named `alice@relay`, or `alice/source@relay`. No real nick can have that form.
    pub fn sender(&self, relay: &str, shows_source: bool) -> Sender {
        let name = &self.name;
        let nick = Casemapping::Unicode.nick(&match &self.source {
            Some(source) if shows_source => format!("{name}/{source}@{relay}"),
            _ => format!("{name}@{relay}"),
        });
        Sender {
            address: nick.key().into(),
            nick,
            account: Account::LoggedOut,
            is_bot: false,
        }
    }
}

/// Whether a bridged character can have this name.
pub fn is_relayed_name(text: &str) -> bool {
    one_word(text, LONGEST_NAME).is_some_and(|word| word == text)
}

/// Turns a name into one command argument, replacing the characters that are special in names and masks.
pub fn one_word(text: &str, longest: usize) -> Option<String> {
    let is_invisible =
        |letter: &char| matches!(letter, '\u{AD}' | '\u{200C}' | '\u{200D}' | '\u{2060}');
    let word: String = plain(text)
        .trim_start_matches('@')
        .chars()
        .filter(|letter| !is_invisible(letter))
        .map(|letter| {
            if " @/!*?,".contains(letter) {
                '_'
            } else {
                letter
            }
        })
        .collect();
    let word = word.split_at(word.floor_char_boundary(longest)).0;
    (!word.is_empty()).then(|| word.into())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn read(line: &str, pattern: Option<&Pattern>) -> Option<String> {
        match Relayed::parse(line, pattern)? {
            Relayed::Said(speaker, text) => {
                Some(format!("{} {text}", speaker.sender("far", true).nick))
            }
            Relayed::Heading(speaker) => Some(speaker.name),
            Relayed::Ambiguous(_) => None,
        }
    }

    #[test]
    fn each_bridges_format_is_read() {
        for (line, expected) in [
            ("[Discord] <alice> !q stats", "alice/discord@far !q stats"),
            ("<\x0304alice\x0f> a <b>c", "alice@far a <b>c"),
            ("<a\u{200B}lice> hi", "alice@far hi"),
            ("<Alice Smith> hi", "Alice_Smith@far hi"),
            ("<\x02alice@libera\x02> hi", "alice/libera@far hi"),
            ("<@alice:matrix.org> hi", "alice:matrix.org@far hi"),
            ("<alice @ work> hi", "alice___work@far hi"),
            ("<a/libera> hi", "a_libera@far hi"),
            ("Command sent from Discord by \x0304alice\x0f:", "alice"),
        ] {
            assert_eq!(read(line, None).as_deref(), Some(expected));
        }
        for line in [
            "!q stats",
            "* alice waves",
            "<> hi",
            "<\u{200D}> hi",
            "[x] hi",
            "so <bob> said",
        ] {
            assert_eq!(read(line, None), None, "{line}");
        }
    }

    #[test]
    fn a_pattern_replaces_the_usual_formats_and_needs_its_groups() {
        let pattern = Pattern::try_from(r"^(?<name>\S+): (?<text>.*)$".to_owned()).unwrap();
        assert_eq!(read("alice: hi", Some(&pattern)).unwrap(), "alice@far hi");
        assert_eq!(read("<alice> hi", Some(&pattern)), None);
        for bad in ["(", "(?<name>.*)", "(.*) (.*)"] {
            assert!(Pattern::try_from(bad.to_owned()).is_err(), "{bad}");
        }
    }

    proptest! {
        #[test]
        fn any_name_becomes_one_plain_word_on_its_relay(name in "(\\PC|[\\x00-\\x20@/>]){0,80}") {
            if let Some(Relayed::Said(speaker, _)) = Relayed::parse(&format!("<{name}> hi"), None) {
                let nick = speaker.sender("far", true).nick.to_string();
                prop_assert_eq!(nick.matches('@').count(), 1);
                prop_assert!(nick.ends_with("@far") && !nick.contains([' ', '!']) && plain(&nick) == nick);
            }
        }
    }
}
