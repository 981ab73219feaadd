//! People behind a relay. Each counts as a member of the relay's channel for a while after they speak.

use std::time::Duration;

use super::actor::{Actor, Handle};
use super::presence::Arrival;
use super::registry::Registry;
use super::roster::{Member, Network, Roster};
use crate::chat::{Account, Casemapping, Channel, Name, Origin, Room, Sender, Speaker};
use crate::game::{PersonId, Time};
use crate::store::Result;

pub const RELAYED_PRESENCE: Duration = Duration::from_secs(12 * 3600);
/// A bridged player's last activity is saved once per period of this length, so that chat costs few writes.
const NOTED_EVERY_MS: i64 = 600_000;

/// A bridged member's presence as it would be saved. It is written only when this value changes.
#[derive(PartialEq)]
pub struct BridgedPresence {
    person: PersonId,
    channel: Channel,
    period: i64,
}

impl Roster {
    pub fn sighting(&self, handle: &Handle) -> Option<BridgedPresence> {
        let member = self.get(handle)?;
        Some(BridgedPresence {
            person: self.plays(handle)?,
            channel: member.channels.last()?.clone(),
            period: member.last_spoke.0 / NOTED_EVERY_MS,
        })
    }

    pub fn next_expiry(&self) -> Option<Time> {
        let bridged = self.members().filter(|member| member.actor.is_bridged());
        bridged
            .map(|member| member.last_spoke + RELAYED_PRESENCE)
            .min()
    }

    /// Finds a bridged member's name typed with spaces in `text`, and replaces it with the name as one word.
    pub fn join_spaced_name(&self, origin: &Origin, relays: &[&str], text: &str) -> Option<String> {
        const MOST_WORDS: usize = 5;
        let words: Vec<_> = text.split(' ').collect();
        let spans = (0..words.len().min(MOST_WORDS)).flat_map(|start| {
            (2..=MOST_WORDS)
                .rev()
                .map(move |count| start..start + count)
        });
        for span in spans {
            let Some(name) = words.get(span.clone()).map(|part| part.join("_")) else {
                continue;
            };
            let whole = relays
                .iter()
                .map(|relay| format!("{}@{relay}", name.trim_start_matches('@')));
            let mut names = whole
                .chain([name.clone()])
                .filter(|name| name.contains('@'));
            if let Some(name) = names.find(|name| self.get(&self.handle(origin, name)).is_some()) {
                let mut joined = words.clone();
                joined.splice(span, [name.as_str()]);
                return Some(joined.join(" "));
            }
        }
        None
    }
}

impl Registry<'_> {
    /// The sender for a relayed speaker. Two sources of one relay may each have an `alice`, so the name includes the
    /// source, except for the first source that the relay ever reported.
    ///
    /// `None` while they share a Matrix display name that has a character, since nothing shows which of them it belongs to.
    pub async fn bridged_sender(
        &mut self,
        relay: &str,
        speaker: &Speaker,
    ) -> Result<Option<Sender>> {
        let origin = Origin::named(relay);
        if self.roster.casemapping(&origin) != Casemapping::Unicode {
            self.store
                .adopt_casemapping(&origin, Casemapping::Unicode)
                .await?;
            self.roster
                .networks
                .insert(origin, Network::new(Casemapping::Unicode, None));
        }
        let shows_source = match &speaker.source {
            Some(source) => self.store.first_source(relay, source).await? != *source,
            None => false,
        };
        let spelt = |speaker: &Speaker| {
            speaker
                .spellings()
                .map(|spelling| spelling.sender(relay, shows_source))
        };
        if let Some(known) = self.first_with_a_character(spelt(speaker)).await? {
            return Ok(Some(known));
        }
        if let Some(shared) = speaker.without_matrix_id()
            && self.first_with_a_character(spelt(&shared)).await?.is_some()
        {
            return Ok(None);
        }
        let [.., composed] = spelt(speaker);
        Ok(Some(composed))
    }

    async fn first_with_a_character(&mut self, senders: [Sender; 3]) -> Result<Option<Sender>> {
        for sender in senders {
            if self.store.person_named(&sender.nick).await?.is_some() {
                return Ok(Some(sender));
            }
        }
        Ok(None)
    }

    /// Makes this the room where a bridged member gets their news, and returns an arrival if they are new to it.
    pub fn join_bridged(&mut self, room: Room, actor: Actor, is_greeted: bool) -> Option<Arrival> {
        if let Some(member) = self
            .roster
            .get_mut(&actor.handle())
            .filter(|member| member.is_in(&room))
        {
            member.channels.retain(|channel| *channel != room.channel);
            member.channels.push(room.channel);
            return None;
        }
        Some(self.join(room, actor, !is_greeted))
    }

    pub async fn note_bridged(
        &mut self,
        handle: &Handle,
        room: &Room,
        before: Option<BridgedPresence>,
    ) -> Result<()> {
        match self.roster.sighting(handle) {
            Some(now) if before.as_ref() != Some(&now) => {
                self.store.note_relayed(room, now.person, self.now).await
            }
            _ => Ok(()),
        }
    }

    /// The bridged players who spoke in a room recently, and when. The server's member list does not include them.
    pub(super) async fn bridged_in(&mut self, room: &Room) -> Result<Vec<(Actor, Time)>> {
        let network = self.settings.network(&room.origin);
        if network.relays.is_empty() {
            return Ok(Vec::new());
        }
        let heard = self
            .store
            .relayed_in(room, self.now - RELAYED_PRESENCE)
            .await?;
        let listed = heard
            .into_iter()
            .filter(|(name, _)| network.has_relay(name.origin()));
        let actor = |name: &str| {
            let nick = Casemapping::Unicode.nick(name);
            let sender = Sender {
                address: nick.key().into(),
                nick,
                account: Account::LoggedOut,
                is_bot: false,
            };
            Actor {
                origin: room.origin.clone(),
                sender,
            }
        };
        Ok(listed.map(|(name, at)| (actor(&name), at)).collect())
    }

    pub async fn expire_bridged(&mut self) -> Result<()> {
        let has_lapsed = |member: &Member| {
            let relay = Name::parse(member.actor.nick().as_str()).origin().clone();
            let is_listed = self
                .settings
                .network(&member.actor.origin)
                .has_relay(&relay);
            member.actor.is_bridged()
                && (!is_listed || member.last_spoke + RELAYED_PRESENCE <= self.now)
        };
        // Everyone must leave the roster, even if the database fails for some.
        let mut outcome = Ok(());
        for handle in self.roster.handles(has_lapsed) {
            outcome = outcome.and(self.depart(&handle, None, false).await);
        }
        outcome?;
        self.store.forget_relayed(self.now - RELAYED_PRESENCE).await
    }
}
