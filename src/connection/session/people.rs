//! What the server tells us about other people: addresses, accounts, nick changes and quits.

use std::time::Duration;

use irc::proto::{Command, Message, Prefix};

use super::Session;
use super::tags::tag;
use crate::chat::{Account, ChatEvent, Nick, Sender};

/// The quit reasons that mean a host change. A user's own reason starts with `Quit:`, so these cannot be faked.
const HOST_CHANGES: [&str; 4] = [
    "Changing host",
    "Changing hostname",
    "Registered",
    "Host change",
];
const REJOIN_WAIT: Duration = Duration::from_secs(2);
/// How long after the latest netsplit a rejoin still counts as a netjoin.
const LONGEST_SPLIT: Duration = Duration::from_secs(3600);
pub const MOST_SPLIT_OFF: usize = 10_000;
const SERVICES: [&str; 10] = [
    "botserv", "chanserv", "global", "hostserv", "infoserv", "memoserv", "nickserv", "operserv",
    "saslserv", "statserv",
];
const BOT_TAGS: [&str; 3] = ["bot", "draft/bot", "inspircd.org/bot"];

impl Session {
    /// The sender of a message. `None` if it is from a server.
    pub(super) fn sender(&self, message: &Message) -> Option<Sender> {
        let Some(Prefix::Nickname(nick, user, host)) = &message.prefix else {
            return None;
        };
        let address = if host.is_empty() {
            String::new()
        } else {
            format!("{user}@{host}")
        };
        let mut sender = self.member(nick, address, "", None);
        sender.is_bot |= BOT_TAGS.iter().any(|name| tag(message, name).is_some());
        if self.has("account-tag") {
            sender.account = match tag(message, "account") {
                Some(account) if !account.is_empty() => Account::Named(self.nick(account)),
                _ => Account::LoggedOut,
            };
        }
        Some(sender).filter(|_| !nick.is_empty())
    }

    pub(super) fn member(
        &self,
        nick: &str,
        address: String,
        flags: &str,
        account: Option<&str>,
    ) -> Sender {
        let nick = self.nick(nick);
        // A bouncer's own nicks start with `*`, as in `*status`.
        let is_bot = SERVICES.contains(&nick.key())
            || nick.key().starts_with('*')
            || self
                .network
                .bot_mode()
                .is_some_and(|mode| flags.contains(mode));
        Sender {
            nick,
            address,
            account: account.map_or(Account::Unknown, |account| self.account(account)),
            is_bot,
        }
    }

    /// Parses an account name. `*` counts as logged out only if the server will tell us of a later login.
    pub(super) fn account(&self, name: &str) -> Account {
        match name {
            "*" | "" if self.has("account-notify") || self.has("account-tag") => Account::LoggedOut,
            "*" | "" => Account::Unknown,
            _ => Account::Named(self.nick(name)),
        }
    }

    pub(super) fn on_account(&mut self, message: &Message, account: &str) {
        if message
            .source_nickname()
            .is_some_and(|nick| self.is_me(nick))
        {
            if account == "*" {
                self.on_logged_out()
            } else {
                self.on_logged_in()
            }
        } else if let Some(who) = self.sender(message) {
            let account = if account == "*" {
                Account::LoggedOut
            } else {
                self.account(account)
            };
            self.emit(ChatEvent::Changed {
                who: Sender { account, ..who },
            });
        }
    }

    pub(super) fn on_chghost(&mut self, message: &Message, address: String) {
        match self.sender(message) {
            Some(who) if who.nick == self.me => self.set_address(address),
            Some(who) => self.emit(ChatEvent::Changed {
                who: Sender {
                    address,
                    account: Account::Unknown,
                    ..who
                },
            }),
            None => {}
        }
    }

    pub(super) fn on_nick(&mut self, message: &Message, to: &str) {
        let Some(Sender { nick: from, .. }) = self.sender(message).filter(|_| !to.is_empty())
        else {
            return;
        };
        let to = self.nick(to);
        if from == self.me {
            self.set_me(to.as_str());
        } else {
            self.forget(&from, Some(&to));
        }
        self.emit(ChatEvent::Renamed { from, to });
    }

    pub(super) fn on_quit(&mut self, message: &Message, why: &str) {
        match self.sender(message) {
            Some(who) if who.nick == self.me => self.on_dropped(why),
            Some(who) if HOST_CHANGES.contains(&why) => {
                self.rehosting = Some((who, self.now + REJOIN_WAIT))
            }
            Some(who) => {
                let netsplit =
                    self.hearing.batch_of(message) == Some("netsplit") || names_two_servers(why);
                self.emit_quit(who, netsplit);
            }
            None => {}
        }
    }

    /// Decides whether a pending quit was a host change. Without `chghost`, a server shows one as a quit and then a
    /// join. If no join follows, the quit is treated as a netsplit, since the user did not choose it.
    pub(super) fn settle_rehosting(&mut self, next: Option<&Message>) {
        let Some((old, _)) = self.rehosting.take() else {
            return;
        };
        let joiner = next
            .filter(|next| matches!(next.command, Command::JOIN(..)))
            .and_then(|join| self.sender(join));
        match joiner {
            Some(who) if who.nick == old.nick => self.emit(ChatEvent::Changed { who }),
            _ => self.emit_quit(old, true),
        }
    }

    fn emit_quit(&mut self, who: Sender, netsplit: bool) {
        self.forget_old_splits();
        if netsplit {
            self.split_off.insert(who.hostmask(), ());
            self.split_at = self.now;
        } else {
            self.split_off.remove(&who.hostmask());
        }
        self.forget(&who.nick, None);
        self.emit(ChatEvent::Quit {
            nick: who.nick,
            netsplit,
        });
    }

    /// Whether a join ends a netsplit. Few servers use a netjoin batch, so returning hostmasks count too.
    pub(super) fn is_netjoin(&mut self, message: &Message, who: &Sender) -> bool {
        self.forget_old_splits();
        self.hearing.batch_of(message) == Some("netjoin")
            || (!self.split_off.is_empty() && self.split_off.contains_key(&who.hostmask()))
    }

    fn forget_old_splits(&mut self) {
        if self.now > self.split_at + LONGEST_SPLIT {
            self.split_off.clear();
        }
    }

    fn forget(&mut self, nick: &Nick, successor: Option<&Nick>) {
        self.lookups.close(nick);
        self.outbox.redirect(nick, successor);
        self.on_nick_freed(nick);
    }
}

/// Whether a quit reason looks like a netsplit's. Most servers mark a user's own reason, so users cannot fake this.
fn names_two_servers(why: &str) -> bool {
    let is_server = |name: &str| {
        name.trim_matches('.').contains('.')
            && name
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || ".-_*".contains(c))
    };
    why.split_once(' ')
        .is_some_and(|(near, far)| is_server(near) && is_server(far))
}
