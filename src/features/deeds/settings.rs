//! The `[deeds]` section, and the deed file.

use serde::Deserialize;
use toml::Spanned;

use super::rules::Deed;
use crate::files::{Problems, Source};
use crate::game::Measure;
use crate::settings::{ContentFile, Settings, Setup, content_file};
use crate::text::quoted;

pub static FILE: ContentFile = content_file!("deeds", "deeds.file");

/// The `[deeds]` section.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DeedSettings {
    pub enabled: bool,
    pub file: Option<Spanned<String>>,
}

impl Default for DeedSettings {
    fn default() -> Self {
        Self {
            enabled: true,
            file: None,
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct DeedFile {
    #[serde(default)]
    deed: Vec<Deed>,
}

impl Settings {
    /// Empty while deeds are off.
    pub fn deeds(&self) -> &[Deed] {
        self.part::<Vec<Deed>>()
    }
}

/// Reads the deed settings. The file is checked even while deeds are off.
pub fn configure(setup: &mut Setup<'_>) {
    let section: DeedSettings = setup.section("deeds");
    setup.add_measure(Measure::STARS, setup.settings.rules.retire_level > 0);
    let measures: Vec<_> = setup
        .settings
        .measures
        .iter()
        .map(|measure| measure.name)
        .collect();
    let mut deeds = setup.content(&FILE, section.file.as_ref(), |source| {
        load(source, &measures)
    });
    deeds.retain(|_| section.enabled);
    setup.settings.parts.insert(deeds);
    setup.settings.decorators.push(|settings, hero| {
        let worn = settings
            .deeds()
            .iter()
            .find(|deed| hero.profile.title.as_ref() == Some(&deed.id));
        hero.title = worn
            .map(|deed| deed.title.clone())
            .or_else(|| {
                hero.profile
                    .title
                    .clone()
                    .filter(|title| hero.achievements.titles.contains(title))
            })
            .or_else(|| hero.profile.worn_class());
    });
}

fn load(source: &Source, measures: &[&str]) -> Result<Vec<Deed>, Problems> {
    let DeedFile { deed: deeds } = source.parse(&["deed.id", "deed.title"])?;
    let mut problems = Problems::default();
    for Deed { measure, .. } in &deeds {
        if !measures.contains(&measure.get_ref().as_str()) {
            let cause = format!(
                "{:?} is none of {}",
                quoted(measure.get_ref()),
                measures.join(", ")
            );
            problems.add(|| source.problem(measure.span().start, Some("deed.measure"), cause));
        }
    }
    source.counted(problems.or(deeds)?, "deed", 200)
}
