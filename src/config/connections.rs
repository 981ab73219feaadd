//! Assembles the settings for connecting.

use std::env;
use std::path::Path;

use toml::Spanned;

use super::Config;
use super::file::{Irc, SaslSection};
use super::networks::section_key;
use crate::chat::{Casemapping, Origin};
use crate::connection::{self, Certificate, Sasl, SaslPassword};
use crate::files::Problem;

const SASL_PASSWORD: &str = "IDLEQUEST_SASL_PASSWORD";
const MONSTER_SASL_PASSWORD: &str = "IDLEQUEST_MONSTER_SASL_PASSWORD";

impl Config {
    /// The game bot's connection to each network.
    pub fn connections(
        &self,
    ) -> impl Iterator<Item = Result<(Origin, connection::Settings), Problem>> {
        let networks = self.file.networks();
        networks.map(|(origin, irc)| Ok((origin.clone(), self.connection(&origin, irc)?)))
    }

    fn connection(&self, origin: &Origin, irc: &Irc) -> Result<connection::Settings, Problem> {
        let ending = match origin {
            Origin::First => String::new(),
            other => format!("-{}", other.name()),
        };
        let variable = format!("{SASL_PASSWORD}{}", ending.to_uppercase().replace('-', "_"));
        let key = format!("{}.sasl", section_key(origin));
        Ok(connection::Settings {
            sasl: self.sasl(&key, irc.sasl.as_ref(), &variable, irc.tls)?,
            nickserv: irc.nickserv.clone(),
            certificate: self.certificate(origin, irc)?,
            on_connect: irc.on_connect.clone(),
            sts_file: Some(self.database().with_added_extension(format!("sts{ending}"))),
            ..self.without_logins(origin, irc)?
        })
    }

    /// A monster's connection, which shares none of the game bot's logins.
    pub fn monster_connection(&self, name: &str) -> Result<connection::Settings, Problem> {
        let sasl = self.sasl(
            "monsters.sasl",
            self.file.monsters.sasl.as_ref(),
            MONSTER_SASL_PASSWORD,
            self.file.irc.tls,
        )?;
        let username: String = name
            .chars()
            .filter(char::is_ascii_alphanumeric)
            .take(9)
            .collect();
        let username = if username.is_empty() {
            "monster".into()
        } else {
            username.to_lowercase()
        };
        Ok(connection::Settings {
            sasl,
            nick: name.into(),
            username,
            ..self.without_logins(&Origin::First, &self.file.irc)?
        })
    }

    fn without_logins(&self, origin: &Origin, irc: &Irc) -> Result<connection::Settings, Problem> {
        let irc = irc.clone();
        let missing = |key: &str, flag: &str| match origin {
            Origin::First => {
                self.problem(origin, key, &format!("is not set; set it, or pass {flag}"))
            }
            _ => self.problem(
                origin,
                key,
                "is not set; a [[network]] takes nothing from [irc]",
            ),
        };
        let servers = irc
            .server
            .ok_or_else(|| missing("server", "--server HOST[:PORT]"))?;
        if irc.channels.is_empty() {
            return Err(missing("channels", "--channel '#name'"));
        }
        if !irc.tls && servers.iter().any(|server| server.wants_tls) {
            return Err(self.problem(
                origin,
                "tls",
                "is off, but a + before the server's port asks for TLS; drop one of the two",
            ));
        }
        Ok(connection::Settings {
            servers,
            bind: irc.bind,
            fingerprints: irc.fingerprint.as_deref().unwrap_or_default().to_vec(),
            certificate: None,
            sts_file: None,
            realname: irc.realname,
            casemapping: Casemapping::default(),
            on_connect: Vec::new(),
            tls: irc.tls,
            ca_file: irc.ca_file,
            password: irc.password,
            nick: irc.nick,
            username: irc.username,
            channels: irc.channels,
            sasl: None,
            nickserv: None,
            flood: irc.flood,
            colour: irc.colour,
            timeout: irc.timeout,
        })
    }

    fn certificate(&self, origin: &Origin, irc: &Irc) -> Result<Option<Certificate>, Problem> {
        match (irc.cert_file.clone(), irc.key_file.clone()) {
            (None, None) => Ok(None),
            (None, Some(_)) => Err(self.problem(origin, "key_file", "needs cert_file")),
            (Some(_), _) if !irc.tls => {
                Err(self.problem(origin, "cert_file", "a certificate needs tls = true"))
            }
            // Most networks' guides put the certificate and the key in one file.
            (Some(cert_file), key_file) => Ok(Some(Certificate {
                key_file: key_file.unwrap_or(cert_file.clone()),
                cert_file,
            })),
        }
    }

    pub(super) fn problem(&self, origin: &Origin, key: &str, cause: &str) -> Problem {
        Problem {
            key: Some(format!("{}.{key}", section_key(origin))),
            ..Problem::in_file(Path::new(&self.source.name), cause)
        }
    }

    fn sasl(
        &self,
        key: &str,
        section: Option<&Spanned<SaslSection>>,
        variable: &str,
        has_tls: bool,
    ) -> Result<Option<Sasl>, Problem> {
        let Some(section) = section else {
            return Ok(None);
        };
        let problem = |cause: String| self.source.problem(section.span().start, Some(key), cause);
        let from_environment = env::var(variable)
            .ok()
            .map(SaslPassword::try_from)
            .transpose();
        let from_environment =
            from_environment.map_err(|rule| problem(format!("{variable} {rule}")))?;
        let SaslSection {
            account,
            password,
            cert_file,
            key_file,
        } = section.get_ref().clone();
        match (account, from_environment.or(password), cert_file, key_file) {
            (_, _, Some(_), Some(_)) if !has_tls => {
                Err(problem("a certificate needs tls = true".into()))
            }
            (_, _, Some(cert_file), Some(key_file)) => Ok(Some(Sasl::External(Certificate {
                cert_file,
                key_file,
            }))),
            (Some(account), Some(password), None, None) => {
                Ok(Some(Sasl::Password { account, password }))
            }
            (None, None, None, None) => Ok(None),
            _ => Err(problem(format!(
                "needs account and password (or {variable}), or else cert_file and key_file"
            ))),
        }
    }
}
