//! Opens TCP or verified TLS to the server.

use std::io;
use std::path::Path;
use std::sync::Arc;

use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;
use tokio_rustls::rustls::crypto::ring;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName};
use tokio_rustls::rustls::{ClientConfig, RootCertStore};

use super::{Sasl, Settings};

pub trait Stream: AsyncRead + AsyncWrite + Send + Unpin {}
impl<T: AsyncRead + AsyncWrite + Send + Unpin> Stream for T {}

#[derive(Clone)]
pub struct Dialer {
    host: String,
    port: u16,
    tls: Option<TlsConnector>,
}

impl Dialer {
    /// Reads the certificates, so that a bad file is an error at the start.
    pub fn new(settings: &Settings) -> io::Result<Self> {
        let tls = settings.tls.then(|| tls_config(settings)).transpose()?;
        let host = settings.server.host.clone();
        let port = settings.server.port(settings.tls);
        Ok(Self {
            host,
            port,
            tls: tls.map(|config| Arc::new(config).into()),
        })
    }

    pub(super) async fn dial(&self) -> io::Result<Box<dyn Stream>> {
        let tcp = TcpStream::connect((self.host.as_str(), self.port)).await?;
        tcp.set_nodelay(true)?;
        let Some(tls) = &self.tls else {
            return Ok(Box::new(tcp));
        };
        let name = ServerName::try_from(self.host.clone()).map_err(io::Error::other)?;
        let advice = "irc.ca_file adds a private CA, and --no-tls is for a port without TLS";
        let stream = tls.connect(name, tcp).await;
        Ok(Box::new(stream.map_err(|error| {
            io::Error::other(format!("TLS failed: {error} ({advice})"))
        })?))
    }
}

impl std::fmt::Display for Dialer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}", self.host, self.port)
    }
}

fn tls_config(settings: &Settings) -> io::Result<ClientConfig> {
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    if let Some(path) = &settings.ca_file {
        for certificate in certificates("ca_file", path)? {
            roots
                .add(certificate)
                .map_err(|error| bad_file("ca_file", path, error))?;
        }
    }
    #[allow(
        deprecated,
        reason = "ring has no post-quantum key exchange, but builds in seconds with a C compiler alone"
    )]
    let provider = Arc::new(ring::default_provider());
    let config = ClientConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .map_err(io::Error::other)?
        .with_root_certificates(roots);
    let Some(Sasl::External {
        cert_file,
        key_file,
    }) = &settings.sasl
    else {
        return Ok(config.with_no_client_auth());
    };
    let key = PrivateKeyDer::from_pem_file(key_file)
        .map_err(|error| bad_file("key_file", key_file, error))?;
    (config.with_client_auth_cert(certificates("cert_file", cert_file)?, key))
        .map_err(|error| bad_file("key_file", key_file, error))
}

fn certificates(key: &str, path: &Path) -> io::Result<Vec<CertificateDer<'static>>> {
    match CertificateDer::pem_file_iter(path).and_then(Iterator::collect::<Result<Vec<_>, _>>) {
        Ok(found) if found.is_empty() => Err(bad_file(key, path, "it holds no PEM certificate")),
        read => read.map_err(|error| bad_file(key, path, error)),
    }
}

fn bad_file(key: &str, path: &Path, why: impl std::fmt::Display) -> io::Error {
    io::Error::other(format!("{key} {} cannot be used: {why}", path.display()))
}
