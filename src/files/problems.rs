//! What is wrong with files. However much that is, only the first fifty problems are kept, and the rest are counted.

use std::fmt;
use std::path::Path;

pub const MOST_SHOWN: usize = 50;

/// One thing wrong with a file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Problem {
    pub file: String,
    pub line: Option<usize>,
    pub key: Option<String>,
    pub cause: String,
}

impl Problem {
    pub fn in_file(path: &Path, cause: impl fmt::Display) -> Self {
        Self {
            file: path.display().to_string(),
            line: None,
            key: None,
            cause: cause.to_string(),
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.file)?;
        self.line
            .iter()
            .try_for_each(|line| write!(f, ", line {line}"))?;
        self.key.iter().try_for_each(|key| write!(f, ": {key}"))?;
        write!(f, ": {}", self.cause)
    }
}

#[derive(Clone, Debug, Default, thiserror::Error)]
#[error("{}", self.lines().join("\n"))]
pub struct Problems {
    /// The first problems found, sorted.
    shown: Vec<Problem>,
    more: usize,
}

impl Problems {
    /// Adds a problem. `describe` can be slow, so it is not called for a problem that is only counted.
    pub fn add(&mut self, describe: impl FnOnce() -> Problem) {
        if self.is_full() {
            self.more += 1;
        } else {
            self.shown.push(describe());
            self.shown.sort();
        }
    }

    pub fn add_unshown(&mut self, count: usize) {
        self.more += count;
    }

    pub fn is_full(&self) -> bool {
        self.shown.len() >= MOST_SHOWN
    }

    pub fn is_empty(&self) -> bool {
        self.shown.is_empty()
    }

    pub fn count(&self) -> usize {
        self.shown.len() + self.more
    }

    pub fn shown(&self) -> &[Problem] {
        &self.shown
    }

    pub fn lines(&self) -> Vec<String> {
        let more = (self.more > 0).then(|| format!("and at least {} more", self.more));
        self.shown
            .iter()
            .map(Problem::to_string)
            .chain(more)
            .collect()
    }

    /// The value, if nothing was wrong.
    pub fn or<T>(self, value: T) -> Result<T, Self> {
        if self.is_empty() {
            Ok(value)
        } else {
            Err(self)
        }
    }

    /// The value of a result, or `None` with its problems noted.
    pub fn absorb<T>(&mut self, result: Result<T, Self>) -> Option<T> {
        let note = |other: Self| {
            self.extend(other.shown);
            self.more += other.more;
        };
        result.map_err(note).ok()
    }
}

impl Extend<Problem> for Problems {
    fn extend<I: IntoIterator<Item = Problem>>(&mut self, problems: I) {
        problems
            .into_iter()
            .for_each(|problem| self.add(|| problem));
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self {
            shown: vec![problem],
            more: 0,
        }
    }
}
