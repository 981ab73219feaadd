//! Remembers the hosts that have asked to be reached only by TLS. See <https://ircv3.net/specs/extensions/sts>.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::game::Time;

/// How long an upgrade to TLS lasts if the TLS connection never confirms it.
const UNCONFIRMED: Duration = Duration::from_secs(600);

/// Saved as JSON, so do not rename the fields.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Policy {
    port: u16,
    until: Time,
}

#[derive(Clone, Default)]
pub struct Policies {
    by_host: BTreeMap<String, Policy>,
    file: Option<PathBuf>,
}

impl Policies {
    /// A missing or damaged file counts as empty, since servers repeat their policy at each connection.
    pub fn load(file: Option<PathBuf>) -> Self {
        let stored = file
            .as_ref()
            .and_then(|file| serde_json::from_slice(&fs::read(file).ok()?).ok());
        Self {
            by_host: stored.unwrap_or_default(),
            file,
        }
    }

    pub fn port(&self, host: &str, now: Time) -> Option<u16> {
        let policy = self.by_host.get(&host.to_ascii_lowercase())?;
        (now < policy.until).then_some(policy.port)
    }

    /// Records a policy seen without TLS. That cannot be trusted, so it is short-lived and is not saved.
    pub fn upgrade(&mut self, host: &str, port: u16, now: Time) {
        self.by_host.insert(
            host.to_ascii_lowercase(),
            Policy {
                port,
                until: now + UNCONFIRMED,
            },
        );
    }

    pub fn confirm(&mut self, host: &str, port: u16, until: Time) {
        self.by_host
            .insert(host.to_ascii_lowercase(), Policy { port, until });
        if let Some(file) = &self.file
            && let Err(error) = serde_json::to_vec(&self.by_host)
                .map_err(Into::into)
                .and_then(|json| fs::write(file, json))
        {
            tracing::warn!(
                "{} cannot be written ({error}), so a restart will forget that {host} wants TLS; set irc.tls = true and port {port}",
                file.display()
            );
        }
    }
}
