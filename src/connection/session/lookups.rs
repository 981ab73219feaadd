//! Looks up accounts by WHOIS. Lookups for channel members' commands go first, and others wait for an idle outbox.

use std::collections::{HashMap, VecDeque};
use std::time::{Duration, Instant};

use irc::proto::Command;

use super::Session;
use super::state::{Inquiry, Lookups};
use crate::chat::{ChatEvent, Nick};
use crate::connection::outbox::Bucket;

const WHOIS_WAIT: Duration = Duration::from_secs(30);
/// How long a member's WHOIS may wait to be sent.
const TURN_WAIT: Duration = Duration::from_secs(120);
const MEMBERS_AT_ONCE: u32 = 2;
/// A WHOIS costs two lines and goes before any reply, so one per four lines leaves half the output for replies.
const LINES_BETWEEN_MEMBERS: u32 = 4;
/// The pause between lookups that can wait, while pacing is on.
const GAP: Duration = Duration::from_secs(3);
/// A WHOIS for an outsider is sent after this long, even if the outbox is busy.
const OUTSIDER_WAIT: Duration = Duration::from_secs(10);
const MOST_OUTSIDERS: usize = 8;
const MOST_IDLERS: usize = 10_000;

impl Lookups {
    /// `interval` is the time that a line takes.
    pub fn new(interval: Duration, now: Instant) -> Self {
        Self {
            inquiries: HashMap::new(),
            members: VecDeque::new(),
            members_pace: Bucket::new(MEMBERS_AT_ONCE, interval * LINES_BETWEEN_MEMBERS, now),
            outsiders: VecDeque::new(),
            idlers: VecDeque::new(),
            describing: None,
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

    /// Ends an inquiry. Also call it when the nick is given up, since someone else may take it.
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

    /// Opens an inquiry, and returns false if there already was one.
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

    /// Queues a WHOIS for a non-member. If the queue is full, reports them as logged out.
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

    pub(super) fn run_due_lookups(&mut self) {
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
        self.lookups.describing = (code != 318).then(|| nick.clone());
        let named = rest.first().map(|account| self.nick(account));
        let Some(inquiry) = self.lookups.inquiries.get_mut(&nick) else {
            return;
        };
        match code {
            311 => inquiry.address = rest.get(..2).unwrap_or_default().join("@"),
            330 => inquiry.account = named.filter(|_| rest.len() > 1),
            // Older services say only that the user has identified for their nick.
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
