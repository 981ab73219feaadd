//! Our own nick and address: using a fallback nick while ours is taken, and regaining it.

use std::time::Duration;

use irc::proto::Command;

use super::state::Phase;
use super::{Failure, Session};
use crate::chat::Nick;

const REGAIN_EVERY: Duration = Duration::from_secs(30);
const MOST_STAND_INS: u32 = 20;
/// The shortest NICKLEN in use, which is all that we can count on before ISUPPORT.
const SHORT_NICK: usize = 9;
/// The longest `user@host`, assumed until we have seen ours.
const LONGEST_ADDRESS: usize = 12 + 1 + 64;

impl Session {
    pub(super) fn wanted_nick(&self) -> Nick {
        self.nick(clip(
            &self.settings.nick,
            self.network.nick_length().unwrap_or(usize::MAX),
        ))
    }

    pub(super) fn set_me(&mut self, nick: &str) {
        self.me = self.nick(nick);
        self.regain_at = (self.me != self.wanted_nick()).then(|| self.now + REGAIN_EVERY);
        self.measure_prefix();
    }

    pub(super) fn set_address(&mut self, address: String) {
        self.address = Some(address).filter(|address| !address.is_empty());
        self.measure_prefix();
    }

    /// Handles 396, which gives our new `host` or `user@host`.
    pub(super) fn on_own_host(&mut self, host: &str) {
        let user = self
            .address
            .as_deref()
            .and_then(|address| address.split_once('@'))
            .map(|(user, _)| user);
        self.set_address(match user {
            _ if host.contains('@') => host.into(),
            Some(user) => format!("{user}@{host}"),
            None => String::new(),
        });
    }

    fn measure_prefix(&mut self) {
        let address = self.address.as_ref().map_or(LONGEST_ADDRESS, String::len);
        // A line may be sent just before we regain a longer nick.
        self.outbox.prefix_length =
            ":! ".len() + self.me.as_str().len().max(self.settings.nick.len()) + address;
    }

    pub(super) fn on_nick_refused(&mut self, is_invalid: bool, why: &str) {
        if self.phase != Phase::Registering {
            tracing::debug!("our nick is not free yet: {why:?}");
            return self.recover_nick();
        }
        self.fallback_nicks += 1;
        let nick = &self.settings.nick;
        let stand_in = match self.fallback_nicks {
            1 => format!("{nick}_"),
            tries if tries <= MOST_STAND_INS => format!("{}{tries}", clip(nick, SHORT_NICK - 2)),
            _ if is_invalid => {
                return self.fail(Failure::Rejected(format!(
                    "the server refuses irc.nick: {why:?}"
                )));
            }
            _ => {
                return self.fail(Failure::Lost(
                    "our nick and all of its stand-ins are taken".into(),
                ));
            }
        };
        tracing::warn!("the server refused our nick ({why:?}); trying {stand_in}");
        self.outbox.send(&Command::NICK(stand_in));
    }

    pub(super) fn on_nick_freed(&mut self, nick: &Nick) {
        if self.regain_at.is_some() && *nick == self.wanted_nick() {
            self.regain_nick();
        }
    }

    pub(super) fn regain_nick(&mut self) {
        self.measure_prefix();
        self.regain_at = Some(self.now + REGAIN_EVERY);
        self.outbox
            .send(&Command::NICK(self.wanted_nick().to_string()));
    }
}

fn clip(text: &str, bytes: usize) -> &str {
    text.split_at(text.floor_char_boundary(bytes)).0
}
