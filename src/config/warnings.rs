//! Warnings about settings that are valid, but probably not intended.

use std::os::unix::fs::MetadataExt;
use std::path::Path;

use toml::Spanned;

use super::Config;
use super::file::Irc;
use super::networks::section_key;
use crate::chat::TrustedMask;
use crate::connection::RawLine;

const READ_BY_OTHERS: u32 = 0o004;

impl Config {
    pub fn warnings(&self) -> Vec<String> {
        let irc = &self.file.irc;
        let game = &self.file.game;
        let is_example = irc.server.as_ref().is_some_and(|servers| {
            servers
                .iter()
                .any(|server| server.host == "irc.example.net")
        });
        let takes_our_nick = self
            .monsters
            .iter()
            .any(|monster| monster.name().eq_ignore_ascii_case(&irc.nick));
        let doubts = [
            (is_example, "irc.server is still the example".into()),
            (takes_our_nick, "a monster has the game bot's nick".into()),
            (
                game.quest_default_hours > game.quest_max_hours,
                "game.quest_default_hours is above game.quest_max_hours".into(),
            ),
        ];
        let of_networks = self
            .file
            .networks()
            .flat_map(|(origin, irc)| irc.warnings(&section_key(&origin)));
        let doubts = doubts
            .into_iter()
            .filter_map(|(applies, doubt)| applies.then_some(doubt));
        of_networks
            .chain(doubts)
            .chain(self.settings.warnings.iter().cloned())
            .chain(self.exposed_files())
            .collect()
    }

    /// The files with secrets that every user of the machine can read.
    fn exposed_files(&self) -> Vec<String> {
        let sections = || self.file.networks().map(|(_, irc)| irc);
        let logins = || {
            let of_networks = sections().filter_map(|irc| irc.sasl.as_ref());
            of_networks
                .chain(&self.file.monsters.sasl)
                .map(Spanned::get_ref)
        };
        let has_password =
            logins().any(|sasl| sasl.password.is_some()) || sections().any(Irc::has_password);
        let configuration = self.path.as_deref().filter(|_| has_password);
        let keys =
            sections().filter_map(|irc| irc.key_file.as_deref().or(irc.cert_file.as_deref()));
        let keys = keys.chain(logins().filter_map(|sasl| sasl.key_file.as_deref()));
        let mut files = vec![(self.database(), "players' addresses and password hashes")];
        files.extend(configuration.map(|path| (path, "a password")));
        files.extend(keys.map(|path| (path, "a private key")));
        files.dedup();
        files.retain(|(path, _)| {
            path.metadata()
                .is_ok_and(|file| file.mode() & READ_BY_OTHERS != 0)
        });
        let warning = |(path, secret): (&Path, &str)| {
            let path = path.display();
            format!("{path} holds {secret}, and every user can read it; run `chmod o-r {path}`")
        };
        files.into_iter().map(warning).collect()
    }

    /// A warning if the game would not recognise monsters that connect from outside.
    pub fn monster_warning(&self) -> Option<&'static str> {
        self.file.irc.monsters.is_empty().then_some(
            "irc.monsters is empty, so the game will not know the monsters: add a mask such as \"*!*@their.host\", \
             which the game's log shows when they first speak",
        )
    }
}

impl Irc {
    /// Whether this section holds a secret. An `on_connect` line other than `MODE` is assumed to be a login.
    fn has_password(&self) -> bool {
        let is_login = |line: &RawLine| !line.for_nick("").to_uppercase().starts_with("MODE ");
        self.password.is_some()
            || self.nickserv.is_some()
            || self.on_connect.iter().any(is_login)
            || self.channels.iter().any(|channel| channel.key.is_some())
    }

    fn warnings(&self, section: &str) -> Vec<String> {
        let weak_masks = [
            ("admins", self.admins.iter().any(TrustedMask::is_weak)),
            ("monsters", self.monsters.iter().any(TrustedMask::is_weak)),
            ("relay", self.relay.iter().any(|relay| relay.who.is_weak())),
        ];
        let weak = weak_masks.into_iter().filter(|(_, is_weak)| *is_weak).map(|(key, _)| {
            format!("{section}.{key} has a mask that names no host, so anyone who copies the username matches it")
        });
        let is_joined = |name: &&String| {
            self.channels
                .iter()
                .any(|channel| channel.name.eq_ignore_ascii_case(name))
        };
        let strays = self.channel.keys().filter(|name| !is_joined(name));
        let strays = strays.map(|name| {
            format!("{section}.channel has a table for {name}, which is not in {section}.channels")
        });
        weak.chain(strays).collect()
    }
}
