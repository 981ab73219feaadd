//! Reloads the configuration, and lists the changes that need a restart.

use std::sync::Arc;

use super::Config;
use super::file::File;
use super::networks::section_key;
use crate::files::Problems;
use crate::settings::{Loader, Network, Reloaded};

/// The names of the given fields that differ between `$old` and `$new`.
macro_rules! changed {
    ($old:expr, $new:expr, $($($field:ident).+),*) => {
        [$((stringify!($($field).+), $old.$($field).+ != $new.$($field).+)),*]
            .into_iter()
            .filter_map(|(key, is_changed)| is_changed.then_some(key))
    };
}

impl Config {
    /// Returns a function that reloads the configuration with the same flags.
    pub fn loader(&self) -> Loader {
        let path = self.path.clone();
        let flags = self.flags.clone();
        let running = self.file.clone();
        let connected = self.settings.networks.clone();
        Arc::new(move || {
            let mut new = Self::load(path.as_deref(), flags.clone())?;
            new.ensure_channels_kept(&running)?;
            let networks = &mut Arc::make_mut(&mut new.settings).networks;
            // Connections are made only at startup, so a network removed from the file keeps its settings.
            let renewed = |old: &Network| {
                networks
                    .iter()
                    .find(|new| new.origin == old.origin)
                    .unwrap_or(old)
                    .clone()
            };
            *networks = connected.iter().map(renewed).collect();
            Ok(Reloaded {
                need_restart: need_restart(&running, &new.file),
                settings: new.settings,
            })
        })
    }

    /// Refuses a reload that leaves a network with no channels, which is probably a mistake.
    fn ensure_channels_kept(&self, running: &File) -> Result<(), Problems> {
        for (origin, new) in self.file.networks() {
            let had_some = running
                .networks()
                .any(|(its, old)| its == origin && !old.channels.is_empty());
            if had_some && new.channels.is_empty() {
                return Err(self.problem(&origin, "channels", "is not set").into());
            }
        }
        Ok(())
    }
}

fn need_restart(old: &File, new: &File) -> Vec<String> {
    let mut keys = Vec::new();
    for (origin, before) in old.networks() {
        let section = section_key(&origin);
        let Some((_, after)) = new.networks().find(|(its, _)| *its == origin) else {
            keys.push(section);
            continue;
        };
        let changed = changed!(
            before,
            after,
            server,
            bind,
            tls,
            ca_file,
            fingerprint,
            cert_file,
            key_file,
            realname,
            on_connect,
            password,
            username,
            colour,
            timeout,
            sasl,
            nickserv,
            flood
        );
        keys.extend(changed.map(|key| format!("{section}.{key}")));
    }
    let added = new
        .networks()
        .filter(|(origin, _)| old.networks().all(|(its, _)| its != *origin));
    keys.extend(added.map(|(origin, _)| section_key(&origin)));
    keys.extend(changed!(old, new, storage.database, storage.backups, web.listen).map(Into::into));
    keys
}
