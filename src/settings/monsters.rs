//! The monster file: who the monsters are, and what they say.

use std::collections::{BTreeMap, HashSet};
use std::time::Duration;

use serde::Deserialize;
use toml::Spanned;

use super::content_file::{ContentFile, content_file};
use crate::chat::{Casemapping, is_valid_nick};
use crate::files::{Problems, Several, Source};
use crate::game::{Phrase, Points, Profile, Rules, Stats, some_time, within};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default)]
    monster: Vec<Spec>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spec {
    name: Spanned<String>,
    #[serde(deserialize_with = "within::<_, 1, { Points::MAX }>")]
    pub attack: i64,
    #[serde(deserialize_with = "within::<_, 1, { Points::MAX }>")]
    pub defense: i64,
    #[serde(deserialize_with = "within::<_, 1, { Points::MAX }>")]
    pub crit: i64,
    #[serde(default = "five_minutes", deserialize_with = "some_time")]
    pub respawn: Duration,
    #[serde(default)]
    pub aggressive: bool,
    #[serde(default = "five_minutes", deserialize_with = "some_time")]
    pub attack_every: Duration,
    /// Said in the channel on coming back to life.
    pub returns: Option<String>,
    #[serde(default)]
    texts: BTreeMap<Phrase, Spanned<Several<String>>>,
}

impl Spec {
    pub fn name(&self) -> &str {
        self.name.get_ref()
    }

    pub fn stats(&self) -> Stats {
        Stats::new(self.attack, self.defense, self.crit)
    }

    /// The first text listed for each phrase.
    pub fn texts(&self) -> impl Iterator<Item = (Phrase, &str)> {
        self.texts
            .iter()
            .map(|(phrase, texts)| (*phrase, texts.get_ref()[0].as_str()))
    }

    /// The text after `text` in the phrase's list, wrapping around. `None` if `text` is not in the list.
    pub fn text_after(&self, phrase: Phrase, text: &str) -> Option<&str> {
        let texts = self.texts.get(&phrase)?.get_ref();
        let position = texts.iter().position(|listed| listed == text)?;
        Some(texts.cycle(position + 1))
    }

    pub fn load(source: &Source, rules: &Rules) -> Result<Vec<Self>, Problems> {
        let (file, mut problems) = source.parse_content::<File>();
        let specs = file.map_or_else(Vec::new, |file| file.monster);
        let mut names = HashSet::new();
        for spec in &specs {
            let mut complain =
                |at, key: &str, cause: &str| problems.add(|| source.problem(at, Some(key), cause));
            let nick = Casemapping::Rfc1459.nick(spec.name());
            if !is_valid_nick(spec.name()) {
                complain(
                    spec.name.span().start,
                    "monster.name",
                    "must be something that could be a nick",
                );
            } else if !names.insert(nick) {
                complain(
                    spec.name.span().start,
                    "monster.name",
                    "another monster has this name",
                );
            }

            for (&phrase, texts) in &spec.texts {
                if let Some(cause) = fault_in(phrase, texts.get_ref(), rules) {
                    complain(texts.span().start, "monster.texts", &cause);
                }
            }
        }
        problems.or(specs)
    }
}

fn fault_in(phrase: Phrase, texts: &[String], rules: &Rules) -> Option<String> {
    let mut seen = HashSet::new();
    texts.iter().find_map(|text| {
        let is_too_long = Profile::default().set_phrase(phrase, text, rules).is_err();
        // A monster's position in a list is found from its current text, so texts must be non-empty and unique.
        match texts.len() {
            1 => is_too_long.then(|| "is longer than the game allows".into()),
            _ if is_too_long => Some(format!("{text:?} is longer than the game allows")),
            _ if text.is_empty() => Some("a list must not have an empty text".into()),
            _ if !seen.insert(text) => Some(format!("{text:?} is listed twice")),
            _ => None,
        }
    })
}

fn five_minutes() -> Duration {
    Duration::from_secs(300)
}

pub static MONSTER_FILE: ContentFile = content_file!("monsters", "monsters.file");
