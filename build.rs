//! Turns each line of the default theme into a struct with a field per placeholder, so that the compiler
//! checks every `msg!`, and pins the query macros to the committed `.sqlx/` folder.

use std::collections::BTreeSet;
use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use toml::{Table, Value};

#[path = "src/text/template.rs"]
mod template;

const THEME: &str = "config/themes/default.toml";

fn main() -> Result<(), Box<dyn Error>> {
    for embedded in ["migrations", "madlibs", THEME] {
        println!("cargo::rerun-if-changed={embedded}");
    }
    // Without this, a DATABASE_URL meant for some other project would be used to check our queries.
    println!("cargo::rerun-if-env-changed=IDLEQUEST_PREPARE_QUERIES");
    if env::var_os("IDLEQUEST_PREPARE_QUERIES").is_none() {
        println!("cargo::rustc-env=SQLX_OFFLINE=true");
    }

    let theme: Table = fs::read_to_string(THEME)?.parse()?;
    let mut code = String::new();
    let mut index = Vec::new();
    for (section, lines) in theme.iter().filter(|(name, _)| {
        !matches!(
            name.as_str(),
            "language" | "words" | "verbs" | "keywords" | "grammar" | "forms" | "content"
        )
    }) {
        writeln!(code, "pub mod {section} {{")?;
        for (key, line) in lines
            .as_table()
            .ok_or("every theme line belongs to a section")?
        {
            let names =
                placeholders(line).map_err(|why| format!("{THEME}: {section}.{key}: {why}"))?;
            index.push((format!("{section}.{key}"), Vec::from_iter(names.clone())));
            let fields: String = names
                .iter()
                .map(|name| format!("pub {name}: crate::text::Arg,"))
                .collect();
            let args: String = names
                .iter()
                .map(|name| format!("({name:?}, self.{name}),"))
                .collect();
            writeln!(
                code,
                "pub struct {key} {{ {fields} }} impl {key} {{ pub fn msg(self) -> crate::text::Msg {{ \
                 crate::text::Msg::new(\"{section}.{key}\", vec![{args}]) }} }}"
            )?;
        }
        writeln!(code, "}}")?;
    }
    index.sort();
    let rows: String = index
        .iter()
        .map(|(key, names)| format!("({key:?}, &{names:?}),"))
        .collect();
    writeln!(
        code,
        "/// Each line's key and placeholders, sorted by key.\npub const ALL: &[(&str, &[&str])] = &[{rows}];"
    )?;
    Ok(fs::write(
        Path::new(&env::var("OUT_DIR")?).join("lines.rs"),
        code,
    )?)
}

fn placeholders(line: &Value) -> Result<BTreeSet<Box<str>>, String> {
    let parts: Vec<_> = match line {
        Value::Array(variants) => variants.iter().collect(),
        Value::Table(plurals) => plurals.values().collect(),
        _ => {
            let pieces = template::parse::<String>(line.as_str().ok_or("must be text")?)?;
            let names = pieces.into_iter().filter_map(|piece| match piece {
                template::Piece::Value(name, _) => Some(name),
                _ => None,
            });
            return Ok(names.collect());
        }
    };
    let names: Result<Vec<_>, _> = parts.into_iter().map(placeholders).collect();
    Ok(names?.into_iter().flatten().collect())
}
