//! Patterns that pick out senders: `account:NAME`, or `nick!user@host` with wildcards.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use wildmatch::WildMatch;

use super::{Sender, is_valid_nick};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Mask {
    Account(String),
    Host(WildMatch),
}

impl Mask {
    pub fn is_account(&self) -> bool {
        matches!(self, Self::Account(_))
    }

    pub fn matches(&self, sender: &Sender) -> bool {
        match self {
            Self::Account(name) => sender
                .account
                .name()
                .is_some_and(|account| account.is(name)),
            Self::Host(pattern) => {
                let address = sender.address.to_ascii_lowercase();
                let hostmask = format!("{}!{address}", sender.nick.key());
                // Fast path: an alphanumeric nick folds the same under every casemapping.
                if sender
                    .nick
                    .key()
                    .bytes()
                    .all(|byte| byte.is_ascii_alphanumeric())
                {
                    return pattern.matches(&hostmask);
                }
                let pattern = pattern.to_string();
                let (nick, rest) = pattern.split_once('!').unwrap_or_default();
                let nick = sender.nick.casemapping().fold(nick);
                WildMatch::new(&format!("{nick}!{rest}")).matches(&hostmask)
            }
        }
    }
}

impl FromStr for Mask {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let lower = text.to_ascii_lowercase();
        let host = |pattern: &str| Ok(Self::Host(WildMatch::new(pattern)));
        let spaced = lower.contains(char::is_whitespace);
        match (lower.strip_prefix("account:"), lower.split_once('@')) {
            (Some(name), _) if !name.is_empty() && !spaced => Ok(Self::Account(name.into())),
            (None, Some((user, at))) if !user.is_empty() && !at.is_empty() && !spaced => {
                if user.contains('!') {
                    host(&lower)
                } else {
                    host(&format!("*!{lower}"))
                }
            }
            (None, None) if is_valid_nick(text) => host(&format!("{lower}!*@*")),
            _ => Err(format!(
                "{text:?} is neither \"account:NAME\" nor a hostmask such as \"*!*@host\""
            )),
        }
    }
}

impl TryFrom<String> for Mask {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Mask> for String {
    fn from(mask: Mask) -> Self {
        mask.to_string()
    }
}

impl fmt::Display for Mask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Account(name) => write!(f, "account:{name}"),
            Self::Host(pattern) => write!(f, "{pattern}"),
        }
    }
}

/// A mask that grants rights, and so must match on more than a nick.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct TrustedMask(Mask);

impl TrustedMask {
    /// Never matches a bridged sender, since people behind a relay choose their own names.
    pub fn matches(&self, sender: &Sender) -> bool {
        !sender.nick.is_bridged() && self.0.matches(sender)
    }

    /// Whether the mask names no host, and so relies on the username, which most networks let a client choose.
    pub fn is_weak(&self) -> bool {
        self.0
            .to_string()
            .rsplit_once('@')
            .is_some_and(|(_, host)| !host.contains(char::is_alphanumeric))
    }

    pub fn is_account(&self) -> bool {
        self.0.is_account()
    }
}

impl fmt::Display for TrustedMask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for TrustedMask {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mask: Mask = text.parse()?;
        let is_open =
            |(_, address): (&str, &str)| address.chars().all(|letter| "*?@".contains(letter));
        if mask.to_string().split_once('!').is_some_and(is_open) {
            return Err(format!(
                "{text:?} goes by nick alone, and anyone can take a nick: \
                 use \"account:NAME\" or a hostmask such as \"*!*@host\""
            ));
        }
        Ok(Self(mask))
    }
}

impl TryFrom<String> for TrustedMask {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_nick_alone_grants_nothing() {
        for text in ["ann", "ann!*@*", "*!*@*", "*@*", "account:", "", "a b@c"] {
            assert!(text.parse::<TrustedMask>().is_err(), "{text}");
        }
        for text in ["account:ann", "*!*@staff.example", "ann@staff.example"] {
            assert!(text.parse::<TrustedMask>().is_ok(), "{text}");
        }
    }
}
