//! Finds Mad Libs stories: those built in, and the files in the story folders. It blocks, so it runs off the event
//! loop, and it looks afresh each time, so new files need no restart.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use include_dir::{Dir, include_dir};

use super::rules::Story;
use crate::chat::plain;
use crate::files::{Problem, Source};

pub static BUILT_IN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/madlibs");

const EXTENSION: &str = "madlib";
const SIZE_LIMIT: u64 = 64 << 10;
const TITLE_BYTES: usize = 80;
const DEEPEST: usize = 3;
/// The most entries read from each folder, so that one crowded folder cannot hide the others.
const MOST_ENTRIES: usize = 10_000;

#[derive(Clone, Debug, Default)]
pub struct Library {
    /// Glob patterns for folders.
    patterns: Vec<String>,
    /// The built-in stories of this language are offered if there are any, and otherwise the English ones.
    language: String,
    warned: Arc<Mutex<BTreeSet<Problem>>>,
}

/// The stories found by one scan of the library.
pub struct StoryList {
    /// Sorted by title.
    pub books: Vec<StoryFile>,
    folders: Vec<Folder>,
}

/// A story file that has not been read yet.
pub struct StoryFile {
    /// Includes the name of the folder's owner, if it has one.
    pub title: String,
    path: PathBuf,
    built_in: Option<&'static str>,
}

struct Folder {
    /// The canonical path, with symbolic links resolved.
    path: PathBuf,
    owner: Option<String>,
}

impl Library {
    pub fn new(patterns: Vec<String>, language: &str) -> Self {
        Self {
            patterns,
            language: language.into(),
            warned: Arc::default(),
        }
    }

    pub fn unmatched(&self) -> impl Iterator<Item = &String> {
        self.patterns
            .iter()
            .filter(|pattern| folders(pattern).is_empty())
    }

    pub fn shelf(&self) -> StoryList {
        let folders: Vec<_> = self
            .patterns
            .iter()
            .flat_map(|pattern| folders(pattern))
            .collect();
        let mut books = Vec::new();
        for folder in &folders {
            let mut paths = Vec::new();
            let mut budget = MOST_ENTRIES;
            list(&folder.path, DEEPEST, &mut paths, &mut budget);
            books.extend(paths.into_iter().map(|path| StoryFile {
                title: title(&path, folder.owner.as_deref()),
                path,
                built_in: None,
            }));
        }
        books.extend(
            BUILT_IN
                .get_dir(&self.language)
                .unwrap_or(&BUILT_IN)
                .files()
                .map(|file| StoryFile {
                    title: title(file.path(), None),
                    path: file.path().into(),
                    built_in: file.contents_utf8(),
                }),
        );
        // A file comes before the built-in story of its name, and so replaces it.
        books.sort_by_cached_key(|book| book.title.to_lowercase());
        books.dedup_by(|later, first| {
            later.path == first.path || (later.built_in.is_some() && later.title == first.title)
        });
        StoryList { books, folders }
    }

    /// Reads a story. On failure, returns `None` and logs a warning, once for each distinct problem.
    pub fn open(&self, shelf: &StoryList, book: &StoryFile) -> Option<Story> {
        let warn = |problem: &Problem| {
            let mut warned = self.warned.lock().unwrap_or_else(PoisonError::into_inner);
            if warned.len() < MOST_ENTRIES && warned.insert(problem.clone()) {
                tracing::warn!("skipped a story: {}", plain(&problem.to_string()));
            }
        };
        shelf.read(book).inspect_err(warn).ok()
    }
}

impl StoryList {
    pub fn read(&self, book: &StoryFile) -> Result<Story, Problem> {
        let source = match book.built_in {
            Some(text) => Source::new(&book.path.display().to_string(), text),
            None => {
                let (real, _) = (self.locate(&book.path)).ok_or_else(|| {
                    Problem::in_file(
                        &book.path,
                        "is a link to something other than a story in the story folders",
                    )
                })?;
                Source::read(&real, SIZE_LIMIT)?
            }
        };
        let text: Vec<_> = source
            .text
            .lines()
            .flat_map(|line| line.split('\r'))
            .map(plain)
            .collect();
        let source = Source {
            text: text.join("\n"),
            ..source
        };
        Story::parse(book.title.clone(), &source.text)
            .map_err(|flaw| source.problem(flaw.offset, None, flaw.cause))
    }

