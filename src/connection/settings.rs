//! What a connection needs to know.

use std::net::IpAddr;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use serde::Deserialize;

use super::{Certificate, Fingerprint, NickServ, RawLine, Sasl};
use crate::chat::{Casemapping, ChannelEntry, NickAndChannels, Secret};
use crate::files::{Several, duration};

const SLOWEST: Duration = Duration::from_secs(4);

#[derive(Clone, Debug)]
pub struct Settings {
    pub servers: Several<Address>,
    pub bind: Option<IpAddr>,
    pub tls: bool,
    pub ca_file: Option<PathBuf>,
    pub fingerprints: Vec<Fingerprint>,
    pub certificate: Option<Certificate>,
    /// Where to remember the hosts that insist on TLS.
    pub sts_file: Option<PathBuf>,
    pub password: Option<Secret>,
    pub nick: String,
    pub username: String,
    pub realname: String,
    /// Used until the server names its own casemapping.
    pub casemapping: Casemapping,
    pub on_connect: Vec<RawLine>,
    pub channels: Vec<ChannelEntry>,
    pub sasl: Option<Sasl>,
    pub nickserv: Option<NickServ>,
    pub flood: Flood,
    pub colour: bool,
    /// How long the server may be silent. Half way through, it is pinged.
    pub timeout: Duration,
}

impl Settings {
    pub fn set_nick_and_channels(&mut self, wanted: NickAndChannels) {
        self.nick = wanted.nick;
        self.channels = wanted.channels;
    }

    /// The client certificate to present. SASL EXTERNAL's takes precedence.
    pub(super) fn certificate(&self) -> Option<&Certificate> {
        match &self.sasl {
            Some(Sasl::External(certificate)) => Some(certificate),
            _ => self.certificate.as_ref(),
        }
    }
}

#[cfg(test)]
impl Settings {
    /// `Bot` in `#quest`, without pacing. It is never dialled.
    pub(super) fn for_tests() -> Self {
        Self {
            servers: "irc.test".parse::<Address>().unwrap().into(),
            bind: None,
            fingerprints: Vec::new(),
            certificate: None,
            sts_file: None,
            realname: "a bot".into(),
            casemapping: Casemapping::default(),
            on_connect: Vec::new(),
            tls: false,
            ca_file: None,
            password: None,
            nick: "Bot".into(),
            username: "bot".into(),
            channels: vec!["#quest".parse().unwrap()],
            sasl: None,
            nickserv: None,
            flood: Flood {
                burst: 1,
                interval: Duration::ZERO,
            },
            colour: false,
            timeout: Duration::from_secs(120),
        }
    }
}

/// `HOST`, `HOST:PORT` or `[IPV6]:PORT`. A `+` before the port says that it has TLS.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Address {
    pub host: String,
    port: Option<u16>,
    pub wants_tls: bool,
}

impl Address {
    pub fn is_loopback(&self) -> bool {
        self.host.eq_ignore_ascii_case("localhost")
            || self.host.parse::<IpAddr>().is_ok_and(|ip| ip.is_loopback())
    }

    /// The server's `irc://` or `ircs://` URL.
    pub fn link(&self, tls: bool) -> String {
        let scheme = if tls { "ircs" } else { "irc" };
        let port = self.port(tls);
        match &self.host {
            host if host.contains(':') => format!("{scheme}://[{host}]:{port}"),
            host => format!("{scheme}://{host}:{port}"),
        }
    }

    pub fn port(&self, tls: bool) -> u16 {
        self.port.unwrap_or(if tls { 6697 } else { 6667 })
    }
}

impl FromStr for Address {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (host, port) = match text.rsplit_once(':') {
            Some((host, port)) if !host.contains(':') || host.ends_with(']') => (host, Some(port)),
            _ => (text, None),
        };
        let wants_tls = port.is_some_and(|port| port.starts_with('+'));
        let host = host.trim_matches(['[', ']']);
        let is_host = !host.is_empty()
            && host
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || ".-_:".contains(c));
        let port = port
            .map(|port| port.parse().ok().filter(|&port| port > 0).ok_or(()))
            .transpose();
        match port {
            Ok(port) if is_host => Ok(Self {
                host: host.into(),
                port,
                wants_tls,
            }),
            _ => Err("must be HOST or HOST:PORT, such as \"irc.example.net:6697\""),
        }
    }
}

impl TryFrom<String> for Address {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

/// The `[irc.flood]` section: a token bucket.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Flood {
    #[serde(deserialize_with = "burst")]
    pub burst: u16,
    /// Zero turns pacing off.
    #[serde(deserialize_with = "duration::between::<_, 0, 60>")]
    pub interval: Duration,
}

impl Flood {
    pub fn slower(self) -> Self {
        if !self.is_on() {
            return Self::default();
        }
        Self {
            burst: self.burst.min(Self::default().burst).div_ceil(2),
            interval: (self.interval * 3 / 2)
                .clamp(Self::default().interval, SLOWEST)
                .max(self.interval),
        }
    }

    pub fn is_on(self) -> bool {
        !self.interval.is_zero()
    }
}

impl Default for Flood {
    fn default() -> Self {
        Self {
            burst: 5,
            interval: Duration::from_secs(1),
        }
    }
}

fn burst<'de, D: serde::Deserializer<'de>>(from: D) -> Result<u16, D::Error> {
    (u16::deserialize(from).ok().filter(|&burst| burst > 0))
        .ok_or_else(|| serde::de::Error::custom("must be a whole number from 1 to 65535"))
}
