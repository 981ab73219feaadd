//! A tale as its file gives it. A waiting tale's options are stored as JSON: do not rename fields.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use toml::Spanned;

use crate::files::Several;
use crate::game::content::{Text, list, text};
use crate::game::within;
use crate::text::placeholders;

const PLACEHOLDERS: [&str; 10] = [
    "hero",
    "friend",
    "place",
    "foe",
    "attack",
    "defend",
    "die",
    "friend.attack",
    "friend.defend",
    "friend.die",
];

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tale {
    pub id: Spanned<Text<60>>,
    /// If set, the tale appears only after a quest to the place with this id.
    pub place: Option<String>,
    /// The hero must have one of these memories.
    pub needs: Option<Several<String>>,
    /// The hero must have none of these memories.
    pub unless: Option<Several<String>>,
    /// Takes the place of a foe from the quest.
    pub foe: Option<Text<50>>,
    /// Set if it does not suit a gentle theme.
    #[serde(default)]
    pub rough: bool,
    /// Set if it is met only when an outcome has left it on the road.
    #[serde(default)]
    pub passed: bool,
    /// Set if it is one of the wordings for a dropped pack.
    #[serde(default)]
    pub pack: bool,
    /// The name of the saga that it opens.
    pub saga: Option<Text<60>>,
    pub text: Line,
    #[serde(rename = "option", deserialize_with = "list::<_, _, 2, 3>")]
    pub options: Vec<Choice>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Choice {
    #[serde(deserialize_with = "text::<_, 50>")]
    pub label: String,
    /// The chance of `then`, in percent.
    #[serde(default = "certain", deserialize_with = "within::<_, 1, 100>")]
    pub chance: i64,
    pub then: Outcome,
    #[serde(rename = "else")]
    pub otherwise: Option<Box<Outcome>>,
}

fn certain() -> i64 {
    100
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Outcome {
    pub text: Line,
    /// In shares, whose size depends on the hero's level.
    #[serde(default, deserialize_with = "within::<_, -10, 10>")]
    pub juice: i64,
    pub remember: Option<String>,
    pub forget: Option<String>,
    /// The id of the tale that this leaves on the road.
    pub pass: Option<String>,
    /// What the friend who left the tale is told, in place of `text`.
    pub report: Option<Line>,
    /// Shortens the running training by this percentage of the time that it has left.
    #[serde(default, deserialize_with = "within::<_, 0, 100>")]
    pub training: i64,
    pub title: Option<Text<40>>,
    pub keepsake: Option<Box<Gift>>,
    pub landmark: Option<Box<Landmark>>,
    #[serde(default)]
    pub returns_pack: bool,
}

/// A keepsake that only this outcome gives.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gift {
    pub name: Text<60>,
    pub text: Text<160>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Landmark {
    /// The id of its place.
    pub place: String,
    pub name: Text<60>,
    pub text: Text<200>,
}

/// A line whose placeholders are all known.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line(#[serde(deserialize_with = "line")] pub String);

fn line<'de, D: Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    let line = text::<_, 300>(from)?;
    let used = placeholders(&line).map_err(D::Error::custom)?;
    match used
        .iter()
        .find(|name| !PLACEHOLDERS.contains(&name.as_str()))
    {
        Some(name) => Err(D::Error::custom(format_args!(
            "unknown placeholder {{{name}}}; a tale has {{{}}}",
            PLACEHOLDERS.join("}, {")
        ))),
        None => Ok(line),
    }
}

impl Tale {
    pub fn id(&self) -> &str {
        &self.id.get_ref().0
    }

    pub fn outcomes(&self) -> impl Iterator<Item = &Outcome> {
        self.options.iter().flat_map(|choice| choice.outcomes())
    }

    /// Whether a hero can meet it by chance or by a memory.
    pub fn is_standalone(&self) -> bool {
        !self.passed && !self.pack && self.saga.is_none()
    }
}

impl Outcome {
    /// The texts of its title, keepsake and landmark.
    pub fn names(&self) -> impl Iterator<Item = &String> {
        let gift = self
            .keepsake
            .iter()
            .flat_map(|gift| [&gift.name.0, &gift.text.0]);
        let landmark = self
            .landmark
            .iter()
            .flat_map(|landmark| [&landmark.name.0, &landmark.text.0]);
        self.title
            .iter()
            .map(|title| &title.0)
            .chain(gift)
            .chain(landmark)
    }
}

impl Choice {
    pub fn outcomes(&self) -> impl Iterator<Item = &Outcome> {
        [&self.then].into_iter().chain(self.otherwise.as_deref())
    }

    /// The shares of juice that it brings on average, in hundredths.
    pub fn expected_shares(&self) -> i64 {
        let otherwise = self.otherwise.as_ref().map_or(0, |outcome| outcome.juice);
        self.chance * self.then.juice + (100 - self.chance) * otherwise
    }
}
