//! Which servers are trusted, and the certificate that we show them.

use std::fmt::Display;
use std::io;
use std::path::Path;
use std::sync::Arc;

use tokio_rustls::TlsConnector;
use tokio_rustls::rustls::client::WebPkiServerVerifier;
use tokio_rustls::rustls::client::danger::{
    HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier,
};
use tokio_rustls::rustls::crypto::{self, WebPkiSupportedAlgorithms};
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime};
use tokio_rustls::rustls::{
    CertificateError, ClientConfig, DigitallySignedStruct, Error, RootCertStore, SignatureScheme,
};

use super::fingerprint::Fingerprint;
use super::{Certificate, Settings};

/// Trusts the pinned certificates if there are any, and otherwise those that an authority has signed.
#[derive(Debug)]
struct Verifier {
    pins: Vec<Fingerprint>,
    /// `None` on a system with no root certificates.
    authorities: Option<Arc<WebPkiServerVerifier>>,
    algorithms: WebPkiSupportedAlgorithms,
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer<'_>,
        chain: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        let shown = Fingerprint::of(certificate);
        if self.pins.contains(&shown) {
            return Ok(ServerCertVerified::assertion());
        }
        if !self.pins.is_empty() {
            return Err(Error::General(format!(
                "the certificate is {shown}, which is not in irc.fingerprint"
            )));
        }
        let verdict = match &self.authorities {
            Some(authorities) => {
                authorities.verify_server_cert(certificate, chain, name, ocsp, now)
            }
            None => Err(CertificateError::UnknownIssuer.into()),
        };
        verdict.map_err(|error| {
            Error::General(format!(
                "{error}; irc.ca_file adds a private CA, and if you know this certificate to be the server's own, \
                 irc.fingerprint = \"{shown}\" pins it"
            ))
        })
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        crypto::verify_tls12_signature(message, certificate, signature, &self.algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        crypto::verify_tls13_signature(message, certificate, signature, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}

pub fn connector(settings: &Settings) -> io::Result<TlsConnector> {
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
    let provider = Arc::new(crypto::ring::default_provider());
    let verifier = Verifier {
        pins: settings.fingerprints.clone(),
        authorities: WebPkiServerVerifier::builder_with_provider(roots.into(), provider.clone())
            .build()
            .ok(),
        algorithms: provider.signature_verification_algorithms,
    };
    let config = ClientConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .map_err(io::Error::other)?
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(verifier));
    let config = match settings.certificate() {
        None => config.with_no_client_auth(),
        Some(Certificate {
            cert_file,
            key_file,
        }) => {
            let key = PrivateKeyDer::from_pem_file(key_file)
                .map_err(|error| bad_file("key_file", key_file, error))?;
            let chain = certificates("cert_file", cert_file)?;
            config
                .with_client_auth_cert(chain, key)
                .map_err(|error| bad_file("key_file", key_file, error))?
        }
    };
    Ok(Arc::new(config).into())
}

/// Why a handshake failed, and what to do about it.
pub fn explain(error: &io::Error) -> String {
    match error.get_ref().and_then(|cause| cause.downcast_ref()) {
        Some(Error::General(why)) => format!("TLS failed: {why}"),
        _ => format!("TLS failed: {error} (--no-tls is for a port without TLS)"),
    }
}

fn certificates(key: &str, path: &Path) -> io::Result<Vec<CertificateDer<'static>>> {
    match CertificateDer::pem_file_iter(path).and_then(Iterator::collect::<Result<Vec<_>, _>>) {
        Ok(found) if found.is_empty() => Err(bad_file(key, path, "it holds no PEM certificate")),
        read => read.map_err(|error| bad_file(key, path, error)),
    }
}

fn bad_file(key: &str, path: &Path, why: impl Display) -> io::Error {
    io::Error::other(format!("{key} {} cannot be used: {why}", path.display()))
}
