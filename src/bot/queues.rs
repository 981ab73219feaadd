//! Runs commands, and keeps each nick's in order while one of them waits.

use std::collections::VecDeque;

use super::state::Queue;
use super::{Bot, JobId};
use crate::chat::{Account, ChatEvent, Nick, Order, Sender};
use crate::engine::{Answer, Dispatched, Invocation, Wait, dispatch};
use crate::identity::Handle;

impl Bot {
    pub(super) async fn run_in_order(
        &mut self,
        mut invocations: VecDeque<Invocation>,
        mut answer: Option<Answer>,
    ) {
        while let Some(invocation) = invocations.pop_front().filter(|_| !self.output.stop) {
            let dispatched = dispatch(&mut self.engine, &invocation, answer.take()).await;
            match dispatched {
                Dispatched::Ignored => {}
                Dispatched::Ran if invocation.request.actor.is_bridged() => {
                    let player = invocation.request.actor.handle();
                    self.relays
                        .repeats
                        .note_played(player, &invocation.typed, self.engine.now);
                    self.note_answer(invocation, true);
                }
                Dispatched::Ran | Dispatched::Refused => self.note_answer(invocation, true),
                Dispatched::Nonsense => self.note_answer(invocation, false),
                Dispatched::Failed => {
                    // The failed command may have been a brawl move, so the brawls' clocks must be paused.
                    self.mark_presence_unsure();
                    self.note_answer(invocation, true);
                }
                Dispatched::Waiting(wait) => {
                    let handle = invocation.request.actor.handle();
                    invocations.push_front(invocation);
                    let job = self.start(wait, &handle);
                    self.queues.insert(handle, Queue { job, invocations });
                    return;
                }
            }
            // Later commands must see new settings, and those take effect only once saved.
            if self.engine.has_effects() {
                self.commit().await;
            }
        }
    }

    fn note_answer(&mut self, invocation: Invocation, made_sense: bool) {
        let key = self.limit_key(&invocation.request.actor);
        if let Some(senders) = self.senders.get_mut(&invocation.request.actor.origin) {
            senders.note_validity(&key, made_sense, self.engine.now);
        }
        self.answered.push(invocation);
    }

    fn start(&mut self, wait: Wait, handle: &Handle) -> Option<JobId> {
        match wait {
            Wait::Job(job) => Some(self.start_job(job)),
            Wait::Whois => {
                self.whois(handle);
                None
            }
        }
    }

    fn whois(&mut self, handle: &Handle) {
        let order = match self.engine.roster.get(handle) {
            Some(_) => Order::Whois(handle.nick.clone()),
            None => Order::WhoisOutsider(handle.nick.clone()),
        };
        self.output.orders.push((handle.origin.clone(), order));
    }

    /// Moves a sender's pending commands to their new nick.
    pub(super) fn requeue(&mut self, from: &Handle, to: &Handle) {
        let Some(mut queue) = self.queues.remove(from) else {
            return;
        };
        for invocation in &mut queue.invocations {
            invocation.request.actor.sender.nick = to.nick.clone();
        }
        if queue.job.is_none() {
            self.whois(to);
        }
        self.queues.insert(to.clone(), queue);
    }

    pub(super) async fn finish_job(&mut self, job: JobId, answer: Answer) {
        let waiting = self
            .queues
            .extract_if(|_, queue| queue.job == Some(job))
            .next();
        if let Some((_, queue)) = waiting {
            self.run_in_order(queue.invocations, Some(answer)).await;
        }
    }

    pub(super) async fn identified(
        &mut self,
        handle: Handle,
        address: &str,
        account: Option<Nick>,
    ) {
        let waiting = self
            .queues
            .extract_if(|asker, queue| *asker == handle && queue.job.is_none())
            .next();
        let mut invocations = waiting
            .map(|(_, queue)| queue.invocations)
            .unwrap_or_default();
        self.engine
            .registry()
            .note_whois(&handle, account.is_none());
        let member = self
            .engine
            .roster
            .get(&handle)
            .map(|member| member.actor.sender.clone());
        let is_watched = member.is_some();
        if let Some((known, account)) = member.zip(account.clone()) {
            let who = Sender {
                account: Account::Named(account),
                ..known
            };
            self.observe(handle.origin.clone(), ChatEvent::Changed { who })
                .await;
        }
        for invocation in &mut invocations {
            let sender = &mut invocation.request.actor.sender;
            // Outside our channels a nick can change hands unseen, between a command and the WHOIS for it.
            let account = account
                .clone()
                .filter(|_| is_watched || sender.address == address);
            sender.account = account.map_or(Account::LoggedOut, Account::Named);
        }
        self.run_in_order(invocations, None).await;
        self.release_held(&handle).await;
    }
}
