//! What the server says about itself in ISUPPORT. See <https://modern.ircdocs.horse/#rplisupport-parameters>.
//!
//! `CHANTYPES` and `STATUSMSG` need no reading: only a target that is exactly one of our channels counts as one.

use std::collections::HashMap;

use crate::chat::{Casemapping, NetworkId};

const READ: [&str; 8] = [
    "BOT",
    "CASEMAPPING",
    "CHANMODES",
    "NETWORK",
    "NICKLEN",
    "PREFIX",
    "UTF8MAPPING",
    "WHOX",
];

#[derive(Debug, Default)]
pub struct Network {
    /// The server that welcomed us.
    server: String,
    /// The ISUPPORT values. `None` for a token that the server has withdrawn.
    tokens: HashMap<&'static str, Option<String>>,
}

impl Network {
    /// The parser merges parameters beyond the fourteenth, so they are split again here.
    pub fn learn(&mut self, tokens: &[&str]) {
        for token in tokens
            .iter()
            .flat_map(|tokens| tokens.split_ascii_whitespace())
        {
            let (name, value) = token.split_once('=').unwrap_or((token, ""));
            if let Some(known) = READ
                .into_iter()
                .find(|&known| known == name.trim_start_matches('-'))
            {
                self.tokens
                    .insert(known, (known == name).then(|| value.into()));
            }
        }
    }

    fn value(&self, name: &str) -> Option<&str> {
        self.tokens.get(name)?.as_deref()
    }

    pub fn id(&self) -> NetworkId {
        let name = self.value("NETWORK").filter(|name| !name.is_empty());
        NetworkId {
            server: self.server.clone(),
            name: name.map(Into::into),
        }
    }

    /// Forgets which network this is, when a server welcomes us.
    pub fn welcome(&mut self, server: String) {
        self.server = server;
        self.tokens.remove("NETWORK");
    }

    /// `None` until the server has named one. Ergo sends its real mapping as `UTF8MAPPING`, which takes precedence.
    pub fn casemapping(&self) -> Option<Casemapping> {
        let unicode = self.value("UTF8MAPPING").map(Casemapping::named);
        let plain = || {
            Some(
                self.tokens
                    .get("CASEMAPPING")?
                    .as_deref()
                    .map(Casemapping::named)
                    .unwrap_or_default(),
            )
        };
        unicode
            .filter(|&mapping| mapping == Casemapping::Unicode)
            .or_else(plain)
    }

    /// The modes that a member can have, and the matching prefixes before a nick in NAMES.
    pub fn ranks(&self) -> (&str, &str) {
        let prefix = self.value("PREFIX").unwrap_or("(qaohv)~&@%+");
        prefix
            .trim_start_matches('(')
            .split_once(')')
            .unwrap_or_default()
    }

    pub fn nick_length(&self) -> Option<usize> {
        self.value("NICKLEN")?
            .parse()
            .ok()
            .filter(|&length| length > 0)
    }

    pub fn has_whox(&self) -> bool {
        self.value("WHOX").is_some()
    }

    /// The user mode that marks a bot.
    pub fn bot_mode(&self) -> Option<char> {
        self.value("BOT")?.chars().next()
    }

    /// Whether a channel mode takes an argument. The third group in `CHANMODES` does so only when being set.
    pub fn takes_argument(&self, mode: char, is_set: bool) -> bool {
        let kinds = self.value("CHANMODES").unwrap_or("beI,k,l").split(',');
        let mut with_argument = kinds
            .take(if is_set { 3 } else { 2 })
            .chain([self.ranks().0]);
        with_argument.any(|modes| modes.contains(mode))
    }
}
