//! Reads a theme's file, on top of the built-in theme that it is based on.

use std::collections::BTreeMap;
use std::sync::Arc;

use strum::VariantNames;
use toml::{Spanned, Value};

use super::language::{Language, category_name};
use super::lines;
use super::theme::{Line, Theme};
use super::theme_keys::{Vocabulary, is_unknown};
use crate::files::{LONGEST_KEY, Problems, Source, shortened};
use crate::game::Word;

/// The themes in the binary, the default first.
pub const BUILT_IN: [(&str, &str); 3] = [
    ("default", include_str!("../../config/themes/default.toml")),
    ("pony", include_str!("../../config/themes/pony.toml")),
    ("de", include_str!("../../config/themes/de.toml")),
];

/// Lines for one count, each with the line for all other counts. Where a theme gives that as a table, it covers them too.
const SINGULARS: [(&str, i64, &str); 9] = [
    ("time.second", 1, "time.seconds"),
    ("time.minute", 1, "time.minutes"),
    ("time.hour", 1, "time.hours"),
    ("time.day", 1, "time.days"),
    ("hunt.round", 1, "hunt.rounds"),
    ("sheet.star", 1, "sheet.stars"),
    ("cards.one", 1, "cards.many"),
    ("boss.one_striker", 1, "boss.strikers"),
    ("boss.two_strikers", 2, "boss.strikers"),
];

type Sections = BTreeMap<String, BTreeMap<String, Spanned<Value>>>;

/// One file's keys, in the order in which they are applied.
struct Entries(Vec<(String, String, Spanned<Value>)>);

impl Entries {
    fn of(sections: Sections) -> Self {
        let entries = sections.into_iter().flat_map(|(section, entries)| {
            entries
                .into_iter()
                .map(move |(name, value)| (section.clone(), name, value))
        });
        let mut entries: Vec<_> = entries.collect();
        // Verbs are compared by the grammar, and lines refer to keywords and forms.
        entries.sort_by_key(|(section, _, value)| {
            (
                section != "grammar",
                !matches!(section.as_str(), "keywords" | "forms"),
                value.span().start,
            )
        });
        Self(entries)
    }

    fn get(&self, key: &str) -> Option<&Value> {
        let found = self
            .0
            .iter()
            .find(|(section, name, _)| key.split_once('.') == Some((section, name)));
        found.map(|(_, _, value)| value.get_ref())
    }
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
        theme.reword(&Source::new(BUILT_IN[0].0, BUILT_IN[0].1), vocabulary)?;
        over.map_or(Ok(()), |source| theme.reword(source, vocabulary))?;
        Ok(theme)
    }

    /// Lays a theme over this one.
    pub fn reword(&mut self, source: &Source, vocabulary: &Vocabulary) -> Result<(), Problems> {
        let (sections, mut problems) = source.parse_without::<Sections>(&["language", "base"]);
        let Some(sections) = sections else {
            return Err(problems);
        };
        let is_translation = self.set_base_and_language(source, vocabulary, &mut problems);
        let entries = Entries::of(sections);
        for (section, name, value) in &entries.0 {
            let key = format!("{}.{name}", shortened(section, LONGEST_KEY));
            let problem = |cause: String| source.problem(value.span().start, Some(&key), cause);
            // Finding the nearest key takes long, so problems that will not be shown are only counted.
            if problems.is_full() {
                problems.add_unshown(is_unknown(section, name, &key).into());
                continue;
            }
            match self.set(section, name, &key, value, vocabulary) {
                Ok(()) if section == "forms" => {}
                Ok(()) => self.gaps.extend(
                    self.wrong_categories(value.get_ref())
                        .map(|cause| problem(cause).to_string()),
                ),
                Err(cause) => problems.add(|| problem(cause)),
            }
        }
        let mut covered = Vec::new();
        for (singular, count, other) in SINGULARS {
            if entries.get(singular).is_none() && entries.get(other).is_some_and(Value::is_table) {
                self.lines.insert(singular, Line::CaseOf(other, count));
                covered.push(singular);
            }
        }
        if is_translation {
            let words = Word::VARIANTS.iter().map(|word| format!("words.{word}"));
            let keys = words.chain(lines::ALL.iter().map(|(key, _)| (*key).into()));
            let lacking = keys.filter(|key: &String| {
                entries.get(key).is_none() && !covered.contains(&key.as_str())
            });
            let mut by_section = BTreeMap::<_, Vec<_>>::new();
            for key in lacking {
                let (section, name) = key.split_once('.').unwrap_or_default();
                by_section
                    .entry(section.to_owned())
                    .or_default()
                    .push(name.to_owned());
            }
            // These go first, so that the mistakes stay on the screen.
            let lines = by_section.iter().map(|(section, names)| {
                format!("{}: [{section}] lacks {}", source.name, names.join(", "))
            });
            self.gaps.splice(..0, lines);
        }
        problems.or(())
    }

    /// Applies the file's `base` and `language` keys. Returns true if the file is a translation: its language is not its base's.
    fn set_base_and_language(
        &mut self,
        source: &Source,
        vocabulary: &Vocabulary,
        problems: &mut Problems,
    ) -> bool {
        let [base, tag] = ["base", "language"].map(|key| {
            let (value, found) = source
                .text
                .contains(key)
                .then(|| source.parse_section::<Spanned<String>>(key))?;
            problems.absorb(found.or(value)).flatten()
        });
        if let Some(base) = base {
            match BUILT_IN.iter().position(|(name, _)| name == base.get_ref()) {
                Some(0) => {}
                Some(index) => drop(problems.absorb(self.reword(
                    &Source::new(BUILT_IN[index].0, BUILT_IN[index].1),
                    vocabulary,
                ))),
                None => problems.add(|| {
                    source.problem(
                        base.span().start,
                        Some("base"),
                        format_args!("must be one of {:?}", BUILT_IN.map(|(name, _)| name)),
                    )
                }),
            }
        }
        let Some(tag) = tag else { return false };
        let Some(language) = Language::new(tag.get_ref()) else {
            problems.add(|| {
                source.problem(
                    tag.span().start,
                    Some("language"),
                    "must be a BCP 47 tag, such as \"pl\" or \"pt-BR\"",
                )
            });
            return false;
        };
        let is_other = language.code() != self.language.code();
        self.language = Arc::new(language);
        is_other
    }

    fn wrong_categories(&self, value: &Value) -> Option<String> {
        let table = value.as_table()?;
        let needed: Vec<_> = self.language.categories().map(category_name).collect();
        let is_unused =
            |name: &&String| !needed.contains(name) && !["count", "alone"].contains(&name.as_str());
        if let Some(unused) = table.keys().find(is_unused) {
            return Some(format!(
                "has `{unused}`, which {:?} never uses; check `language`",
                self.language.tag()
            ));
        }
        let lacking: Vec<_> = needed
            .into_iter()
            .filter(|name| !table.contains_key(name))
            .collect();
        (!lacking.is_empty()).then(|| {
            format!(
                "lacks `{}`, which {:?} needs",
                lacking.join("` and `"),
                self.language.tag()
            )
        })
    }
}
