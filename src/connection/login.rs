//! The credentials that a connection may log in with.

use std::path::PathBuf;

use serde::Deserialize;

use crate::chat::{Secret, is_valid_nick};

const PLACEHOLDERS: [&str; 3] = ["{password}", "{account}", "{nick}"];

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
