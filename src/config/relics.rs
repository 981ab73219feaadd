//! The relic file.

use std::collections::HashSet;

use serde::Deserialize;
use toml::Spanned;

use crate::chat::plain;
use crate::files::{Problems, Source};
use crate::game::relics::{Relic, RelicSet};
use crate::text::is_url;

pub const BUILT_IN: &str = include_str!("../../config/relics.toml");

const HEAVIEST: i64 = 1_000_000_000;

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

pub fn load(source: &Source) -> Result<RelicSet, Problems> {
    let (file, mut problems) = source.parse_around_problems::<File>();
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
