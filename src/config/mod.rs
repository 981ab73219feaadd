//! Loads the configuration and the files that it names, and assembles each module's settings.

mod connections;
mod file;
mod flags;
mod networks;
mod reload;
#[cfg(test)]
mod tests;
mod warnings;

use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use self::file::File;
use crate::engine::{plug_in, vocabulary};
use crate::features::FEATURES;
use crate::files::{Problems, Source, TOML_LIMIT};
use crate::game::Rules;
use crate::settings::monsters::{MONSTER_FILE, Spec};
use crate::settings::{Named, Settings, Setup};
use crate::stage::StageSetup;
use crate::text::{self, Theme};

pub use flags::{Flags, NetworkFlags, ThemeFlag};

pub const FILE_NAME: &str = "idlequest.toml";
/// A configuration file with every key and its default.
pub const TEMPLATE: &str = include_str!("../../config/idlequest.toml");

#[derive(Clone, Debug)]
pub struct Config {
    /// `None` if there is no file, so that only defaults and flags apply.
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

    /// Loads the valid parts, and returns the problems with the rest. Fails only if the file cannot be read as TOML.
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
        let sections: Vec<_> = FEATURES
            .iter()
            .filter_map(|feature| feature.section())
            .collect();
        let (file, mut problems) = source.parse_without::<File>(&sections);
        let Some(mut file) = file else {
            return Err(problems);
        };
        let own = Named {
            config: &source,
            folder: path.and_then(Path::parent).unwrap_or(Path::new("")),
        };
        file.resolve_paths(own.folder);
        flags.clone().apply(&mut file);
        file.check_names(&source, &mut problems);

        let theme_source = own.source("theme", file.theme.as_ref(), &text::BUILT_IN);
        let theme_source = problems.absorb(theme_source).flatten();
        let theme = Theme::load(
            theme_source.as_ref(),
            &vocabulary(FEATURES),
            &file.irc.prefix,
        );
        let mut theme = problems.absorb(theme).unwrap_or_default();
        theme.zone = file.timezone;
        let theme_source = theme_source.as_ref().unwrap_or(&source);
        let themed = Named {
            config: theme_source,
            folder: Path::new(&theme_source.name).parent().unwrap_or(own.folder),
        };

        let settings = file.core_settings(theme);
        let mut setup = Setup {
            own,
            themed,
            settings,
            problems,
        };
        let monsters = file.load_monsters(&mut setup);
        if file.monsters.resident {
            setup.settings.residents.clone_from(&monsters);
        }
        plug_in(FEATURES, &mut setup);
        let Setup {
            mut settings,
            problems,
            ..
        } = setup;
        // Only now does the theme have the forms of the content's names.
        for network in &mut settings.networks {
            network.theme = settings.theme.with_other_prefix(&network.prefix);
        }
        let config = Self {
            path: path.map(Into::into),
            settings: Arc::new(settings),
            monsters,
            file,
            flags,
            source,
        };
        Ok((config, problems))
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

    /// The setup for playing this game without a network.
    pub fn stage_setup(&self, seed: u64) -> StageSetup {
        let settings = self.settings.clone();
        let monsters = if self.file.monsters.resident {
            Vec::new()
        } else {
            self.monsters.clone()
        };
        StageSetup {
            bot_nick: self.nick().into(),
            settings,
            loader: self.loader(),
            monsters,
            seed,
        }
    }
}

impl File {
    fn core_settings(&self, theme: Theme) -> Settings {
        let networks = self
            .networks()
            .map(|(origin, section)| section.settings(origin));
        Settings {
            networks: networks.collect(),
            rules: Rules {
                timezone: self.timezone,
                grammar: theme.grammar().clone(),
                ..self.game.clone()
            },
            theme,
            limits: self.limits,
            public_url: self.web.public_url.clone(),
            has_site: self.web.listen.is_some(),
            web_play: self.web.play(),
            webchat: self.web.webchat.clone(),
            cors: self.web.cors,
            irc_address: self
                .web
                .irc_address
                .clone()
                .or_else(|| self.irc.public_address()),
            ..Settings::default()
        }
    }

    /// The monsters that the game may host, or that `idlequest monsters` plays from outside.
    fn load_monsters(&self, setup: &mut Setup<'_>) -> Vec<Spec> {
        let section = &self.monsters;
        let mut monsters = setup.content(&MONSTER_FILE, section.file.as_ref(), |source| {
            // Operators cannot shorten a built-in set's texts, so those are checked against the default limits.
            let is_built_in = MONSTER_FILE
                .built_in()
                .iter()
                .any(|(_, text)| *text == source.text);
            let usual = Rules::default();
            Spec::load(source, if is_built_in { &usual } else { &self.game })
        });
        monsters.retain(|spec| {
            section.highest_level == 0 || spec.stats().level().get() <= section.highest_level
        });
        monsters
    }
}
