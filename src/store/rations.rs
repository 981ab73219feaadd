//! Usage limits that apply to an address. Only a keyed hash of the address is stored, and only until the limit expires.

use ring::hmac;
use serde::Serialize;
use serde::de::DeserializeOwned;
use sqlx::{query, query_scalar};

use super::fault::{Result, decode, skip_damaged};
use super::{Reader, Store};
use crate::game::Time;

impl Reader {
    /// The last usage of this kind saved for this address, unless it has expired and been deleted.
    pub async fn ration<T: DeserializeOwned>(
        &mut self,
        kind: &str,
        address: &str,
    ) -> Result<Option<T>> {
        let holder = self.ration_holder(kind, address).await?;
        let used = query_scalar!("SELECT used FROM rations WHERE holder = ?", holder);
        match used.fetch_optional(self.db()).await? {
            Some(json) => skip_damaged(decode(&json, format_args!("a ration of {kind}"))),
            None => Ok(None),
        }
    }

    async fn ration_holder(&mut self, kind: &str, address: &str) -> Result<Vec<u8>> {
        let key = match self.ration_key.take() {
            Some(key) => key,
            None => {
                let secret = query_scalar!("SELECT ration_key FROM world");
                hmac::Key::new(hmac::HMAC_SHA256, &secret.fetch_one(self.db()).await?)
            }
        };
        let key = self.ration_key.insert(key);
        Ok(hmac::sign(key, format!("{kind}\n{address}").as_bytes())
            .as_ref()
            .into())
    }
}

impl Store {
    pub async fn save_ration(
        &mut self,
        kind: &str,
        address: &str,
        used: &impl Serialize,
        expires: Time,
    ) -> Result<()> {
        let holder = self.ration_holder(kind, address).await?;
        self.execute(query!(
            "INSERT OR REPLACE INTO rations VALUES (?, ?, ?)",
            holder,
            serde_json::to_string(used)?,
            expires.0
        ))
        .await
    }
}
