//! One connection's worth of the IRC protocol, with no I/O: lines and the time go in, events and lines come out.
//! See <https://modern.ircdocs.horse> and <https://ircv3.net/irc/>.

mod census;
mod channels;
mod delivery;
mod hearing;
mod lookups;
mod modes;
mod network;
mod nick;
mod people;
mod registration;
mod sasl;
mod services;
mod state;
mod tags;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use std::time::{Duration, Instant};

use chrono::{DateTime, Utc};
use hashlink::LruCache;
use irc::proto::{Command, Message};

use self::network::Network;
use self::state::{Authentication, Lookups, MessageFilter, Phase, Registration, Room, Services};
use super::Settings;
use super::outbox::Outbox;
use super::transport::Route;
use crate::chat::{Casemapping, ChatEvent, NetworkId, Nick, Order};

pub use self::state::{Failure, Memory, Session};

/// Some servers never end their welcome with a message of the day.
const MOTD_WAIT: Duration = Duration::from_secs(3);
const FLOOD_KILLS: [&str; 3] = ["excess flood", "recvq exceeded", "flooding"];
const REGISTRATION_WAIT: Duration = Duration::from_secs(60);

impl Memory {
    pub fn new(casemapping: Casemapping) -> Self {
        Self {
            casemapping,
            keys: HashMap::new(),
        }
    }
}

impl Session {
    pub fn new(
        settings: Arc<Settings>,
        route: Route,
        outbox: Outbox,
        memory: Memory,
        now: Instant,
    ) -> Self {
        let mut session = Self {
            lookups: Lookups::new(outbox.interval(), now),
            me: memory.casemapping.nick(&settings.nick),
            route,
            memory,
            secure_for: None,
            authentication: Authentication::default(),
            services: Services::default(),
            rehosting: None,
            settings,
            outbox,
            events: VecDeque::new(),
            failure: None,
            lag: Duration::ZERO,
            phase: Phase::Registering,
            registration: Registration::default(),
            network: Network::default(),
            announced: NetworkId::default(),
            address: None,
            fallback_nicks: 0,
            regain_at: None,
            rooms: Vec::new(),
            held: Vec::new(),
            who_replies: Vec::new(),
            split_off: LruCache::new(people::MOST_SPLIT_OFF),
            split_at: now,
            hearing: MessageFilter::new(now),
            now,
            started: now,
            heard_at: now,
            pinged_at: now,
        };
        session.begin_registration();
        session
    }

    pub fn is_ready(&self) -> bool {
        self.phase == Phase::Ready
    }

    /// Handles a line from the server. `date` is our own clock, used to detect history if the server's is unknown.
    pub fn receive(&mut self, line: &str, now: Instant, date: DateTime<Utc>) {
        self.now = now;
        self.heard_at = now;
        match single_spaced(line).parse::<Message>() {
            Ok(message) if self.failure.is_none() && !self.is_replayed(&message) => {
                self.settle_rehosting(Some(&message));
                match modes::parameters(line).as_deref() {
                    Some([target, letters, arguments @ ..]) => {
                        self.on_modes(target, letters, arguments)
                    }
                    _ => self.handle(&message, date),
                }
            }
            // The line is not logged, since it may hold someone's password.
            _ => tracing::trace!("skipped a line"),
        }
    }

