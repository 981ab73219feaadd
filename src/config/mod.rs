//! Loads the configuration and the files that it names, and assembles each module's settings.

mod file;
mod flags;
mod named;
pub mod relics;
#[cfg(test)]
mod tests;

use std::env;
use std::net::{IpAddr, SocketAddr};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use flags::{Flags, NetworkFlags};
use toml::Spanned;

use self::file::{File, SaslSection};
use self::named::Named;
use crate::commands::{Loader, Reloaded, Settings, table};
use crate::connection::{self, ChannelEntry, Sasl, Secret};
use crate::files::{Problem, Problems, Source, TOML_LIMIT};
use crate::monster::{self, Spec};
use crate::stage::Cast;
use crate::stories::Library;
use crate::text::{self, Theme};
use crate::web::Invitation;

pub const FILE_NAME: &str = "idlequest.toml";
pub const TEMPLATE: &str = include_str!("../../config/idlequest.toml");
const SASL_PASSWORD: &str = "IDLEQUEST_SASL_PASSWORD";
const MONSTER_SASL_PASSWORD: &str = "IDLEQUEST_MONSTER_SASL_PASSWORD";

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
    pub fn load_around_problems(path: Option<&Path>, flags: Flags) -> Result<(Self, Problems), Problems> {
        let path = path.or(Some(Path::new(FILE_NAME)).filter(|usual| usual.exists()));
        let source =
            path.map_or_else(|| Ok(Source::new(FILE_NAME, "")), |path| Source::read(path, TOML_LIMIT))?;
        Self::parse(source, path, flags)
    }

    pub fn parse(source: Source, path: Option<&Path>, flags: Flags) -> Result<(Self, Problems), Problems> {
        let (file, mut problems) = source.parse_around_problems::<File>();
        let Some(mut file) = file else { return Err(problems) };
        let named = Named { config: &source, folder: path.and_then(Path::parent).unwrap_or(Path::new("")) };
        named.anchor(&mut file);
        flags.clone().apply(&mut file);

        let theme = named.source("theme", file.theme.as_ref(), &text::BUILT_IN);
        let theme = problems
            .absorb(theme.and_then(|over| Theme::load(over.as_ref(), &table::verbs(), &file.irc.prefix)));
        let is_pony = file.theme.as_ref().is_some_and(|name| name.get_ref() == "pony");
        let usual = monster::BUILT_IN[usize::from(is_pony)].1;
        let monsters = named.source("monsters.file", file.monsters.file.as_ref(), &monster::BUILT_IN);
        let monsters = monsters.map(|source| source.unwrap_or_else(|| Source::new("monsters.toml", usual)));
        let monsters = problems.absorb(monsters.and_then(|source| Spec::load(&source, &file.game)));

        let relic_set = named.or_built_in("relics.file", file.relics.file.as_ref(), relics::BUILT_IN);
        let relic_set = problems.absorb(relic_set.and_then(|source| relics::load(&source)));
        let story_folders =
            file.madlibs.dirs.iter().filter_map(|dir| problems.absorb(named.pattern(dir))).collect();

        let settings = Arc::new(Settings {
            theme: theme.unwrap_or_default(),
            rules: file.game.clone(),
            brawls: file.brawls.clone(),
            madlibs: file.madlibs.clone(),
            library: Library::new(story_folders),
            cards: file.cards,
            relics: file.relics.clone(),
            relic_set: relic_set.unwrap_or_default(),
            limits: file.limits,
            prefix: file.irc.prefix.clone(),
            admins: file.irc.admins.clone(),
            monsters: file.irc.monsters.clone(),
            ignore: file.irc.ignore.clone(),
            require_account: file.irc.require_account,
            unhighlight: file.irc.unhighlight,
            public_url: file.web.public_url.clone(),
        });
        let (path, monsters) = (path.map(Into::into), monsters.unwrap_or_default());
        Ok((Self { path, settings, monsters, file, flags, source }, problems))
    }

    pub fn nick(&self) -> &str {
        &self.file.irc.nick
    }

    pub fn database(&self) -> &Path {
        &self.file.storage.database
    }

    /// The channels in which the game is played, which the one for announcements need not be.
    pub fn game_channels(&self) -> Vec<String> {
        self.file.irc.channels.iter().map(|channel| channel.name.clone()).collect()
    }

    /// What is allowed, but probably not meant.
    pub fn warnings(&self) -> Vec<String> {
        let lists = [("irc.admins", &self.settings.admins), ("irc.monsters", &self.settings.monsters)];
        (lists.into_iter().filter(|(_, masks)| masks.iter().any(|mask| mask.is_weak())))
            .map(|(key, _)| {
                format!("{key} has a mask with no host in it, which anyone who copies the username matches")
            })
            .collect()
    }

    pub fn backups(&self) -> usize {
        self.file.storage.backups as usize
    }

    pub fn web_address(&self) -> Option<SocketAddr> {
        self.file.web.listen
    }

    /// Leaves out keyed channels, and a server that no visitor could reach.
    pub fn invitation(&self) -> Invitation {
        let irc = &self.file.irc;
        let is_local =
            |host: &str| host == "localhost" || host.parse::<IpAddr>().is_ok_and(|ip| ip.is_loopback());
        let server = irc.server.as_ref().filter(|server| !is_local(&server.host));
        Invitation {
            nick: irc.nick.clone(),
            server: server.map(|server| format!("{}:{}", server.host, server.port(irc.tls))),
            channels: irc
                .channels
                .iter()
                .filter(|channel| channel.key.is_none())
                .map(|channel| channel.name.clone())
                .collect(),
        }
    }

    pub fn has_server(&self) -> bool {
        self.file.irc.server.is_some()
    }

    /// The game bot's connection.
    pub fn connection(&self) -> Result<connection::Settings, Problem> {
        let irc = &self.file.irc;
        let sasl = self.sasl("irc.sasl", irc.sasl.as_ref(), SASL_PASSWORD)?;
        let mut network = self.network(&irc.nick, &irc.username)?;
        network
            .channels
            .extend(self.file.brawls.announce_channel.clone().map(|name| ChannelEntry { name, key: None }));
        Ok(connection::Settings { sasl, nickserv: irc.nickserv.clone(), ..network })
    }

    /// A monster's connection, which shares none of the game bot's logins.
    pub fn monster_connection(&self, name: &str) -> Result<connection::Settings, Problem> {
        let sasl = self.sasl("monsters.sasl", self.file.monsters.sasl.as_ref(), MONSTER_SASL_PASSWORD)?;
        let username: String = name.chars().filter(char::is_ascii_alphanumeric).take(9).collect();
        let username = if username.is_empty() { "monster".into() } else { username.to_lowercase() };
        Ok(connection::Settings { sasl, ..self.network(name, &username)? })
    }

    fn network(&self, nick: &str, username: &str) -> Result<connection::Settings, Problem> {
        let irc = self.file.irc.clone();
        let missing = |key: &str, flag: &str| Problem {
            key: Some(key.into()),
            ..Problem::in_file(
                Path::new(&self.source.name),
                format_args!("is not set; set it, or pass {flag}"),
            )
        };
        let server = irc.server.ok_or_else(|| missing("irc.server", "--server HOST[:PORT]"))?;
        if irc.channels.is_empty() {
            return Err(missing("irc.channels", "--channel '#name'"));
        }
        Ok(connection::Settings {
            server,
            tls: irc.tls,
            ca_file: irc.ca_file,
            password: irc.password,
            nick: nick.into(),
            username: username.into(),
            channels: irc.channels,
            sasl: None,
            nickserv: None,
            flood: irc.flood,
            colour: irc.colour,
            timeout: irc.timeout,
        })
    }

    fn sasl(
        &self,
        key: &str,
        section: Option<&Spanned<SaslSection>>,
        variable: &str,
    ) -> Result<Option<Sasl>, Problem> {
        let Some(section) = section else { return Ok(None) };
        let problem = |cause: String| self.source.problem(section.span().start, Some(key), cause);
        let from_environment = env::var(variable).ok().map(Secret::try_from).transpose();
        let from_environment = from_environment.map_err(|rule| problem(format!("{variable} {rule}")))?;
        let SaslSection { account, password, cert_file, key_file } = section.get_ref().clone();
        match (account, from_environment.or(password), cert_file, key_file) {
            (_, _, Some(_), Some(_)) if !self.file.irc.tls => {
                Err(problem("a certificate needs tls = true".into()))
            }
            (_, _, Some(cert_file), Some(key_file)) => Ok(Some(Sasl::External { cert_file, key_file })),
            (Some(account), Some(password), None, None) => Ok(Some(Sasl::Plain { account, password })),
            (None, None, None, None) => Ok(None),
            _ => Err(problem(format!(
                "needs account and password (or {variable}), or else cert_file and key_file"
            ))),
        }
    }

    /// Reads everything again, under the same flags.
    pub fn loader(&self) -> Loader {
        let (path, flags, running) = (self.path.clone(), self.flags.clone(), self.file.clone());
        Arc::new(move || {
            let new = Self::load(path.as_deref(), flags.clone())?;
            Ok(Reloaded { need_restart: need_restart(&running, &new.file), settings: new.settings })
        })
    }

    /// This game, for playing without a network.
    pub fn cast(&self, seed: u64) -> Cast {
        let (settings, monsters) = (self.settings.clone(), self.monsters.clone());
        Cast { bot_nick: self.nick().into(), settings, loader: self.loader(), monsters, seed }
    }
}

fn need_restart(old: &File, new: &File) -> Vec<&'static str> {
    macro_rules! changed {
        ($($section:ident . $key:ident),*) => {
            [$((concat!(stringify!($section), ".", stringify!($key)), old.$section.$key != new.$section.$key)),*]
        };
    }
    let keys = changed!(
        irc.server,
        irc.tls,
        irc.ca_file,
        irc.password,
        irc.nick,
        irc.username,
        irc.channels,
        irc.colour,
        irc.timeout,
        irc.sasl,
        irc.nickserv,
        irc.flood,
        storage.database,
        storage.backups,
        web.listen,
        brawls.announce_channel
    );
    keys.into_iter().filter_map(|(key, is_changed)| is_changed.then_some(key)).collect()
}
