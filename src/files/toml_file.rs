//! Parses TOML into a type, and reports every bad key instead of only the first.
//!
//! The `toml` crate's own messages quote the offending line, which may hold a password, so they are not shown.

use std::collections::HashSet;
use std::ops::Range;

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Error, ValueDeserializer};

use super::{LONGEST_KEY, Problem, Problems, Source, shortened};

impl Source {
    /// Like [`Self::parse_without`], for a content file, whose `[forms]` are read separately.
    pub fn parse_content<T: DeserializeOwned>(&self) -> (Option<T>, Problems) {
        self.parse_without(&["forms"])
    }

    /// Parses the valid keys, and returns a problem for each bad one. `sections` are left for [`Self::parse_section`].
    pub fn parse_without<T: DeserializeOwned>(&self, sections: &[&str]) -> (Option<T>, Problems) {
        let mut file = None;
        let problems = self.read_keys(&|key| !sections.contains(&key), sections, &mut |root| {
            file = Some(T::deserialize(ValueDeserializer::from(root))?);
            Ok(())
        });
        (file.filter(|_| !problems.is_full()), problems)
    }

    /// Parses one `[section]`, leaving out each bad key. `None` if it is missing or cannot be parsed even so.
    pub fn parse_section<T: DeserializeOwned>(&self, name: &str) -> (Option<T>, Problems) {
        let mut section = None;
        let problems = self.read_keys(&|key| key == name, &[], &mut |root| {
            let value = root.get_ref().get(name).cloned();
            section = value
                .map(ValueDeserializer::from)
                .map(T::deserialize)
                .transpose()?;
            Ok(())
        });
        (section.filter(|_| !problems.is_full()), problems)
    }