    fn handle(&mut self, message: &Message, date: DateTime<Utc>) {
        match &message.command {
            Command::PING(token, _) => self.outbox.pong(token.clone()),
            Command::PONG(first, second)
                if self
                    .outbox
                    .acknowledge(second.as_ref().unwrap_or(first), self.now) => {}
            Command::PONG(..) => {
                self.lag = self.now - self.pinged_at;
                self.hearing.follow_clock(message);
                self.emit(ChatEvent::Pong);
            }
            Command::ERROR(why) => self.on_dropped(why),
            Command::CAP(nick, subcommand, third, fourth) => {
                // The parser takes a nick such as `new` for the subcommand, so the fields go by position.
                let fields = [
                    nick.as_deref(),
                    Some(subcommand.to_str()),
                    third.as_deref(),
                    fourth.as_deref(),
                ];
                self.on_cap(&fields.into_iter().flatten().collect::<Vec<_>>());
            }
            Command::AUTHENTICATE(challenge) => self.on_authenticate(challenge),
            Command::Response(code, args) => self.on_numeric(*code as u16, args, message, date),
            Command::Raw(verb, args) => match (verb.parse(), verb.to_ascii_uppercase().as_str()) {
                (Ok(code), _) => self.on_numeric(code, args, message, date),
                (_, "CAP") => self.on_cap(&args.iter().map(String::as_str).collect::<Vec<_>>()),
                (_, "TAGMSG") => self.on_tagmsg(message, args),
                _ => {}
            },
            _ if self.phase == Phase::Registering => {}
            Command::PRIVMSG(target, text) => self.on_privmsg(message, target, text),
            Command::NOTICE(target, text) => self.on_notice(message, target, text),
            Command::BATCH(tag, kind, _) => {
                self.on_batch(message, tag, kind.as_ref().map(|kind| kind.to_str()))
            }
            Command::JOIN(channel, account, realname) => {
                self.on_join(
                    message,
                    channel,
                    account.as_deref().filter(|_| realname.is_some()),
                    date,
                );
            }
            Command::PART(channel, _) => self.on_part(channel, message.source_nickname(), None),
            Command::KICK(channel, nick, why) => {
                let by = message.source_nickname().unwrap_or("the server");
                self.on_part(
                    channel,
                    Some(nick),
                    Some(format!(
                        "kicked by {by}: {:?}",
                        why.as_deref().unwrap_or("")
                    )),
                );
            }
            Command::INVITE(nick, channel) if self.is_me(nick) => self.retry_joins(Some(channel)),

            Command::QUIT(why) => self.on_quit(message, why.as_deref().unwrap_or_default()),
            Command::NICK(to) => self.on_nick(message, to),
            Command::ACCOUNT(account) => self.on_account(message, account),
            Command::CHGHOST(user, host) => self.on_chghost(message, format!("{user}@{host}")),
            _ => {}
        }
    }

    fn on_numeric(&mut self, code: u16, args: &[String], message: &Message, date: DateTime<Utc>) {
        let args: Vec<&str> = args.iter().map(String::as_str).collect();
        match (code, args.as_slice()) {
            (1, [me, ..]) if self.phase == Phase::Registering => self.on_welcome(me, message, date),
            (1, [me, ..]) if self.is_ready() => self.on_second_welcome(me, message),
            (4, [_, _, version, ..]) => self.on_server_version(version),
            (5, [_, tokens @ ..]) => self.on_features(tokens),
            (376 | 422, _) => self.on_end_of_welcome(),
            (396, [_, host, ..]) => {
                self.on_own_host(host);
                self.retry_joins(None);
            }
            (432 | 433 | 436 | 437, [_, nick, why @ ..]) if self.room(nick).is_none() => {
                self.on_nick_refused(code == 432, why.last().unwrap_or(&""));
            }
            (464, _) => self.fail(Failure::Rejected("the server refused irc.password".into())),
            (470, [_, name, other, ..]) => self.on_forward(name, other),
            (900, _) => self.on_logged_in(),
            (901, _) => self.on_logged_out(),
            (902..=908, args) => self.on_sasl_numeric(code, args),
            (315 | 324 | 352 | 353 | 354 | 366, [_, rest @ ..]) => {
                self.on_channel_numeric(code, rest)
            }
            (311 | 318 | 307 | 330, [_, nick, rest @ ..]) => self.on_whois(code, nick, rest),
            (400..=799, [_, target, rest @ ..]) => {
                self.on_rejection(code, target, rest.last().unwrap_or(&""))
            }
            _ => {}
        }
    }

    /// Handles ISUPPORT, which a server may send again at any time to add or withdraw tokens.
    fn on_features(&mut self, tokens: &[&str]) {
        let was_flagged = self.network.bot_mode().is_some();
        self.network.learn(tokens);
        let before = self.memory.casemapping;
        self.memory.casemapping = self.network.casemapping().unwrap_or(before);
        if !self.is_ready() {
            return;
        }
        if !was_flagged {
            self.flag_as_bot();
        }
        let name = self.network.id().name;
        if self.memory.casemapping != before || (name.is_some() && name != self.announced.name) {
            self.start_again();
        }
    }

    /// Handles the end of the MOTD. A bouncer may have switched to another network since its first welcome.
    fn on_end_of_welcome(&mut self) {
        if self.is_ready() && !self.network.id().is_same_network(&self.announced) {
            self.start_again();
        }
        self.become_ready();
    }

    /// Reports a reconnection, since a new casemapping or network invalidates every name that the client holds.
    fn start_again(&mut self) {
        self.events
            .extend(self.held.drain(..).chain([ChatEvent::Disconnected]));
        self.announce_connection();
        self.refold_rooms();
    }

    fn on_dropped(&mut self, why: &str) {
        if FLOOD_KILLS
            .iter()
            .any(|words| why.to_lowercase().contains(words))
        {
            let pace = self.outbox.slow_down(self.now);
            tracing::warn!(
                "the server dropped us for flooding, so until a restart we slow down to {} lines at once and then one in {:?}; see irc.flood",
                pace.burst,
                pace.interval
            );
        }
        self.fail(Failure::Lost(format!(
            "the server closed the link: {why:?}"
        )));
    }

