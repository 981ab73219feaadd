//! How the bot behaves in a channel.

use serde::Deserialize;
use strum::{Display, EnumString};

/// How much of what the bot has to say goes to the channel. The rest goes to its player by notice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Display, EnumString)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Chatter {
    Full,
    /// One-line answers, games with several players, and notable news.
    #[default]
    Normal,
    /// Only the lines of a game that several people are playing there.
    Quiet,
}

/// When someone in the channel gets a character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Induct {
    #[default]
    OnJoin,
    OnCommand,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ChannelOptions {
    pub chatter: Chatter,
    pub induct: Induct,
}
