//! Opens and backs up the database for a subcommand, and words what came of it.

use std::path::Path;

use anyhow::Context;
use chrono::Utc;

use crate::files::MOST_SHOWN;
use crate::store::{Reader, Store};

pub(super) fn about_database(path: &Path) -> String {
    format!("the database {} cannot be used", path.display())
}

pub(super) async fn open_database(path: &Path) -> anyhow::Result<Store> {
    Store::open(path)
        .await
        .with_context(|| about_database(path))
}

/// Copies the database as it was last committed, and returns a sentence that says where to.
pub(super) async fn back_up_before(database: &Path, change: &str) -> anyhow::Result<String> {
    let ending = format!(
        ".before-{change}-{}",
        Utc::now().format("%Y-%m-%dT%H%M%S%3f")
    );
    let backup = Reader::back_up_beside(database, &ending)
        .await
        .context("no backup could be made")?;
    Ok(format!(
        "The database as it was is kept as {}.",
        backup.display()
    ))
}

/// A line that lists up to [`MOST_SHOWN`] names under a heading. `None` if there are no names.
pub(super) fn listed(heading: &str, names: &[String]) -> Option<String> {
    let (shown, rest) = names.split_at(names.len().min(MOST_SHOWN));
    let more = if rest.is_empty() {
        String::new()
    } else {
        format!(", and {} more", rest.len())
    };
    (!names.is_empty()).then(|| format!("{heading}: {}{more}.", shown.join(", ")))
}
