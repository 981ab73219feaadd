//! What the server says about itself in ISUPPORT. See <https://modern.ircdocs.horse/#rplisupport-parameters>.
//!
//! `CHANTYPES` and `STATUSMSG` need no reading: only a target that is exactly one of our channels counts as one.

use crate::chat::Casemapping;

#[derive(Debug)]
pub struct Network {
    pub casemapping: Casemapping,
    /// The marks before a nick in NAMES.
    pub prefixes: String,
    pub nick_length: Option<usize>,
    pub has_whox: bool,
    /// The user mode that marks a bot.
    pub bot_mode: Option<char>,
}

impl Default for Network {
    fn default() -> Self {
        let casemapping = Casemapping::default();
        let prefixes = "~&@%+".into();
        Self {
            casemapping,
            prefixes,
            nick_length: None,
            has_whox: false,
            bot_mode: None,
        }
    }
}

impl Network {
    /// The parser merges parameters beyond the fourteenth, so they are split again here.
    pub fn learn(&mut self, tokens: &[&str]) {
        for token in tokens.iter().flat_map(|tokens| tokens.split_whitespace()) {
            match token.split_once('=').unwrap_or((token, "")) {
                ("CASEMAPPING", name) => self.casemapping = Casemapping::named(name),
                ("PREFIX", modes) => {
                    self.prefixes = modes.split_once(')').unwrap_or_default().1.into()
                }
                ("NICKLEN", length) => {
                    self.nick_length = length.parse().ok().filter(|&length| length > 0)
                }
                ("WHOX", _) => self.has_whox = true,
                ("BOT", mode) => self.bot_mode = mode.chars().next(),
                _ => {}
            }
        }
    }
}
