//! Learns who is in a channel from NAMES and WHO, when we join it or receive its names again.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use super::Session;
use super::state::{MemberListing, Room, State};
use crate::chat::{ChatEvent, Sender};

const WHO_WAIT: Duration = Duration::from_secs(15);
/// Marks the answers to our own WHOX. See <https://ircv3.net/specs/extensions/whox>.
const WHOX_TOKEN: &str = "42";
const MOST_HELD: usize = 1000;

impl Session {
    pub(super) fn begin_listing(&mut self, name: &str, awaits_who: bool) {
        let give_up_at = self.now + WHO_WAIT;
        let Some(room) = self.room(name) else { return };
        room.state = State::Syncing(MemberListing {
            give_up_at,
            names: Vec::new(),
            awaits_who,
            is_replaying: false,
        });
        if awaits_who {
            let fields = format!("%tcuhnfa,{WHOX_TOKEN}");
            self.raw(
                "WHO",
                &if self.network.has_whox() {
                    vec![name, &fields]
                } else {
                    vec![name]
                },
            );
            // This costs no token, so as not to delay the first answers. Servers allow one line more than our burst.
            self.outbox.send_line(&format!("MODE {name}"), 0);
        }
    }

    pub(super) fn on_channel_numeric(&mut self, code: u16, args: &[&str]) {
        match (code, args) {
            (353, [.., name, names]) => {
                if self
                    .room(name)
                    .is_some_and(|room| matches!(room.state, State::In { .. }))
                {
                    self.begin_listing(name, false);
                }
                self.note_own_entry(name, names);
                let is_prefix = |letter| self.network.ranks().1.contains(letter);
                let members: Vec<_> = (names
                    .split_ascii_whitespace()
                    .map(|entry| entry.trim_start_matches(is_prefix)))
                .map(|entry| entry.split_once('!').unwrap_or((entry, "")))
                .map(|(nick, address)| self.member(nick, address.into(), "", None))
                .collect();
                self.census(name)
                    .into_iter()
                    .for_each(|census| census.names.extend_from_slice(&members));
            }
            // The channel in a WHO reply may be any of that person's, or `*`. Only 315 names the channel listed.
            (352, [_, user, host, _, nick, flags, ..]) => {
                self.count(nick, [user, host], flags, None)
            }
            (354, [WHOX_TOKEN, _, user, host, nick, flags, account]) => {
                self.count(
                    nick,
                    [user, host],
                    flags,
                    Some(if *account == "0" { "*" } else { account }),
                );
            }
            (315, [name, ..]) => {
                let members = std::mem::take(&mut self.who_replies);
                self.finish_listing(name, members);
            }
            (366, [name, ..]) if self.census(name).is_some_and(|census| !census.awaits_who) => {
                self.finish_listing(name, Vec::new())
            }
            (324, [name, letters, ..]) => self.on_mode_list(name, letters),
            _ => {}
        }
    }

    pub(super) fn census(&mut self, name: &str) -> Option<&mut MemberListing> {
        self.room(name)?.census()
    }

    fn is_listing(&mut self) -> bool {
        self.rooms.iter_mut().any(|room| room.census().is_some())
    }

    fn count(&mut self, nick: &str, address: [&str; 2], flags: &str, account: Option<&str>) {
        if self.is_listing() {
            self.who_replies
                .push(self.member(nick, address.join("@"), flags, account));
        }
    }

    /// Finishes with the NAMES list. WHO replies so far may be for another channel, so they only add detail to it.
    pub(super) fn give_up_on_who(&mut self, name: &str) {
        let replies: HashMap<_, _> = self
            .who_replies
            .iter()
            .map(|who| (who.nick.clone(), who.clone()))
            .collect();
        for member in self
            .census(name)
            .into_iter()
            .flat_map(|census| &mut census.names)
        {
            if let Some(reply) = replies.get(&member.nick) {
                member.clone_from(reply);
            }
        }
        self.finish_listing(name, Vec::new());
    }

    /// Ends the listing, and emits `Entered` and the held events. `members` are the people that WHO listed.
    pub(super) fn finish_listing(&mut self, name: &str, mut members: Vec<Sender>) {
        let since = self.now;
        let Some(room) = self
            .room(name)
            .filter(|room| matches!(room.state, State::Syncing(_)))
        else {
            return;
        };
        let State::Syncing(census) = std::mem::replace(&mut room.state, State::In { since }) else {
            return;
        };
        let channel = room.name.clone();
        // A server may cut WHO short, so NAMES fills the gaps, except with nicks that have since been given up.
        let given_up = self.held.iter().filter_map(|event| match event {
            ChatEvent::Renamed { from, .. } if !members.is_empty() => Some(from),
            _ => None,
        });
        let listed: HashSet<_> = members
            .iter()
            .map(|member| &member.nick)
            .chain(given_up)
            .cloned()
            .collect();
        members.extend(
            census
                .names
                .into_iter()
                .filter(|member| !listed.contains(&member.nick)),
        );
        members.retain(|member| member.nick != self.me);
        tracing::info!(
            "joined {channel} as {}; others present: {}",
            self.me,
            members.len()
        );

        let exit = self.held.iter().rposition(
            |event| matches!(event, ChatEvent::Exited { channel: left } if *left == channel),
        );
        self.held.insert(
            exit.map_or(0, |at| at + 1),
            ChatEvent::Entered { channel, members },
        );
        if !self.is_listing() {
            self.who_replies.clear();
            self.events.extend(self.held.drain(..));
        }
    }

    /// Queues an event for the client. While a channel's members are being listed, events are held to follow the list,
    /// so that a command never arrives before its sender is known to be present.
    pub(super) fn emit(&mut self, event: ChatEvent) {
        let Some(census) = self.rooms.iter_mut().find_map(Room::census) else {
            return self.events.push_back(event);
        };
        if self.held.len() >= MOST_HELD {
            census.give_up_at = self.now;
        }
        self.held.push(event);
    }
}
