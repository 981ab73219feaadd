//! `idlequest init`

use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

use anyhow::Context;

use crate::{config, text};

/// The keys that `init --all` sets. The rest stay comments, so that they follow each release's defaults.
const KEYS_SET: [&str; 4] = ["server", "channels", "admins", "file"];
const STARTER: &str = include_str!("../../config/starter.toml");

pub fn run(dir: &Path, with_copies: bool, theme: Option<String>) -> anyhow::Result<()> {
    let mut text = if with_copies {
        commented_out(config::TEMPLATE)
    } else {
        STARTER.into()
    };
    let is_themed = theme.is_some();
    if let Some(theme) = theme {
        // A file that is named would take the place of the theme's own.
        let rest = text
            .replace("\nfile = ", "\n# file = ")
            .replace("# theme = \"default\"\n", "");
        text = format!("theme = {}\n\n{rest}", toml::Value::from(theme));
    }
    let mut files = vec![(config::FILE_NAME.to_owned(), text.as_str())];
    if with_copies {
        files.extend(copies());
        // The samples are in English, and some would be offered beside the theme's own.
        let features = crate::features::FEATURES.iter().filter(|_| !is_themed);
        files.extend(features.flat_map(|feature| feature.samples()));
    }
    let mut out = io::stdout().lock();
    for (name, text) in files {
        let path = dir.join(&name);
        // The configuration may hold passwords, so only its owner can read it.
        match create(
            &path,
            text,
            if name == config::FILE_NAME {
                0o600
            } else {
                0o644
            },
        ) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists && path.is_file() => {
                writeln!(out, "kept  {}, which already exists", path.display())?;
            }
            written => {
                written.with_context(|| format!("{} cannot be written", path.display()))?;
                writeln!(out, "wrote {}", path.display())?;
            }
        }
    }
    let path = dir.join(config::FILE_NAME);
    Ok(writeln!(
        out,
        "Next, set the server and channels in {}, then `idlequest check` and `idlequest run`.",
        path.display()
    )?)
}

fn commented_out(template: &str) -> String {
    let lines = template.lines().map(|line| match line.split_once(" = ") {
        Some((key, _)) if !key.starts_with('#') && !KEYS_SET.contains(&key) => {
            format!("# {line}\n")
        }
        _ => format!("{line}\n"),
    });
    lines.collect()
}

/// Every built-in theme and content file, under its path.
fn copies() -> Vec<(String, &'static str)> {
    let mut copies =
        Vec::from(text::BUILT_IN.map(|(name, text)| (format!("themes/{name}.toml"), text)));
    for feature in crate::features::FEATURES {
        if let Some(file) = feature.content_file() {
            copies.push((format!("{}.toml", file.name), file.usual));
            copies.extend(
                file.themed
                    .iter()
                    .map(|&(theme, text)| (format!("themes/{}-{theme}.toml", file.name), text)),
            );
        }
    }
    copies
}

fn create(path: &Path, text: &str, mode: u32) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    File::options()
        .write(true)
        .create_new(true)
        .mode(mode)
        .open(path)?
        .write_all(text.as_bytes())
}
