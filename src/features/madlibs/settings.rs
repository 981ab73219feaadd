//! The `[madlibs]` section.

use std::time::Duration;

use serde::Deserialize;
use toml::Spanned;

use super::library::Library;
use crate::engine::Topic;
use crate::game::{Measure, some_time, within};
use crate::settings::{Settings, Setup};
use crate::text::msg;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MadlibSettings {
    pub enabled: bool,
    pub dirs: Vec<Spanned<String>>,
    #[serde(deserialize_with = "some_time")]
    pub silence: Duration,
    #[serde(deserialize_with = "within::<_, 1, 200>")]
    pub answer_length: i64,
}

impl Default for MadlibSettings {
    fn default() -> Self {
        let dirs = vec![Spanned::new(0..0, "madlibs".into())];
        Self {
            enabled: true,
            dirs,
            silence: Duration::from_secs(600),
            answer_length: 80,
        }
    }
}

impl Settings {
    pub fn madlibs(&self) -> &MadlibSettings {
        self.part()
    }

    pub fn library(&self) -> &Library {
        self.part()
    }
}

pub const TOPIC: Topic = Topic {
    name: "madlibs",
    summary: || msg!(topics.madlibs),
    is_on: |settings| settings.madlibs().enabled,
};

pub const STORY_WORDS: Measure = Measure::total("story_words");

pub fn configure(setup: &mut Setup<'_>) {
    let section: MadlibSettings = setup.section("madlibs");
    let folders = section.dirs.iter().filter_map(|dir| {
        setup
            .problems
            .absorb(setup.own.pattern("madlibs.dirs", dir))
    });
    let library = Library::new(folders.collect(), setup.settings.theme.language().code());
    // The usual folder need not exist, since there are stories built in.
    if section.dirs != MadlibSettings::default().dirs {
        let missing = library
            .unmatched()
            .map(|folder| format!("madlibs.dirs has {folder}, which matches no folder"));
        setup.settings.warnings.extend(missing);
    }
    if section.enabled {
        setup.add_to_menu("/stories", msg!(site.stories));
    }
    setup.add_measure(STORY_WORDS, section.enabled);
    setup.settings.parts.insert(library);
    setup.settings.parts.insert(section);
}
