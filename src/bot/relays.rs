//! Runs a listed relay's lines as commands from the people they name.

use std::time::Duration;

use super::Bot;
use crate::chat::{
    Account, Channel, ChatEvent, Chatter, Order, Origin, Place, Priority, Relayed, RelayedText,
    Reply, Room, Speaker, Target,
};
use crate::identity::{Actor, Handle, RELAYED_PRESENCE, options_of};
use crate::settings::Relay;
use crate::store::Result;
use crate::text::{Msg, msg};

/// How long a heading stays valid, and how long held lines wait for a WHOIS.
const PATIENCE: Duration = Duration::from_secs(30);
const DOUBT_EVERY: Duration = Duration::from_secs(5);
const MOST_HELD: usize = 20;

impl Bot {
    /// Returns whether the line was handled or held as a relay's. If so, it must not run as its sender's command.
    pub(super) async fn hear_relay(&mut self, actor: &Actor, place: &Place, line: &str) -> bool {
        let settings = self.engine.settings.clone();
        let network = settings.network(&actor.origin);
        if settings.networks().all(|network| network.relays.is_empty()) {
            self.suggest_relay(actor, place, line);
            return false;
        }
        let who = actor.sender.clone();
        self.observe(actor.origin.clone(), ChatEvent::Changed { who })
            .await;
        let actor = self.as_known(actor.clone());
        match (network.relay_of(&actor.sender), place) {
            (Some(relay), Place::Channel(channel)) => {
                self.read_relay(&actor, relay, channel, line).await
            }
            (Some(_), Place::Private) => {}
            (None, Place::Channel(channel))
                if self.hold(&actor, &network.relays, channel, line) => {}
            (None, _) => {
                if let Place::Channel(channel) = place {
                    let room = Room {
                        origin: actor.origin.clone(),
                        channel: channel.clone(),
                    };
                    self.relays.repeats.note_heard(
                        room,
                        actor.nick().as_str(),
                        line,
                        self.engine.now,
                    );
                }
                self.suggest_relay(&actor, place, line);
                return false;
            }
        }
        true
    }

    async fn read_relay(&mut self, bridge: &Actor, relay: &Relay, channel: &Channel, line: &str) {
        let now = self.engine.now;
        let key = (bridge.handle(), channel.clone());
        let headings = &mut self.relays.headings;
        headings.retain(|_, (_, at)| now < *at + PATIENCE);
        let relayed = match headings.remove(&key) {
            Some((speaker, _)) => Some(Relayed::Said(speaker, line.into())),
            None => Relayed::parse(line, relay.pattern.as_ref()),
        };
        match relayed {
            Some(Relayed::Heading(speaker)) => drop(headings.insert(key, (speaker, now))),
            Some(Relayed::Said(speaker, text)) => {
                self.hear_speaker(bridge, relay, channel, &speaker, &text)
                    .await
            }
            Some(Relayed::Ambiguous(text)) => {
                self.tell_doubt(bridge, channel, &text, msg!(relay.ambiguous))
            }
            None => {}
        }
    }

    /// Says why a relayed command plays nobody's character. No player's rate limit covers this, so it has its own.
    fn tell_doubt(&mut self, bridge: &Actor, channel: &Channel, text: &str, why: Msg) {
        let now = self.engine.now;
        let is_command = self
            .command_in(bridge, &Place::Channel(channel.clone()), text)
            .is_some();
        if is_command && now >= self.relays.doubt_told_until {
            self.relays.doubt_told_until = now + DOUBT_EVERY;
            let reply = Reply::new(
                Target::Channel(channel.clone()),
                why.into(),
                Priority::Answer,
            );
            self.engine.reply(bridge.origin.clone(), reply);
        }
    }

    /// Handles a `draft/relaymsg` line, for which the server itself names the relay, `via`.
    pub(super) async fn hear_relaymsg(
        &mut self,
        via: Handle,
        name: &str,
        channel: Channel,
        text: &str,
    ) {
        let Some(bridge) = self
            .engine
            .roster
            .get(&via)
            .map(|member| member.actor.clone())
        else {
            return;
        };
        let settings = self.engine.settings.clone();
        let relay = settings.network(&via.origin).relay_of(&bridge.sender);
        match (relay, Speaker::before_source(name, '/')) {
            (Some(relay), Some(speaker)) => {
                self.hear_speaker(&bridge, relay, &channel, &speaker, text)
                    .await
            }
            (None, _) => self.suggest_relay(
                &bridge,
                &Place::Channel(channel),
                &format!("<{name}> {text}"),
            ),
            (Some(_), None) => {}
        }
    }

