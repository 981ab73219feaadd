//! The credentials that a connection may log in with.

use std::path::PathBuf;

use ring::{digest, hmac};
use serde::Deserialize;

use crate::chat::{Casemapping, Secret, is_valid_nick};

const PLACEHOLDERS: [&str; 3] = ["{password}", "{account}", "{nick}"];
/// Q ignores the rest of a password.
const LONGEST_Q_PASSWORD: usize = 10;

/// May be longer than other secrets, since SASL splits a password over several lines.
pub type SaslPassword = Secret<8192>;

/// A line of `irc.on_connect`.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct RawLine(Secret<500>);

impl RawLine {
    pub fn for_nick(&self, nick: &str) -> String {
        self.0.expose().replace("{nick}", nick)
    }
}

impl TryFrom<String> for RawLine {
    type Error = String;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        if text.trim_start().starts_with('/') {
            return Err("must be a line as the server gets it, such as \"PRIVMSG Q :AUTH name password\", with no slash".into());
        }
        text.try_into().map(Self)
    }
}

/// The PEM files of a client certificate and its key.
#[derive(Clone, Debug, PartialEq)]
pub struct Certificate {
    pub cert_file: PathBuf,
    pub key_file: PathBuf,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Sasl {
    Password {
        account: String,
        password: SaslPassword,
    },
    External(Certificate),
}

/// The `[irc.nickserv]` section.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NickServ {
    pub account: Option<Secret>,
    pub password: Secret,
    #[serde(default = "usual_name", deserialize_with = "name")]
    pub name: String,
    #[serde(default, deserialize_with = "command")]
    command: Option<String>,
}

impl NickServ {
    /// The IDENTIFY command. On a fallback nick it must name the account that the password belongs to.
    pub(super) fn identification(&self, nick: &str, is_stand_in: bool) -> String {
        if self.uses_challenge() {
            return "CHALLENGE".into();
        }
        let usual = if self.account.is_some() || is_stand_in {
            "IDENTIFY {account} {password}"
        } else {
            "IDENTIFY {password}"
        };
        let account = self.account.as_ref().map_or(nick, Secret::expose);
        // The password goes in last, since it may have braces of its own.
        let command = self.command.as_deref().unwrap_or(usual);
        command
            .replace("{nick}", nick)
            .replace("{account}", account)
            .replace("{password}", self.password.expose())
    }

    /// QuakeNet's Q takes a proof of the password in place of the password.
    fn uses_challenge(&self) -> bool {
        self.command.is_none() && self.name.to_ascii_uppercase().starts_with("Q@")
    }

    /// The answer to a notice from Q, if that is a challenge. See <https://www.quakenet.org/development/challengeauth>.
    pub(super) fn answer_to(&self, notice: &str, nick: &str) -> Option<String> {
        let mut words = notice.strip_prefix("CHALLENGE ")?.split(' ');
        let challenge = words.next().filter(|_| self.uses_challenge())?;
        let algorithm = words.find(|algorithm| *algorithm == "HMAC-SHA-256")?;
        let account = self.account.as_ref().map_or(nick, Secret::expose);
        let hash = |bytes: &[u8]| hex::encode(digest::digest(&digest::SHA256, bytes));
        let password = self.password.expose().as_bytes();
        let password = password.get(..LONGEST_Q_PASSWORD).unwrap_or(password);
        let key =
            hash(format!("{}:{}", Casemapping::Rfc1459.fold(account), hash(password)).as_bytes());
        let proof = hmac::sign(
            &hmac::Key::new(hmac::HMAC_SHA256, key.as_bytes()),
            challenge.as_bytes(),
        );
        Some(format!(
            "CHALLENGEAUTH {account} {} {algorithm}",
            hex::encode(proof)
        ))
    }
}

fn usual_name() -> String {
    "NickServ".into()
}

fn name<'de, D: serde::Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    let is_name = |name: &String| {
        name.split('@').next().is_some_and(is_valid_nick) && !name.contains([' ', ','])
    };
    Some(String::deserialize(from)?)
        .filter(is_name)
        .ok_or_else(|| serde::de::Error::custom("must be a nick, or nick@server"))
}

fn command<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Option<String>, D::Error> {
    let command = String::deserialize(from)?;
    let rest = PLACEHOLDERS
        .iter()
        .fold(command.clone(), |rest, placeholder| {
            rest.replace(placeholder, "")
        });
    if command.contains("{password}") && !rest.contains(['{', '}']) {
        Ok(Some(command))
    } else {
        Err(serde::de::Error::custom(
            "must hold {password}, and may hold {account} and {nick}",
        ))
    }
}
