//! Passwords and keys.

use secrecy::{ExposeSecret, SecretString};
use serde::Deserialize;

/// The longest secret that fits in one IRC line, with room for the command around it.
const ONE_LINE: usize = 400;

/// Text that never shows in a log or an error.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Secret<const LONGEST: usize = ONE_LINE>(SecretString);

impl<const LONGEST: usize> Secret<LONGEST> {
    pub fn expose(&self) -> &str {
        self.0.expose_secret()
    }
}

impl<const LONGEST: usize> PartialEq for Secret<LONGEST> {
    fn eq(&self, other: &Self) -> bool {
        self.expose() == other.expose()
    }
}

impl<const LONGEST: usize> TryFrom<String> for Secret<LONGEST> {
    type Error = String;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        if text.is_empty() || text.len() > LONGEST || text.contains(char::is_control) {
            return Err(format!(
                "must be 1 to {LONGEST} bytes, with no line breaks or control characters"
            ));
        }
        Ok(Self(text.into()))
    }
}
