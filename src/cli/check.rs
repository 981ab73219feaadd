//! `idlequest check`

use std::io::{self, Write};
use std::path::Path;

use anyhow::bail;

use super::database::about_database;
use crate::chat::plain;
use crate::config::{Config, FILE_NAME, Flags};
use crate::connection::Dialer;
use crate::engine::{Inspection, inspect};
use crate::files::MOST_SHOWN;
use crate::identity::KnownOrigins;
use crate::settings::WebPlay;
use crate::store::Store;

pub async fn run(path: Option<&Path>, flags: Flags) -> anyhow::Result<()> {
    let (config, mut in_files) = Config::load_around_problems(path, flags)?;
    for feature in config.settings.features() {
        in_files.extend(feature.check_files(&config.settings));
    }
    let blamed: Vec<_> = in_files
        .shown()
        .iter()
        .map(|problem| problem.key.clone())
        .chain([Some("irc.server".into())])
        .collect();
    let mut problems = Vec::new();
    let mut notes: Vec<_> = config
        .warnings()
        .iter()
        .map(|warning| format!("Warning: {warning}."))
        .collect();
    if config.path.is_none() {
        notes.push(format!(
            "There is no {FILE_NAME} here, so the defaults were checked; `idlequest init` writes one."
        ));
    } else if !config.has_server() {
        notes.push("irc.server is not set, so `idlequest run` will need --server.".into());
    }
    notes.extend(
        config
            .settings
            .theme
            .gaps
            .iter()
            .map(|gap| format!("Warning: {gap}.")),
    );
    if config.settings.web_play == WebPlay::NeedsHttps {
        notes.push(
            "Note: nobody can play from the site until web.public_url is an https:// address."
                .into(),
        );
    }

    let networks = config
        .connections()
        .map(|found| found.map(|(_, network)| network));
    for network in networks.chain([config.monster_connection("Rat")]) {
        let problem = match network {
            Ok(network) => Dialer::new(&network).err().map(|error| error.to_string()),
            Err(problem) if blamed.contains(&problem.key) => None,
            Err(problem) => Some(problem.to_string()),
        };
        problems.extend(problem.filter(|problem| !problems.contains(problem)));
        if problems.len() == MOST_SHOWN {
            break;
        }
    }
    notes.extend(
        config
            .monster_warning()
            .filter(|_| config.has_server() && config.settings.residents.is_empty())
            .map(|warning| format!("Note: {warning}.")),
    );
    let database = config.database();
    if let Err(why) = Store::ensure_expected(database) {
        problems.push(format!("{}: {why}", about_database(database)));
    } else if database.metadata().is_ok_and(|file| file.len() > 0) {
        match inspect(database, &config.settings).await {
            Ok(Inspection { damage, origins }) => {
                problems.extend(
                    damage
                        .iter()
                        .map(|why| format!("{}: {}", database.display(), plain(why))),
                );
                let origins = KnownOrigins(origins);
                problems.extend(origins.conflicts(&config.settings));
                let stranded = origins.stranded(&config.settings);
                notes.extend(
                    stranded
                        .iter()
                        .map(|warning| format!("Warning: {warning}.")),
                );
            }
            Err(why) => problems.push(format!("{}: {why}", about_database(database))),
        }
    } else if database
        .parent()
        .is_some_and(|folder| folder != Path::new("") && !folder.is_dir())
    {
        problems.push(format!(
            "{}: its folder does not exist",
            about_database(database)
        ));
    } else if Store::was_used(database) {
        notes.push(format!(
            "Warning: {} is missing or empty, though a bot has run on it; a new world would begin.",
            database.display()
        ));
    } else {
        notes.push(format!(
            "{} will be created at the first run.",
            database.display()
        ));
    }

    let room = MOST_SHOWN - in_files.shown().len();
    in_files.add_unshown(problems.split_off(room.min(problems.len())).len());
    let mut lines = in_files.lines();
    lines.splice(in_files.shown().len()..in_files.shown().len(), problems);
    if !lines.is_empty() {
        bail!("{}", lines.join("\n"));
    }
    let has_warnings = notes.iter().any(|note| note.starts_with("Warning"));
    notes.push(
        if has_warnings {
            "No problems found, apart from the warnings."
        } else {
            "No problems found."
        }
        .into(),
    );
    Ok(writeln!(io::stdout(), "{}", notes.join("\n"))?)
}
