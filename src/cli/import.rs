//! `idlequest import`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use chrono::Utc;
use clap::ValueEnum;

use super::database::{about_database, back_up_before, listed, open_database};
use crate::config::{Config, Flags};
use crate::idlerpg::{self, ImportedPlayer, PlayerFile, Report};
use crate::store::{Reader, Store};

#[derive(Clone, Copy, ValueEnum)]
enum Game {
    /// The Perl bot, its forks, and DawdleRPG's flat file
    Idlerpg,
}

#[derive(clap::Args)]
pub struct Options {
    /// The game that wrote the file
    game: Game,
    /// Its player file, usually irpg.db; at most 32 MiB
    file: PathBuf,
    /// Report what would happen, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Import the good lines of a file that also has bad ones
    #[arg(long)]
    skip_bad: bool,
    /// The database [default: idlequest.db]
    #[arg(long, value_name = "FILE")]
    db: Option<PathBuf>,
}

pub async fn run(path: Option<&Path>, options: Options) -> anyhow::Result<()> {
    let config = Config::load(
        path,
        Flags {
            db: options.db,
            ..Flags::default()
        },
    )?;
    let file = match options.game {
        Game::Idlerpg => {
            PlayerFile::read(&options.file).map_err(|problem| anyhow::anyhow!("{problem}"))?
        }
    };
    let mut told = file.bad_lines.lines();
    if !told.is_empty() && !options.skip_bad {
        bail!(
            "{}\nnothing was imported; mend these lines, or pass --skip-bad",
            told.join("\n")
        );
    }

    let database = config.database();
    let has_world = database.metadata().is_ok_and(|file| file.len() > 0);
    let scratch = tempfile::tempdir()?;
    let mut store = if options.dry_run {
        rehearsal(database, has_world, scratch.path()).await?
    } else {
        open_database(database).await?
    };
    let now = Utc::now();
    let report = idlerpg::import(
        &mut store,
        &file.veterans,
        &config.settings.rules,
        now.into(),
    )
    .await?;
    // The import is not committed yet, so the backup does not include it.
    if has_world && !options.dry_run && !report.imported.is_empty() {
        told.push(
            back_up_before(database, "import")
                .await
                .context("nothing was imported")?,
        );
    }
    store.commit().await.context("nothing was imported")?;
    store
        .close()
        .await
        .with_context(|| about_database(database))?;
    told.extend(describe(
        &report,
        file.veterans.len() + file.bad_lines.count(),
        options.dry_run,
    ));
    Ok(writeln!(io::stdout(), "{}", told.join("\n"))?)
}

/// A copy to import into, so that a dry run does all that a real one would, even while the bot runs.
async fn rehearsal(database: &Path, has_world: bool, folder: &Path) -> anyhow::Result<Store> {
    let copy = folder.join("rehearsal.db");
    if has_world {
        Reader::back_up(database, &copy)
            .await
            .with_context(|| about_database(database))?;
    }
    open_database(&copy).await
}

fn describe(report: &Report<'_>, total: usize, is_dry: bool) -> Vec<String> {
    let names =
        |veterans: &[&ImportedPlayer], wanted: fn(&ImportedPlayer) -> bool| -> Vec<String> {
            veterans
                .iter()
                .filter(|veteran| wanted(veteran))
                .map(|veteran| veteran.name.clone())
                .collect()
        };
    let imported = &report.imported;
    let renamed = imported.iter().filter_map(|veteran| {
        Some(format!(
            "{} (was {})",
            veteran.name,
            veteran.old_name.as_ref()?
        ))
    });
    let lists = [
        (
            "Skipped, because the name is taken",
            names(&report.taken, |_| true),
        ),
        (
            "In place of a character that had never played",
            names(&report.replacing, |_| true),
        ),
        ("Under a new name", renamed.collect()),
        (
            "With a password that cannot be checked, so only their stored address lets them in",
            names(imported, |veteran| veteran.hash.is_none()),
        ),
        (
            "Admins there, who have no rights here until irc.admins lists them",
            names(imported, |veteran| veteran.was_admin),
        ),
    ];
    let mut told: Vec<_> = lists
        .iter()
        .filter_map(|(heading, names)| listed(heading, names))
        .collect();
    let count = imported.len();
    told.push(if is_dry {
        format!(
            "Would import {count} of {total} players. This was a dry run, and nothing was changed."
        )
    } else {
        format!("Imported {count} of {total} players.")
    });
    told
}
