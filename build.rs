//! Turns each line of the default theme into a struct with a field per placeholder, so that the compiler
//! checks every `msg!`, and pins the query macros to the committed `.sqlx/` folder.

use std::collections::BTreeSet;
use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use toml::{Table, Value};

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
    for (section, lines) in theme
        .iter()
        .filter(|(name, _)| !matches!(name.as_str(), "words" | "verbs"))
    {
        writeln!(code, "pub mod {section} {{")?;
        for (key, line) in lines
            .as_table()
            .ok_or("every theme line belongs to a section")?
        {
            let names = placeholders(line);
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
    Ok(fs::write(
        Path::new(&env::var("OUT_DIR")?).join("lines.rs"),
        code,
    )?)
}

fn placeholders(line: &Value) -> BTreeSet<String> {
    match line {
        Value::Array(variants) => variants.iter().flat_map(placeholders).collect(),
        _ => (line
            .as_str()
            .unwrap_or_default()
            .replace("{{", "")
            .split('{')
            .skip(1))
        .filter_map(|rest| Some(rest.split_once('}')?.0.to_owned()))
        .filter(|name| name.starts_with(|first: char| first.is_ascii_lowercase()))
        .collect(),
    }
}
