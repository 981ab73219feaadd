//! Where a client is to be, and under which nick.

use std::str::FromStr;

use serde::Deserialize;

use super::Secret;

#[derive(Clone, Debug, PartialEq)]
pub struct NickAndChannels {
    pub nick: String,
    pub channels: Vec<ChannelEntry>,
}

/// `#channel`, or `#channel key`
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct ChannelEntry {
    pub name: String,
    pub key: Option<Secret>,
}

impl ChannelEntry {
    pub fn is_called(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }
}

impl FromStr for ChannelEntry {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut words = text.split_ascii_whitespace();
        let name = words.next().unwrap_or_default();
        let key = words.next();
        let is_name = name.starts_with(['#', '&', '+', '!']) && name.len() <= 200;
        if !is_name || words.next().is_some() || text.contains(|c: char| c == ',' || c.is_control())
        {
            return Err("a channel is written \"#name\", or \"#name key\", one to an entry");
        }
        if key.is_some_and(|key| key.starts_with('#')) {
            return Err(
                "a second word is the channel's key; give each channel an entry of its own, as in [\"#one\", \"#two\"]",
            );
        }
        let key = key.map(|key| key.to_owned().try_into()).transpose();
        Ok(Self {
            name: name.into(),
            key: key.or(Err("a channel's key is at most 400 bytes"))?,
        })
    }
}

impl TryFrom<String> for ChannelEntry {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}
