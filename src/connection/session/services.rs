//! Identifies to NickServ, confirms the login, and asks services to free our nick.

use std::time::Duration;

use irc::proto::Command;

use super::Session;
use super::state::Login;
use crate::chat::{Nick, plain};

const ANSWER_WAIT: Duration = Duration::from_secs(10);
const FIRST_DELAY: Duration = Duration::from_secs(5);
const LONGEST_WHILE_AWAY: Duration = Duration::from_secs(60);
/// The wait after a refused password, since services punish repeated failures.
const AFTER_REFUSAL: Duration = Duration::from_secs(600);
const LONGEST_DELAY: Duration = Duration::from_secs(3600);
/// A notice this soon after a refusal counts as part of the refusal.
const REPEAT_WINDOW: Duration = Duration::from_secs(2);
/// The commands that free a nick, tried in order, since services differ in which they support.
const RECOVERY_COMMANDS: [&str; 3] = ["REGAIN", "GHOST", "RECOVER"];

/// Phrases in services' notices, for networks that send no numeric for a login's result.
const REFUSALS: [&str; 8] = [
    "invalid password",
    "password incorrect",
    "incorrect password",
    "identify failed",
    "authentication failed",
    "not a registered",
    "not registered",
    "isn't registered",
];
const SUCCESSES: [&str; 7] = [
    "now identified",
    "successfully identified",
    "now recognized",
    "password accepted",
    "now logged in",
    "already identified",
    "already logged in",
];
const PROMPTS: [&str; 2] = ["is registered", "please identify"];

impl Session {
    fn service(&self) -> &str {
        self.settings
            .nickserv
            .as_ref()
            .map_or("NickServ", |nickserv| &nickserv.name)
    }

    /// Whether a name is the configured NickServ's. Either may be written `nick@server`.
    pub(super) fn is_service(&self, name: &str) -> bool {
        let nick = |name: &str| -> Nick { self.nick(name.split('@').next().unwrap_or_default()) };
        nick(name) == nick(self.service())
    }

    fn is_identifying(&self) -> bool {
        matches!(self.services.login, Login::Asked | Login::Checking)
    }

    pub(super) fn identify(&mut self) {
        let settings = self.settings.clone();
        let Some(nickserv) = &settings.nickserv else {
            return;
        };
        let text = nickserv.identification(&settings.nick, self.me != self.wanted_nick());
        self.raw("PRIVMSG", &[&nickserv.name, &text]);
        if self.services.login != Login::In {
            self.services.login = Login::Asked;
            self.services.due = Some(self.now + ANSWER_WAIT);
        }
    }

    pub(super) fn run_due_login(&mut self) {
        if self.services.due.take_if(|due| *due <= self.now).is_none() {
            return;
        }
        match self.services.login {
            Login::Asked => {
                self.outbox.send(&Command::WHOIS(None, self.me.to_string()));
                self.services.login = Login::Checking;
                self.services.due = Some(self.now + ANSWER_WAIT);
            }
            Login::Checking => {
                self.identify_later("has not confirmed our login", FIRST_DELAY, LONGEST_DELAY)
            }
            Login::Out | Login::Refused { .. } | Login::In => self.identify(),
        }
    }

    fn identify_later(&mut self, why: &str, least: Duration, most: Duration) {
        let delay = (self.services.delay * 2).clamp(least, most);
        tracing::warn!("{} {why}; trying again in {delay:?}", self.service());
        self.services.login = Login::Out;
        self.services.delay = delay;
        self.services.due = Some(self.now + delay);
    }

    pub(super) fn on_service_away(&mut self) {
        if self.is_identifying() {
            self.identify_later("is not there", FIRST_DELAY, LONGEST_WHILE_AWAY);
        }
    }

    /// Reads a notice from NickServ for a refusal, a success, or a prompt to identify, as after services restart.
    pub(super) fn on_service_notice(&mut self, text: &str) {
        let settings = self.settings.clone();
        if let Some(nickserv) = settings.nickserv.as_ref().filter(|_| self.is_identifying())
            && let Some(answer) = nickserv.answer_to(text, &settings.nick)
        {
            return self.raw("PRIVMSG", &[&nickserv.name, &answer]);
        }
        let text = plain(text).to_lowercase();
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| text.contains(phrase));
        match self.services.login {
            // The notice is not logged, since it may repeat the password.
            Login::Asked | Login::Checking if says(&REFUSALS) => {
                self.identify_later(
                    "refused the account or password of [irc.nickserv]",
                    AFTER_REFUSAL,
                    LONGEST_DELAY,
                );
                self.services.login = Login::Refused { at: self.now };
            }
            _ if says(&SUCCESSES) => self.on_logged_in(),
            Login::Asked | Login::Checking => {}
            Login::Refused { at } if self.now < at + REPEAT_WINDOW => {}
            _ if says(&PROMPTS) && self.settings.nickserv.is_some() => self.on_logged_out(),
            _ => {}
        }
    }

    /// Handles user mode `+r`. It means a login only on some servers, so it counts only while we are identifying.
    pub(super) fn on_registered_mode(&mut self) {
        if self.is_identifying() {
            self.on_logged_in();
        }
    }

    pub(super) fn on_logged_in(&mut self) {
        if std::mem::replace(&mut self.services.login, Login::In) != Login::In {
            tracing::info!("logged in to services");
            self.services.due = None;
            self.services.delay = Duration::ZERO;
            self.recover_nick();
        }
        // Channels for registered users only will now let us in.
        self.retry_joins(None);
    }

    pub(super) fn on_logged_out(&mut self) {
        if self.services.login == Login::In {
            tracing::warn!("services no longer know us");
        }
        if !self.is_identifying() {
            self.services.login = Login::Out;
            self.services.due = self.is_ready().then_some(self.now);
        }
    }

    /// Asks services to disconnect whoever has our nick, which is usually our own dead connection.
    pub(super) fn recover_nick(&mut self) {
        let wanted = self.wanted_nick();
        if self.is_ready()
            && self.services.login == Login::In
            && self.me != wanted
            && let Some(verb) = RECOVERY_COMMANDS.get(self.services.rescues_tried)
        {
            self.services.rescues_tried += 1;
            let service = self.service().to_owned();
            self.raw("PRIVMSG", &[&service, &format!("{verb} {wanted}")]);
            self.regain_at = Some(self.now + REPEAT_WINDOW);
        }
    }
}
