//! The settings that each network has separately.

use std::str::FromStr;

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use toml::Spanned;

use crate::chat::{ChannelEntry, ChannelOptions, Mask, Origin, Pattern, Sender, TrustedMask};
use crate::text::Theme;

const LONGEST_NAME: usize = 20;

#[derive(Clone, Debug, Default)]
pub struct Network {
    pub origin: Origin,
    pub nick: String,
    /// The configured channels. Admins may have joined and parted others since.
    pub channels: Vec<ChannelEntry>,
    /// Whether outgoing lines are rate-limited. If so, a command is not run when the outbox has no room for its reply.
    pub is_paced: bool,
    pub prefix: String,
    /// The game's theme with this network's prefix. `None` if the prefix is that of the first network.
    pub theme: Option<Theme>,
    /// Whether `!stats` and the like are commands.
    pub short_commands: bool,
    pub admins: Vec<TrustedMask>,
    pub monsters: Vec<TrustedMask>,
    pub ignore: Vec<Mask>,
    pub relays: Vec<Relay>,
    pub require_account: bool,
    pub channel_options: ChannelOptions,
    /// The options of the channels that override `channel_options`, each with the channel's name.
    pub own_options: Vec<(String, ChannelOptions)>,
    /// Whether nicks in lists are altered so that they do not highlight their owners.
    pub unhighlight: bool,
}

impl Network {
    pub fn relay_of(&self, sender: &Sender) -> Option<&Relay> {
        self.relays.iter().find(|relay| relay.who.matches(sender))
    }

    pub fn has_relay(&self, origin: &Origin) -> bool {
        self.relays
            .iter()
            .any(|relay| relay.name() == origin.name())
    }

    /// Whether `other` lets the same people play the same characters.
    pub fn admits_like(&self, other: &Self) -> bool {
        self.ignore == other.ignore
            && self.monsters == other.monsters
            && self.relays == other.relays
            && self.require_account == other.require_account
            && self.channel_options.induct == other.channel_options.induct
            && self.own_options == other.own_options
    }
}

/// An `[[irc.relay]]` table.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Relay {
    pub name: Spanned<OriginName>,
    pub who: TrustedMask,
    pub pattern: Option<Pattern>,
}

impl Relay {
    pub fn name(&self) -> &str {
        &self.name.get_ref().0
    }
}

/// What follows the `@` in the names of a network's or a relay's characters.
#[derive(Clone, Debug, PartialEq)]
pub struct OriginName(pub String);

impl FromStr for OriginName {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let name = text.to_ascii_lowercase();
        let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
        if !(1..=LONGEST_NAME).contains(&name.len()) || !name.chars().all(is_plain) {
            Err(format!(
                "must be 1 to {LONGEST_NAME} letters, digits, - or _"
            ))
        } else if Origin::named(&name) == Origin::Game {
            Err("is kept for the game's own monsters; pick another".into())
        } else {
            Ok(Self(name))
        }
    }
}

impl<'de> Deserialize<'de> for OriginName {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        String::deserialize(from)?.parse().map_err(D::Error::custom)
    }
}
