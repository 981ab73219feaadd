//! Reads the files that people edit, and says exactly where they are wrong.

pub mod duration;
mod problems;
mod several;
mod toml_file;

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use rustix::fs::OFlags;

pub use problems::{MOST_SHOWN, Problem, Problems};
pub use several::Several;

/// The size limit of every TOML file.
pub const TOML_LIMIT: u64 = 1 << 20;

/// How many characters of a key and of a cause are shown, since either may quote any amount of the file.
pub const LONGEST_KEY: usize = 100;
const LONGEST_CAUSE: usize = 1500;

/// The start of a text, with dots if there was more.
pub fn shortened(text: &str, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        Some((end, _)) => format!("{}...", text.split_at(end).0),
        None => text.into(),
    }
}

/// Reads a leading `~` as a shell would.
pub fn expand_home(path: &Path) -> PathBuf {
    match path.strip_prefix("~").ok().zip(std::env::home_dir()) {
        Some((rest, home)) => home.join(rest),
        None => path.into(),
    }
}

/// Reads a regular file of at most `limit` bytes.
pub fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>, Problem> {
    let unreadable = |error| Problem::in_file(path, format_args!("cannot be read: {error}"));
    // Without `NONBLOCK`, opening a pipe would block for ever.
    let file = File::options()
        .read(true)
        .custom_flags(OFlags::NONBLOCK.bits() as i32)
        .open(path)
        .map_err(unreadable)?;
    if !file.metadata().map_err(unreadable)?.is_file() {
        return Err(Problem::in_file(path, "is not a regular file"));
    }
    let mut bytes = Vec::new();
    file.take(limit + 1)
        .read_to_end(&mut bytes)
        .map_err(unreadable)?;
    if bytes.len() as u64 > limit {
        let size = if limit < 1 << 20 {
            (limit >> 10, "KiB")
        } else {
            (limit >> 20, "MiB")
        };
        return Err(Problem::in_file(
            path,
            format_args!("is larger than {} {}", size.0, size.1),
        ));
    }
    Ok(bytes)
}

/// A file's text, with its name for error messages.
#[derive(Clone, Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    pub fn new(name: &str, text: &str) -> Self {
        Self {
            name: name.into(),
            text: text.into(),
        }
    }

    /// Reads UTF-8, or UTF-16 where a byte-order mark says so.
    pub fn read(path: &Path, limit: u64) -> Result<Self, Problem> {
        let bytes = read_bytes(path, limit)?;
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        let source = Self::new(&path.display().to_string(), &text);
        if malformed {
            let at = text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default();
            return Err(source.problem(at, None, "is not valid UTF-8; save the file as UTF-8"));
        }
        Ok(source)
    }

    /// A problem at a byte offset.
    pub fn problem(&self, offset: usize, key: Option<&str>, cause: impl fmt::Display) -> Problem {
        let line = 1 + self
            .text
            .bytes()
            .take(offset)
            .filter(|&byte| byte == b'\n')
            .count();
        let key = key.map(|key| shortened(key, LONGEST_KEY));
        Problem {
            file: self.name.clone(),
            line: Some(line),
            key,
            cause: shortened(&cause.to_string(), LONGEST_CAUSE),
        }
    }
}
