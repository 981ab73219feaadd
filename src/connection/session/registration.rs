//! Getting registered: capabilities, and saying who we are.
//! See <https://ircv3.net/specs/extensions/capability-negotiation>.

use std::time::Duration;

use chrono::{DateTime, Utc};
use irc::proto::{Command, Message};

use super::state::Phase;
use super::{Failure, Session};
use crate::chat::ChatEvent;
use crate::connection::transport::Security;

const WANTED: [&str; 12] = [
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
    "draft/relaymsg",
];
/// How long to wait for the capability list. A server without capabilities may never send one.
const LIST_WAIT: Duration = Duration::from_secs(3);
const LOGIN_WAIT: Duration = Duration::from_secs(3);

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
        self.raw("CAP", &["LS", "302"]);
        // Hold the password back until the capability list arrives, since it may tell us to use TLS.
        if self.route.security == Security::Plain && self.settings.password.is_some() {
            self.registration.name_ourselves_at = Some(self.now + LIST_WAIT);
        } else {
            self.name_ourselves();
        }
    }

    pub(super) fn name_ourselves(&mut self) {
        self.registration.name_ourselves_at = None;
        let settings = self.settings.clone();
        if let Some(password) = &settings.password {
            self.raw("PASS", &[password.expose()]);
        }
        self.raw("NICK", &[&settings.nick]);
        self.raw("USER", &[&settings.username, "0", "*", &settings.realname]);
    }

    /// Reads the values of the `sasl` and `sts` capabilities.
    fn read_values(&mut self, list: &str) {
        for (name, value) in list.split(' ').filter_map(|entry| entry.split_once('=')) {
            let key = |wanted: &str| value.split(',').find_map(|pair| pair.strip_prefix(wanted));
            match (name, self.route.security) {
                ("sasl", _) => self.authentication.note_offer(value),
                ("sts", Security::Plain) => {
                    if let Some(Ok(port @ 1..)) = key("port=").map(str::parse) {
                        self.fail(Failure::Insecure(port));
                    }
                }
                ("sts", Security::Tls) => {
                    self.secure_for = key("duration=")
                        .and_then(|seconds| seconds.parse().ok())
                        .map(Duration::from_secs);
                }
                _ => {}
            }
        }
    }

    pub(super) fn on_cap(&mut self, fields: &[&str]) {
        let [_, subcommand, rest @ ..] = fields else {
            return;
        };
        let has_more = rest.len() > 1 && rest.first() == Some(&"*");
        let list = rest.last().unwrap_or(&"");
        if ["LS", "NEW"].contains(&subcommand.to_ascii_uppercase().as_str()) {
            self.read_values(list);
        }
        if self.failure.is_some() {
            return;
        }
        if self.registration.name_ourselves_at.is_some() && !has_more {
            self.name_ourselves();
        }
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
                // A NAK refuses the whole request, and may repeat only its first 100 characters.
                let refused = std::mem::take(&mut caps.requested);
                // SASL is the only capability that we need, so ask for it alone.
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
            Some(_) if self.has("sasl") => self.authenticate(0),
            Some(_) => self.fail_without_sasl(),
        }
    }

    /// Ends the session with a failure that is retried, since services may come back.
    fn fail_without_sasl(&mut self) {
        self.fail(Failure::Lost(
            "the server does not offer SASL, and we will not go on unidentified".into(),
        ));
    }

    pub(super) fn on_welcome(&mut self, me: &str, message: &Message, date: DateTime<Utc>) {
        if self.settings.sasl.is_some() && !self.authentication.is_done {
            return self.fail_without_sasl();
        }
        self.phase = Phase::Welcomed(self.now);
        self.network.welcome(server_of(message));
        self.me = self.nick(me);
        self.outbox.refill(self.now);
        self.hearing.start_from(message, date);
    }

    /// Handles another 001, which a bouncer passes on when it has reconnected to the network.
    pub(super) fn on_second_welcome(&mut self, me: &str, message: &Message) {
        self.network.welcome(server_of(message));
        self.lose_channels();
        let from = self.me.clone();
        self.set_me(me);
        if from != self.me {
            self.emit(ChatEvent::Renamed {
                from,
                to: self.me.clone(),
            });
        }
        self.on_logged_out();
        self.retry_joins(None);
    }

    pub(super) fn introduce_ourselves(&mut self) {
        for line in &self.settings.on_connect {
            self.outbox.send_line(&line.for_nick(self.me.as_str()), 1);
        }
        self.identify();
        self.recover_nick();
        self.flag_as_bot();
        // Give `on_connect` time to log in or hide our host before joining. Either one ends the wait early.
        self.open_rooms(if self.settings.on_connect.is_empty() {
            Duration::ZERO
        } else {
            LOGIN_WAIT
        });
    }

    pub(super) fn flag_as_bot(&mut self) {
        if let Some(mode) = self.network.bot_mode() {
            self.raw("MODE", &[self.me.clone().as_str(), &format!("+{mode}")]);
        }
    }
}

fn server_of(welcome: &Message) -> String {
    welcome
        .prefix
        .as_ref()
        .map(ToString::to_string)
        .unwrap_or_default()
}
