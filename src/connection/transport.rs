//! Chooses the next server to try, and opens TCP or verified TLS to it.

use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use chrono::Utc;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpSocket, TcpStream, lookup_host};
use tokio::time::timeout;
use tokio_rustls::TlsConnector;
use tokio_rustls::rustls::pki_types::ServerName;

use super::sts::Policies;
use super::{Settings, tls};
use crate::game::Time;

/// The timeout for each step: the DNS lookup, connecting to one address, and the handshake.
const STEP_WAIT: Duration = Duration::from_secs(10);
const MOST_ADDRESSES: usize = 4;

pub trait Stream: AsyncRead + AsyncWrite + Send + Unpin {}
impl<T: AsyncRead + AsyncWrite + Send + Unpin> Stream for T {}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Security {
    Tls,
    /// Plain text, until the server asks for TLS.
    Plain,
    /// Plain text on loopback, which nobody can listen in on.
    Local,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    pub host: String,
    pub port: u16,
    pub security: Security,
}

impl std::fmt::Display for Route {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}", self.host, self.port)
    }
}

#[derive(Clone)]
pub struct Dialer {
    settings: Settings,
    tls: Option<TlsConnector>,
    policies: Policies,
    /// How many tries have failed, which picks the next server and the first of its addresses.
    failures: usize,
}

impl Dialer {
    /// Reads the certificates, so that a bad file is an error at the start.
    pub fn new(settings: &Settings) -> io::Result<Self> {
        Ok(Self {
            tls: settings.tls.then(|| tls::connector(settings)).transpose()?,
            policies: Policies::load(settings.sts_file.clone()),
            settings: settings.clone(),
            failures: 0,
        })
    }

    pub(super) fn route(&self) -> Route {
        let server = self.settings.servers.cycle(self.failures);
        let (port, security) = match self.policies.port(&server.host, now()) {
            _ if self.settings.tls => (server.port(true), Security::Tls),
            _ if server.is_loopback() => (server.port(false), Security::Local),
            Some(port) => (port, Security::Tls),
            None => (server.port(false), Security::Plain),
        };
        Route {
            host: server.host.clone(),
            port,
            security,
        }
    }

    /// Moves on to the next server, and returns whether every server has now been tried.
    pub(super) fn give_up(&mut self) -> bool {
        self.failures += 1;
        self.failures.is_multiple_of(self.settings.servers.len())
    }

    pub(super) fn upgrade(&mut self, route: &Route, port: u16) {
        self.policies.upgrade(&route.host, port, now());
    }

    /// Records the server's STS policy for `span`. This is not needed if TLS is configured anyway.
    pub(super) fn keep_secure(&mut self, route: &Route, span: Duration) {
        if !self.settings.tls {
            self.policies.confirm(&route.host, route.port, now() + span);
        }
    }

    pub(super) async fn dial(&mut self, route: &Route) -> io::Result<Box<dyn Stream>> {
        let tcp = self.reach(route).await?;
        tcp.set_nodelay(true)?;
        if route.security != Security::Tls {
            return Ok(Box::new(tcp));
        }
        let connector = match &self.tls {
            Some(connector) => connector.clone(),
            None => self.tls.insert(tls::connector(&self.settings)?).clone(),
        };
        let name = ServerName::try_from(route.host.clone()).map_err(io::Error::other)?;
        match self.in_time(connector.connect(name, tcp)).await {
            Ok(stream) => Ok(Box::new(stream)),
            Err(error) => Err(io::Error::other(tls::explain(&error))),
        }
    }

    /// Tries the host's addresses in turn, each with its own timeout, so that a silent one does not block the rest.
    async fn reach(&self, route: &Route) -> io::Result<TcpStream> {
        let found = self
            .in_time(lookup_host((route.host.as_str(), route.port)))
            .await?;
        let bind = self.settings.bind;
        let addresses: Vec<_> = found
            .filter(|address| bind.is_none_or(|own| own.is_ipv4() == address.is_ipv4()))
            .collect();
        let round = self.failures / self.settings.servers.len();
        let in_turn = addresses
            .iter()
            .cycle()
            .skip(round % addresses.len().max(1));
        let mut failure = io::Error::other("it has no address of the same kind as irc.bind");
        for &address in in_turn.take(addresses.len().min(MOST_ADDRESSES)) {
            match self.in_time(self.open(address)).await {
                Ok(tcp) => return Ok(tcp),
                Err(error) => failure = error,
            }
        }
        Err(failure)
    }

    async fn open(&self, address: SocketAddr) -> io::Result<TcpStream> {
        let socket = if address.is_ipv4() {
            TcpSocket::new_v4()
        } else {
            TcpSocket::new_v6()
        }?;
        if let Some(own) = self.settings.bind {
            let bound = socket.bind(SocketAddr::new(own, 0));
            bound.map_err(|error| {
                io::Error::other(format!("irc.bind {own} cannot be used: {error}"))
            })?;
        }
        socket.connect(address).await
    }

    async fn in_time<T>(&self, step: impl Future<Output = io::Result<T>>) -> io::Result<T> {
        let done = timeout(STEP_WAIT.min(self.settings.timeout), step).await;
        done.unwrap_or_else(|_| Err(io::Error::other("timed out")))
    }
}

fn now() -> Time {
    Utc::now().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plain(server: &str, folder: &tempfile::TempDir) -> Dialer {
        let settings = Settings {
            servers: server.parse::<crate::connection::Address>().unwrap().into(),
            sts_file: Some(folder.path().join("sts")),
            ..Settings::for_tests()
        };
        Dialer::new(&settings).unwrap()
    }

    #[test]
    fn a_host_that_confirms_its_policy_gets_tls_after_a_restart_until_it_takes_that_back() {
        let folder = tempfile::tempdir().unwrap();
        let mut dialer = plain("irc.test", &folder);
        let insecure = dialer.route();
        dialer.upgrade(&insecure, 7000);
        let secure = dialer.route();
        assert_eq!((secure.port, secure.security), (7000, Security::Tls));
        assert_eq!(plain("irc.test", &folder).route(), insecure);
        dialer.keep_secure(&secure, Duration::from_secs(3600));
        assert_eq!(plain("IRC.test", &folder).route().port, 7000);
        dialer.keep_secure(&secure, Duration::ZERO);
        assert_eq!(plain("irc.test", &folder).route(), insecure);
        assert_eq!(
            plain("localhost", &folder).route().security,
            Security::Local
        );
    }
}
