//! The shape of `idlequest.toml`, without the features' own sections. `config/idlequest.toml` documents every key.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use toml::Spanned;

use crate::chat::{
    ChannelEntry, ChannelOptions, Chatter, Induct, Mask, Secret, TrustedMask, is_valid_nick,
};
use crate::connection::{Address, Fingerprint, Flood, NickServ, RawLine, SaslPassword};
use crate::files::{LONGEST_KEY, shortened};
use crate::files::{Several, duration, expand_home};
use crate::game::Zone;
use crate::game::content::text;
use crate::game::{Level, Rules, within};
use crate::settings::{Limits, OriginName, Relay};
use crate::web::Web;

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct File {
    pub theme: Option<Spanned<String>>,
    #[serde(deserialize_with = "timezone")]
    pub timezone: Zone,
    pub irc: Irc,
    pub network: Vec<Spanned<Irc>>,
    pub limits: Limits,
    pub storage: Storage,
    pub game: Rules,
    pub web: Web,
    pub monsters: Monsters,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Irc {
    /// Set for a `[[network]]`, and never for `[irc]`.
    pub name: Option<Spanned<OriginName>>,
    pub server: Option<Several<Address>>,
    pub bind: Option<IpAddr>,
    pub tls: bool,
    pub ca_file: Option<PathBuf>,
    pub fingerprint: Option<Several<Fingerprint>>,
    pub cert_file: Option<PathBuf>,
    pub key_file: Option<PathBuf>,
    pub password: Option<Secret>,
    #[serde(deserialize_with = "nick")]
    pub nick: String,
    #[serde(deserialize_with = "nick")]
    pub username: String,
    #[serde(deserialize_with = "text::<_, 200>")]
    pub realname: String,
    pub on_connect: Vec<RawLine>,
    pub channels: Vec<ChannelEntry>,
    pub admins: Vec<TrustedMask>,
    pub monsters: Vec<TrustedMask>,
    pub ignore: Vec<Mask>,
    pub relay: Vec<Relay>,
    pub require_account: bool,
    #[serde(deserialize_with = "prefix")]
    pub prefix: String,
    pub short_commands: bool,
    pub chatter: Chatter,
    pub induct: Induct,
    pub channel: BTreeMap<String, ChannelSection>,
    pub colour: bool,
    pub unhighlight: bool,
    #[serde(deserialize_with = "duration::between::<_, 2, 3600>")]
    pub timeout: Duration,
    pub sasl: Option<Spanned<SaslSection>>,
    pub nickserv: Option<NickServ>,
    pub flood: Flood,
}

impl Default for Irc {
    fn default() -> Self {
        Self {
            name: None,
            relay: Vec::new(),
            server: None,
            tls: true,
            ca_file: None,
            bind: None,
            fingerprint: None,
            cert_file: None,
            key_file: None,
            realname: "idlequest, an idle-quest game".into(),
            on_connect: Vec::new(),
            password: None,
            nick: "QuestBot".into(),
            username: "idlequest".into(),
            channels: Vec::new(),
            admins: Vec::new(),
            monsters: Vec::new(),
            ignore: Vec::new(),
            require_account: false,
            prefix: "!".into(),
            short_commands: true,
            chatter: Chatter::default(),
            induct: Induct::default(),
            channel: BTreeMap::new(),
            colour: false,
            unhighlight: true,
            timeout: Duration::from_secs(120),
            sasl: None,
            nickserv: None,
            flood: Flood::default(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SaslSection {
    pub account: Option<String>,
    pub password: Option<SaslPassword>,
    pub cert_file: Option<PathBuf>,
    pub key_file: Option<PathBuf>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Storage {
    pub database: PathBuf,
    /// How many daily backups to keep.
    #[serde(deserialize_with = "within::<_, 0, 3650>")]
    pub backups: i64,
}

impl Default for Storage {
    fn default() -> Self {
        Self {
            database: "idlequest.db".into(),
            backups: 7,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Monsters {
    pub resident: bool,
    pub file: Option<Spanned<String>>,
    /// Zero is no limit.
    #[serde(deserialize_with = "within::<_, 0, { Level::MAX }>")]
    pub highest_level: i64,
    pub sasl: Option<Spanned<SaslSection>>,
}

impl Default for Monsters {
    fn default() -> Self {
        Self {
            resident: true,
            file: None,
            highest_level: 0,
            sasl: None,
        }
    }
}

/// An `[irc.channel."#name"]` table. What it leaves out comes from `[irc]`.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ChannelSection {
    pub chatter: Option<Chatter>,
    pub induct: Option<Induct>,
}

impl Irc {
    pub fn channel_options(&self, own: &ChannelSection) -> ChannelOptions {
        ChannelOptions {
            chatter: own.chatter.unwrap_or(self.chatter),
            induct: own.induct.unwrap_or(self.induct),
        }
    }
}

pub fn check_nick(text: &str) -> Result<String, &'static str> {
    let rule =
        "must be letters, digits or any of []\\`_^{|}-, and not start with a digit or a hyphen";
    if is_valid_nick(text) {
        Ok(text.into())
    } else {
        Err(rule)
    }
}

fn nick<'de, D: Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    check_nick(&String::deserialize(from)?).map_err(D::Error::custom)
}

fn prefix<'de, D: Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    let is_sign =
        |letter: char| !letter.is_alphanumeric() && !letter.is_whitespace() && !letter.is_control();
    Some(String::deserialize(from)?)
        .filter(|prefix| (1..=3).contains(&prefix.chars().count()) && prefix.chars().all(is_sign))
        .ok_or_else(|| D::Error::custom("must be one to three signs, such as \"!\" or \".\""))
}

impl File {
    /// Makes each path relative to the configuration's folder.
    pub fn resolve_paths(&mut self, folder: &Path) {
        let mut paths = vec![&mut self.storage.database];
        let mut logins: Vec<_> = self.monsters.sasl.iter_mut().collect();
        for irc in self
            .network
            .iter_mut()
            .map(Spanned::get_mut)
            .chain([&mut self.irc])
        {
            logins.extend(&mut irc.sasl);
            paths.extend(
                [&mut irc.ca_file, &mut irc.cert_file, &mut irc.key_file]
                    .into_iter()
                    .flatten(),
            );
        }
        for sasl in logins.into_iter().map(Spanned::get_mut) {
            paths.extend(
                [&mut sasl.cert_file, &mut sasl.key_file]
                    .into_iter()
                    .flatten(),
            );
        }
        for path in paths {
            *path = folder.join(expand_home(path));
        }
    }
}

fn timezone<'de, D: Deserializer<'de>>(from: D) -> Result<Zone, D::Error> {
    let name = shortened(&String::deserialize(from)?, LONGEST_KEY);
    Zone::named(&name).ok_or_else(|| {
        let typed = name.to_lowercase().replace(' ', "_");
        // People often give only the city.
        let distance = |known: &&&str| {
            let known = known.to_lowercase();
            let city = known.rsplit('/').next().unwrap_or_default();
            strsim::damerau_levenshtein(&known, &typed)
                .min(strsim::damerau_levenshtein(city, &typed))
        };
        // An abbreviation or an offset is near only to wrong answers: Etc/GMT+2 is two hours behind.
        let cities = Zone::names()
            .iter()
            .filter(|known| known.contains('/') && !known.starts_with("Etc/"));
        D::Error::custom(
            match cities
                .min_by_key(distance)
                .filter(|known| distance(known) <= typed.len() / 5)
            {
                Some(known) => format!("unknown time zone; the nearest known one is {known:?}"),
                None => "unknown time zone; name the one of a big city, such as \"Europe/Berlin\""
                    .into(),
            },
        )
    })
}
