//! The `[fortunes]` section, and the fortune file.

use std::time::Duration;

use serde::Deserialize;
use toml::Spanned;

use super::rules::{FORTUNES, FortuneLines};
use crate::game::{HOUR, some_time};
use crate::settings::{ContentFile, Settings, Setup, content_file};

pub static FILE: ContentFile = content_file!("fortunes", "fortunes.file");

/// The `[fortunes]` section.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FortuneSettings {
    pub enabled: bool,
    pub file: Option<Spanned<String>>,
    #[serde(deserialize_with = "some_time")]
    pub every: Duration,
}

impl Default for FortuneSettings {
    fn default() -> Self {
        Self {
            enabled: true,
            file: None,
            every: 8 * HOUR,
        }
    }
}

impl Settings {
    pub fn fortunes(&self) -> &FortuneSettings {
        self.part()
    }
}

pub fn configure(setup: &mut Setup<'_>) {
    let section: FortuneSettings = setup.section("fortunes");
    let lines: FortuneLines =
        setup.content(&FILE, section.file.as_ref(), |source| source.parse(&[]));
    setup.add_measure(FORTUNES, section.enabled);
    setup.settings.parts.insert(lines);
    setup.settings.parts.insert(section);
}
