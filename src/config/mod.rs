//! Loads the configuration and the files that it names, and assembles each module's settings.

mod connections;
pub mod content;
mod file;
mod flags;
mod named;
mod networks;
pub mod relics;
mod reload;
#[cfg(test)]
mod tests;
mod warnings;

use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use flags::{Flags, NetworkFlags};

use self::content::Shelf;
use self::file::File;
use self::named::Named;
use crate::chat::Origin;
use crate::features::TABLE;
use crate::files::{Problems, Source, TOML_LIMIT};
use crate::settings::Settings;
use crate::settings::monsters::Spec;
use crate::stage::Cast;
use crate::stories::Library;
use crate::text::{self, Theme};

pub const FILE_NAME: &str = "idlequest.toml";
pub const TEMPLATE: &str = include_str!("../../config/idlequest.toml");

#[derive(Clone, Debug)]
pub struct Config {
    /// `None` if there is no file, and all is defaults and flags.
    pub path: Option<PathBuf>,
    pub settings: Arc<Settings>,
    pub monsters: Vec<Spec>,
    file: File,
    flags: Flags,
    source: Source,
}

impl Config {
    /// Without a path, reads `./idlequest.toml` if there is one.
    pub fn load(path: Option<&Path>, flags: Flags) -> Result<Self, Problems> {
        Self::load_around_problems(path, flags).and_then(|(config, problems)| problems.or(config))
    }

    /// Loads what is sound, so that the rest can be checked too. Fails only if the file cannot be read as TOML.
    pub fn load_around_problems(
        path: Option<&Path>,
        flags: Flags,
    ) -> Result<(Self, Problems), Problems> {
        let path = path.or(Some(Path::new(FILE_NAME)).filter(|usual| usual.exists()));
        let source = path.map_or_else(
            || Ok(Source::new(FILE_NAME, "")),
            |path| Source::read(path, TOML_LIMIT),
        )?;
        Self::parse(source, path, flags)
    }

    pub fn parse(
        source: Source,
        path: Option<&Path>,
        flags: Flags,
    ) -> Result<(Self, Problems), Problems> {
        let (file, mut problems) = source.parse_around_problems::<File>();
        let Some(mut file) = file else {
            return Err(problems);
        };
        let named = Named {
            config: &source,
            folder: path.and_then(Path::parent).unwrap_or(Path::new("")),
        };
        named.anchor(&mut file);
        flags.clone().apply(&mut file);

        let theme_source = named.source("theme", file.theme.as_ref(), &text::BUILT_IN);
        let theme_source = problems.absorb(theme_source).flatten();
        let theme = Theme::load(theme_source.as_ref(), &TABLE.verbs(), &file.irc.prefix);
        let theme = problems.absorb(theme).unwrap_or_default();
        let theme_source = theme_source.as_ref().unwrap_or(&source);
        let shelf = Shelf {
            file: &file,
            own: &named,
            theme: &theme,
            themed: &Named {
                config: theme_source,
                folder: Path::new(&theme_source.name)
                    .parent()
                    .unwrap_or(named.folder),
            },
        };
        let monsters = problems.absorb(shelf.monsters()).unwrap_or_default();
        let content = shelf.content(&mut problems);

        let relic_set =
            named.or_built_in("relics.file", file.relics.file.as_ref(), relics::BUILT_IN);
        let relic_set = problems.absorb(relic_set.and_then(|source| relics::load(&source)));
        let story_folders = file
            .madlibs
            .dirs
            .iter()
            .filter_map(|dir| problems.absorb(named.pattern(dir)))
            .collect();

        file.check_names(&source, &mut problems);
        let others = file
            .networks()
            .skip(1)
            .map(|(origin, section)| section.settings(origin, &theme));
        let settings = Arc::new(Settings {
            first: file.irc.settings(Origin::First, &theme),
            others: others.collect(),
            theme,
            rules: file.game.clone(),
            brawls: file.brawls.clone(),
            madlibs: file.madlibs.clone(),
            library: Library::new(story_folders),
            cards: file.cards,
            relics: file.relics.clone(),
            relic_set: relic_set.unwrap_or_default(),
            content,
            keepsakes: file.places.keepsakes,
            boss: file.boss.clone(),
            fortunes: file.fortunes.clone(),
            recap: file.recap,
            seasons: file.seasons,
            limits: file.limits,
            residents: if file.monsters.resident {
                monsters.clone()
            } else {
                Vec::new()
            },
            public_url: file.web.public_url.clone(),
            has_site: file.web.listen.is_some(),
            cors: file.web.cors,
            irc_address: file
                .web
                .irc_address
                .clone()
                .or_else(|| file.irc.public_address()),
        });
        let path = path.map(Into::into);
        Ok((
            Self {
                path,
                settings,
                monsters,
                file,
                flags,
                source,
            },
            problems,
        ))
    }

    pub fn nick(&self) -> &str {
        &self.file.irc.nick
    }

    pub fn database(&self) -> &Path {
        &self.file.storage.database
    }

    pub fn backups(&self) -> usize {
        self.file.storage.backups as usize
    }

    pub fn web_address(&self) -> Option<SocketAddr> {
        self.file.web.listen
    }

    pub fn has_server(&self) -> bool {
        self.file.irc.server.is_some()
    }

    /// This game, for playing without a network.
    pub fn cast(&self, seed: u64) -> Cast {
        let settings = self.settings.clone();
        let monsters = if self.file.monsters.resident {
            Vec::new()
        } else {
            self.monsters.clone()
        };
        Cast {
            bot_nick: self.nick().into(),
            settings,
            loader: self.loader(),
            monsters,
            seed,
        }
    }
}
