//! Hashes and checks passwords. Both are slow, so call them off the game's thread.

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use crypt3_rs::crypt::{sha512, unix};

pub const TRIES_PER_HOST: u32 = 5;
/// The limit for all hosts together. The character's home is exempt, so that guessers cannot lock the owner out.
pub const TRIES_PER_CHARACTER: u32 = 20;

/// The key under which the guesses from all hosts are counted.
pub fn character_tries(id: crate::game::PersonId) -> String {
    format!("character {}", id.0)
}

pub fn hash(password: &str) -> Option<String> {
    let hashed = Argon2::default().hash_password(password.as_bytes());
    let hashed =
        hashed.inspect_err(|error| tracing::error!("a password could not be hashed: {error}"));
    Some(hashed.ok()?.to_string())
}

/// Verifies a password, and returns the hash to store. A hash imported from IdleRPG is replaced with Argon2.
pub fn renew(stored: &str, password: &str) -> Option<String> {
    if !stored.starts_with("$argon2") {
        // Choose the scheme here, because the crate's own detection rejects a short salt.
        let verify = if stored.starts_with("$6$") {
            sha512::verify
        } else {
            unix::verify
        };
        return verify(password, stored).then(|| hash(password))?;
    }
    let verified =
        Argon2::default().verify_password(password.as_bytes(), &PasswordHash::new(stored).ok()?);
    verified.is_ok().then(|| stored.into())
}

#[test]
fn an_imported_hash_opens_whatever_the_length_of_its_salt() {
    let stored = "$6$saltsalt$kf.8u2BBDG5ypQhAGFwzr6StX0oV4EyC1.nrVALKFJ3hSlXQGXM.0bDwdMwXQKS2YDBCFwFbhy/eqJw5niJPw/";
    assert!(renew(stored, "nightowl").is_some_and(|hash| hash.starts_with("$argon2")));
    for (stored, password) in [
        (stored, "lark"),
        ("*", "*"),
        ("*", ""),
        ("$6$$", ""),
        ("é*é*é*é*é", "x"),
    ] {
        assert_eq!(renew(stored, password), None);
    }
}