    fn announce_connection(&mut self) {
        self.set_me(&self.me.to_string());
        self.events.push_back(ChatEvent::Connected {
            me: self.me.clone(),
            casemapping: self.memory.casemapping,
            network: self.network.id(),
        });
        self.announced = self.network.id();
    }

    fn become_ready(&mut self) {
        if let Phase::Welcomed(_) = self.phase {
            self.phase = Phase::Ready;
            self.pinged_at = self.now;
            self.announce_connection();
            tracing::info!("connected to {} as {}", self.route.host, self.me);
            self.introduce_ourselves();
            self.outbox.is_open = true;
        }
    }

    pub fn order(&mut self, order: Order, now: Instant) {
        self.now = now;
        match order {
            Order::Say(reply) => self.outbox.say(reply, now),
            Order::Whois(nick) => self.inquire(nick),
            Order::WhoisOutsider(nick) => self.inquire_about_outsider(nick),
            Order::WhoisSlowly(nick) => self.inquire_slowly(nick),
            Order::Ping => self.ping(),
            Order::SetNickAndChannels(wanted) => self.set_nick_and_channels(wanted),
        }
    }

    /// When [`Self::tick`] next has something to do.
    pub fn deadline(&self) -> Instant {
        let phase = match self.phase {
            Phase::Registering => self.started + REGISTRATION_WAIT.min(self.settings.timeout),
            Phase::Welcomed(at) => at + MOTD_WAIT,
            Phase::Ready => self.pinged_at + self.settings.timeout / 2,
        };
        let others = (self.rooms.iter().filter_map(Room::deadline))
            .chain(self.lookups.deadline(self.now))
            .chain(self.services.due)
            .chain(self.registration.name_ourselves_at)
            .chain(self.rehosting.as_ref().map(|(_, until)| *until))
            .chain(self.regain_at);
        others.fold(
            phase.min(self.heard_at + self.settings.timeout),
            Instant::min,
        )
    }

    pub fn tick(&mut self, now: Instant) {
        self.now = now;
        self.update_outbox();
        let timeout = self.settings.timeout;
        match self.phase {
            _ if now >= self.heard_at + timeout => {
                self.fail(Failure::Lost("the server has gone silent".into()))
            }
            Phase::Registering if now >= self.started + REGISTRATION_WAIT.min(timeout) => {
                self.fail(Failure::Lost(
                    "the server never finished registering us".into(),
                ));
            }
            Phase::Welcomed(at) if now >= at + MOTD_WAIT => self.become_ready(),
            Phase::Ready if now >= self.pinged_at + timeout / 2 => self.ping(),
            _ => {}
        }
        if self.regain_at.is_some_and(|at| at <= now) {
            self.regain_nick();
        }
        if self
            .registration
            .name_ourselves_at
            .is_some_and(|at| at <= now)
        {
            self.name_ourselves();
        }
        if self
            .rehosting
            .as_ref()
            .is_some_and(|(_, until)| *until <= now)
        {
            self.settle_rehosting(None);
        }
        self.run_due_login();
        self.run_due_joins();
        self.run_due_lookups();
    }

    /// The lines to send before hanging up after a failure. A server would otherwise hold a SASL exchange open.
    pub fn last_lines(&self) -> &'static [&'static str] {
        match self.phase {
            Phase::Registering if self.authentication.exchange.is_some() => {
                &["AUTHENTICATE *", "QUIT"]
            }
            Phase::Registering if self.settings.sasl.is_some() => &["QUIT"],
            _ => &[],
        }
    }

    fn ping(&mut self) {
        self.pinged_at = self.now;
        self.outbox.send(&Command::PING("idlequest".into(), None));
    }

    fn fail(&mut self, failure: Failure) {
        self.failure.get_or_insert(failure);
    }

    fn nick(&self, text: &str) -> Nick {
        self.memory.casemapping.nick(text)
    }

    fn is_me(&self, nick: &str) -> bool {
        self.nick(nick) == self.me
    }
}

/// Collapses the spaces after the tags and the source. IRC allows any number there, but the parser only one.
fn single_spaced(line: &str) -> Cow<'_, str> {
    let mut head = String::new();
    let mut rest = line.trim_start();
    if !rest.contains("  ") {
        return rest.into();
    }
    for mark in ['@', ':'] {
        if let Some((part, after)) = rest.split_once(' ').filter(|_| rest.starts_with(mark)) {
            head.extend([part, " "]);
            rest = after.trim_start_matches(' ');
        }
    }
    (head + rest).into()
}