    /// Resolves a path's symbolic links. `None` unless it leads to a story file inside a story folder.
    fn locate(&self, path: &Path) -> Option<(PathBuf, &Folder)> {
        let real = fs::canonicalize(path).ok().filter(|real| is_story(real))?;
        let folder = self
            .folders
            .iter()
            .find(|folder| real.starts_with(&folder.path))?;
        Some((real, folder))
    }

    pub fn at_path(&self, path: &Path) -> Option<StoryFile> {
        let (path, folder) = self
            .locate(path)
            .filter(|_| path.is_absolute() && is_story(path))?;
        Some(StoryFile {
            title: title(&path, folder.owner.as_deref()),
            path,
            built_in: None,
        })
    }

    /// The books whose title contains `wanted`, with exact matches first, with or without the owner's name.
    pub fn titled(&self, wanted: &str) -> Vec<&StoryFile> {
        let letters = |text: &str| {
            text.to_lowercase()
                .replace(|letter: char| !letter.is_alphanumeric(), "")
        };
        let wanted = letters(wanted.trim_end_matches(".madlib"));
        let mut found: Vec<_> = self
            .books
            .iter()
            .filter(|book| !wanted.is_empty() && letters(&book.title).contains(&wanted))
            .collect();
        found.sort_by_cached_key(|book| {
            (
                letters(&book.title) != wanted,
                letters(&title(&book.path, None)) != wanted,
            )
        });
        found
    }
}

fn is_story(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION))
}

fn title(path: &Path, owner: Option<&str>) -> String {
    let mut title = path
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .replace('_', " ");
    title.truncate(title.floor_char_boundary(TITLE_BYTES));
    plain(&owner.map_or(title.clone(), |owner| format!("{title} ({owner})")))
}

/// The folders that a pattern matches. The first wildcard names the owner, and from there on no part may be a
/// link, since the owner could aim it at any folder that the bot can read.
fn folders(pattern: &str) -> Vec<Folder> {
    let is_wild = |part: &str| {
        part.replace("[[]", "")
            .replace("[]]", "")
            .contains(['*', '?', '['])
    };
    let parts: Vec<_> = Path::new(pattern)
        .iter()
        .map(|part| part.to_string_lossy())
        .collect();
    // The number of parts from the first wildcard to the end.
    let owned = parts
        .iter()
        .position(|part| is_wild(part))
        .map_or(0, |first| parts.len() - first);
    let folder = |found: PathBuf| {
        let theirs: Vec<_> = found.ancestors().take(owned).collect();
        let owner = theirs
            .last()
            .and_then(|top| top.file_name())
            .map(|name| name.to_string_lossy().into_owned());
        let path = fs::canonicalize(&found)
            .ok()
            .filter(|_| !theirs.iter().any(|part| part.is_symlink()))?;
        Some(Folder { path, owner })
    };
    glob::glob(pattern)
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(folder)
        .collect()
}

fn list(folder: &Path, depth: usize, stories: &mut Vec<PathBuf>, budget: &mut usize) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let Some(left) = budget.checked_sub(1) else {
            return;
        };
        *budget = left;
        let path = entry.path();
        if entry.file_name().as_encoded_bytes().starts_with(b".") {
            continue;
        } else if is_story(&path) {
            stories.push(path);
        } else if depth > 0 && entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            list(&path, depth - 1, stories, budget);
        }
    }
}

/// The built-in stories, each with the path at which `init --all` writes it.
pub fn samples() -> Vec<(String, &'static str)> {
    let files = BUILT_IN.files();
    files
        .filter_map(|file| {
            Some((
                format!("madlibs/{}", file.path().display()),
                file.contents_utf8()?,
            ))
        })
        .collect()
}
