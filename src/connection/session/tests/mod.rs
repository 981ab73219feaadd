//! The session in virtual time: the server says this, and we expect those lines and events.

mod channels;
mod delivery;
mod fuzz;
mod hearing;
mod registration;

use std::sync::Arc;
use std::time::{Duration, Instant};

use chrono::DateTime;

use super::{Memory, Session};
use crate::chat::{Account, Casemapping, ChatEvent, Nick, Order, Place, Sender};
use crate::connection::outbox::Outbox;
use crate::connection::{Dialer, Settings};

const NOTHING: [&str; 0] = [];
/// What our own clock always shows.
const DATE: &str = "2030-01-01T12:00:00.000Z";

struct Rig {
    session: Session,
    now: Instant,
}

impl Rig {
    /// Just connected, with the first lines already taken.
    fn new(settings: Settings) -> Self {
        let now = Instant::now();
        let outbox = Outbox::new(settings.flood, settings.colour, now);
        let route = Dialer::new(&settings).unwrap().route();
        let memory = Memory::new(settings.casemapping);
        let mut rig = Self {
            session: Session::new(Arc::new(settings), route, outbox, memory, now),
            now,
        };
        rig.sent();
        rig
    }

    /// Registered with these capabilities, and waiting to be let into its channels.
    fn registered(settings: Settings, capabilities: &str) -> Self {
        let mut rig = Self::new(settings);
        rig.hear(&format!(
            "CAP * LS :{capabilities}\nCAP * ACK :{capabilities}\n001 Bot :Hi\n422 Bot :None"
        ));
        rig.events();
        rig
    }

    /// Alone in `#quest`.
    fn joined(capabilities: &str) -> Self {
        let mut rig = Self::registered(Settings::for_tests(), capabilities);
        rig.hear(&format!(
            "@time={DATE} :Bot!bot@host JOIN #quest\n315 Bot #quest :End"
        ));
        rig.events();
        rig
    }

    /// Takes lines from the server, and gives what we send.
    fn hear(&mut self, lines: &str) -> Vec<String> {
        let date = DateTime::parse_from_rfc3339(DATE).unwrap().to_utc();
        lines
            .split('\n')
            .for_each(|line| self.session.receive(line, self.now, date));
        self.session.tick(self.now);
        self.sent()
    }

    /// Takes lines from the server, and gives what the client is told.
    fn told(&mut self, lines: &str) -> Vec<String> {
        self.hear(lines);
        self.events()
    }

    fn order(&mut self, order: Order) -> Vec<String> {
        self.session.order(order, self.now);
        self.sent()
    }

    /// Goes from deadline to deadline with a server that answers only PING, and gives what else we send.
    fn wait(&mut self, seconds: u64) -> Vec<String> {
        let end = self.now + Duration::from_secs(seconds);
        let mut sent = Vec::new();
        while self.now < end && self.session.failure.is_none() {
            assert!(self.session.deadline() > self.now, "the link would spin");
            self.now = self.session.deadline().min(end);
            self.session.tick(self.now);
            sent.extend(self.sent());
            if sent.extract_if(.., |line| line.starts_with("PING")).count() > 0 {
                let before = self.session.events.len();
                self.hear("PONG irc.test idlequest");
                self.session.events.truncate(before);
            }
        }
        sent
    }

    fn sent(&mut self) -> Vec<String> {
        std::iter::from_fn(|| self.session.outbox.next_line(self.now)).collect()
    }

    fn events(&mut self) -> Vec<String> {
        self.session.events.drain(..).map(describe).collect()
    }
}

fn nick(text: &str) -> Nick {
    Casemapping::Rfc1459.nick(text)
}

/// `bob`, `bob=account` or, when known to have none, `bob=*`.
fn name(who: &Sender) -> String {
    let bot = if who.is_bot { "(bot)" } else { "" };
    match &who.account {
        Account::Unknown => format!("{}{bot}", who.nick),
        Account::LoggedOut => format!("{}=*{bot}", who.nick),
        Account::Named(account) => format!("{}={account}{bot}", who.nick),
    }
}

fn describe(event: ChatEvent) -> String {
    let if_split = |is_split| if is_split { " (split)" } else { "" };
    match event {
        ChatEvent::Connected {
            me, casemapping, ..
        } => {
            format!("connected as {me}, {}", casemapping.name())
        }
        ChatEvent::Entered { channel, members } => {
            format!(
                "entered {channel}: {}",
                members.iter().map(name).collect::<Vec<_>>().join(" ")
            )
        }
        ChatEvent::Exited { channel } => format!("exited {channel}"),
        ChatEvent::Joined {
            channel,
            who,
            netjoin,
        } => {
            format!("{} joined {channel}{}", name(&who), if_split(netjoin))
        }
        ChatEvent::Parted { channel, nick, .. } => format!("{nick} left {channel}"),
        ChatEvent::Quit { nick, netsplit } => format!("{nick} quit{}", if_split(netsplit)),
        ChatEvent::Renamed { from, to } => format!("{from} became {to}"),
        ChatEvent::Changed { who } => format!("{} is at {}", name(&who), who.address),
        ChatEvent::Identified { nick, account, .. } => {
            format!("{nick} is {}", account.as_ref().map_or("*", Nick::as_str))
        }
        ChatEvent::Said {
            who,
            place: Place::Private,
            text,
        } => format!("{} whispered {text}", name(&who)),
        ChatEvent::Said { who, text, .. } => format!("{} said {text}", name(&who)),
        ChatEvent::Reacted { who, label, .. } => format!("{} reacted to {label}", name(&who)),
        other => format!("{other:?}"),
    }
}
