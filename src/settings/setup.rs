//! [`Setup`], with which a feature reads its section and its content file, and adds to the settings.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use toml::Spanned;
use unicode_normalization::UnicodeNormalization;

use super::Settings;
use super::content_file::ContentFile;
use super::named::Named;
use crate::chat::plain;
use crate::files::{Problems, Source};
use crate::game::Measure;
use crate::game::content::Text;
use crate::text::Msg;

pub struct Setup<'a> {
    /// Resolves the file names in the configuration.
    pub own: Named<'a>,
    /// Resolves the file names in the theme.
    pub themed: Named<'a>,
    /// The core's settings, and those of the features so far.
    pub settings: Settings,
    pub problems: Problems,
}

impl Setup<'_> {
    /// Reads a section of the configuration. An invalid key is recorded as a problem, and gets its default.
    pub fn section<T: DeserializeOwned + Default>(&mut self, name: &str) -> T {
        let (section, problems) = self.own.config.parse_section(name);
        self.problems.absorb(problems.or(()));
        section.unwrap_or_default()
    }

    /// Reads the file that the configuration names, or else the theme's, or else the built-in one. If that fails, the
    /// problems are noted and the result is empty.
    pub fn content<T: Default>(
        &mut self,
        file: &ContentFile,
        name: Option<&Spanned<String>>,
        parse: impl FnOnce(&Source) -> Result<T, Problems>,
    ) -> T {
        self.content_with(file, name, |source, _| parse(source))
    }

    /// Like [`Self::content`], for a file that is checked against the settings so far.
    pub fn content_with<T: Default>(
        &mut self,
        file: &ContentFile,
        name: Option<&Spanned<String>>,
        parse: impl FnOnce(&Source, &Settings) -> Result<T, Problems>,
    ) -> T {
        let source = self.source(file, name);
        let Some(source) = self.problems.absorb(source) else {
            return T::default();
        };
        let theme = &mut self.settings.theme;
        if name.is_some() && theme.content(file.name).is_some() {
            theme.gaps.push(format!(
                "{} is set, so the theme's own {} are not used",
                file.key, file.name
            ));
        }
        let parsed = self.problems.absorb(parse(&source, &self.settings));
        if parsed.is_some() && source.text.contains("forms") {
            self.add_forms(&source);
        }
        parsed.unwrap_or_default()
    }

    fn add_forms(&mut self, source: &Source) {
        let (names, problems) =
            source.parse_section::<BTreeMap<String, BTreeMap<String, Text<100>>>>("forms");
        self.problems.absorb(problems.or(()));
        let theme = &mut self.settings.theme;
        let text: String = source.text.nfc().collect();
        for (name, forms) in names.unwrap_or_default() {
            let name: String = plain(&name).nfc().collect();
            let warn = |gaps: &mut Vec<String>, cause: &str| {
                gaps.push(format!("{}: forms.{name:?}: {cause}", source.name))
            };
            // A file with a `base` may give the forms of its base's names.
            if text.matches(&name).count() < 2 && !text.contains("\nbase") {
                warn(&mut theme.gaps, "nothing in this file has that name");
            }
            for (form, text) in forms {
                let unknown = format!("the theme has no form {form:?}");
                if !theme.add_form(&name, form, text.0) {
                    warn(&mut theme.gaps, &unknown);
                }
            }
        }
    }

    fn source(
        &self,
        file: &ContentFile,
        name: Option<&Spanned<String>>,
    ) -> Result<Source, Problems> {
        let built_in = file.built_in();
        if let Some(own) = self.own.source(file.key, name, &built_in)? {
            return Ok(own);
        }
        let key = format!("content.{}", file.name);
        let themed = self
            .themed
            .source(&key, self.settings.theme.content(file.name), &built_in)?;
        Ok(themed.unwrap_or_else(|| Source::new("default", file.usual)))
    }

    /// Adds a link to the site's menu, unless another feature has added it.
    pub fn add_to_menu(&mut self, path: &'static str, label: Msg) {
        if !self.settings.is_in_menu(path) {
            self.settings.menu.push((path, label));
        }
    }

    /// Registers a measure for deeds to use. `is_on` is false if its game is off, so that it cannot increase.
    pub fn add_measure(&mut self, measure: Measure, is_on: bool) {
        self.settings.measures.push(measure);
        if !is_on {
            self.settings.disabled_measures.push(measure.name);
        }
    }
}
