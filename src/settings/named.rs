//! Finds the files and folders that the configuration names, relative to its own folder.

use std::path::Path;

use toml::Spanned;

use crate::files::{Problems, Source, TOML_LIMIT, expand_home};

pub struct Named<'a> {
    pub config: &'a Source,
    pub folder: &'a Path,
}

impl Named<'_> {
    /// The file that a key names, or the built-in one of that name.
    pub fn source(
        &self,
        key: &str,
        name: Option<&Spanned<String>>,
        built_in: &[(&str, &str)],
    ) -> Result<Option<Source>, Problems> {
        let Some(name) = name else { return Ok(None) };
        let path = self.folder.join(expand_home(Path::new(name.get_ref())));
        let is_meant = |known: &str| {
            known == name.get_ref()
                || (known.eq_ignore_ascii_case(name.get_ref()) && !path.exists())
        };
        if let Some((name, text)) = built_in.iter().find(|(known, _)| is_meant(known)) {
            return Ok(Some(Source::new(name, text)));
        }
        let others: String = built_in
            .iter()
            .map(|(name, _)| format!("; {name:?} is built in"))
            .collect();
        Source::read(&path, TOML_LIMIT)
            .map(Some)
            .map_err(|problem| match problem.line {
                Some(_) => problem.into(),
                None => self
                    .config
                    .problem(
                        name.span().start,
                        Some(key),
                        format!("{} {}{others}", problem.file, problem.cause),
                    )
                    .into(),
            })
    }

    /// Resolves the glob pattern in a key, relative to the configuration's folder.
    pub fn pattern(&self, key: &str, dir: &Spanned<String>) -> Result<String, Problems> {
        let pattern = Path::new(&glob::Pattern::escape(&self.folder.to_string_lossy()))
            .join(expand_home(Path::new(dir.get_ref())));
        match glob::Pattern::new(&pattern.to_string_lossy()) {
            Ok(pattern) => Ok(pattern.to_string()),
            Err(error) => Err(self
                .config
                .problem(dir.span().start, Some(key), error.msg)
                .into()),
        }
    }
}
