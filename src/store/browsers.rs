//! Sign-in links, and the browsers that are signed in.

use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use ring::digest::{SHA256, digest};
use sqlx::{query, query_scalar};

use super::{Reader, Result, Store};
use crate::game::{PersonId, Time};

pub const LINK_LASTS: Duration = Duration::from_secs(600);
/// Counted from a browser's last use.
pub const SIGN_IN_LASTS: Duration = Duration::from_secs(90 * 86_400);
/// Beyond this many, a person's least recently used browser is signed out.
const MOST_BROWSERS: i64 = 10;

/// The secret of a link or a cookie. It has no `Debug`, so that it cannot be logged by mistake.
pub struct Token(pub String);

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct TokenHash(Vec<u8>);

impl Token {
    /// The game's dice may be seeded, so they are not used for this.
    pub fn random() -> Self {
        Self(URL_SAFE_NO_PAD.encode(rand::random::<[u8; 24]>()))
    }

    pub fn hash(&self) -> TokenHash {
        TokenHash(digest(&SHA256, self.0.as_bytes()).as_ref().into())
    }
}

pub struct Browser {
    pub person: PersonId,
    pub used_at: Time,
    pub turn: i64,
}

impl Reader {
    pub async fn browser(&mut self, hash: &TokenHash, now: Time) -> Result<Option<Browser>> {
        let row = query!(
            "SELECT person, used_at, turn FROM browsers WHERE hash = ? AND used_at > ?",
            hash.0,
            (now - SIGN_IN_LASTS).0
        );
        let row = row.fetch_optional(self.db()).await?;
        Ok(row.map(|row| Browser {
            person: PersonId(row.person),
            used_at: Time(row.used_at),
            turn: row.turn,
        }))
    }

    pub async fn count_browsers(&mut self, id: PersonId, now: Time) -> Result<i64> {
        let count = query_scalar!(
            "SELECT count(*) FROM browsers WHERE person = ? AND used_at > ?",
            id.0,
            (now - SIGN_IN_LASTS).0
        );
        Ok(count.fetch_one(self.db()).await?)
    }

    /// Whom a link would sign in, unless it has expired or been used.
    pub async fn link_holder(&mut self, hash: &TokenHash, now: Time) -> Result<Option<PersonId>> {
        let person = query_scalar!(
            "SELECT person FROM sign_in_links WHERE hash = ? AND expires_at > ?",
            hash.0,
            now.0
        );
        Ok(person.fetch_optional(self.db()).await?.map(PersonId))
    }
}

impl Store {
    /// Makes the pages that a person's browsers show out of date, so that their buttons do nothing.
    pub async fn outdate_pages(&mut self, id: PersonId) -> Result<()> {
        self.execute(query!(
            "UPDATE browsers SET turn = turn + 1 WHERE person = ?",
            id.0
        ))
        .await
    }

    /// Makes a link that replaces the person's last one, and returns its path on the site.
    pub async fn add_link(&mut self, id: PersonId, now: Time) -> Result<String> {
        let token = Token::random();
        self.execute(query!(
            "INSERT OR REPLACE INTO sign_in_links VALUES (?, ?, ?)",
            token.hash().0,
            id.0,
            (now + LINK_LASTS).0
        ))
        .await?;
        Ok(format!("/login/{}", token.0))
    }

    pub async fn drop_link(&mut self, id: PersonId) -> Result<()> {
        self.execute(query!("DELETE FROM sign_in_links WHERE person = ?", id.0))
            .await
    }

    pub async fn add_browser(&mut self, hash: &TokenHash, id: PersonId, now: Time) -> Result<()> {
        self.execute(query!(
            "DELETE FROM browsers WHERE used_at <= ?",
            (now - SIGN_IN_LASTS).0
        ))
        .await?;
        self.execute(query!(
            "DELETE FROM browsers WHERE hash IN (SELECT hash FROM browsers WHERE person = ? ORDER BY used_at DESC LIMIT -1 OFFSET ?)",
            id.0,
            MOST_BROWSERS - 1
        )).await?;
        // A random first turn keeps a page from an earlier sign-in from acting in this one.
        self.execute(query!(
            "INSERT INTO browsers VALUES (?, ?, ?, ?)",
            hash.0,
            id.0,
            now.0,
            rand::random::<u32>()
        ))
        .await
    }

    pub async fn note_browser_use(&mut self, hash: &TokenHash, turn: i64, now: Time) -> Result<()> {
        self.execute(query!(
            "UPDATE browsers SET used_at = ?, turn = ? WHERE hash = ?",
            now.0,
            turn,
            hash.0
        ))
        .await
    }

    pub async fn sign_out(&mut self, hash: &TokenHash) -> Result<()> {
        self.execute(query!("DELETE FROM browsers WHERE hash = ?", hash.0))
            .await
    }

    /// Signs out all of a person's browsers, and withdraws their link.
    pub async fn sign_out_everywhere(&mut self, id: PersonId) -> Result<()> {
        self.execute(query!("DELETE FROM browsers WHERE person = ?", id.0))
            .await?;
        self.drop_link(id).await
    }
}
