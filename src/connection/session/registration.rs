//! Getting registered: capabilities, SASL, and saying who we are.
//! See <https://ircv3.net/specs/extensions/capability-negotiation> and <https://ircv3.net/specs/extensions/sasl-3.2>.

use base64::prelude::{BASE64_STANDARD, Engine};
use chrono::{DateTime, Utc};
use irc::proto::{Command, Message};

use super::{Failure, Phase, Session};
use crate::connection::Sasl;

const WANTED: [&str; 11] = [
    "sasl",
    "account-tag",
    "account-notify",
    "extended-join",
    "server-time",
    "message-tags",
    "batch",
    "echo-message",
    "chghost",
    "multi-prefix",
    "userhost-in-names",
];
const SASL_CHUNK: usize = 400;

#[derive(Debug, Default)]
pub struct Registration {
    offered: Vec<&'static str>,
    enabled: Vec<&'static str>,
    /// The capabilities that we have asked for and not yet heard about.
    requested: Vec<&'static str>,
    /// The server has finished its first list.
    is_listed: bool,
    /// We have gone on to SASL or `CAP END`, which a late `CAP NEW` must not begin again.
    is_concluded: bool,
    is_authenticated: bool,
}

impl Session {
    pub(super) fn has(&self, capability: &str) -> bool {
        self.registration.enabled.contains(&capability)
    }

    pub(super) fn raw(&mut self, verb: &str, args: &[&str]) {
        self.outbox.send(&Command::Raw(
            verb.into(),
            args.iter().map(|&arg| arg.into()).collect(),
        ));
    }

    pub(super) fn begin_registration(&mut self) {
        let settings = self.settings.clone();
        self.raw("CAP", &["LS", "302"]);
        settings
            .password
            .iter()
            .for_each(|password| self.raw("PASS", &[password.expose()]));
        self.raw("NICK", &[&settings.nick]);
        self.raw(
            "USER",
            &[
                &settings.username,
                "0",
                "*",
                "idlequest, an idle-quest game",
            ],
        );
    }

    pub(super) fn on_cap(&mut self, fields: &[&str]) {
        let [_, subcommand, rest @ ..] = fields else {
            return;
        };
        let has_more = rest.len() > 1 && rest.first() == Some(&"*");
        let list = rest.last().unwrap_or(&"");
        let is_listed = |name: &&str| {
            list.split(' ')
                .any(|entry| entry.split('=').next() == Some(name))
        };
        let is_registering = self.phase == Phase::Registering;
        let uses_sasl = self.settings.sasl.is_some() && is_registering;
        let named: Vec<_> = WANTED
            .into_iter()
            .filter(is_listed)
            .filter(|&name| name != "sasl" || uses_sasl)
            .collect();
        let caps = &mut self.registration;
        match subcommand.to_ascii_uppercase().as_str() {
            verb @ ("LS" | "NEW") => {
                caps.offered.retain(|name| !named.contains(name));
                caps.offered.extend(named);
                caps.is_listed |= verb == "LS" && !has_more;
                if caps.is_listed {
                    let wanted = std::mem::take(&mut caps.offered);
                    self.request(wanted);
                }
            }
            "DEL" => caps.enabled.retain(|name| !named.contains(name)),
            "ACK" => {
                caps.requested.retain(|name| !named.contains(name));
                caps.enabled.retain(|name| !named.contains(name));
                caps.enabled.extend(named);
            }
            "NAK" => {
                // A request falls whole, and the reply may repeat only its first 100 characters.
                let refused = std::mem::take(&mut caps.requested);
                // This is the one part that we cannot do without.
                if refused.len() > 1 && refused.contains(&"sasl") {
                    self.request(vec!["sasl"]);
                }
            }
            _ => {}
        }
        self.conclude_negotiation();
    }

    fn request(&mut self, mut names: Vec<&'static str>) {
        names.retain(|name| !self.has(name) && !self.registration.requested.contains(name));
        if !names.is_empty() {
            self.raw("CAP", &["REQ", &names.join(" ")]);
            self.registration.requested.extend(names);
        }
    }

    fn conclude_negotiation(&mut self) {
        let caps = &mut self.registration;
        if self.phase != Phase::Registering
            || !caps.is_listed
            || caps.is_concluded
            || !caps.requested.is_empty()
        {
            return;
        }
        caps.is_concluded = true;
        match &self.settings.sasl {
            None => self.raw("CAP", &["END"]),
            Some(sasl) if self.has("sasl") => {
                self.outbox.send(&Command::AUTHENTICATE(sasl.to_string()))
            }
            Some(_) => self.fail_without_sasl(),
        }
    }

    /// Services come and go, so this is worth trying again.
    fn fail_without_sasl(&mut self) {
        self.fail(Failure::Lost(
            "the server does not offer SASL, and we will not go on unidentified".into(),
        ));
    }

    pub(super) fn on_authenticate(&mut self, challenge: &str) {
        let response = match &self.settings.sasl {
            _ if challenge != "+" || self.phase != Phase::Registering => return,
            Some(Sasl::Plain { account, password }) => {
                BASE64_STANDARD.encode(format!("{account}\0{account}\0{}", password.expose()))
            }
            Some(Sasl::External { .. }) => String::new(),
            None => return,
        };
        for chunk in response.as_bytes().chunks(SASL_CHUNK) {
            self.raw("AUTHENTICATE", &[&String::from_utf8_lossy(chunk)]);
        }
        if response.len() % SASL_CHUNK == 0 {
            self.raw("AUTHENTICATE", &["+"]);
        }
    }

    pub(super) fn on_login_numeric(&mut self, code: u16) {
        match (code, &self.settings.sasl) {
            // Channels for registered users only will now let us in.
            (900, _) => self.retry_joins(None),
            (_, _) if self.phase != Phase::Registering => {}
            (903 | 907, Some(_)) => {
                self.registration.is_authenticated = true;
                self.raw("CAP", &["END"]);
            }
            (902 | 904 | 905 | 906, Some(sasl)) => self.fail(Failure::Rejected(format!(
                "SASL {sasl} authentication failed (reply {code}); check the account and its password or certificate"
            ))),
            _ => {}
        }
    }

    pub(super) fn on_welcome(&mut self, me: &str, message: &Message, date: DateTime<Utc>) {
        if self.settings.sasl.is_some() && !self.registration.is_authenticated {
            return self.fail_without_sasl();
        }
        self.phase = Phase::Welcomed(self.now);
        self.me = self.nick(me);
        self.outbox.refill(self.now);
        self.hearing.start_from(message, date);
    }

    pub(super) fn introduce_ourselves(&mut self) {
        if let Some(nickserv) = self.settings.nickserv.clone() {
            let account = nickserv
                .account
                .map(|account| format!("{} ", account.expose()))
                .unwrap_or_default();
            self.raw(
                "PRIVMSG",
                &[
                    "NickServ",
                    &format!("IDENTIFY {account}{}", nickserv.password.expose()),
                ],
            );
        }
        if let Some(mode) = self.network.bot_mode {
            self.raw("MODE", &[self.me.clone().as_str(), &format!("+{mode}")]);
        }
    }
}
