//! Tells the outbox what the server says about our lines and our right to speak.

use std::time::Duration;

use super::Session;
use crate::chat::{Channel, Target};
use crate::connection::outbox::Refusal;

/// The servers that are known to limit new targets, by their version. Others show it at their first refusal.
const LIMITING_SERVERS: [&str; 3] = ["solanum", "charybdis", "ircd-seven"];
/// Too many new targets, on ircu, oftc-hybrid and Solanum.
const NO_TARGETS: [u16; 3] = [439, 494, 707];
const CALLER_ID: u16 = 716;

impl Session {
    pub(super) fn on_server_version(&mut self, version: &str) {
        self.outbox.reach.limits_targets |=
            LIMITING_SERVERS.iter().any(|name| version.contains(name));
    }

    pub(super) fn target(&self, name: &str) -> Target {
        if name.starts_with(['#', '&', '+', '!']) {
            Target::Channel(self.memory.casemapping.channel(name))
        } else {
            Target::Nick(self.nick(name))
        }
    }

    /// Handles an error that names a target. Whatever its number, it refuses the lines that we have just sent there.
    pub(super) fn on_rejection(&mut self, code: u16, name: &str, why: &str) {
        if self.on_join_refused(name, &format!("{code} {why:?}")) {
            return;
        }
        // No such nick, no such server, or services are down.
        if matches!(code, 401 | 402 | 440) && self.is_service(name) {
            return self.on_service_away();
        }
        let refusal = match code {
            _ if NO_TARGETS.contains(&code) => Refusal::NoTargets(wait_in(why)),
            // oftc-hybrid lists caller ID in its answer to a WHOIS.
            CALLER_ID if self.lookups.describing == Some(self.nick(name)) => return,
            CALLER_ID | 400..600 => Refusal::Closed,
            _ => return,
        };
        let target = self.target(name);
        tracing::debug!("the server refused a line for {name:?}: {code} {why:?}");
        let is_about_a_reply = self.outbox.refuse(&target, refusal, self.now)
            || refusal != Refusal::Closed
            || matches!(code, 401 | 404 | 477 | 486 | 531 | CALLER_ID);
        if !is_about_a_reply && self.is_ready() {
            tracing::warn!("the server rejected a line for {name:?}: {code} {why:?}");
        }
    }

    /// Works out where we may speak. Call it when a channel's modes or our ranks have changed.
    pub(super) fn review_voice(&mut self) {
        let joined = || self.rooms.iter().filter(|room| room.is_joined());
        let moderated: Vec<_> = joined()
            .filter(|room| room.is_moderated && room.ranks.is_empty())
            .map(|room| room.name.clone())
            .collect();
        let reach = &mut self.outbox.reach;
        for channel in moderated
            .iter()
            .filter(|channel| !reach.moderated.contains(channel))
        {
            tracing::warn!(
                "{channel} is moderated, so answers go by notice; give the bot voice (+v)"
            );
        }
        reach.moderated = moderated;
        reach.is_voiced = joined().all(|room| !room.ranks.is_empty());
    }

    /// Call before the outbox is used. A channel that we are not in refuses our lines, but does not mute us.
    pub(super) fn update_outbox(&mut self) {
        self.outbox.receipts.expects_echoes = self.has("echo-message");
        let is_joined = |channel: &Channel| {
            self.rooms
                .iter()
                .any(|room| room.name == *channel && room.is_joined())
        };
        self.outbox
            .reach
            .refusing
            .retain(|channel, _| is_joined(channel));
    }

    /// Forgets what kept us from speaking in a channel that we have left.
    pub(super) fn forget_voice(&mut self, name: &str) {
        if let Some(room) = self.room(name) {
            room.ranks.clear();
            room.is_moderated = false;
        }
        self.review_voice();
    }
}

/// ircu says how long to wait, in whole seconds.
fn wait_in(why: &str) -> Option<Duration> {
    let seconds = why.split(' ').find_map(|word| word.parse::<u16>().ok())?;
    Some(Duration::from_secs(u64::from(seconds) + 1))
}
