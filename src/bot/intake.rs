//! Turns what is said into commands, and applies the ignore list, bans and rate limits.

use std::time::Duration;

use super::Bot;
use super::senders::{Admission, Senders};
use crate::chat::{Account, Channel, ChatEvent, Place, Room};
use crate::engine::{Invocation, Request, Root, Typed, split};
use crate::features::moderation;
use crate::identity::{Actor, ban_on, options_of};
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
}
