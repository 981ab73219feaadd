//! Turns what is said into requests, and keeps each nick's requests in order while one of them waits.

use std::collections::VecDeque;
use std::time::Duration;

use super::senders::Admission;
use super::{Bot, JobId};
use crate::chat::{Account, Event, Nick, Order, Place, Sender};
use crate::commands::{Answer, Call, Outcome, Request, Root, Wait, dispatch};
use crate::text::msg;

/// Without `account-notify` nobody tells us of a login, so a WHOIS that found none is trusted only briefly.
const LOGGED_OUT_FOR: Duration = Duration::from_secs(10);
const LONGEST_QUEUE: usize = 100;

/// The first request is the one that waits.
pub struct Queue {
    /// `None` while waiting for a WHOIS.
    job: Option<JobId>,
    requests: VecDeque<Request>,
}

impl Bot {
    pub(super) async fn hear(&mut self, who: Sender, place: Place, text: &str) {
        let roster = &self.world.roster;
        let prefix = &self.world.settings.prefix;
        if let Some(call) = roster
            .me
            .as_ref()
            .and_then(|me| Call::parse(text, &place, prefix, me, roster.casemapping))
        {
            self.request(who, place, call).await;
        }
    }

    pub(super) async fn request(&mut self, who: Sender, place: Place, call: Call) {
        self.observe(Event::Changed { who: who.clone() }).await;
        let sender = self.as_known(who);
        let now = self.world.now;
        let is_stray_bot = sender.is_bot
            && call.root != Root::Monster
            && self.world.roster.plays(&sender.nick).is_none()
            && !self.world.settings.is_monster(&sender);
        if is_stray_bot || self.world.ignores(&sender) {
            return;
        }
        let key = self.limit_key(&sender);
        let (ticket, wait) = match self.senders.admit(&key, self.world.settings.limits, now) {
            Admission::Run(ticket) => (ticket, None),
            Admission::Warn(ticket, wait) if call.root != Root::Monster => (ticket, Some(wait)),
            _ => {
                return tracing::debug!(nick = %sender.nick, "a command was over a limit, and was not run");
            }
        };
        let request = Request {
            sender,
            place,
            call,
            ticket,
            may_hint: self.senders.may_hint(&key, now),
        };
        if let Some(left) = wait {
            self.world
                .send(request.refusal(msg!(general.slow_down, left), &self.world.settings.theme));
            return self.world.keep_step();
        }
        match self.queues.get_mut(&request.sender.nick) {
            Some(queue) if queue.requests.len() >= LONGEST_QUEUE => {}
            Some(queue) => queue.requests.push_back(request),
            None => self.run_in_order([request].into(), None).await,
        }
    }

    /// Adds what the roster has learned about the sender to what their message showed.
    fn as_known(&self, sender: Sender) -> Sender {
        let Some(member) = self.world.roster.get(&sender.nick) else {
            return sender;
        };
        let mut sender = member.sender.clone();
        let now = self.world.now;
        let is_fresh = |at| at <= now && now < at + LOGGED_OUT_FOR;
        if sender.account == Account::Unknown && member.found_logged_out.is_some_and(is_fresh) {
            sender.account = Account::LoggedOut;
        }
        sender
    }

    /// The address, so that a nick change resets nothing. One operator's monsters may well share an address.
    fn limit_key(&self, sender: &Sender) -> String {
        let by_nick = sender.address.is_empty() || self.world.settings.is_monster(sender);
        if by_nick {
            sender.hostmask()
        } else {
            sender.address.clone()
        }
    }

    async fn run_in_order(&mut self, mut requests: VecDeque<Request>, mut answer: Option<Answer>) {
        while let Some(request) = requests.pop_front().filter(|_| !self.output.stop) {
            let outcome = dispatch(&mut self.world, &request, answer.take()).await;
            let nick = request.sender.nick.clone();
            match outcome {
                Outcome::Ignored => {}
                Outcome::Answered | Outcome::Nonsense | Outcome::Failed => {
                    let made_sense = !matches!(outcome, Outcome::Nonsense);
                    self.senders.note_sense(
                        &self.limit_key(&request.sender),
                        made_sense,
                        self.world.now,
                    );
                    if matches!(outcome, Outcome::Failed) {
                        // It may have been a move in a brawl, whose clock must not run on meanwhile.
                        self.doubt_presence();
                    }
                    self.answered.push(request);
                }
                Outcome::Waiting(wait) => {
                    requests.push_front(request);
                    let job = self.start(wait, &nick);
                    self.queues.insert(nick, Queue { job, requests });
                    return;
                }
            }
            // Later commands must see new settings, and those take effect only once saved.
            if self.world.has_effects() {
                self.commit().await;
            }
        }
    }

    fn start(&mut self, wait: Wait, nick: &Nick) -> Option<JobId> {
        let Wait::Job(job) = wait else {
            self.output.orders.push(Order::Whois(nick.clone()));
            return None;
        };
        self.jobs_started += 1;
        self.output.jobs.push((JobId(self.jobs_started), job));
        Some(JobId(self.jobs_started))
    }

    /// Commands that wait follow their sender to a new nick.
    pub(super) fn requeue(&mut self, from: &Nick, to: &Nick) {
        let Some(mut queue) = self.queues.remove(from) else {
            return;
        };
        queue
            .requests
            .iter_mut()
            .for_each(|request| request.sender.nick = to.clone());
        if queue.job.is_none() {
            self.output.orders.push(Order::Whois(to.clone()));
        }
        self.queues.insert(to.clone(), queue);
    }

    pub(super) async fn finish_job(&mut self, job: JobId, answer: Answer) {
        let waiting = self
            .queues
            .extract_if(|_, queue| queue.job == Some(job))
            .next();
        if let Some((_, queue)) = waiting {
            self.run_in_order(queue.requests, Some(answer)).await;
        }
    }

    pub(super) async fn identified(&mut self, nick: Nick, address: &str, account: Option<Nick>) {
        let waiting = self
            .queues
            .extract_if(|asker, queue| *asker == nick && queue.job.is_none())
            .next();
        let Some((_, Queue { mut requests, .. })) = waiting else {
            return;
        };
        if let Some(member) = self.world.roster.get_mut(&nick) {
            member.found_logged_out = account.is_none().then_some(self.world.now);
            if let Some(account) = account.clone() {
                let who = Sender {
                    account: Account::Named(account),
                    ..member.sender.clone()
                };
                self.observe(Event::Changed { who }).await;
            }
        }
        // Outside our channels a nick can change hands unseen, between a command and the WHOIS for it.
        let is_watched = self.world.roster.get(&nick).is_some();
        for Request { sender, .. } in &mut requests {
            let account = account
                .clone()
                .filter(|_| is_watched || sender.address == address);
            sender.account = account.map_or(Account::LoggedOut, Account::Named);
        }
        self.run_in_order(requests, None).await;
    }
}