    async fn hear_speaker(
        &mut self,
        bridge: &Actor,
        relay: &Relay,
        channel: &Channel,
        speaker: &Speaker,
        text: &str,
    ) {
        let room = Room {
            origin: bridge.origin.clone(),
            channel: channel.clone(),
        };
        let now = self.engine.now;
        if self.is_own_name(&speaker.name)
            || !self.engine.roster.rooms().contains(&room)
            || self.origins.refuses(&Origin::named(relay.name()))
            || self.relays.repeats.is_copy(&room, &speaker.name, text, now)
        {
            return;
        }
        self.relays
            .repeats
            .note_heard(room.clone(), &speaker.name, text, now);
        let RelayedText {
            words: text,
            is_edit,
        } = RelayedText::read(text);
        let sender = self
            .engine
            .registry()
            .bridged_sender(relay.name(), speaker)
            .await;
        let sender = match self.engine.end_step(sender).await {
            Ok(Some(sender)) => sender,
            Ok(None) => return self.tell_doubt(bridge, channel, text, msg!(relay.shared_name)),
            Err(_) => return,
        };
        let actor = Actor {
            origin: room.origin.clone(),
            sender,
        };
        let handle = actor.handle();
        let place = Place::Channel(channel.clone());
        let command = self.command_in(&actor, &place, text);
        if is_edit
            && command
                .as_ref()
                .is_none_or(|typed| self.relays.repeats.was_played(&handle, typed, now))
        {
            return;
        }
        let engine = &self.engine;
        let is_quiet = options_of(
            &room,
            &engine.roster,
            &engine.settings,
            &engine.admin_settings,
        )
        .chatter
            == Chatter::Quiet;
        // A bridged player is greeted in the channel, so skip that in a quiet one or if they start with a command.
        let is_greeted = !is_quiet && command.is_none();
        let before = self.engine.roster.sighting(&handle);
        let arrival = self
            .engine
            .registry()
            .join_bridged(room.clone(), actor.clone(), is_greeted);
        self.arrivals.extend(arrival);
        self.admit_arrivals().await;
        self.relays
            .expiry_at
            .get_or_insert(self.engine.now + RELAYED_PRESENCE);
        self.hear_player(actor, place, text).await;
        let noted = self
            .engine
            .registry()
            .note_bridged(&handle, &room, before)
            .await;
        // A failure has been logged. At worst, this player is not counted as present after a restart.
        self.engine.end_step(noted).await.ok();
    }

    /// Whether a name is the bot's nick on any network. A relay may echo the bot's own lines back.
    fn is_own_name(&self, name: &str) -> bool {
        self.engine.settings.networks().any(|network| {
            let name = self.engine.roster.casemapping(&network.origin).nick(name);
            self.engine.roster.me(&network.origin) == Some(&name) || name.is(&network.nick)
        })
    }

    /// Holds a line that may be a relay's until its sender's account is known. Returns whether it was held.
    fn hold(&mut self, actor: &Actor, relays: &[Relay], channel: &Channel, line: &str) -> bool {
        let now = self.engine.now;
        let handle = actor.handle();
        let could_be = |relay: &Relay| {
            relay.who.is_account() && Relayed::parse(line, relay.pattern.as_ref()).is_some()
        };
        self.relays.held.retain(|_, (_, at)| now < *at + PATIENCE);
        if !self.relays.held.contains_key(&handle) {
            let is_member = self.engine.roster.get(&handle).is_some();
            if actor.sender.account != Account::Unknown
                || !is_member
                || !relays.iter().any(could_be)
            {
                return false;
            }
            self.output
                .orders
                .push((handle.origin.clone(), Order::Whois(handle.nick.clone())));
        }
        let (lines, _) = self.relays.held.entry(handle).or_insert((Vec::new(), now));
        if lines.len() < MOST_HELD {
            lines.push((channel.clone(), line.into()));
        }
        true
    }

    /// Handles the lines that were held for a sender. Call it once their WHOIS answer has been applied.
    pub(super) async fn release_held(&mut self, handle: &Handle) {
        let held = self.relays.held.remove(handle);
        let actor = self
            .engine
            .roster
            .get(handle)
            .map(|member| member.actor.clone());
        if let Some(((lines, _), actor)) = held.zip(actor) {
            for (channel, line) in lines {
                self.hear(actor.clone(), Place::Channel(channel), &line)
                    .await;
            }
        }
    }

    fn suggest_relay(&mut self, actor: &Actor, place: &Place, line: &str) {
        let may_be_relayed = line.contains('>') || line.starts_with("Command sent");
        if !may_be_relayed
            || *place == Place::Private
            || self.relays.suggested.contains(&actor.origin)
        {
            return;
        }
        let is_command = match Relayed::parse(line, None) {
            Some(Relayed::Said(_, text)) => self.command_in(actor, place, &text).is_some(),
            Some(Relayed::Heading(_)) => true,
            Some(Relayed::Ambiguous(_)) | None => false,
        };
        if is_command {
            self.relays.suggested.push(actor.origin.clone());
            let mask = match actor.account() {
                Some(account) => format!("account:{account}"),
                None => format!("*!{}", actor.sender.address),
            };
            let section = if actor.origin == Origin::First {
                "irc"
            } else {
                "network"
            };
            tracing::info!(
                "{} looks like a bridge; to let the people behind it play, list it in [[{section}.relay]] with who = {mask:?}",
                actor.nick()
            );
        }
    }

    /// Removes the bridged players who have been silent for too long, or whose relay is no longer listed.
    pub(super) async fn expire_bridged(&mut self) -> Result<()> {
        let lapsed = self.engine.registry().expire_bridged().await;
        self.relays.expiry_at = self.engine.roster.next_expiry();
        lapsed
    }
}
