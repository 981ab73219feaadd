//! What the server tells us about other people: addresses, accounts, nick changes and quits.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use irc::proto::{Command, Message, Prefix};

use super::{Session, tag};
use crate::chat::{Account, ChatEvent, Nick, Sender};

const WHOIS_WAIT: Duration = Duration::from_secs(30);
/// How long, and for how many, a return still counts as the end of a netsplit.
const LONGEST_SPLIT: Duration = Duration::from_secs(3600);
const MOST_SPLIT_OFF: usize = 10_000;
const SERVICES: [&str; 10] = [
    "botserv", "chanserv", "global", "hostserv", "infoserv", "memoserv", "nickserv", "operserv",
    "saslserv", "statserv",
];
const BOT_TAGS: [&str; 3] = ["bot", "draft/bot", "inspircd.org/bot"];

/// A WHOIS that is on its way.
pub struct Inquiry {
    pub deadline: Instant,
    address: String,
    account: Option<Nick>,
}

impl Session {
    /// `None` for a server.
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
        let is_bot = SERVICES.contains(&nick.key())
            || self
                .network
                .bot_mode
                .is_some_and(|mode| flags.contains(mode));
        Sender {
            nick,
            address,
            account: account.map_or(Account::Unknown, |account| self.account(account)),
            is_bot,
        }
    }

    /// `*` is no account, which stays true only where we will be told of a login.
    pub(super) fn account(&self, name: &str) -> Account {
        match name {
            "*" | "" if self.has("account-notify") || self.has("account-tag") => Account::LoggedOut,
            "*" | "" => Account::Unknown,
            _ => Account::Named(self.nick(name)),
        }
    }

    pub(super) fn on_account(&mut self, message: &Message, account: &str) {
        if let Some(who) = self.sender(message) {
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
        let Some(who) = self.sender(message) else {
            return;
        };
        // Without `chghost`, a server acts out a change of host as a quit and a join, which is no more a choice.
        let netsplit = self.hearing.batch_of(message) == Some("netsplit")
            || names_two_servers(why)
            || matches!(why, "Changing host" | "Changing hostname");
        self.forget_old_splits();
        if !netsplit {
            self.split_off.remove(&who.hostmask());
        } else if self.split_off.len() < MOST_SPLIT_OFF {
            self.split_off.insert(who.hostmask());
            self.split_at = self.now;
        }
        self.forget(&who.nick, None);
        self.emit(ChatEvent::Quit {
            nick: who.nick,
            netsplit,
        });
    }

    /// Few servers put a netjoin in a batch, so it is also known by who comes back.
    pub(super) fn is_netjoin(&mut self, message: &Message, who: &Sender) -> bool {
        self.forget_old_splits();
        self.hearing.batch_of(message) == Some("netjoin")
            || (!self.split_off.is_empty() && self.split_off.contains(&who.hostmask()))
    }

    fn forget_old_splits(&mut self) {
        if self.now > self.split_at + LONGEST_SPLIT {
            self.split_off = HashSet::new();
        }
    }

    fn forget(&mut self, nick: &Nick, successor: Option<&Nick>) {
        self.inquiries.remove(nick);
        self.outbox.redirect(nick, successor);
        self.on_nick_freed(nick);
    }

    pub(super) fn inquire(&mut self, nick: Nick) {
        if self.is_ready() && !self.inquiries.contains_key(&nick) {
            self.outbox.send(&Command::WHOIS(None, nick.to_string()));
            self.inquiries.insert(
                nick,
                Inquiry {
                    deadline: self.now + WHOIS_WAIT,
                    address: String::new(),
                    account: None,
                },
            );
        }
    }

    pub(super) fn on_whois(&mut self, code: u16, nick: &str, rest: &[&str]) {
        let nick = self.nick(nick);
        let named = rest.first().map(|account| self.nick(account));
        let Some(inquiry) = self.inquiries.get_mut(&nick) else {
            return;
        };
        match code {
            311 => inquiry.address = rest.get(..2).unwrap_or_default().join("@"),
            330 => inquiry.account = named.filter(|_| rest.len() > 1),
            // Older services say only that the nick is identified for.
            307 => drop(inquiry.account.get_or_insert(nick)),
            _ => {
                let address = inquiry.address.clone();
                let account = inquiry.account.take();
                self.inquiries.remove(&nick);
                self.emit(ChatEvent::Identified {
                    nick,
                    address,
                    account,
                });
            }
        }
    }

    pub(super) fn expire_inquiries(&mut self) {
        let expired: Vec<_> = self
            .inquiries
            .extract_if(|_, inquiry| inquiry.deadline <= self.now)
            .collect();
        for (
            nick,
            Inquiry {
                address, account, ..
            },
        ) in expired
        {
            self.emit(ChatEvent::Identified {
                nick,
                address,
                account,
            });
        }
    }

    /// Nothing that the server rejects is sent again.
    pub(super) fn on_rejection(&mut self, code: u16, target: &str, why: &str) {
        if self.on_join_refused(target, &format!("{code} {why:?}")) {
            return;
        }
        // No such nick, cannot send, registered users only, blocked by a user mode, or caller ID.
        if self.room(target).is_none() && matches!(code, 401 | 404 | 477 | 486 | 531 | 716) {
            self.emit(ChatEvent::Bounced {
                nick: self.nick(target),
            });
        } else if code < 600 && self.is_ready() {
            tracing::warn!("the server rejected a line for {target:?}: {code} {why:?}");
        }
    }
}

/// Nearly all servers put `Quit:` or quotes around a person's own reason, and there this cannot be faked.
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
