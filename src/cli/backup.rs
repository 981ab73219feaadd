//! `idlequest backup`, and the daily backups of `run`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, bail};
use chrono::Utc;
use tokio::time::sleep;

use crate::chat::Vitals;
use crate::config::{Config, Flags};
use crate::files::Problem;
use crate::store::Reader;

/// Delays the first backup, so that it does not compete with connecting.
const FIRST_WAIT: Duration = Duration::from_secs(10);
const AFTER_FAILURE: Duration = Duration::from_secs(3600);
const DAY_SECONDS: i64 = 86_400;

#[derive(clap::Args)]
pub struct Options {
    /// Where to put the copy
    file: PathBuf,
    /// The database to copy [default: idlequest.db]
    #[arg(long, value_name = "FILE")]
    db: Option<PathBuf>,
}

pub async fn run(path: Option<&Path>, Options { file, db }: Options) -> anyhow::Result<()> {
    // A broken theme is no reason to go without a backup.
    let (config, problems) = Config::load_around_problems(
        path,
        Flags {
            db,
            ..Flags::default()
        },
    )?;
    let is_about_storage = |problem: &&Problem| {
        problem
            .key
            .as_ref()
            .is_some_and(|key| key.starts_with("storage"))
    };
    if let Some(problem) = problems.shown().iter().find(is_about_storage) {
        bail!("{problem}");
    }
    if file.symlink_metadata().is_ok() {
        bail!(
            "{} already exists, and is never overwritten; pick another name",
            file.display()
        );
    }
    let from = config.database().display();
    let to = file.display();
    Reader::back_up(config.database(), &file)
        .await
        .with_context(|| format!("{from} cannot be copied to {to}"))?;
    Ok(writeln!(io::stdout(), "copied {from} to {to}")?)
}

/// Makes each UTC day's backup, for ever.
pub async fn daily(database: PathBuf, keep: usize, vitals: Arc<Vitals>) {
    let mut wait = FIRST_WAIT;
    loop {
        sleep(wait).await;
        // The database has been deleted or replaced, and copies of another file must not rotate the real backups out.
        if vitals.displaced.get() > 0 {
            return;
        }
        let now = Utc::now();
        wait = Duration::from_secs(
            (DAY_SECONDS - now.timestamp().rem_euclid(DAY_SECONDS)).unsigned_abs(),
        );
        let outcome = Reader::back_up_daily(&database, now.date_naive(), keep).await;
        match outcome {
            Ok(made) => made
                .iter()
                .for_each(|path| tracing::info!("backed up to {}", path.display())),
            Err(error) => {
                tracing::error!("today's backup failed, and the older ones are kept: {error}");
                wait = wait.min(AFTER_FAILURE);
            }
        }
    }
}
