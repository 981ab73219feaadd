//! Turns `[irc]` and each `[[network]]` into what the game needs to know of it.

use std::collections::HashSet;

use super::file::{ChannelSection, File, Irc};
use crate::chat::Origin;
use crate::files::{Problems, Source};
use crate::settings::Network;

impl File {
    /// `[irc]`, and then the other networks. A network with no name is skipped, and [`Self::check_names`] reports it.
    pub fn networks(&self) -> impl Iterator<Item = (Origin, &Irc)> {
        let others = self.network.iter().filter_map(|section| {
            let section = section.get_ref();
            Some((Origin::named(&section.name.as_ref()?.get_ref().0), section))
        });
        [(Origin::First, &self.irc)].into_iter().chain(others)
    }

    /// Characters are named after their network or relay, so no two may share a name.
    pub fn check_names(&self, source: &Source, problems: &mut Problems) {
        if let Some(name) = &self.irc.name {
            let cause =
                "only a [[network]] has a name; the characters of [irc] go by their nicks alone";
            problems.add(|| source.problem(name.span().start, Some("irc.name"), cause));
        }
        for section in self
            .network
            .iter()
            .filter(|section| section.get_ref().name.is_none())
        {
            let cause = "needs a name, such as name = \"oftc\"";
            problems.add(|| source.problem(section.span().start, Some("network"), cause));
        }
        let mut seen = HashSet::new();
        for (_, section) in self.networks() {
            let relays = section.relay.iter().map(|relay| &relay.name);
            for name in section.name.iter().chain(relays) {
                if !seen.insert(&name.get_ref().0) {
                    let cause = "another network or relay has this name";
                    problems.add(|| source.problem(name.span().start, Some("name"), cause));
                }
            }
        }
    }
}

impl Irc {
    /// The first server that a visitor could reach.
    pub fn public_address(&self) -> Option<String> {
        let server = self
            .server
            .as_ref()?
            .iter()
            .find(|server| !server.is_loopback())?;
        Some(server.link(self.tls))
    }

    pub fn settings(&self, origin: Origin) -> Network {
        let own_options = self
            .channel
            .iter()
            .map(|(name, own)| (name.clone(), self.channel_options(own)));
        Network {
            origin,
            nick: self.nick.clone(),
            channels: self.channels.clone(),
            is_paced: self.flood.is_on(),
            prefix: self.prefix.clone(),
            theme: None,
            short_commands: self.short_commands,
            admins: self.admins.clone(),
            monsters: self.monsters.clone(),
            ignore: self.ignore.clone(),
            relays: self.relay.clone(),
            require_account: self.require_account,
            channel_options: self.channel_options(&ChannelSection::default()),
            own_options: own_options.collect(),
            unhighlight: self.unhighlight,
        }
    }
}

/// The key of a network's section, as messages name it.
pub fn section_key(origin: &Origin) -> String {
    match origin {
        Origin::First => "irc".into(),
        other => format!("network.{}", other.name()),
    }
}
