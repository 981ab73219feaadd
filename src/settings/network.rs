//! What each network has its own of.

use std::str::FromStr;

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use toml::Spanned;

use crate::chat::{ChannelEntry, Manners, Mask, Origin, Pattern, Sender, TrustedMask};
use crate::text::Theme;

const LONGEST_NAME: usize = 20;

#[derive(Clone, Debug, Default)]
pub struct Network {
    pub origin: Origin,
    pub nick: String,
    /// As configured. Admins may have joined and parted others since.
    pub channels: Vec<ChannelEntry>,
    /// Whether its outbox is slow. A command whose reply then has no room in it is not run.
    pub is_paced: bool,
    pub prefix: String,
    /// The game's theme with this network's prefix, where that is not the first network's.
    pub theme: Option<Theme>,
    /// Whether `!stats` and the like are commands.
    pub short_commands: bool,
    pub admins: Vec<TrustedMask>,
    pub monsters: Vec<TrustedMask>,
    pub ignore: Vec<Mask>,
    pub relays: Vec<Relay>,
    pub require_account: bool,
    pub manners: Manners,
    /// For the channels that have their own, by name.
    pub channel_manners: Vec<(String, Manners)>,
    /// Whether nicks in lists are broken so as not to highlight.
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

    /// Whether the same people would play the same characters under other settings.
    pub fn admits_like(&self, other: &Self) -> bool {
        self.ignore == other.ignore
            && self.monsters == other.monsters
            && self.relays == other.relays
            && self.require_account == other.require_account
            && self.manners.induct == other.manners.induct
            && self.channel_manners == other.channel_manners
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
