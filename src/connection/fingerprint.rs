//! A certificate's SHA-256, by which a self-signed server is trusted.

use std::fmt::{self, Display};
use tokio_rustls::rustls::pki_types::CertificateDer;

use ring::digest::{SHA256, digest};
use serde::Deserialize;

/// The SHA-256 of a certificate, in lower-case hexadecimal.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Fingerprint(String);

impl Fingerprint {
    pub(super) fn of(certificate: &CertificateDer<'_>) -> Self {
        Self(hex::encode(digest(&SHA256, certificate)))
    }
}

impl TryFrom<String> for Fingerprint {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let digits = text.trim().replace(':', "").to_ascii_lowercase();
        if digits.len() == 64 && digits.chars().all(|digit| digit.is_ascii_hexdigit()) {
            Ok(Self(digits))
        } else {
            Err("must be a certificate's SHA-256, as 64 hexadecimal digits with or without colons")
        }
    }
}

impl Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
