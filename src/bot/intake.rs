//! Turns what is said into commands, and keeps each nick's commands in order while one of them waits.

use std::collections::VecDeque;
use std::time::Duration;

use super::senders::{Admission, Senders};
use super::state::Queue;
use super::{Bot, JobId};
use crate::chat::{Account, Channel, ChatEvent, Nick, Order, Place, Room, Sender};
use crate::engine::{Answer, Dispatched, Invocation, Request, Root, Typed, Wait, dispatch, split};
use crate::features::moderation;
use crate::identity::{Actor, Handle, ban_on, options_of};
use crate::settings::Relay;
use crate::text::msg;

/// Without `account-notify` nobody tells us of a login, so a WHOIS that found none is trusted only briefly.
const LOGGED_OUT_FOR: Duration = Duration::from_secs(10);
const LONGEST_QUEUE: usize = 100;

impl Bot {
    pub(super) async fn hear(&mut self, actor: Actor, place: Place, text: &str) {
        if let Place::Channel(channel) = &place {
            self.admit_speaker(&actor, channel).await;
        }
        if !self.hear_relay(&actor, &place, text).await {
            self.hear_player(actor, place, text).await;
        }
    }

    pub(super) fn command_in(&self, actor: &Actor, place: &Place, text: &str) -> Option<Typed> {
        let roster = &self.engine.roster;
        let settings = &self.engine.settings;
        let network = settings.network(&actor.origin);
        let me = roster.me(&actor.origin)?;
        let mut typed = Typed::parse(
            text,
            place,
            &network.prefix,
            me,
            roster.casemapping(&actor.origin),
        )?;
        if !network.relays.is_empty() && typed.may_name_someone(settings) {
            let relays: Vec<_> = network.relays.iter().map(Relay::name).collect();
            let (verb, args) = split(&typed.words);
            if let Some(args) = roster.join_spaced_name(&actor.origin, &relays, args) {
                typed.words = format!("{verb} {args}");
            }
        }
        let is_barred = typed.root == Root::Monster && actor.is_bridged();
        (typed.is_for_us(settings, network) && !is_barred).then_some(typed)
    }

    pub(super) async fn hear_player(&mut self, actor: Actor, place: Place, text: &str) {
        self.engine.registry().note_speech(&actor.handle());
        let Some(typed) = self.command_in(&actor, &place, text) else {
            return;
        };
        let channel = match place {
            Place::Channel(channel) => Some(channel),
            Place::Private => None,
        };
        self.invoke(actor, channel, typed, None).await;
    }

    pub(super) async fn react(&mut self, actor: Actor, channel: Channel, label: i64) {
        self.invoke(actor, Some(channel), Typed::reaction(), Some(label))
            .await;
    }

    async fn invoke(
        &mut self,
        actor: Actor,
        channel: Option<Channel>,
        typed: Typed,
        reacts_to: Option<i64>,
    ) {
        self.observe(
            actor.origin.clone(),
            ChatEvent::Changed {
                who: actor.sender.clone(),
            },
        )
        .await;
        let actor = self.as_known(actor);
        let handle = actor.handle();
        let settings = &self.engine.settings;
        let now = self.engine.now;
        let is_stray_bot = actor.sender.is_bot
            && typed.root != Root::Monster
            && self.engine.roster.plays(&handle).is_none()
            && !actor.is_listed_monster(settings);
        let ban = ban_on(
            &actor,
            &self.engine.roster,
            settings,
            &self.engine.admin_settings,
        );
        let is_shut_out = ban
            .is_some_and(|ban| moderation::shuts_out(ban, &actor, split(&typed.words).0, settings));
        if is_stray_bot || is_shut_out || actor.is_ignored(settings, &self.engine.admin_settings) {
            return;
        }
        let key = self.limit_key(&actor);
        let is_paced = settings.network(&actor.origin).is_paced;
        let senders = self
            .senders
            .entry(actor.origin.clone())
            .or_insert_with(|| Senders::new(is_paced));
        let may_hint = senders.may_hint(&key, now);
        let (ticket, excuse) = match senders.admit(&key, settings.limits, now) {
            Admission::Run(ticket) => (ticket, None),
            Admission::Warn(ticket, left) if typed.root != Root::Monster => {
                (ticket, Some(msg!(general.slow_down, left)))
            }
            Admission::Busy(ticket) if typed.root != Root::Monster => {
                (ticket, Some(msg!(general.busy)))
            }
            _ => {
                return tracing::debug!(nick = %handle.nick, "a command was over a limit, and was not run");
            }
        };
        let room = channel.map(|channel| Room {
            origin: actor.origin.clone(),
            channel,
        });
        let channel_options = room.as_ref().map(|room| {
            options_of(
                room,
                &self.engine.roster,
                settings,
                &self.engine.admin_settings,
            )
        });
        let request = Request {
            chatter: channel_options.unwrap_or_default().chatter,
            actor,
            room,
            ticket,
            reacts_to,
            browser: None,
        };
        if let Some(excuse) = excuse {
            let warning = request.refusal(excuse);
            return self.engine.reply(handle.origin, warning);
        }
        let invocation = Invocation {
            request,
            typed,
            may_hint,
        };
        match self.queues.get_mut(&handle) {
            Some(queue) if queue.invocations.len() >= LONGEST_QUEUE => {}
            Some(queue) => queue.invocations.push_back(invocation),
            None => self.run_in_order([invocation].into(), None).await,
        }
    }

    /// Adds what the roster has learned about an actor to what their message showed.
    pub(super) fn as_known(&self, actor: Actor) -> Actor {
        let Some(member) = self.engine.roster.get(&actor.handle()) else {
            return actor;
        };
        let mut actor = member.actor.clone();
        let now = self.engine.now;
        let is_fresh = |at| at <= now && now < at + LOGGED_OUT_FOR;
        if actor.sender.account == Account::Unknown && member.found_logged_out.is_some_and(is_fresh)
        {
            actor.sender.account = Account::LoggedOut;
        }
        actor
    }

    /// The key that rate limits are counted under: the address, so that a nick change resets nothing. Monsters often
    /// share an address, so their key includes the nick.
    pub(super) fn limit_key(&self, actor: &Actor) -> String {
        if actor.sender.address.is_empty() || actor.is_listed_monster(&self.engine.settings) {
            actor.origin.qualify(&actor.sender.hostmask())
        } else {
            actor.address().to_string()
        }
    }

    async fn run_in_order(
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