    /// Gives the wanted top-level keys to `read`, and again without each entry that it refuses.
    /// Once the problems are full, `read` is given single entries to count the rest, so its last value is no use.
    /// `also_known` are extra top-level keys to suggest for a misspelt one.
    fn read_keys(
        &self,
        is_wanted: &dyn Fn(&str) -> bool,
        also_known: &[&str],
        read: &mut dyn FnMut(Spanned<DeValue<'_>>) -> Result<(), Error>,
    ) -> Problems {
        let mut table = match DeTable::parse(&self.text) {
            Ok(table) => table,
            Err(error) => return self.syntax_problem(&error).into(),
        };
        let entries = std::mem::take(table.get_mut()).into_iter();
        *table.get_mut() = entries
            .filter(|(key, _)| is_wanted(key.get_ref()))
            .collect();
        let mut problems = Problems::default();
        // The tables and lists that a bad entry was removed from. Errors that the removal causes are not reported.
        let mut cut_into = Vec::new();
        while !problems.is_full() {
            let Err(error) = read(as_value(table.clone())) else {
                return problems;
            };
            let span = error.span().unwrap_or(table.span());
            let is_news = !cut_into.contains(&span);
            let key = if span == table.span() {
                None
            } else {
                cut_into.push(table.span());
                remove_at(table.get_mut(), span.start, &mut cut_into)
            };
            if is_news {
                let is_at_top = key.as_ref().is_some_and(|key| !key.contains('.'));
                let also_known = if is_at_top { also_known } else { &[] };
                problems
                    .add(|| self.problem(span.start, key.as_deref(), cause(&error, also_known)));
            }
            if key.is_none() {
                return problems;
            }
        }
        let mut is_bad = |root| {
            let span = read(root).err().and_then(|error| error.span());
            span.is_some_and(|span| !cut_into.contains(&span))
        };
        problems.add_unshown(count_bad_entries(&as_value(table), &mut is_bad));
        problems
    }

    /// Parses a content file, in which the values of each key in `unique` must all differ.
    pub fn parse<T: DeserializeOwned>(&self, unique: &[&str]) -> Result<T, Problems> {
        let (file, mut problems) = self.parse_content::<T>();
        self.find_repeats(unique, &mut problems);
        match file {
            Some(file) => problems.or(file),
            None => Err(problems),
        }
    }

    /// Fails unless the file has from 1 to `most` entries of `[[table]]`.
    pub fn counted<T>(
        &self,
        entries: Vec<T>,
        table: &str,
        most: usize,
    ) -> Result<Vec<T>, Problems> {
        if (1..=most).contains(&entries.len()) {
            return Ok(entries);
        }
        let cause = format!(
            "must have 1 to {most} of [[{table}]], and has {}",
            entries.len()
        );
        Err(self.problem(0, None, cause).into())
    }

    /// Adds a problem for each repeated value of these dotted keys, ignoring case.
    fn find_repeats(&self, keys: &[&str], problems: &mut Problems) {
        let Ok(table) = DeTable::parse(&self.text) else {
            return;
        };
        let root = as_value(table);

        for key in keys {
            let mut seen = HashSet::new();
            for value in key.split('.').fold(vec![&root], values_under) {
                if let Some(text) = value.get_ref().as_str()
                    && !seen.insert(text.trim().to_lowercase())
                {
                    problems.add(|| {
                        self.problem(
                            value.span().start,
                            Some(key),
                            "an earlier entry has this too",
                        )
                    });
                }
            }
        }
    }

    fn syntax_problem(&self, error: &Error) -> Problem {
        let mut problem = self.problem(
            error.span().map_or(0, |span| span.start),
            None,
            error.message(),
        );
        let line = self
            .text
            .lines()
            .nth(problem.line.unwrap_or(1) - 1)
            .unwrap_or_default();
        let is_key = |key: &&str| {
            key.chars()
                .all(|letter| letter.is_alphanumeric() || "_-.".contains(letter))
        };
        problem.key = line
            .split_once('=')
            .map(|(key, _)| key.trim())
            .or(line
                .trim()
                .strip_prefix('[')
                .and_then(|header| header.strip_suffix(']')))
            .filter(is_key)
            .map(Into::into);
        problem
    }
}

fn as_value(table: Spanned<DeTable<'_>>) -> Spanned<DeValue<'_>> {
    Spanned::new(table.span(), DeValue::Table(table.into_inner()))
}

/// Counts the keys and list entries that are wrong, by trying each as if it were alone in the file. Taking them out
/// one by one would read the whole file again for each.
fn count_bad_entries<'i>(
    value: &Spanned<DeValue<'i>>,
    is_bad: &mut dyn FnMut(Spanned<DeValue<'i>>) -> bool,
) -> usize {
    let mut is_bad_as = |part: DeValue<'i>| is_bad(Spanned::new(value.span(), part));
    match value.get_ref() {
        DeValue::Table(table) if !is_bad_as(DeValue::Table(DeTable::new())) => {
            let counts = table.iter().map(|(key, inner)| {
                let mut is_bad_alone =
                    |inner| is_bad_as(DeValue::Table([(key.clone(), inner)].into_iter().collect()));
                count_bad_entries(inner, &mut is_bad_alone)
            });
            counts.sum()
        }
        DeValue::Array(items) if is_bad_as(value.get_ref().clone()) => {
            let bad = items
                .iter()
                .filter(|&item| is_bad_as(DeValue::Array([item.clone()].into_iter().collect())));
            bad.count().max(1)
        }
        other => is_bad_as(other.clone()).into(),
    }
}

/// The values of one key in each of these tables, with arrays spread out.
fn values_under<'t, 'i>(
    tables: Vec<&'t Spanned<DeValue<'i>>>,
    key: &str,
) -> Vec<&'t Spanned<DeValue<'i>>> {
    let values = tables
        .into_iter()
        .filter_map(|table| table.get_ref().get(key));
    values
        .flat_map(|value| match value.get_ref() {
            DeValue::Array(items) => items.iter(),
            _ => std::slice::from_ref(value).iter(),
        })
        .collect()
}

/// Rewords a serde error. Serde quotes a value of the wrong type, which may be a secret, and lists every known key
/// where the nearest one is more useful.
fn cause(error: &Error, also_known: &[&str]) -> String {
    if let Some((_, wanted)) = error
        .message()
        .strip_prefix("invalid type: ")
        .and_then(|rest| rest.rsplit_once(", expected "))
    {
        let wanted = match wanted {
            "a sequence" if error.message().starts_with("invalid type: map") => {
                "a list, or sections in [[double brackets]]"
            }
            "a sequence" => "a list in square brackets",
            "a string" | "path string" => "text in quotes",
            "a boolean" => "true or false",

            _ if wanted == "a map" || wanted.starts_with("struct") => "a [section]",
            _ => wanted,
        };
        return format!("must be {wanted}");
    }
    let Some(rest) = error.message().strip_prefix("unknown field ") else {
        return error.message().into();
    };
    let mut names = rest.split('`').skip(1).step_by(2);
    let unknown = &shortened(names.next().unwrap_or_default(), LONGEST_KEY);
    if ["theme", "timezone"].contains(&unknown.as_str()) {
        return "belongs at the top of the configuration, before any [section]".into();
    }
    let known: Vec<_> = names.chain(also_known.iter().copied()).collect();
    let slips = |name: &&&str| strsim::damerau_levenshtein(name, unknown);
    match known
        .iter()
        .min_by_key(slips)
        .filter(|name| slips(name) <= unknown.len().div_ceil(3))
    {
        Some(nearest) => format!("unknown key; the nearest known one is `{nearest}`"),
        None => format!("unknown key; the keys here are {}", known.join(", ")),
    }
}

/// Removes the innermost entry at a byte offset, and returns its dotted key. Adds its parents' spans to `holders`.
fn remove_at(
    table: &mut DeTable<'_>,
    offset: usize,
    holders: &mut Vec<Range<usize>>,
) -> Option<String> {
    let mut hit = None;
    for (key, value) in table.iter_mut() {
        if let Some(inner) = remove_inside(value, offset, holders) {
            return Some(format!("{}{inner}", key.get_ref()));
        }
        if key.span().contains(&offset) || value.span().contains(&offset) {
            hit = Some(key.clone());
        }
    }
    let key = hit?;
    table.remove(&key);
    Some(key.into_inner().into_owned())
}

fn remove_inside(
    value: &mut Spanned<DeValue<'_>>,
    offset: usize,
    holders: &mut Vec<Range<usize>>,
) -> Option<String> {
    let key = match value.get_mut() {
        DeValue::Table(table) => format!(".{}", remove_at(table, offset, holders)?),
        DeValue::Array(items) => match items
            .iter_mut()
            .find_map(|item| remove_inside(item, offset, holders))
        {
            Some(key) => key,
            None => {
                let bad = items
                    .iter()
                    .find(|item| item.span().contains(&offset))?
                    .span();
                *items = items
                    .iter()
                    .filter(|item| item.span() != bad)
                    .cloned()
                    .collect();
                String::new()
            }
        },
        _ => return None,
    };
    holders.push(value.span());
    Some(key)
}
