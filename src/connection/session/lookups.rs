//! Finding out people's accounts by WHOIS. Only a member's command is worth making others wait for one.

use std::collections::{HashMap, VecDeque};
use std::time::{Duration, Instant};

use irc::proto::Command;

use super::Session;
use crate::chat::{ChatEvent, Nick};
use crate::connection::outbox::Bucket;

const WHOIS_WAIT: Duration = Duration::from_secs(30);
/// How long a member's may wait for its turn to be sent.
const TURN_WAIT: Duration = Duration::from_secs(120);
const MEMBERS_AT_ONCE: u32 = 2;
/// A WHOIS costs two lines and goes before any reply, so one in four lines' time leaves half to the replies.
const LINES_BETWEEN_MEMBERS: u32 = 4;
/// The pause between lookups that can wait, while pacing is on.
const GAP: Duration = Duration::from_secs(3);
/// An outsider's goes out after this long, however busy we are.
const OUTSIDER_WAIT: Duration = Duration::from_secs(10);
const MOST_OUTSIDERS: usize = 8;
const MOST_IDLERS: usize = 10_000;

pub struct Inquiry {
    deadline: Instant,
    address: String,
    account: Option<Nick>,
}

pub struct Lookups {
    /// Each has been promised an answer.
    inquiries: HashMap<Nick, Inquiry>,
    /// Whose WHOIS has yet to be sent, here and in `outsiders`.
    members: VecDeque<Nick>,
    members_pace: Bucket,
    outsiders: VecDeque<Nick>,
    idlers: VecDeque<Nick>,
    sent_at: Instant,
    next_at: Instant,
}

impl Lookups {
    /// `interval` is the time that a line takes.
    pub fn new(interval: Duration, now: Instant) -> Self {
        Self {
            inquiries: HashMap::new(),
            members: VecDeque::new(),
            members_pace: Bucket::new(MEMBERS_AT_ONCE, interval * LINES_BETWEEN_MEMBERS, now),
            outsiders: VecDeque::new(),
            idlers: VecDeque::new(),
            sent_at: now,
            next_at: now,
        }
    }

    pub fn deadline(&self, now: Instant) -> Option<Instant> {
        let next_member = (!self.members.is_empty()).then(|| self.members_pace.ready_at(1, now));
        let has_more = !self.outsiders.is_empty() || !self.idlers.is_empty();
        let deadlines = self.inquiries.values().map(|inquiry| inquiry.deadline);
        deadlines
            .chain(has_more.then_some(self.next_at))
            .chain(next_member)
            .min()
    }

    /// Ends an inquiry, also when the nick has been given up and may soon be someone else's.
    pub fn close(&mut self, nick: &Nick) -> Option<Inquiry> {
        let inquiry = self.inquiries.remove(nick)?;
        self.members.retain(|other| other != nick);
        self.outsiders.retain(|other| other != nick);
        Some(inquiry)
    }

    /// The member whose WHOIS may be sent now.
    fn next_member(&mut self, now: Instant) -> Option<Nick> {
        if self.members_pace.tokens(now) == 0 {
            return None;
        }
        let nick = self.members.pop_front()?;
        self.members_pace.spend(1, now);
        self.inquiries.get_mut(&nick)?.deadline = now + WHOIS_WAIT;
        Some(nick)
    }

    /// Says whether the inquiry is new.
    fn open(&mut self, nick: &Nick, deadline: Instant) -> bool {
        let is_new = !self.inquiries.contains_key(nick);
        if is_new {
            let inquiry = Inquiry {
                deadline,
                address: String::new(),
                account: None,
            };
            self.inquiries.insert(nick.clone(), inquiry);
        }
        is_new
    }
}

impl Session {
    pub(super) fn inquire(&mut self, nick: Nick) {
        self.lookups.idlers.retain(|other| *other != nick);
        if self.is_ready() && self.lookups.open(&nick, self.now + TURN_WAIT) {
            self.lookups.members.push_back(nick);
            self.ask_about_members();
        }
    }

    fn ask_about_members(&mut self) {
        while let Some(nick) = self.lookups.next_member(self.now) {
            self.outbox.send(&Command::WHOIS(None, nick.to_string()));
        }
    }

    /// One too many counts as logged out.
    pub(super) fn inquire_about_outsider(&mut self, nick: Nick) {
        if !self.settings.flood.is_on() {
            self.inquire(nick);
        } else if self.is_ready() && self.lookups.open(&nick, self.now + WHOIS_WAIT) {
            if self.lookups.outsiders.len() < MOST_OUTSIDERS {
                self.lookups.outsiders.push_back(nick);
            } else {
                self.conclude_inquiry(nick);
            }
        }
    }

    pub(super) fn inquire_slowly(&mut self, nick: Nick) {
        if self.lookups.idlers.len() < MOST_IDLERS {
            self.lookups.idlers.push_back(nick);
        }
    }

    pub(super) fn tend_lookups(&mut self) {
        let now = self.now;
        let overdue = self
            .lookups
            .inquiries
            .iter()
            .filter(|(_, inquiry)| inquiry.deadline <= now);
        for nick in overdue.map(|(nick, _)| nick.clone()).collect::<Vec<_>>() {
            self.conclude_inquiry(nick);
        }
        self.ask_about_members();
        let lookups = &mut self.lookups;
        if now < lookups.next_at || (lookups.outsiders.is_empty() && lookups.idlers.is_empty()) {
            return;
        }
        let is_idle = !self.outbox.has_news() && lookups.members.is_empty();
        lookups.next_at = now + GAP;
        if (is_idle || now >= lookups.sent_at + OUTSIDER_WAIT)
            && let Some(nick) = lookups.outsiders.pop_front()
        {
            lookups.sent_at = now;
            self.outbox.send(&Command::WHOIS(None, nick.to_string()));
        } else if is_idle && let Some(nick) = lookups.idlers.pop_front() {
            self.inquire(nick);
        }
    }

    pub(super) fn on_whois(&mut self, code: u16, nick: &str, rest: &[&str]) {
        if self.is_me(nick) && matches!(code, 307 | 330) {
            return self.on_logged_in();
        }
        let nick = self.nick(nick);
        let named = rest.first().map(|account| self.nick(account));
        let Some(inquiry) = self.lookups.inquiries.get_mut(&nick) else {
            return;
        };
        match code {
            311 => inquiry.address = rest.get(..2).unwrap_or_default().join("@"),
            330 => inquiry.account = named.filter(|_| rest.len() > 1),
            // Older services say only that the nick is identified for.
            307 => drop(inquiry.account.get_or_insert(nick)),
            _ => self.conclude_inquiry(nick),
        }
    }

    fn conclude_inquiry(&mut self, nick: Nick) {
        if let Some(Inquiry {
            address, account, ..
        }) = self.lookups.close(&nick)
        {
            self.emit(ChatEvent::Identified {
                nick,
                address,
                account,
            });
        }
    }
}
