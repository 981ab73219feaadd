//! The `[relics]` section, and the relic file.

use std::collections::HashSet;
use std::time::Duration;

use serde::Deserialize;
use toml::Spanned;

use super::rules::{Relic, RelicSet};
use crate::chat::plain;
use crate::engine::Topic;
use crate::files::{Problems, Source, duration};
use crate::game::{Measure, some_time, within};
use crate::settings::{ContentFile, Settings, Setup, content_file};
use crate::text::{is_url, msg};

pub static FILE: ContentFile = content_file!("relics", "relics.file", "de");

const HEAVIEST: i64 = 1_000_000_000;

/// The `[relics]` section.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RelicSettings {
    pub enabled: bool,
    pub file: Option<Spanned<String>>,
    #[serde(deserialize_with = "within::<_, 1, 1000>")]
    pub rolls_per_hour: i64,
    #[serde(deserialize_with = "some_time")]
    pub claim_time: Duration,
    #[serde(deserialize_with = "duration::any")]
    pub claim_every: Duration,
}

impl Default for RelicSettings {
    fn default() -> Self {
        let claim_time = Duration::from_secs(60);
        let claim_every = Duration::from_secs(30 * 60);
        Self {
            enabled: true,
            file: None,
            rolls_per_hour: 10,
            claim_time,
            claim_every,
        }
    }
}

impl Settings {
    pub fn relics(&self) -> &RelicSettings {
        self.part()
    }

    pub fn relic_set(&self) -> &RelicSet {
        self.part()
    }
}

pub const TOPIC: Topic = Topic {
    name: "relics",
    summary: || msg!(topics.relics),
    is_on: |settings| settings.relics().enabled,
};

pub const ROLLS: Measure = Measure::total("rolls");
pub const RELICS: Measure = Measure::distinct("relics");
pub const RARE_RELICS: Measure = Measure::total("rare_relics");

pub fn configure(setup: &mut Setup<'_>) {
    let section: RelicSettings = setup.section("relics");
    let set = setup.content(&FILE, section.file.as_ref(), load);
    for measure in [ROLLS, RELICS, RARE_RELICS] {
        setup.add_measure(measure, section.enabled);
    }
    if section.enabled {
        setup.add_to_menu("/relics", msg!(site.relics));
        setup.settings.decorators.push(|settings, hero| {
            let equipped = hero
                .profile
                .relic
                .as_ref()
                .and_then(|id| settings.relic_set().with_id(id));
            hero.wielding = equipped.map(|relic| relic.name.clone());
        });
    }
    setup.settings.parts.insert(set);
    setup.settings.parts.insert(section);
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default)]
    relic: Vec<Entry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    id: Spanned<String>,
    name: Spanned<String>,
    rarity: Spanned<String>,
    text: Spanned<String>,
    weight: Option<Spanned<i64>>,
    picture: Option<Spanned<String>>,
}

fn load(source: &Source) -> Result<RelicSet, Problems> {
    let (file, mut problems) = source.parse_content::<File>();
    let fibonacci = std::iter::successors(Some((1, 2)), |&(a, b)| Some((b, HEAVIEST.min(a + b))))
        .map(|(a, _)| a);
    let mut relics = Vec::new();
    let mut ids = HashSet::new();
    let mut names = HashSet::new();
    for (entry, by_position) in file.into_iter().flat_map(|file| file.relic).zip(fibonacci) {
        let mut require = |holds: bool, at: std::ops::Range<usize>, key: &str, rule: &str| {
            if !holds {
                problems.add(|| source.problem(at.start, Some(&format!("relic.{key}")), rule));
            }
        };
        let texts = [
            ("id", &entry.id, 40),
            ("name", &entry.name, 40),
            ("rarity", &entry.rarity, 20),
            ("text", &entry.text, 200),
        ];
        let [id, name, rarity, text] = texts.map(|(key, text, limit)| {
            let kept = plain(text.get_ref());
            require(
                (1..=limit).contains(&kept.chars().count()),
                text.span(),
                key,
                &format!("must be 1 to {limit} characters"),
            );
            kept
        });
        require(
            ids.insert(id.clone()),
            entry.id.span(),
            "id",
            "another relic has this id",
        );

        require(
            names.insert(name.to_lowercase()),
            entry.name.span(),
            "name",
            "another relic has this name",
        );
        if let Some(weight) = &entry.weight {
            require(
                (0..=HEAVIEST).contains(weight.get_ref()),
                weight.span(),
                "weight",
                &format!("must be from 0 to {HEAVIEST}"),
            );
        }
        if let Some(picture) = &entry.picture {
            require(
                is_url(picture.get_ref()),
                picture.span(),
                "picture",
                "must be an http or https URL of at most 200 characters",
            );
        }
        let weight = entry
            .weight
            .map_or(by_position, |weight| weight.into_inner().clamp(0, HEAVIEST));
        relics.push(Relic {
            id,
            name,
            rarity,
            text,
            weight,
            picture: entry.picture.map(Spanned::into_inner),
        });
    }
    let set = RelicSet::new(relics);
    if problems.is_empty() && set.total_weight() == 0 {
        return Err(source
            .problem(0, None, "has no [[relic]] that can be rolled")
            .into());
    }
    problems.or(set)
}
